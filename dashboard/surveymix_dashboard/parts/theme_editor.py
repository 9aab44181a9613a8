"""The list of themes, and the dialog in which one is read and changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.themes import said_of
from surveymix.study.themes import edited, themes_for
from surveymix.themes import editing
from surveymix.themes.edits import ThemeEdits
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme, tone_name
from surveymix.wording import quoted
from surveymix_dashboard import theme_outline
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import component, field_label, rendered
from surveymix_dashboard.parts import asking, checker, fields
from surveymix_dashboard.parts.theme_controls import open_theme, opened
from surveymix_dashboard.theme_outline import count_text

PAGE = 60  # sentences
NONE, UNPLACED, DECLINED = "", "*unplaced", "*declined"  # stand for an id, which is never like these


def listing(themes: Themes) -> None:
    """Draw the themes as one piece of HTML, because a widget for each of ninety would take seconds."""

    def pressed() -> None:
        if press := st.session_state.theme_list.pressed:
            open_theme(themes.questions, press["theme"])
            st.session_state.checking = press["action"] == "check"

    wording = {"outline": theme_outline, "said_of": said_of, "check_label": checker.label, "quoted": quoted}
    st.html(
        rendered("themes.html", themes=themes, tone_name=tone_name, UNPLACED=UNPLACED, DECLINED=DECLINED, **wording)
    )
    component("themes")(key="theme_list", on_pressed_change=pressed)


def show(desk: Desk, themes: Themes) -> bool:
    """Open the dialog of the theme that the user has pressed, and return whether there is one."""
    titles, key = opened()
    if titles != themes.questions or not (theme := _theme(themes, key)):
        return False
    if st.session_state.get("checking") is True:
        checker.show(desk, theme, partial(open_theme, titles, None))
    else:
        title = _("Read and edit") if theme.id else _("Fits no theme")
        asking.dialog(title, partial(_editor, desk), partial(open_theme, titles, None), "large")
    return True


def _theme(themes: Themes, key: str | None) -> Theme | None:
    if key in {UNPLACED, DECLINED}:
        return themes.unplaced if key == UNPLACED else themes.declined
    return next((theme for theme in themes.themes if theme.id == key), None)


def _editor(desk: Desk) -> None:
    titles, key = opened()
    themes = themes_for(desk.study, titles)
    if not (theme := _theme(themes, key)) or st.session_state.get("checking") is True:
        st.rerun()
    if theme.id:
        _actions(desk, themes, theme)
    if key == DECLINED:
        counts = themes.sentences_of(theme)["sentence"].value_counts()
        st.text("\n".join(f"{text} ×{count:,}" for text, count in counts.items()))
    elif theme.count:
        _sentences(desk, themes, theme)
    else:
        st.caption(_("No sentence has this theme."))


def _actions(desk: Desk, themes: Themes, theme: Theme) -> None:
    def change(edit: Callable[..., ThemeEdits], *arguments: Any, then_open: str | None = None) -> None:
        desk.adopt(edited(desk.study, themes.questions, edit, theme.id, *arguments))
        open_theme(themes.questions, then_open)

    others = {NONE: "—"} | {other.id: other.name for other in themes.themes if other is not theme}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        renaming = bind(f"name_{theme.id}", theme.name, partial(change, editing.rename, then_open=theme.id))
        st.text_input(_("Theme's name"), **renaming)
        fields.choice(
            f"merge_{theme.id}", _("Merge into"), others, NONE, lambda to: change(editing.merge, to, then_open=to)
        )
        st.button(_("Split in two"), icon=":material/call_split:", on_click=act(change, editing.split))
        st.button(_("Delete"), "delete_theme", icon=":material/delete:", on_click=act(change, editing.delete))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{count_text(theme)}**", width="content")
        st.button(checker.label(theme), on_click=st.session_state.update, kwargs={"checking": True})


def _sentences(desk: Desk, themes: Themes, theme: Theme) -> None:
    """List a theme's sentences under each tone's count, with a form that moves the ticked ones."""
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
    distinct = distinct.iloc[fields.page(f"theme_{theme.id}", len(distinct), PAGE)]
    placed = set(table["text"][table["decided_by"] == "user"])
    boxes: dict[str, str] = {}
    targets = {other.id: other.name for other in themes.themes if other is not theme}
    targets |= {NONE: _("Fits no theme")} if theme.id else {}
    target = f"move_to_{hash(tuple(targets))}"

    def move() -> None:
        state = st.session_state
        if not (ticked := [text for key, text in boxes.items() if state.get(key)]):
            raise SurveyError(_("Tick the sentences to move first."))
        desk.adopt(edited(desk.study, themes.questions, editing.move, ticked, state[target] or None))

    with st.form("theme_sentences", border=False, clear_on_submit=True):
        for tone, rows in distinct.groupby("leaning", sort=False):
            if themes.judges and not theme.polarity:
                st.markdown(f"**{tone_name(str(tone))}** · " + _("People: {count:,}", count=counts[str(tone)]))
            with st.container(gap=None):
                for sentence, text, writers in rows[["sentence", "text", "writers"]].to_numpy():
                    label = field_label(sentence) + (f" ×{writers:,}" if writers > 1 else "")
                    label += _(" ({text})", text=_("placed by you")) if text in placed else ""
                    key = f"sentence_{hash((theme.id, tone, sentence))}"
                    boxes[key] = text
                    st.checkbox(label, key=key)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(_("Move the ticked sentences to"), targets, format_func=targets.__getitem__, key=target)
            st.form_submit_button(_("Move"), on_click=act(move), disabled=not targets)
