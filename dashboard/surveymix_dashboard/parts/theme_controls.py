"""The Themes page's controls: which questions, how many themes, the sentence model, new themes and codebooks."""

from functools import partial
from typing import Any

import streamlit as st

from surveymix.language import _
from surveymix.reading.survey import Source
from surveymix.reports.themes_file import themes_file
from surveymix.study.themes import (
    doubt_about,
    edited,
    open_questions,
    with_codebook,
    with_number,
    with_purpose,
    without_changes,
)
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, has_model
from surveymix.themes import editing
from surveymix.themes.codebooks import from_json
from surveymix.themes.edits import PURPOSES, Codebook, Purpose
from surveymix.themes.records import Themes
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label, literal
from surveymix_dashboard.parts import downloads, fields
from surveymix_dashboard.parts.model import fetch_button

BROAD = 3, 5, 8, 10, 12, 15, 20, 30  # the numbers of themes on offer


def open_theme(titles: tuple[str, ...], key: str | None) -> None:
    """Show these questions, with the theme of this id open, or with None no theme."""
    st.session_state.open_theme = titles, key


def opened() -> tuple[tuple[str, ...], str | None]:
    return st.session_state.get("open_theme", ((), None))


def questions(desk: Desk, pools: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Let the user choose a pool of questions or one question of it, and return the titles."""
    names, labels = {one.title: one.name for one in open_questions(desk.study.survey)}, dict[Any, str]()
    for pool in pools:
        together = _(
            "{count} questions together: {names}", count=len(pool), names=" / ".join(map(names.__getitem__, pool))
        )
        labels |= {pool: together} | {(title,): "– " * (len(pool) > 1) + names[title] for title in pool}
    titles = opened()[0] if opened()[0] in labels else pools[0]
    fields.choice("theme_question", _("Question"), labels, titles, lambda chosen: open_theme(chosen, None))
    return titles


def number(desk: Desk, themes: Themes) -> None:
    def store(count: int) -> None:
        desk.adopt(with_number(desk.study, themes.questions, count or None))

    asked = themes.codings[0].codebook.n_themes or 0
    labels = {n: _("At most {count} broad themes", count=n) for n in sorted({0, *BROAD, asked})} | {0: _("Every point")}
    fields.choice("n_themes", _("Detail"), labels, asked, store, disabled=bool(themes.reader))


def purposes(desk: Desk, themes: Themes) -> None:
    def store(title: str, purpose: Purpose) -> None:
        desk.adopt(with_purpose(desk.study, title, purpose))

    labels = dict(zip(PURPOSES, (_("Praise"), _("Complaints"), _("Either"), _("Facts or reasons")), strict=True))
    asked = [question for question in desk.study.survey.questions if question.title in themes.questions]
    with st.popover(_("What each question asks for")) if len(asked) > 1 else st.container():
        for place, one in enumerate(asked):
            label = field_label(one.name) if len(asked) > 1 else _("The question asks for")
            fields.choice(f"purpose_{place}", label, labels, themes.purposes[one.title], partial(store, one.title))


def offer_model() -> None:
    """Without the sentence model, say what it would add. Only the computer's owner can fetch it."""
    if has_model():
        return
    st.info(
        _(
            "These themes come from words alone, and their tone from the question. The sentence model also joins "
            "answers that say the same thing in other words or in another language, and tells praise from complaint. "
            "It runs on this computer: fetching it from huggingface.co ({size} MB) sends nothing of yours.",
            size=DOWNLOAD_MEGABYTES,
        )
    )
    fetch_button()


def new_theme(desk: Desk, themes: Themes) -> None:
    state = st.session_state

    def add() -> None:
        examples = state.new_theme_examples.splitlines()
        desk.adopt(edited(desk.study, themes.questions, editing.add, state.new_theme_name, examples))
        open_theme(themes.questions, desk.decisions.themes.changes[-1].theme)
        state.update(new_theme_name="", new_theme_examples="")

    with st.expander(_("Add a theme")), st.form("new_theme", border=False):
        st.text_input(_("Its name"), key="new_theme_name")
        st.text_area(_("A few words or example sentences, one a line"), key="new_theme_examples")
        st.form_submit_button(_("Add the theme"), on_click=act(add))


def keeping(desk: Desk, themes: Themes) -> None:
    state, titles = st.session_state, themes.questions

    def apply(codebook: Codebook) -> None:
        state.doubted_codebook = None
        desk.adopt(with_codebook(desk.study, titles, codebook))

    def offer(file: Source) -> None:
        state.doubted_codebook = from_json(file.content)
        if not doubt_about(state.doubted_codebook, titles):
            apply(state.doubted_codebook)

    def start_again() -> None:
        desk.adopt(without_changes(desk.study, titles))

    with st.expander(_("Save these themes, or use last term's")):
        st.caption(
            _(
                "A codebook holds the themes and example sentences, with names masked. "
                "Applied to another file, it counts the same themes there, and shows what is new apart."
            )
        )
        with st.container(horizontal=True):
            downloads.button(
                "codebook", _("Codebook"), lambda: ("codebook.json", themes_file(desk.study, [themes], ".json"))
            )
            downloads.button(
                "themes", _("Table and sentences"), lambda: ("themes.xlsx", themes_file(desk.study, [themes], ".xlsx"))
            )
            if not themes.reader and without_changes(desk.study, titles).decisions != desk.decisions:
                st.button(_("Discard my changes"), icon=":material/restart_alt:", on_click=act(start_again))
        fields.uploader("codebook", _("Apply a codebook"), offer, type="json")
        if (doubted := state.get("doubted_codebook")) and (doubt := doubt_about(doubted, titles)):
            st.warning(literal(doubt))
            with st.container(horizontal=True):
                st.button(_("Apply it anyway"), on_click=act(apply, doubted))
                st.button(_("Cancel"), on_click=state.update, kwargs={"doubted_codebook": None})
