"""One browser tab: its user, its study and its language."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import LANGUAGES, _, current_language
from surveymix.progress import Progress
from surveymix.study.learning import LEARNING
from surveymix_dashboard import warmup
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.gate import BROWSER_COOKIE, owner_cookie
from surveymix_dashboard.users import User, users

P = ParamSpec("P")
T = TypeVar("T")

UPDATE_SECONDS = 0.15


def begin() -> None:
    """Find this tab's user and study, and speak their language. Every run starts here."""
    state, cookies, context = st.session_state, st.context.cookies, get_script_run_ctx()
    if "user" not in state:
        browser = cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe()
        found = users.find(cookies.get(owner_cookie(users.secret), ""), browser, context.session_id if context else "")
        state.update(user=found, study=st.query_params.get("study") or found.first_study)
    speak()
    try:
        shown, latest = open_desk(), user().find(state.get("study"))
        if not (shown and latest and shown.key == latest.key):
            state.desk = latest
        elif not state.pop("is_downloading", False):  # a download is of what the tab showed when it was pressed
            shown.history, shown.study = latest.history, latest.study
    except SurveyError as error:
        state.update(desk=None, study=None)
        refuse(error)
    if state.desk is None:
        st.query_params.pop("study", None)
    elif st.query_params.get("study") != state.desk.key:
        st.query_params["study"] = state.desk.key  # a reload finds it again; in another browser it opens nothing


def speak() -> None:
    preferred = (st.context.locale or "en").partition("-")[0]
    current_language.set(user().language or (preferred if preferred in LANGUAGES else "en"))


def user() -> User:
    return st.session_state.user


def open_desk() -> Desk | None:
    return st.session_state.get("desk")


def desk() -> Desk:
    """Return this tab's desk, on a page that runs only with a study."""
    return st.session_state.desk


def switch_to(key: str | None) -> None:
    """Show another of the user's studies from the next run on; with None, the start screen."""
    st.session_state.update(study=key, reading=None, refusal=None)


def refuse(error: SurveyError) -> None:
    """Tell the user why a change was not made. For callbacks, which cannot draw."""
    st.session_state.setdefault("refusals", []).append(str(error))


@contextmanager
def working(label: str) -> Iterator[Progress]:
    """A progress bar, which page.css hides for quick work. Each update lets Streamlit break off for a newer run."""
    if warmup.under_way() and label != str(LEARNING):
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


def watched(label: str, function: Callable[..., T], *arguments: object) -> T:
    """Call a function that takes `progress`, under a progress bar."""
    with working(label) as progress:
        return function(*arguments, progress=progress)


def features() -> Features:
    return watched(_("Reading the answers"), desk().study.features)


def in_this_language(function: Callable[P, T]) -> Callable[P, T]:
    """Return a function that speaks this run's language, as callbacks and fragments on other threads must."""
    language = current_language.get()

    @wraps(function)
    def spoken(*args: P.args, **kwargs: P.kwargs) -> T:
        current_language.set(language)
        return function(*args, **kwargs)

    return spoken
