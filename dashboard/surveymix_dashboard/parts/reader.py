"""The drawer in which responses are read: a cluster's, some points', a word's, or those a search finds."""

from dataclasses import dataclass, replace
from html import escape

import numpy as np
import streamlit as st

from surveymix.cache import stage
from surveymix.language import _
from surveymix.retrieval.concordance import concordance
from surveymix.retrieval.search import SearchIndex
from surveymix.study.clusters import Clusters
from surveymix.wording import quoted
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import badge, literal, refusals
from surveymix_dashboard.parts import answers

PAGE = 10
MOST_FOUND = 100
EVERYONE = 0  # no cluster has this number

_index = stage()(SearchIndex)


@dataclass(frozen=True)
class Request:
    """With none of the last four, all responses, the most typical first."""

    number: int = EVERYONE
    word: str = ""
    query: str = ""
    like: int | None = None
    rows: tuple[int, ...] = ()


def ask(request: Request) -> None:
    st.session_state.reading = request


def times_closed() -> int:
    return st.session_state.get("readings_closed", 0)


def search_box() -> None:
    label = _("Search the answers")
    binding = bind("search", "", lambda query: ask(Request(query=query.strip())))
    st.text_input(label, placeholder=label, icon=":material/search:", label_visibility="collapsed", **binding)


def show(result: Clusters) -> None:
    if st.session_state.get("reading"):
        drawer = st.dialog(_("Responses"), width="medium", position="right", on_dismiss=_close)
        drawer(session.in_this_language(_content))(result)


def _close() -> None:
    st.session_state.update(reading=None, readings_closed=times_closed() + 1)


def _content(result: Clusters) -> None:
    request = st.session_state.reading
    scopes = {EVERYONE: _("All clusters")} | {card.number: f"{card.number} {card.name}" for card in result.cards()}
    number = request.number if request.number in scopes else EVERYONE
    binding = bind("scope", number, lambda chosen: ask(replace(request, number=chosen)), scopes)
    st.selectbox(_("Look in"), scopes, format_func=scopes.__getitem__, label_visibility="collapsed", **binding)
    within = result.labels >= -1 if number == EVERYONE else result.labels == result.numbers.index(number)
    with refusals():
        heading, found = _find(result, request, within)
        st.markdown(f"**{literal(heading)}**")
        if request.word and len(result.features.open) > 1:
            st.caption(_("This counts every open question. A card counts each question by itself."))
        listing = st.container()
        page = st.pagination(-(-len(found) // PAGE), key=f"page_{hash(request)}") if len(found) > PAGE else 1
        with listing:
            _list(result, request, found[(page - 1) * PAGE : page * PAGE])


def _find(result: Clusters, request: Request, within: np.ndarray) -> tuple[str, list[tuple[int, str]]]:
    """A heading, and each row with the HTML of what was found in it; with none, the whole response is shown."""
    if request.word:
        used = concordance(result.features, request.word, within, MOST_FOUND)
        heading = _("Responses with {word}: {count:,}", word=quoted(request.word), count=used.responses)
        return heading, [
            (line.row, answers.answer_html(line.question, _marked(line.sentence, *line.span))) for line in used.lines
        ]
    if request.query or request.like is not None:
        index = _index(result.features)
        if request.like is None:
            heading, hits = (
                _("Closest to {query}", query=quoted(request.query)),
                index.query(request.query, within, MOST_FOUND),
            )
        else:
            heading, hits = (
                _("Most like response {number:,}", number=request.like + 1),
                index.like(request.like, within, MOST_FOUND),
            )
        return heading if hits else _("Nothing matches here."), [
            (hit.row, answers.answer_html(hit.question, escape(hit.answer))) for hit in hits
        ]
    rows = np.intersect1d(np.flatnonzero(within), request.rows) if request.rows else np.flatnonzero(within)
    silent = np.diff(result.features.words.indptr)[rows] == 0
    rows = rows[np.lexsort((-result.clustering.memberships[rows].max(axis=1), silent))]
    return _("Responses: {count:,}, the most typical writers first", count=len(rows)), [
        (row, "") for row in rows.tolist()
    ]


def _list(result: Clusters, request: Request, found: list[tuple[int, str]]) -> None:
    responses = answers.responses(result.survey, result.features, [row for row, _html in found])
    for place, (response, (row, excerpt)) in enumerate(zip(responses, found, strict=True)):
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html(
                    f'<div class="sm">{_membership(result, row)} <span class="sm-note">{response.title}</span></div>'
                )
                if response.written:
                    similar = (Request(request.number, like=row),)
                    st.button(_("More like this"), f"like_{place}", type="tertiary", on_click=ask, args=similar)
            st.html(response.html(excerpt))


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


def _marked(sentence: str, start: int, stop: int) -> str:
    return f"{escape(sentence[:start])}<mark>{escape(sentence[start:stop])}</mark>{escape(sentence[stop:])}"
