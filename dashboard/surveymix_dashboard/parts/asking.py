"""Asking about one response at a time, by one key. Checking a theme, the blind sample and Classify share these keys."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.display import literal, refusals, show_refusal

Action = Callable[[], object]


def keys(
    asked: str, answers: Mapping[str, Action], back: Action | None, onward: tuple[str, Action], **options: Any
) -> None:
    """Draw a button for each answer, on the keys 1 to 9, then Back on ← and the way onward on →.

    `asked` tells this question from the one before, so that a key pressed twice answers nothing unseen. The options
    are other `shortcuts`, and the answers that are `lit`: by default all.
    """
    shortcuts = iter(options.get("shortcuts", "123456789"))
    with st.container(horizontal=True, gap="xsmall", key="keys"):
        for place, (label, action) in enumerate(answers.items()):
            kind: Any = "primary" if label in options.get("lit", answers) else "secondary"
            st.button(
                literal(label), f"{asked}_{place}", on_click=act(action), type=kind, shortcut=next(shortcuts, None)
            )
        st.space("stretch")
        st.button(_("Back"), f"{asked}_back", on_click=act(back or bool), disabled=not back, shortcut="Left")
        st.button(onward[0], f"{asked}_onward", on_click=act(onward[1]), shortcut="Right")


def dialog(title: str, draw: Action, close: Action, width: Any = "medium") -> None:
    """Open a dialog. A press inside it redraws only the dialog, and closing it redraws the page."""

    def body() -> None:
        for refusal in st.session_state.pop("refusals", []):
            show_refusal(refusal)
        with refusals():
            draw()

    st.dialog(literal(title), width=width, on_dismiss=act(close))(session.in_this_language(body))()
