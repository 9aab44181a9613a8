"""The drawer in which responses are read: a cluster's, some points', a word's, or those a search finds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

import numpy as np
import streamlit as st

from surveymix.features.records import Features
from surveymix.language import _
from surveymix.retrieval.concordance import concordance, responses_with
from surveymix.retrieval.search import index_of
from surveymix.study.clusters import Clusters
from surveymix.wording import quoted
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import badge, literal, refusals
from surveymix_dashboard.parts import answers, fields

PAGE = 10
EVERYONE = 0  # no cluster has this number
TO_THE_TOP = 'document.querySelectorAll("[role=dialog], [role=dialog] div").forEach((part) => (part.scrollTop = 0));'


@dataclass(frozen=True)
class Request:
    """What to list, among the `rows` if any are given. With no `word`, `query` or `like`, all of them are listed."""

    number: int = EVERYONE
    word: str = ""
    query: str = ""
    like: int | None = None
    rows: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class _Found:
    heading: str
    rows: np.ndarray  # every one, in the order to list them
    words: Sequence[int] = ()  # to mark, as places in the glossary's names
    caption: str = ""


def ask(request: Request) -> None:
    st.session_state.update(reading=request, reading_on=st.session_state.get("page"))


def times_closed() -> int:
    return st.session_state.get("readings_closed", 0)


def search_box() -> None:
    """Draw the search box. Its button repeats a search, which Enter cannot do while the text is unchanged."""
    state, label = st.session_state, _("Search the answers")

    def search(query: str | None = None) -> None:
        state.searched = state.get("searched", "") if query is None else query
        if state.searched.strip():
            ask(Request(query=state.searched.strip()))

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", wrap=False):
        binding = bind("search", state.get("searched", ""), search)
        st.text_input(label, placeholder=label, label_visibility="collapsed", autocomplete="off", **binding)
        st.button(_("Search"), "search_again", icon=":material/search:", on_click=search)


def show(result: Clusters | None = None) -> None:
    """Open the drawer if something was asked for. With a `result`, it shows each response's cluster."""
    if st.session_state.get("reading") and st.session_state.get("reading_on") != st.session_state.get("page"):
        _close()  # a quick change of page can cut short the run that would have closed it
    if st.session_state.get("reading"):
        drawer = st.dialog(_("Responses"), width="medium", position="right", on_dismiss=_close)
        drawer(session.in_this_language(_content))(result)


def _close() -> None:
    st.session_state.update(reading=None, readings_closed=times_closed() + 1)


def _content(result: Clusters | None) -> None:
    request, features = st.session_state.reading, session.desk().study.features()
    within = _scope(result, request) if result else np.ones(features.size, dtype=bool)
    if request.rows:
        within = within & np.isin(np.arange(features.size), request.rows)
    with refusals():
        found = _find(features, result, request, within)
        st.markdown(f"**{literal(found.heading)}**")
        if found.caption:
            st.caption(found.caption)
        listing = st.container()
        page = fields.page(f"reader_{hash(request)}", len(found.rows), PAGE)
        # The browser runs the script again whenever its text changes, so each new list opens at its top.
        st.html(f"<script>{TO_THE_TOP} // {hash(request)} {page}</script>", unsafe_allow_javascript=True)
        with listing:
            _list(features, result, request, found.rows[page].tolist(), found.words)


def _scope(result: Clusters, request: Request) -> np.ndarray:
    """Offer the clusters to look in, and return the mask of the chosen one."""
    scopes = {EVERYONE: _("All clusters")} | {card.number: f"{card.number} {card.name}" for card in result.cards()}
    number = request.number if request.number in scopes else EVERYONE
    look = {"label_visibility": "collapsed"}
    fields.choice("scope", _("Look in"), scopes, number, lambda chosen: ask(replace(request, number=chosen)), **look)
    return result.labels >= -1 if number == EVERYONE else result.labels == result.numbers.index(number)


def _find(features: Features, result: Clusters | None, request: Request, within: np.ndarray) -> _Found:
    if request.word:
        words = features.glossary.names_in(request.word) if features.glossary else []
        rows = np.flatnonzero(responses_with(features, words) & within)
        heading = _("Responses with {word}: {count:,}", word=quoted(request.word), count=len(rows))
        has_cards = result is not None and len(features.open) > 1
        caption = _("This counts every open question. A card counts each question by itself.") if has_cards else ""
        return _Found(heading, rows, words, caption)
    if request.query:
        index = index_of(features)
        rows = index.query(request.query, within).rows
        heading = _("Responses that match {query}: {count:,}", query=quoted(request.query), count=len(rows))
        caption = _("Each uses at least one of the words, in any form. The closest come first.")
        return _Found(heading, rows, list(index.words_for(request.query)), caption if len(rows) else "")
    if request.like is not None:
        with st.spinner(_("Reading the answers")):
            rows = index_of(features).like(request.like, within, session.desk().study.survey).rows
        heading = _("Most like response {number:,}", number=session.desk().study.survey.rows[request.like] + 1)
        return _Found(heading, rows, caption=_("Responses that share a word with it: {count:,}", count=len(rows)))
    rows = np.flatnonzero(within)
    if result is None:
        return _Found(_("Responses: {count:,}", count=len(rows)), rows)
    silent = np.diff(features.words.indptr)[rows] == 0
    rows = rows[np.lexsort((-result.clustering.memberships[rows].max(axis=1), silent))]
    return _Found(_("Responses: {count:,}, the most typical writers first", count=len(rows)), rows)


def _list(features: Features, result: Clusters | None, request: Request, rows: list[int], words: Sequence[int]) -> None:
    excerpts = _excerpts(features, words, rows)
    for place, response in enumerate(answers.responses(session.desk().study.survey, features, rows)):
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                membership = _membership(result, response.row) if result else ""
                st.html(f'<div class="sm">{membership} <span class="sm-note">{response.title}</span></div>')
                if response.written:
                    similar = (Request(request.number, like=response.row),)
                    st.button(_("More like this"), f"like_{place}", type="tertiary", on_click=ask, args=similar)
            st.html(response.html(excerpts.get(response.row, "")))


def _excerpts(features: Features, words: Sequence[int], rows: list[int]) -> dict[int, str]:
    """By row, the HTML of the sentences that hold the words, under their questions."""
    names = {one.question.title: one.question.name for one in features.open}
    sentences = defaultdict[int, dict[str, list[str]]](dict)
    for line in concordance(features, words, rows) if words else ():
        start, stop = line.span
        before, word, after = map(escape, (line.sentence[:start], line.sentence[start:stop], line.sentence[stop:]))
        sentences[line.row].setdefault(line.question, []).append(f"{before}<mark>{word}</mark>{after}")
    return {
        row: "".join(answers.answer_html(names[title], "<br>".join(marked)) for title, marked in by_question.items())
        for row, by_question in sentences.items()
    }


def _membership(result: Clusters, row: int) -> str:
    if result.labels[row] < 0:
        return ""
    number, share = result.numbers[result.labels[row]], result.clustering.memberships[row, result.labels[row]]
    note = (
        _("membership {share:.0%}, unsure", share=share)
        if result.clustering.unsure[row]
        else _("membership {share:.0%}", share=share)
    )
    return f'{badge(number)} <span class="sm-note">{note} ·</span>'
