"""The sidebar: λ, K and S, and the method."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from surveymix.evaluation.comparison import CLUSTERING_NAMES
from surveymix.language import _
from surveymix.result import Result
from surveymix_dashboard import results, session
from surveymix_dashboard.workspace import Workspace

MOST_CLUSTERS = 16
MOST_STATES = 32


def clustered(work: Workspace) -> Result:
    """Draw the sliders and give their result. After a refusal they are still there, so that it can be put right."""
    if work.n_clusters is not None:
        _sidebar(work, work.n_clusters)
        return results.current(work)
    shown = 2
    try:
        result = results.current(work)
        shown = result.suggestion.n_clusters if result.suggestion else shown
        return result
    finally:
        _sidebar(work, shown)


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


def _sidebar(work: Workspace, n_clusters: int) -> None:
    n_states = work.settings.n_states

    def change(name: str, value: object) -> None:
        # From the first change on, S stays where the user saw it.
        work.n_clusters = work.n_clusters or n_clusters
        setattr(work, name, value)
        if work.n_states is not None and work.n_clusters > work.n_states:
            work.n_clusters = work.n_states = work.n_states if name == "n_states" else work.n_clusters

    def bound(name: str, value: object) -> dict[str, Any]:
        return session.bind(name, value, lambda entered: change(name, entered))

    with st.sidebar:
        st.slider(
            _("Clusters (S)"),
            min(2, n_clusters),
            max(MOST_CLUSTERS, n_clusters),
            help=_("How many groups to split the respondents into."),
            **bound("n_clusters", n_clusters),
        )
        st.button(
            _("Suggested by the data") if work.n_clusters is None else _("Use the suggested number"),
            key="suggest",
            type="tertiary",
            icon=":material/auto_awesome:",
            disabled=work.n_clusters is None,
            on_click=setattr,
            args=(work, "n_clusters", None),
        )
        weight(bound("choice_weight", work.choice_weight), disabled=work.method == "coates")
        st.slider(
            _("Detail (K)"),
            min(2, n_states),
            max(MOST_STATES, n_states),
            help=_("How many patterns of answers (states) are sought before they are merged into clusters."),
            disabled=work.method in {"coates", "kmeans"},
            **bound("n_states", n_states),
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
