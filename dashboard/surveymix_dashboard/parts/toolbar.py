"""The line at the top of every page: which study, which of its responses, and undo."""

from html import escape

import streamlit as st

from surveymix.language import _
from surveymix.study.carrying import afresh
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import filters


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
        if desk.unsaved:
            st.error(literal(desk.unsaved), icon=":material/error:")


def _history(desk: Desk) -> None:
    st.button(_("Undo"), "undo", icon=":material/undo:", type="tertiary", disabled=not desk.past, on_click=desk.undo)
    st.button(_("Redo"), "redo", icon=":material/redo:", type="tertiary", disabled=not desk.undone, on_click=desk.redo)
    st.button(
        _("Start afresh"),
        "afresh",
        help=_("Drop every decision about this file. Undo brings them back."),
        icon=":material/restart_alt:",
        type="tertiary",
        on_click=act(lambda: desk.adopt(afresh(desk.study))),
    )
