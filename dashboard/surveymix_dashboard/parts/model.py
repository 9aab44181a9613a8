"""What the computer's owner is told about the sentence model: how far its download is, or why it is missing."""

import streamlit as st

from surveymix.language import _
from surveymix.text.sentence_model import engine_problem, model_problem
from surveymix_dashboard import session
from surveymix_dashboard.display import literal
from surveymix_dashboard.users import users
from surveymix_dashboard.warmup import fetch

UPDATE_SECONDS = 2


def status() -> None:
    with st.container(key="model"):
        if session.user() is not users.owner:
            return
        if fetch.share is not None:
            st.fragment(session.in_this_language(_progress), run_every=UPDATE_SECONDS)()
        elif problem := (fetch.failure and engine_problem()) or (session.open_desk() and model_problem()):
            st.warning(literal(problem), icon=":material/warning:")
        elif fetch.failure:
            failure = _("The sentence model could not be fetched from huggingface.co: {reason}", reason=fetch.failure)
            st.warning(literal(failure), icon=":material/cloud_off:")
            fetch_button("fetch_again")


def fetch_button(key: str = "fetch") -> None:
    if session.user() is users.owner and fetch.share is None:
        st.button(_("Fetch the sentence model"), key, icon=":material/download:", on_click=fetch.start)


def _progress() -> None:
    if (share := fetch.share) is None:
        st.rerun()
    label = _(
        "Fetching the sentence model, once ({share:.0%}). You can work meanwhile; themes will improve when it is here.",
        share=share,
    )
    st.progress(share, label)
