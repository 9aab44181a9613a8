"""The frequent words, their map, and the word lists that change them."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from surveymix.charts.word_map import word_map_figure
from surveymix.comparison.sources import offered_groupings
from surveymix.features.build import unmatched_note
from surveymix.language import _
from surveymix.retrieval.cooccurrence import WordMap
from surveymix.rounding import NUDGE
from surveymix.study.comparing import column_of
from surveymix.study.themes import open_questions
from surveymix.study.words import FrequentWords, words_of
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import chart, literal
from surveymix_dashboard.opening import synonym_groups
from surveymix_dashboard.parts import fields, reader

HEIGHT, TEN_ROWS = 527, 387  # pixels


def frequent(desk: Desk) -> None:
    """Draw the table of words and their map. A click on a word, or on a count, opens the responses behind it."""
    survey = desk.study.survey
    questions = {"": _("All open questions")} | {one.title: one.name for one in open_questions(survey)}
    columns = {"": _("No groups")} | {title: title for title in offered_groupings(survey)}
    controls = st.container(horizontal=True)
    with controls:
        question = fields.pick("words_question", _("Question"), questions, "") if len(questions) > 2 else ""
        by = fields.pick("words_by", _("Groups"), columns, usual if (usual := column_of(desk.study)) in columns else "")
    with session.working(_("Reading the answers")):
        found = words_of(desk.study, by, question, shareable=False)
    if not found.words:
        st.info(_("No two people used the same word."))
        return
    maps = {-1: _("Everyone")} | ({-2: _("Groups and their words")} if by else {}) | dict(enumerate(found.groups.names))
    with controls:
        view = fields.pick("words_map", _("Co-occurrence map"), maps, -1) if by else -1
    # A column for each group needs the whole width, so the map then goes below.
    left, right = (st.container(), st.container()) if by else st.columns([2, 3], gap="medium")
    with left:
        _table(found, TEN_ROWS if by else HEIGHT)
    with right:
        _map(found, found.group_map() if view == -2 else found.map(maps[view] if view >= 0 else None), view)


def show(desk: Desk) -> None:
    """Draw the word lists."""
    features, lists = session.features(), desk.decisions.words
    if not features.open:
        st.info(_("No column has the role “Free text”, so there are no words."))
        return
    change = partial(desk.revise, "words")
    label, example = _("Leave these words out"), _("Such as: class, course")
    fields.entries("drop", label, lists.drop, lambda words: change(drop=words), placeholder=example)
    label, example = _("Keep these phrases together"), _("Such as: group work, office hours")
    fields.entries("phrases", label, lists.phrases, lambda words: change(phrases=words), placeholder=example)
    groups = "\n".join(", ".join(group) for group in lists.synonyms)
    st.text_area(
        _("Count these as one word (a line for each group)"),
        placeholder=_("Such as: exam, test, quiz"),
        **bind("synonyms", groups, lambda text: change(synonyms=synonym_groups(text.splitlines()))),
    )
    st.caption(_("Put commas between entries. The lists apply to every page and report."))
    if note := unmatched_note(features):
        st.warning(literal(note), icon=":material/search_off:")


def _table(found: FrequentWords, height: int) -> None:
    def read() -> None:
        for row, column in st.session_state[key].selection.cells:
            _read(found, row, int(column) - 3)

    key, frame = f"words_{reader.times_closed()}", found.to_frame().reset_index(allow_duplicates=True)
    groups = zip(found.groups.names, found.groups.sizes, strict=True)
    headers = [
        st.column_config.TextColumn(_("Word"), pinned=True, width=150),
        st.column_config.NumberColumn(_("People")),
        st.column_config.NumberColumn("%", format="%.0f"),
        *(st.column_config.NumberColumn(f"{name} (n = {size:,})") for name, size in groups),
    ]
    frame.columns, frame["2"] = list(map(str, range(len(headers)))), (100 * NUDGE * frame.iloc[:, 2]).round()
    options: dict[str, Any] = {"height": height, "hide_index": True, "selection_mode": "single-cell", "key": key}
    st.dataframe(frame, column_config=dict(zip(frame.columns, headers, strict=True)), on_select=read, **options)
    said = _(
        "People who used each word, of the {count:,} who wrote. Click a word or a count to read its sentences. Names"
        " and confidential sentences are not counted.",
        count=found.wrote.sum(),
    )
    st.caption(said)


def _map(found: FrequentWords, drawn: WordMap, group: int) -> None:
    def read() -> None:
        for point in st.session_state[key].selection.points:
            if not drawn.is_group[point["customdata"]]:
                _read(found, found.words.index(drawn.labels[point["customdata"]]), group)

    if not len(drawn.links):
        st.info(_("No words go together often enough to draw a map."))
        return
    key = f"word_map_{reader.times_closed()}"  # closing the reader lets go of the word
    chart(word_map_figure(drawn), "co-occurrence", key=key, on_select=read, selection_mode="points")
    st.caption(drawn.caption)


def _read(found: FrequentWords, word: int, group: int) -> None:
    rows = np.flatnonzero(found.used[:, word])
    if len(rows := np.intersect1d(rows, found.groups.rows(group)) if group >= 0 else rows):
        reader.ask(reader.Request(word=found.words[word], rows=tuple(rows.tolist())))
