"""The Themes page's controls: which questions, how many themes, the sentence model, new themes and codebooks."""

import re

import streamlit as st

from surveymix.language import _
from surveymix.reports.themes_file import themes_file
from surveymix.study.themes import (
    edited,
    open_questions,
    question_sets,
    with_codebook,
    with_number,
    with_purpose,
    without_changes,
)
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, has_model
from surveymix.themes import editing
from surveymix.themes.codebooks import from_json
from surveymix.themes.edits import PURPOSES
from surveymix.themes.records import Themes
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label
from surveymix_dashboard.parts import downloads
from surveymix_dashboard.parts.model import fetch_button

SEVERAL = ""
MOST_ON_THE_SLIDER = 30
LONGEST_LIST_ITEM = 3  # words; a line with a longer part between its commas is one sentence


def open_theme(titles: tuple[str, ...], name: str | None) -> None:
    """Show these questions, with one theme's sentences open, or with None no theme's."""
    st.session_state.open_theme = titles, name


def opened() -> tuple[tuple[str, ...], str | None]:
    return st.session_state.get("open_theme", ((), None))


def questions(desk: Desk) -> tuple[str, ...]:
    """Let the user choose one open question or several, and return their titles."""
    names = {question.title: question.name for question in open_questions(desk.study.survey)}
    titles = tuple(title for title in names if title in opened()[0]) or question_sets(desk.study)[0]
    options = [*names, SEVERAL] if len(names) > 1 else [*names]
    labels = names | {SEVERAL: _("Several questions together")}

    def choose(title: str) -> None:
        open_theme(tuple(names) if title == SEVERAL else (title,), None)

    chosen = titles[0] if len(titles) == 1 else SEVERAL
    st.selectbox(
        _("Question"), options, format_func=labels.__getitem__, **bind("theme_question", chosen, choose, options)
    )
    if chosen == SEVERAL:
        arguments = bind("theme_questions", list(titles), lambda picked: open_theme(tuple(picked), None), ())
        st.multiselect(_("Read together"), list(names), list(titles), format_func=names.__getitem__, **arguments)
    return titles


def number(desk: Desk, themes: Themes) -> None:
    asked = themes.codings[0].codebook.n_themes or MOST_ON_THE_SLIDER

    def store(n_themes: int) -> None:
        desk.adopt(with_number(desk.study, themes.questions, n_themes if n_themes != MOST_ON_THE_SLIDER else None))

    st.slider(
        _("Themes, at most (suggested: {number})", number=MOST_ON_THE_SLIDER),
        1,
        max(MOST_ON_THE_SLIDER, asked),
        help=_("Fewer themes are broader, and more are finer. Themes that you have changed stay as they are."),
        **bind("n_themes", asked, store),
    )


def purposes(desk: Desk, themes: Themes) -> None:
    labels = {"praise": _("Praise"), "complaint": _("Complaints"), "either": _("Either"), "neutral": _("Neither")}
    asked = [question for question in desk.study.survey.questions if question.title in themes.questions]
    with st.popover(_("What each question asks for")) if len(asked) > 1 else st.container():
        for place, question in enumerate(asked):

            def store(purpose: str, title: str = question.title) -> None:
                desk.adopt(with_purpose(desk.study, title, purpose))  # type: ignore[arg-type]

            st.selectbox(
                field_label(question.name) if len(asked) > 1 else _("The question asks for"),
                PURPOSES,
                format_func=labels.__getitem__,
                **bind(f"purpose_{place}", themes.purposes[question.title], store, PURPOSES),
            )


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
        name, examples = " ".join(state.new_theme_name.split()), _examples(state.new_theme_examples)
        desk.adopt(edited(desk.study, themes.questions, editing.add, name, examples))
        open_theme(themes.questions, name)
        state.update(new_theme_name="", new_theme_examples="")

    with st.expander(_("Add a theme")), st.form("new_theme", border=False):
        st.text_input(_("Its name"), key="new_theme_name")
        st.text_area(_("A few words or example sentences, one a line"), key="new_theme_examples")
        st.form_submit_button(_("Add the theme"), on_click=act(add))


def keeping(desk: Desk, themes: Themes) -> None:
    state, titles = st.session_state, themes.questions
    serial = state.setdefault("codebooks_applied", 0)
    upload = f"codebook_{serial}"

    def apply() -> None:
        if state.codebooks_applied == serial and (file := state.get(upload)):
            state.codebooks_applied += 1  # an empty uploader takes this one's place, and a repeat of it is passed over
            desk.adopt(with_codebook(desk.study, titles, from_json(file.getvalue())))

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
            if desk.decisions.themes.codebooks or desk.decisions.themes.changes:
                st.button(_("Discard my changes"), icon=":material/restart_alt:", on_click=act(start_again))
        st.file_uploader(_("Apply a codebook"), type="json", key=upload, on_change=act(apply))


def _examples(typed: str) -> list[str]:
    """One a line, or several where a line is a list of words."""
    examples: list[str] = []
    for line in typed.splitlines():
        parts = re.split("[,、，]", line)
        is_list = all(
            len(part.split()) <= LONGEST_LIST_ITEM and (part.isascii() or len(part) <= 8 or " " in part)
            for part in parts
        )
        examples += parts if is_list else [line]
    return examples
