"""Widgets that show a decision, and change it only when the user does.

Streamlit keeps a copy of each widget's value, and reports a change whenever its copy and the browser's disagree: when
a widget loads slowly, when the page changes, when a run is cut short. So no value is ever pushed into a widget here.
A widget is born with the decision as its default, and is replaced when the decision changes by any other hand.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.language import current_language
from surveymix_dashboard import session

_serial_numbers = count()


@dataclass
class _Widget:
    key: str
    value: object  # as last drawn or entered
    store: Callable[[Any], object]

    def take_entry(self) -> None:
        entered = st.session_state.get(self.key)
        if entered is None or entered == self.value:  # an echo: None is what a widget says before it has loaded
            return
        self.value = entered
        self.store(entered)


def bind(name: str, value: object, store: Callable[[Any], object], options: Iterable | None = None) -> dict[str, Any]:
    """Return the arguments that make a widget show `value`, and hand what the user enters to `store`.

    A list of `options` takes the value as an index; with an empty one, the caller sets the default. None is never
    handed on, so a list that can be cleared needs an option for that, such as "". If `store` raises a SurveyError, the
    user is told, and the widget goes back. The widget's key starts with `name`.
    """
    state = st.session_state
    widgets = state.setdefault("widgets", {})
    place = (name, state.get("page"), state.get("study"), current_language.get())
    widget = widgets.get(place)
    if widget is None or widget.value != value:
        widget = widgets[place] = _Widget(f"{name}:{next(_serial_numbers)}", value, store)
    widget.store = act(store)
    arguments = {"key": widget.key, "on_change": widget.take_entry}
    if options is None:
        return arguments | {"value": value}
    listed = list(options)
    return arguments | ({"index": listed.index(value) if value in listed else None} if listed else {})


def act(action: Callable[..., object], *arguments: object, **keywords: object) -> Callable[..., None]:
    """Return a callback, such as a button's `on_click`. If the action raises a SurveyError, the user is told."""

    def clicked(*entered: object) -> None:
        try:
            action(*arguments, *entered, **keywords)
        except SurveyError as error:
            session.refuse(error)

    return session.in_this_language(clicked)


def take_entries() -> None:
    """Take what callbacks missed: a quick second click stops the first run, and its callbacks with it."""
    widgets = st.session_state.get("widgets", {})
    for place, widget in list(widgets.items()):
        if widget.key in st.session_state:
            widget.take_entry()
        else:  # it has left the screen, and must not keep an old study alive
            widgets.pop(place, None)
