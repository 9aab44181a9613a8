"""The sidebar: λ, K and S, and the method."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from surveymix.analysis import default_states
from surveymix.errors import SurveyError
from surveymix.evaluation.comparison import CLUSTERING_NAMES
from surveymix.evaluation.records import Suggestion
from surveymix.language import _
from surveymix.result import Result
from surveymix_dashboard import results, session
from surveymix_dashboard.parts.checks import evidence_for
from surveymix_dashboard.workspace import Workspace

MOST_CLUSTERS = 16
MOST_STATES = 32


def clustered(work: Workspace) -> Result:
    """Draw the sliders and give their result. After a refusal they are still there, so that it can be put right."""
    if work.n_clusters is not None:
        _sidebar(work, work.n_clusters)
        return results.current(work)
    try:
        result = results.current(work)
    except SurveyError:
        _sidebar(work, 2)
        raise
    _sidebar(work, result.clustering.n_clusters, result.suggestion)
    return result


def weight(binding: Mapping[str, Any], disabled: bool = False) -> None:
    st.slider(
        _("Text ↔ choices (λ)"),
        0.0,
        1.0,
        step=0.05,
        help=_("At 0 only the written answers count, and at 1 only the fixed choices."),
        disabled=disabled,
        **binding,
    )


def _sidebar(work: Workspace, n_clusters: int, suggestion: Suggestion | None = None) -> None:
    n_states = work.settings.n_states

    def change(name: str, value: object) -> None:
        # From the first change on, S stays where the user saw it.
        work.n_clusters = work.n_clusters or n_clusters
        setattr(work, name, value)
        if work.n_states is not None and work.n_clusters > work.n_states:
            work.n_clusters = work.n_states = work.n_states if name == "n_states" else work.n_clusters

    def bound(name: str, value: object, variant: str = "") -> dict[str, Any]:
        return session.bind(name + variant, value, lambda entered: change(name, entered))

    with st.sidebar:
        st.slider(
            _("Clusters (S)"),
            min(2, n_clusters),
            max(MOST_CLUSTERS, n_clusters),
            help=_("How many groups to split the respondents into."),
            **bound("n_clusters", n_clusters),
        )
        _suggested(work, suggestion)
        weight(bound("choice_weight", work.choice_weight), disabled=work.method == "coates")
        st.slider(
            _("Detail (K)"),
            min(2, n_states),
            max(MOST_STATES, n_states),
            help=_("How many patterns of answers (states) are sought before they are merged into clusters."),
            disabled=work.method in {"coates", "kmeans"},
            # A new slider when S moves it: a late echo of its old value must not pass for the user's choice.
            **bound("n_states", n_states, f"_{default_states(work.n_clusters)}"),
        )
        names = {method: str(name) for method, name in CLUSTERING_NAMES.items()}
        st.radio(_("Method"), names, format_func=names.__getitem__, **bound("method", work.method))
        with st.expander(_("Random start")):
            st.number_input(
                _("Seed"),
                0,
                2**32 - 1,
                help=_("The same seed always gives the same clusters."),
                **bound("seed", work.seed),
            )


def _suggested(work: Workspace, suggestion: Suggestion | None) -> None:
    look: dict[str, Any] = {"type": "tertiary", "icon": ":material/auto_awesome:"}
    with st.container(key="suggestion"):
        if suggestion is None:
            st.button(
                _("Use the suggested number"), "suggest", on_click=setattr, args=(work, "n_clusters", None), **look
            )
        elif (why := st.popover(_("Suggested by the data"), on_change="rerun", **look)).open:
            with why, st.container(width=420):
                evidence_for(suggestion, "why-suggested")
