"""A page's way to its workspace: finding it, binding widgets to it, and remembering what was computed."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from cachetools import LRUCache, cached

from surveymix.language import LANGUAGES, _, current_language
from surveymix.progress import Progress
from surveymix_dashboard import browsers, warmup
from surveymix_dashboard.gate import BROWSER_COOKIE
from surveymix_dashboard.workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")

UPDATE_SECONDS = 0.15
_cache_lock = threading.Lock()


def begin() -> Workspace:
    """Find this tab's workspace and speak its language. Every run starts here."""
    state = st.session_state
    if "workspace" not in state:
        state.browser = st.context.cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe()
        state.tab = st.query_params.get("tab") or secrets.token_hex(3)
        state.workspace = browsers.find(state.browser, state.tab, st.query_params.pop("key", None))
    work = workspace()
    if work.language is None:
        preferred = (st.context.locale or "en").partition("-")[0]
        work.language = preferred if preferred in LANGUAGES else "en"
    current_language.set(work.language)
    if work.survey is not None:
        browsers.keep(state.browser, state.tab, work)
        if st.query_params.get("tab") != state.tab:
            st.query_params["tab"] = state.tab
    return work


def switch_to(work: Workspace, tab: str | None = None) -> None:
    """Go on in another workspace. The present one stays among `earlier_work`."""
    work.language, workspace().caches = workspace().language, {}
    st.session_state.update(workspace=work, tab=tab or secrets.token_hex(3))


def earlier_work() -> dict[str, Workspace]:
    """This browser's other workspaces, by tab."""
    return {tab: work for tab, work in browsers.of_browser(st.session_state.browser).items() if work is not workspace()}


def workspace() -> Workspace:
    return st.session_state.workspace


def start_drawing(page: str) -> None:
    state = st.session_state
    if state.get("page") != page:
        state.on_screen = set()
    state.update(page=page, drawn=set())


def finish_drawing() -> None:
    """Only a run that reaches its end is sure to have reached the browser."""
    st.session_state.on_screen = st.session_state.drawn


def bind(name: str, value: object, store: Callable[[Any], object], options: Iterable | None = None) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand what the user enters to `store`.

    The value is also the widget's default: one that loads slowly starts from its default, and reports that as entered.
    A list of `options` takes it as an index; with an empty one, the caller sets the default.
    """
    key = f"{name}:{current_language.get()}"  # a widget knows its options by their wording
    state = st.session_state
    state.drawn.add(key)
    # A widget new to the screen shows its default unless it is told, whatever the state says. One that is there
    # already is left alone, or it would jump back under the user's hand.
    if key not in state.on_screen or key not in state or state[key] != value:
        state[key] = value
    binding = {"key": key, "on_change": lambda: store(state[key])}
    if options is None:
        return binding | {"value": value}
    listed = list(options)
    return binding | ({"index": listed.index(value) if value in listed else None} if listed else {})


def field(name: str, options: Iterable | None = None) -> dict[str, Any]:
    """The arguments that bind a widget to a field of the workspace."""
    work = workspace()
    return bind(name, getattr(work, name), lambda value: setattr(work, name, value), options)


def remembered(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a function's last results in the workspace, by its positional arguments. Surveys count by identity."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            cache = workspace().caches.setdefault(f"{function.__module__}.{function.__name__}", LRUCache(most))
            return cached(cache, key=_positional, lock=_cache_lock)(function)(*args, **kwargs)

        return recall

    return decorate


def _positional(*args: Hashable, **kwargs: object) -> Hashable:
    return args


@contextmanager
def working(label: str) -> Iterator[Progress]:
    """A progress bar, which page.css hides for quick work. Each update lets Streamlit break off for a newer run."""
    if warmup.under_way():
        label = _("Preparing the calculations for this computer. The first start after installing is the slowest.")
    slot = st.bottom.progress(0, label)
    due = time.monotonic() + UPDATE_SECONDS

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            slot.progress(min(float(share), 1.0), label)
            due = time.monotonic() + UPDATE_SECONDS

    try:
        yield report
    finally:
        slot.empty()


def in_this_language(function: Callable[P, T]) -> Callable[P, T]:
    """For fragments and lazy downloads, which run on threads that `begin` has not seen. Wrap anew in each run."""
    language = current_language.get()

    @wraps(function)
    def spoken(*args: P.args, **kwargs: P.kwargs) -> T:
        current_language.set(language)
        return function(*args, **kwargs)

    return spoken
