"""Correcting how a file is read: its sheet, encoding, separator and header row."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.delimited import DELIMITERS, ONE_COLUMN, EncodingError
from surveymix.reading.files.encodings import is_undecided
from surveymix.reading.files.opening import Opened, open_source
from surveymix.reading.survey import Source
from surveymix.study.carrying import read_again
from surveymix.wording import shortened
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import ASSETS
from surveymix_dashboard.parts import fields, filters

ENCODINGS = {
    "utf-8": Message("Unicode (UTF-8)"),
    "utf-16": Message("Unicode (UTF-16)"),
    "cp932": Message("Japanese (Shift_JIS, CP932)"),
    "euc_jp": Message("Japanese (EUC-JP)"),
    "cp1252": Message("Western European (Windows-1252)"),
    "cp1250": Message("Central European (Windows-1250)"),
    "cp1251": Message("Cyrillic (Windows-1251)"),
    "gb18030": Message("Simplified Chinese (GB18030)"),
    "big5": Message("Traditional Chinese (Big5)"),
    "cp949": Message("Korean (CP949)"),
}
SUPERSETS = {"euc_kr": "cp949", "gb2312": "gb18030"}
MOST_COLUMNS, MOST_LETTERS = 200, 1000  # of the preview

_opened = stage()(open_source)


def can_help(sources: Iterable[Source]) -> bool:
    """Return whether another sheet, encoding or header row might get a refused file read. None helps a PDF."""
    for source in sources:
        try:
            return bool(_opened(source))
        except SurveyError as error:
            if source.encoding or isinstance(error, EncodingError):
                return True
    return False


def how_read(desk: Desk) -> None:
    show(desk.study.original.sources, "loaded", lambda sources: filters.correct(desk, read_again(desk.study, sources)))


def encoding_in_doubt(desk: Desk) -> None:
    """Where a file's encoding could not be decided, show the picker until the user has settled it."""
    sources = desk.study.original.sources
    if not is_undecided(desk.study.original.notes):
        return

    place = next((place for place, source in enumerate(sources) if is_undecided(_opened(source).grid.notes)), None)
    if place is None:
        return
    source = sources[place]

    def read(corrected: tuple[Source, ...]) -> None:
        filters.correct(desk, read_again(desk.study, (*sources[:place], *corrected, *sources[place + 1 :])))

    with st.container(border=True):
        st.markdown(_("**Can you read the questions below?** If not, choose another encoding."))
        if len(sources) > 1:
            st.text(source.name)
        show((source,), "doubted", read, n_rows=3)
        st.button(_("Yes, they are right"), on_click=act(read, (replace(source, encoding=_opened(source).encoding),)))


def show(
    sources: tuple[Source, ...], name: str, read: Callable[[tuple[Source, ...]], object], n_rows: int = 12
) -> None:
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

    def choose(setting: str, label: str, options: Collection[str], value: str | None) -> None:
        fields.choice(f"{name}_{setting}", label, options, value, partial(correct, setting))

    def pick_encoding(present: str | None) -> None:
        present = SUPERSETS.get(present or "", present)
        names = {code: ENCODINGS.get(code, code) for code in filter(None, [*ENCODINGS, present])}
        choose("encoding", _("Encoding"), names, present)

    try:
        seen = _opened(source)
    except SurveyError:
        if can_help([source]):
            pick_encoding(source.encoding)
        return
    header_row = seen.header_row
    with st.container(horizontal=True):
        if seen.sheets:
            choose("sheet", _("Sheet"), list(seen.sheets), seen.sheet)
        elif seen.encoding:
            pick_encoding(seen.encoding)
            marks = {mark: mark for mark in (*DELIMITERS, seen.delimiter or ",")}
            marks |= {"\t": _("Tab"), ONE_COLUMN: _("None: the file has one column")}
            choose("delimiter", _("Separator"), marks, seen.delimiter)
        binding = bind(f"{name}_header_row", header_row, partial(correct, "header_row"))
        st.number_input(_("Row with the questions"), min_value=1, **binding)
    st.html(ASSETS / "sheet.css")
    st.html(_sheet_html(seen, n_rows))
    if name == "refused" and source.header_row is None:
        st.button(_("Read it with this header row"), on_click=act(correct, "header_row", header_row))


def _sheet_html(seen: Opened, n_rows: int) -> str:
    """The rows around the header. The questions are wrapped and shown whole; other long cells are cut."""
    lines, header_row = [], seen.header_row
    for number, *cells in seen.rows.iloc[max(header_row - n_rows, 0) : header_row + n_rows, :MOST_COLUMNS].itertuples():
        is_header = number == header_row
        shown = (escape(cell[:MOST_LETTERS] if is_header else shortened(cell, 60)) for cell in cells)
        row = "".join(f'<td dir="auto">{cell}</td>' for cell in shown)
        lines.append(f'<tr class="{"questions" if is_header else ""}"><th scope="row">{number}</th>{row}</tr>')
    return f'<div class="sheet-preview" tabindex="0"><table>{"".join(lines)}</table></div>'
