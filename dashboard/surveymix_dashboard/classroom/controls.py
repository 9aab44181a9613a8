"""The lesson's settings. They live in the address, so a reload or a link brings the same demonstration back."""

import socket
from urllib.parse import urlencode, urlsplit

import streamlit as st

from example_surveys import EXAMPLES
from surveymix.language import _, current_language
from surveymix.lesson.records import Setup
from surveymix.lesson.sample import MOST_STATES
from surveymix.privacy.gate import gate_of
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.launcher import EVERY_INTERFACE
from surveymix_dashboard.parts import fields


def chosen_example() -> str:
    asked = st.query_params.get("example", "")
    default = "classroom_ja" if current_language.get() == "ja" else "classroom"
    titles = {key: example.title for key, example in EXAMPLES.items() if example.known_column}
    chosen = asked if asked in titles else default
    fields.choice("lesson_example", _("Example survey"), titles, chosen, _keep_example)
    return chosen


def _keep_example(key: str) -> None:
    st.query_params["example"] = key
    st.session_state.K = EXAMPLES[key].n_groups


def chosen_column(desk: Desk) -> str | None:
    """Only profile columns are offered, because they stay out of the model."""
    profiles = [question for question in desk.study.survey.questions if question.role == "profile"]
    columns = [None, *(question.title for question in profiles)]
    labels = gate_of(desk.study.survey, desk.decisions.masking).labels(question.name for question in profiles)
    names = dict(zip(columns, [_("None known"), *labels], strict=True))
    index = columns.index(desk.study.known_column) if desk.study.known_column in columns else 0
    return st.selectbox(_("Column with the true groups"), columns, index, format_func=names.__getitem__)


def chosen_setup() -> Setup:
    usual = Setup()
    n_states = st.slider(_("States (K)"), 2, MOST_STATES, usual.n_states, key="K", bind="query-params")
    weight = st.slider(
        _("Text ↔ choices (λ)"), 0.0, 1.0, usual.choice_weight, 0.1, "%.1f", key="lambda", bind="query-params"
    )
    with st.expander(_("Start and tempering")):
        seed = st.number_input(_("Seed of the random starts"), 0, 9999, usual.seed, key="seed", bind="query-params")
        beta = st.slider(_("Tempering (β)"), 0.5, 0.95, usual.beta, 0.05, key="beta", bind="query-params")
    return Setup(n_states, round(weight, 1), round(beta, 2), seed)


def link(example: str, setup: Setup) -> str:
    """Return a link that holds the example and the settings, and nothing else from the lecturer's address."""
    query = {"example": example, "K": setup.n_states, "lambda": setup.choice_weight, "beta": setup.beta}
    query |= {"seed": setup.seed, "scene": st.query_params.get("scene", "answers")}
    here = urlsplit(st.context.url or "")
    if st.get_option("server.address") in EVERY_INTERFACE and here.hostname in {"localhost", "127.0.0.1", "::1"}:
        here = here._replace(netloc=f"{socket.gethostname()}:{here.port}")  # localhost would be the student's own
    return here._replace(query=urlencode(query)).geturl()
