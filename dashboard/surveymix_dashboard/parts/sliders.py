"""The sidebar: λ, K and S, and the method."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from surveymix.errors import SurveyError
from surveymix.evaluation.comparison import CLUSTERING_NAMES
from surveymix.evaluation.records import Suggestion
from surveymix.language import _
from surveymix.models.records import STATE_METHODS
from surveymix.study.clusters import Clusters, clusters_of
from surveymix_dashboard import session
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.parts import verdict
from surveymix_dashboard.parts.checks import evidence_for
from surveymix_dashboard.wording import has_both_blocks

MOST_CLUSTERS = 16
MOST_STATES = 32


def clustered(desk: Desk) -> Clusters:
    """Draw the sliders and give their result. After a refusal they are still there, so that it can be put right."""
    study = desk.study
    if n_clusters := study.decisions.clustering.n_clusters:
        _sidebar(desk, n_clusters)
    try:
        result = session.watched(_("Finding the clusters"), clusters_of, study)
    except SurveyError:
        if not n_clusters:
            _sidebar(desk, 2)
        raise
    desk.clusters_shown = result.members
    if not n_clusters:
        _sidebar(desk, result.clustering.n_clusters, None if verdict.has_no_groups(result) else result.suggestion)
    return result


def change(desk: Desk, **changes: Any) -> None:
    """Move a slider. S and K push each other along, and the clusters on screen leave their numbers behind."""
    before = desk.decisions.clustering
    n_clusters, n_states = changes.get("n_clusters", before.n_clusters), changes.get("n_states", before.n_states)
    if n_clusters and n_states and n_clusters > n_states:
        changes["n_clusters"] = changes["n_states"] = changes.get("n_states", n_clusters)
    desk.decide(clustering=replace(before, **changes), roster=desk.decisions.roster.remember(desk.clusters_shown))


def weight(desk: Desk, disabled: bool = False) -> None:
    meaning = _("At 0 only the written answers count, and at 1 only the fixed choices.")
    with suppress(SurveyError):  # the page itself says what is wrong
        if not has_both_blocks(session.features()):
            disabled, meaning = True, _("This survey has only choices or only text, so λ makes no difference.")
    st.sidebar.slider(
        _("Text ↔ choices (λ)"),
        0.0,
        1.0,
        step=0.05,
        help=meaning,
        disabled=disabled,
        **bind(
            "choice_weight", desk.decisions.clustering.choice_weight, lambda value: change(desk, choice_weight=value)
        ),
    )


def _sidebar(desk: Desk, n_clusters: int, suggestion: Suggestion | None = None) -> None:
    settings = desk.decisions.clustering.settings
    n_states = settings.n_states

    def bound(name: str, value: object, variant: str = "", options: Iterable | None = None) -> dict[str, Any]:
        return bind(name + variant, value, lambda entered: change(desk, **{name: entered}), options)

    with st.sidebar:
        st.slider(
            _("Clusters (S)"),
            min(2, n_clusters),
            max(MOST_CLUSTERS, n_clusters),
            help=_("How many groups to split the respondents into."),
            **bound("n_clusters", n_clusters),
        )
        _suggested(desk, suggestion)
    weight(desk, disabled=settings.method == "coates" or settings.view in {"choices", "text"})
    with st.sidebar:
        st.slider(
            _("Detail (K)"),
            min(2, n_states),
            max(MOST_STATES, n_states),
            help=_(
                "How many hidden patterns each EM run looks for. More can pick out finer groups. Only the paper's "
                "method merges them into S clusters."
            ),
            disabled=not settings.uses_states,
            **bound("n_states", n_states),
        )

        def methods(label: str, with_states: bool) -> None:
            names = {one: str(name) for one, name in CLUSTERING_NAMES.items() if (one in STATE_METHODS) == with_states}
            binding = bound("method", settings.method if settings.method in names else None, f"_{with_states}", names)
            st.radio(label, names, format_func=names.__getitem__, **binding)

        methods(_("Method"), with_states=True)
        with st.expander(_("More settings"), expanded=not settings.uses_states):
            methods(_("Baseline methods"), with_states=False)
            st.number_input(
                _("Seed"),
                0,
                2**32 - 1,
                help=_("The same seed always gives the same clusters."),
                **bound("seed", settings.seed),
            )


def _suggested(desk: Desk, suggestion: Suggestion | None) -> None:
    look: dict[str, Any] = {"type": "tertiary", "icon": ":material/auto_awesome:"}
    with st.container(key="suggestion"):
        if desk.decisions.clustering.n_clusters is not None:
            st.button(_("Use the suggested number"), "suggest", on_click=act(change, desk, n_clusters=None), **look)
        elif suggestion and (why := st.popover(_("Suggested by the data"), on_change="rerun", **look)).open:
            with why, st.container(width=420):
                evidence_for(suggestion, "why-suggested")
