"""Correcting how a file is read: its sheet, encoding, separator and header row."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.delimited import DELIMITERS, ONE_COLUMN
from surveymix.reading.read import preview
from surveymix.reading.survey import Source
from surveymix.study.carrying import read_again
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk

ENCODINGS = ("utf-8", "cp932", "euc-jp", "utf-16", "cp1252", "gb18030", "big5", "cp949")

_preview = stage()(preview)


def how_read(desk: Desk) -> None:
    show(desk.study.original.sources, "loaded", lambda sources: desk.adopt(read_again(desk.study, sources)))


def show(sources: tuple[Source, ...], name: str, read: Callable[[tuple[Source, ...]], object]) -> None:
    """`read` gets the sources with each correction."""
    place = 0
    if len(sources) > 1:
        place = st.selectbox(
            _("File"), range(len(sources)), format_func=lambda at: sources[at].name, key=f"{name}_file"
        )
    source = sources[place]

    def correct(setting: str, value: object) -> None:
        changes: dict = {setting: value} if setting == "header_row" else {setting: value, "header_row": None}
        read((*sources[:place], replace(source, **changes), *sources[place + 1 :]))

    def bound(setting: str, value: object, options: Iterable | None = None) -> dict:
        return bind(f"{name}_{setting}", value, partial(correct, setting), options)

    try:
        seen = _preview(source)
    except SurveyError:
        st.selectbox(_("Encoding"), ENCODINGS, **bound("encoding", source.encoding, ENCODINGS))
        return
    with st.container(horizontal=True):
        if seen.sheets:
            st.selectbox(_("Sheet"), seen.sheets, **bound("sheet", seen.sheet, seen.sheets))
        else:
            encodings = list(dict.fromkeys([*ENCODINGS, seen.encoding]))
            st.selectbox(_("Encoding"), encodings, **bound("encoding", seen.encoding, encodings))
            marks = {mark: mark for mark in (*DELIMITERS, seen.delimiter or ",")}
            marks |= {"\t": _("Tab"), ONE_COLUMN: _("None: the file has one column")}
            st.selectbox(
                _("Separator"), marks, format_func=marks.__getitem__, **bound("delimiter", seen.delimiter, marks)
            )
        st.number_input(_("Row with the questions"), min_value=1, **bound("header_row", seen.header_row))
    st.dataframe(seen.rows.rename(columns=str))
