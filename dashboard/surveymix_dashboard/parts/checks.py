"""The sections of the Check page."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from surveymix.cache import stage
from surveymix.charts import checks as charts
from surveymix.evaluation import sweeps
from surveymix.evaluation.records import ABOVE_CHANCE, Suggestion
from surveymix.evaluation.suggestion import suggest
from surveymix.features.choices import known_classes
from surveymix.features.records import CHECK_SAMPLE, Features
from surveymix.language import Message, _
from surveymix.progress import Progress
from surveymix.reading.survey import Survey
from surveymix.study.clusters import Clusters
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import chart
from surveymix_dashboard.wording import has_both_blocks

T = TypeVar("T")

AGREEMENT = Message("Agreement with the present clusters (adjusted Rand index): 1 is the same, 0 is chance.")

_agreements = stage(12)(sweeps.agreements)
_shifts = stage(12)(sweeps.weight_shifts)


def stability_and_size(desk: Desk, result: Clusters) -> None:
    assessment = result.assessment
    left, right = st.columns(2, gap="large")
    left.metric(_("Structure above chance, in standard deviations"), f"{assessment.evidence:.1f}")
    left.caption(
        _(
            "The clusters are compared with those of scrambled copies of the survey, in which no answer goes with any "
            "other. Below {least:g}, the verdict is that there are no real groups.",
            least=ABOVE_CHANCE,
        )
    )
    if assessment.verdict == "none":
        return  # noise, too, has a best S, and can split the same way twice
    if assessment.gap is not None:
        right.metric(_("Gap between the nearest two clusters"), f"{assessment.gap:.2f}")
        right.caption(
            _(
                "The distance of their centres over their summed spreads. Cutting up a smooth spread gives a gap too, "
                "so clear groups need {least:.2f} here.",
                least=assessment.gap_needed,
            )
        )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(_("Does each cluster come back?"), anchor=False)
        chart(charts.stability_figure(assessment.stability, result.numbers, result.names()), "stability")
        st.caption(_("The survey is clustered again with some people left out. A real group returns almost whole."))
    with right:
        st.subheader(_("How many clusters?"), anchor=False)
        evidence_for(result.suggestion or suggest(result.features, result.settings), "suggested-clusters")


def evidence_for(suggestion: Suggestion, name: str) -> None:
    chart(charts.suggestion_figure(suggestion), name)
    st.caption(
        _(
            "Each bar shows how cleanly that many clusters split the respondents. The suggestion, {count}, is the "
            "highest bar above the dashed line, or the simplest split if none reaches it.",
            count=suggestion.n_clusters,
        )
    )


def choices_and_text(desk: Desk, result: Clusters) -> None:
    if not has_both_blocks(result.features):
        st.info(_("This survey has only choices or only text, so λ makes no difference."))
        return
    if result.settings.method == "coates":
        st.info(_("COATES has no λ. The Clusters page shows which choices it used."))
        return
    shifts = shifts_of(result)
    st.subheader(shifts.explanation, anchor=False)
    with st.container(horizontal=True):
        st.metric(_("Agreement with the text alone"), f"{shifts.like_text:.2f}", help=str(AGREEMENT))
        st.metric(_("Agreement with the choices alone"), f"{shifts.like_choices:.2f}", help=str(AGREEMENT))
    chart(charts.shifts_figure(shifts, result.numbers), "who-moves")
    st.caption(_("Each band is people passing between clusters as λ moves. No column is the right one."))


def shifts_of(result: Clusters) -> sweeps.WeightShifts:
    return session.watched(_("Trying other values of λ"), _shifts, result.features, result.settings, result.clustering)


def states(desk: Desk, result: Clusters) -> None:
    st.subheader(_("Would other settings give the same clusters?"), anchor=False)
    label = _("Fitting the survey many times")
    by_seed, by_states = session.watched(label, _agreements, result.features, result.settings, result.clustering)
    with st.container(horizontal=True):
        seeds = " / ".join(f"{agreement:.2f}" for agreement in by_seed)
        st.metric(_("With {count} other seeds", count=len(by_seed)), seeds)
        for n_states, agreement in by_states.items():
            st.metric(_("With K = {count}", count=n_states), f"{agreement:.2f}")
    st.caption(str(AGREEMENT))
    if not result.settings.uses_states:
        return

    st.subheader(_("Likelihood and MDL against K"), anchor=False)
    curves = swept(sweeps.state_curves, result, result.settings, result.clustering.n_clusters)
    chart(charts.likelihood_figure(curves), "likelihood-and-mdl")
    st.caption(_("By the 2004 paper's method. The paper itself finds MDL a poor guide to K."))
    note_sample(result)


def swept(sweep: Callable[..., T], result: Clusters, *arguments: object) -> T:
    label = _("Fitting the survey many times")
    return session.watched(label, _sweep, result.features, sweep, result.survey, result.study.known_column, *arguments)


@stage(24)
def _sweep(
    features: Features, sweep: Callable[..., T], survey: Survey, known: str | None, *more: object, progress: Progress
) -> T:
    return sweep(features, None if known is None else known_classes(survey, known), *more, progress=progress)


def note_sample(result: Clusters) -> None:
    if (total := len(result.survey)) > CHECK_SAMPLE:
        st.caption(_("Checked on a random {count:,} of {total:,} responses.", count=CHECK_SAMPLE, total=total))
