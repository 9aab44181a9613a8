"""Checking a count, by a yes or no on the most doubtful people."""

from functools import partial
from html import escape

import numpy as np
import streamlit as st

from surveymix.coders.editing import without_answer
from surveymix.language import _
from surveymix.study.themes import themes_for
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.parts import asking
from surveymix_dashboard.parts.answers import answer_html
from surveymix_dashboard.theme_outline import count_text


def button(desk: Desk, theme: Theme, key: str) -> None:
    """Draw a button that opens the check of a theme's count. `key` tells it from the others on the page."""
    state = st.session_state
    icon, opened = ":material/task_alt:" if theme.is_checked else ":material/rule:", {"checking": key}
    st.button(label(theme), f"check_{key}", type="tertiary", icon=icon, on_click=state.update, kwargs=opened)
    if state.get("checking") == key:
        show(desk, theme)


def label(theme: Theme) -> str:
    return _("Checked") if theme.is_checked else _("Check the count")


def show(desk: Desk, theme: Theme, closed: asking.Action = bool) -> None:
    """Open the check. Closing it clears `checking` in the session's state, and calls `closed`."""

    def close() -> None:
        st.session_state.update(checking=None, skipped_check={}, checks_on=False)
        closed()

    if theme.polarity:
        title = _("Does this person say “{name}”?", name=theme.name)
    else:
        title = _("Does this person mention “{name}”?", name=theme.name)
    asking.dialog(title, partial(_question, desk, theme.source.questions, theme.id, close), close)


def written_html(themes: Themes, response: int, key: str = "") -> str:
    """Return all that someone wrote. With a theme's id, their likeliest clause is marked, and leads a long answer."""
    rows = np.flatnonzero(themes.responses == response)
    own, names = themes.sentences.iloc[rows], {one.title: one.name for one in themes.survey.questions}
    best = own.iloc[themes.margins[key][rows].argmax()] if key else None
    parts = []
    for title, clauses in own.groupby("question", sort=False):
        text = escape(" ".join(clauses["sentence"].drop_duplicates()))
        if best is not None and best["question"] == title:
            text = text.replace(escape(best["text"]), f"<mark>{escape(best['text'])}</mark>", 1)
        parts.append(answer_html(names[str(title)], text))
    if best is not None and own["text"].str.len().sum() > 600:
        parts.insert(0, f'<p dir="auto"><mark>{escape(best["sentence"])}</mark></p>')
    return f'<div class="sm response">{"".join(parts)}</div>'


def _question(desk: Desk, titles: tuple[str, ...], key: str, close: asking.Action) -> None:
    def answer(says_it: bool, response: int) -> None:
        desk.decide(themes=themes_for(desk.study, titles).checked(key, {response: says_it}).edits)

    def take_back(row: int) -> None:
        desk.decide(themes=without_answer(desk.decisions.themes, key, row))

    themes = themes_for(desk.study, titles)
    theme, answered = themes.theme(key), [row for row in themes.answers(key) if row in themes.survey.rows]
    state = _("The count has settled.") if theme.is_checked else _("Not settled yet.")
    badge = f":green-badge[:material/check: {state}]" if theme.is_checked else f":gray-badge[{state}]"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<b role="status" style="font-size: 1.6rem">{escape(count_text(theme))}</b>', width="content")
        st.markdown(f"{badge} " + _("Your answers: {count:,}", count=len(answered)))
        if theme.is_checked and st.button(_("Finish"), type="primary"):
            close()
            st.rerun()
    if theme.is_checked and not st.session_state.get("checks_on"):
        back = partial(take_back, answered[-1]) if answered else None
        asking.keys("settled", {}, (), back, (_("Check more"), partial(st.session_state.update, checks_on=True)))
        return
    answers = {_("Yes"): partial(answer, True), _("No"): partial(answer, False)}
    response = asking.next_response("check", partial(themes.to_check, key), answers, answered, take_back, "YN")
    with st.container(height=320):
        st.html(escape(_("Nobody is left to ask about.")) if response is None else written_html(themes, response, key))
