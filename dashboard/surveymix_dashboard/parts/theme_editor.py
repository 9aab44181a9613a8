"""One theme's sentences, and the ways to change it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.study.themes import edited
from surveymix.themes import editing
from surveymix.themes.edits import ThemeEdits
from surveymix.themes.records import Theme, Themes, tone_name
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import field_label
from surveymix_dashboard.parts.theme_controls import open_theme

PAGE = 60  # sentences
NONE = ""


def show(desk: Desk, themes: Themes, theme: Theme) -> None:
    with st.container(border=True, key="editor"):
        if theme.name:
            _actions(desk, themes, theme)
        if theme is themes.declined:
            st.text(
                "\n".join(
                    f"{text} ×{count:,}"
                    for text, count in themes.sentences_of(theme)["sentence"].value_counts().items()
                )
            )
        elif theme.count:
            _sentences(desk, themes, theme)
        else:
            st.caption(_("No sentence has this theme."))


def _actions(desk: Desk, themes: Themes, theme: Theme) -> None:
    titles = themes.questions

    def change(edit: Callable[..., ThemeEdits], *arguments: Any, then_open: str | None) -> None:
        desk.adopt(edited(desk.study, titles, edit, theme.name, *arguments))
        open_theme(titles, then_open)

    def split() -> None:
        desk.adopt(edited(desk.study, titles, editing.split, theme.id))
        open_theme(titles, None)

    others = [NONE, *(other.name for other in themes.themes if other is not theme)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            _("Theme's name"),
            **bind(
                "theme_name", theme.name, lambda name: change(editing.rename, name, then_open=" ".join(name.split()))
            ),
        )
        st.selectbox(
            _("Merge into"),
            others,
            format_func=lambda name: name or "—",
            **bind(
                f"merge_{_digest(theme.name)}", NONE, lambda into: change(editing.merge, into, then_open=into), others
            ),
        )
        st.button(_("Split in two"), icon=":material/call_split:", on_click=act(split))
        st.button(
            _("Delete"), "delete_theme", icon=":material/delete:", on_click=act(change, editing.delete, then_open=None)
        )


def _sentences(desk: Desk, themes: Themes, theme: Theme) -> None:
    """Under each tone's count stand the sentences of the people in that count."""
    table = themes.sentences_of(theme)
    distinct = (
        table.groupby(["leaning", "sentence"], sort=False)
        .agg(text=("text", "first"), writers=("response", "nunique"))
        .reset_index()
    )
    counts = {
        "complaint": theme.complaint,
        "praise": theme.praise,
        "neutral": theme.count - theme.praise - theme.complaint,
    }
    order = sorted(counts, key=counts.__getitem__, reverse=True)
    distinct = distinct.sort_values("leaning", key=lambda tones: tones.map(order.index), kind="stable")
    if (n_pages := -(-len(distinct) // PAGE)) > 1:
        label = _("Page, of {count:,}", count=n_pages)
        page = st.number_input(label, 1, n_pages, key=f"theme_page_{_digest(theme.name)}_{n_pages}", width=160)
        distinct = distinct.iloc[(page - 1) * PAGE : page * PAGE]
    placed = set(table["text"][table["decided_by"] == "user"])
    boxes: dict[str, str] = {}
    targets = [other.name for other in themes.themes if other is not theme] + ([NONE] if theme.name else [])
    target = f"move_to_{_digest(*targets)}"

    def move() -> None:
        state = st.session_state
        if not (ticked := [text for key, text in boxes.items() if state.get(key)]):
            raise SurveyError(_("Tick the sentences to move first."))
        desk.adopt(edited(desk.study, themes.questions, editing.move, ticked, state[target] or None))

    with st.form("theme_sentences", border=False, clear_on_submit=True):
        for tone, rows in distinct.groupby("leaning", sort=False):
            st.markdown(f"**{tone_name(str(tone))}** · " + _("People: {count:,}", count=counts[str(tone)]))
            with st.container(gap=None):
                for sentence, text, writers in rows[["sentence", "text", "writers"]].to_numpy():
                    label = field_label(sentence) + (f" ×{writers:,}" if writers > 1 else "")
                    label += _(" ({text})", text=_("placed by you")) if text in placed else ""
                    key = f"sentence_{_digest(theme.name, str(tone), sentence)}"
                    boxes[key] = text
                    st.checkbox(label, key=key)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            names = {NONE: _("Fits no theme")}
            st.selectbox(
                _("Move the ticked sentences to"),
                targets,
                format_func=lambda name: names.get(name, name),
                key=target,
                width=360,
            )
            st.form_submit_button(_("Move"), on_click=act(move), disabled=not targets)


def _digest(*texts: str) -> str:
    """For a widget's key, which becomes a class name in the page."""
    return sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:12]
