"""Asking about one response at a time, by one key. Checking a theme, the blind sample and Classify share these keys."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.display import literal, refusals, show_refusal

Action = Callable[[], object]
DIGITS = "123456789"


def next_response(
    name: str,
    waiting: Callable[[int], Iterable[int]],
    answers: Mapping[str, Callable[[int], object]],
    answered: Sequence[int],
    take_back: Callable[[int], object],
    shortcuts: str = DIGITS,
) -> int | None:
    """Draw the keys for the next response that was not skipped, and return it; None if nobody is left.

    `waiting(n)` gives at least the next n responses. Back undoes the last skip, or else the last of those `answered`.
    """
    skipped = st.session_state.setdefault(f"skipped_{name}", {})  # how many were answered when each was skipped
    row = next((int(one) for one in waiting(len(skipped) + 1) if one not in skipped), None)
    back = partial(take_back, answered[-1]) if answered else None
    if len(answered) in [*skipped.values()][-1:]:
        back = skipped.popitem
    offered = {} if row is None else {label: partial(answer, row) for label, answer in answers.items()}
    skip = None if row is None else partial(skipped.update, {row: len(answered)})
    keys(f"{name}_{row}_{len(answered)}", offered, offered, back, (_("Skip"), skip), shortcuts)
    return row


def keys(
    asked: str,
    answers: Mapping[str, Action],
    lit: Container[str],
    back: Action | None,
    onward: tuple[str, Action | None],
    shortcuts: str = DIGITS,
) -> None:
    """Draw a button for each answer, on its key, then Back on ← and the way onward on →.

    `asked` tells this question from the one before, so that a key pressed twice answers nothing unseen.
    """
    with st.container(horizontal=True, gap="xsmall", key="keys"):
        for place, (label, answer) in enumerate(answers.items()):
            kind: Any = "primary" if label in lit else "secondary"
            shortcut = shortcuts[place : place + 1] or None
            st.button(literal(label), f"{asked}_{place}", on_click=act(answer), type=kind, shortcut=shortcut)
        st.space("stretch")
        for key, (label, action) in {"Left": (_("Back"), back), "Right": onward}.items():
            st.button(label, f"{asked}_{key}", on_click=action and act(action), disabled=not action, shortcut=key)


def dialog(title: str, draw: Action, close: Action, width: Any = "medium") -> None:
    """Open a dialog. A press inside it redraws only the dialog, and closing it redraws the page."""

    def body() -> None:
        for refusal in st.session_state.pop("refusals", []):
            show_refusal(refusal)
        with refusals():
            draw()

    st.dialog(literal(title), width=width, on_dismiss=act(close))(session.in_this_language(body))()
