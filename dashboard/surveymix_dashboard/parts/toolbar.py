"""The line at the top of every page: which study, which of its responses, and undo."""

from contextlib import suppress
from html import escape

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.study.carrying import afresh
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import show_refusal
from surveymix_dashboard.parts import filters

WATCH_SECONDS = 2


def show(desk: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="toolbar"):
        st.button(
            _("Open another file"),
            "close",
            icon=":material/folder_open:",
            type="tertiary",
            on_click=session.switch_to,
            args=(None,),
        )
        st.html(f'<div class="study-title">{escape(desk.title)}</div>', width="content")
        filters.show(desk)
        st.space("stretch")
        with st.container(horizontal=True, width="content"):  # they wrap as one
            _history(desk)
    with st.container(key="unsaved"):
        if desk.history.unsaved:
            show_refusal(desk.history.unsaved)
    with st.container(key="watching"):
        st.fragment(session.in_this_language(_watch), run_every=WATCH_SECONDS)(desk)


def _watch(desk: Desk) -> None:
    """Between the page's runs: keep new sentence vectors, and show what another tab has changed."""
    desk.history.keep_vectors(desk.study)
    context = get_script_run_ctx()
    with suppress(SurveyError):  # the next run says so
        if context and context.fragment_ids_this_run and desk.history.present() is not desk.study:
            st.rerun()


def _history(desk: Desk) -> None:
    is_first, is_last = desk.history.at == 0, desk.history.at == len(desk.history.steps) - 1
    st.button(_("Undo"), "undo", icon=":material/undo:", type="tertiary", disabled=is_first, on_click=act(desk.undo))
    st.button(_("Redo"), "redo", icon=":material/redo:", type="tertiary", disabled=is_last, on_click=act(desk.redo))
    st.button(
        _("Start afresh"),
        "afresh",
        help=_("Drop every decision about this file. Undo brings them back."),
        icon=":material/restart_alt:",
        type="tertiary",
        on_click=act(lambda: desk.adopt(afresh(desk.study))),
    )
