"""Download buttons.

A press is an ordinary click, which reaches the server behind all that the user has entered. The run that follows
writes the file, and a script hands it to the browser. Streamlit's own button would write it from the run before.
"""

import json
import secrets
from collections.abc import Callable

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.display import component, show_refusal


def button(key: str, label: str, write: Callable[[], tuple[str, bytes]], primary: bool = False) -> None:
    """Draw a download button. After a press, `write` gives the file's name and content, or a SurveyError."""
    state = st.session_state
    # Each press stays here until the browser has its file, so a run that is cut short loses nothing.
    presses: dict[str, bytes | None] = state.setdefault("downloads", {})

    def press() -> None:
        presses[key], state.is_downloading = None, True

    with st.container(key=f"download_{key}", gap=None, width="content"):
        st.button(
            label,
            f"press_{key}",
            type="primary" if primary else "secondary",
            icon=":material/download:",
            on_click=press,
        )
        if key not in presses:
            return
        try:
            with session.working(_("Writing the file")):
                presses[key] = presses[key] or _parcel(*write())
        except SurveyError as error:
            del presses[key]
            show_refusal(error)
            return
        courier = component("download", isolate_styles=False)
        courier(data=presses[key], key=f"courier_{key}", on_saved_change=act(presses.pop, key, None))


def _parcel(name: str, content: bytes) -> bytes:
    """Return what the browser's script gets: a line of JSON, then the file."""
    return json.dumps({"name": name, "ticket": secrets.token_hex(8)}).encode() + b"\n" + content
