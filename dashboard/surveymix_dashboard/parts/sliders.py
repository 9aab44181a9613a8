"""The sidebar: λ, K and S, and the method."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from surveymix.analysis import default_states
from surveymix.errors import SurveyError
from surveymix.evaluation.comparison import CLUSTERING_NAMES
from surveymix.evaluation.records import Suggestion
from surveymix.language import _
from surveymix.models.records import STATE_METHODS
from surveymix.result import Result
from surveymix_dashboard import results, session
from surveymix_dashboard.parts.checks import evidence_for
from surveymix_dashboard.workspace import Workspace, has_both_blocks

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
    _sidebar(work, result.clustering.n_clusters, None if results.has_no_groups(result) else result.suggestion)
    return result


def weight(work: Workspace, binding: Mapping[str, Any], disabled: bool = False) -> None:
    meaning = _("At 0 only the written answers count, and at 1 only the fixed choices.")
    with suppress(SurveyError):  # the page itself says what is wrong
        if not has_both_blocks(results.features(work)):
            disabled, meaning = True, _("This survey has only choices or only text, so λ makes no difference.")
    st.sidebar.slider(
        _("Text ↔ choices (λ)"),
        0.0,
        1.0,
        step=0.05,
        help=meaning,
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

    def bound(name: str, value: object, variant: str = "", options: Iterable | None = None) -> dict[str, Any]:
        return session.bind(name + variant, value, lambda entered: change(name, entered), options)

    with st.sidebar:
        st.slider(
            _("Clusters (S)"),
            min(2, n_clusters),
            max(MOST_CLUSTERS, n_clusters),
            help=_("How many groups to split the respondents into."),
            **bound("n_clusters", n_clusters),
        )
        _suggested(work, suggestion)
    weight(work, bound("choice_weight", work.choice_weight), disabled=work.method == "coates")
    with st.sidebar:
        st.slider(
            _("Detail (K)"),
            min(2, n_states),
            max(MOST_STATES, n_states),
            help=_("How many patterns of answers (states) are sought before they are merged into clusters."),
            disabled=not work.settings.uses_states,
            # A new slider when S moves it: a late echo of its old value must not pass for the user's choice.
            **bound("n_states", n_states, f"_{default_states(work.n_clusters)}"),
        )

        def methods(label: str, with_states: bool) -> None:
            names = {one: str(name) for one, name in CLUSTERING_NAMES.items() if (one in STATE_METHODS) == with_states}
            binding = bound("method", work.method if work.method in names else None, f"_{with_states}", names)
            st.radio(label, names, format_func=names.__getitem__, **binding)

        methods(_("Method"), with_states=True)
        with st.expander(_("More settings"), expanded=not work.settings.uses_states):
            methods(_("Baseline methods"), with_states=False)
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
        if work.n_clusters is not None:
            st.button(
                _("Use the suggested number"), "suggest", on_click=setattr, args=(work, "n_clusters", None), **look
            )
        elif suggestion and (why := st.popover(_("Suggested by the data"), on_change="rerun", **look)).open:
            with why, st.container(width=420):
                evidence_for(suggestion, "why-suggested")
