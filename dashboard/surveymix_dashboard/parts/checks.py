"""The sections of the Check page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from surveymix.charts import checks as charts
from surveymix.evaluation import comparison, sweeps
from surveymix.evaluation.records import Suggestion
from surveymix.evaluation.scores import Scores, score
from surveymix.features.records import Features
from surveymix.language import Message, _
from surveymix.models.classifiers import METHOD_NAMES
from surveymix.models.paper import fit_paper
from surveymix.models.records import Settings
from surveymix.progress import Progress
from surveymix.reading.survey import Survey
from surveymix.result import Result
from surveymix_dashboard import results
from surveymix_dashboard.display import chart
from surveymix_dashboard.session import remembered, working
from surveymix_dashboard.workspace import Workspace

T = TypeVar("T")

_shifts = remembered(12)(sweeps.weight_shifts)
_paper_fit = remembered(2)(fit_paper)


def steadiness(work: Workspace, result: Result) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(_("Does each cluster come back?"), anchor=False)
        stability = result.assessment.stability
        chart(charts.stability_figure(stability, result.numbers, results.names(result)), "stability")
        st.caption(_("The survey is clustered again with some people left out. A real group returns almost whole."))
    with right:
        st.subheader(_("How many clusters?"), anchor=False)
        evidence_for(result.suggestion or results.suggestion(work), "suggested-clusters")


def evidence_for(suggestion: Suggestion, name: str) -> None:
    chart(charts.suggestion_figure(suggestion), name)
    st.caption(
        _(
            "Each bar shows how cleanly that many clusters split the respondents. The suggestion is {count}.",
            count=suggestion.n_clusters,
        )
    )


def choices_and_text(work: Workspace, result: Result) -> None:
    if not (result.features.choices.nnz and result.features.words.nnz):
        st.info(_("This survey has only choices or only text, so λ makes no difference."))
        return
    if result.settings.method == "coates":
        st.info(_("COATES has no λ. The Clusters page shows which choices it used."))
        return
    shifts = results.watched(
        _("Trying other values of λ"), _shifts, result.features, result.settings, result.clustering
    )
    st.subheader(shifts.explanation, anchor=False)
    with st.container(horizontal=True):
        meaning = _("Agreement with the present clusters (adjusted Rand index): 1 is the same, 0 is chance.")
        st.metric(_("Agreement with the text alone"), f"{shifts.like_text:.2f}", help=meaning)
        st.metric(_("Agreement with the choices alone"), f"{shifts.like_choices:.2f}", help=meaning)
    chart(charts.shifts_figure(shifts, result.numbers), "who-moves")
    st.caption(_("Each band is people passing between clusters as λ moves. No column is the right one."))


def states(work: Workspace, result: Result) -> None:
    n_clusters = result.clustering.n_clusters
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(_("Likelihood and MDL against K"), anchor=False)
        curves = _swept(sweeps.state_curves, result, result.settings, n_clusters)
        chart(charts.likelihood_figure(curves), "likelihood-and-mdl")
        st.caption(_("By the 2004 paper's method. The paper itself finds MDL a poor guide to K."))
        _note_sample(curves.responses, result)
    with right:
        st.subheader(_("How the states merge"), anchor=False)
        with working(_("Finding the clusters")):
            fitted = _paper_fit(result.features, result.settings)
        if len(fitted.states) > 1:
            chart(charts.tree_figure(fitted, n_clusters), "merged-states")
        st.caption(_("One run of the 2004 paper's method. The most similar states join first."))


def against_known(work: Workspace, result: Result) -> None:
    scores = score(results.truth(work.loaded, work.known_column or ""), result.labels)
    left, right = st.columns([1, 3], gap="large")
    meaning = _("The share of people misplaced under the best one-to-one match of clusters to known groups.")
    left.metric(_("Clustering error"), f"{scores.error:.1%}", help=meaning)
    if scores.left_out:
        left.caption(_("Not scored, for want of a known group or a cluster: {count:,}.", count=scores.left_out))
    with right:
        order = np.argsort(result.numbers[: scores.confusion.shape[1]])
        _confusion(scores.classes, scores.confusion[:, order], _cluster_headers(np.take(result.numbers, order)))

    settings, n_clusters = result.settings, result.clustering.n_clusters
    left, right = st.columns(2, gap="large")
    st.caption(
        _(
            "The curves use the 2004 paper's method; each band spans {seeds} seeds. The best point of a curve was "
            "picked with the answers in hand, so it flatters the method.",
            seeds=sweeps.SEEDS,
        )
    )
    with left:
        st.subheader(_("Error against λ"), anchor=False)
        by_weight = _swept(sweeps.error_curves, result, Settings(settings.n_states, seed=settings.seed), n_clusters)
        chart(charts.error_by_weight_figure(by_weight), "error-against-lambda")
    with right:
        st.subheader(_("Error against K"), anchor=False)
        by_states = _swept(sweeps.state_curves, result, settings, n_clusters)
        chart(charts.error_by_states_figure(by_states), "error-against-k")
    _note_sample(by_weight.responses, result)


def methods(work: Workspace, result: Result) -> None:
    st.subheader(_("Clustering, with the present S, K and λ"), anchor=False)
    compared = _swept(comparison.compare_clusterings, result, result.settings, result.clustering.n_clusters)
    _side_by_side(compared.scores, comparison.CLUSTERING_NAMES, lambda one: _cluster_headers(_counted(one)))
    _note_sample(compared.responses, result)

    st.subheader(_("F-measure against the number of clusters"), anchor=False)
    curves = _swept(comparison.f_measure_curves, result, result.settings)
    chart(charts.f_measure_figure(curves), "f-measure")

    st.subheader(_("Classification"), anchor=False)
    st.caption(_("Each method learns from a random half of each known group, and is scored on the other half."))
    classified = _swept(comparison.compare_classifiers, result, result.settings)
    _side_by_side(classified.scores, METHOD_NAMES, lambda one: one.classes)


def _swept(sweep: Callable[..., T], result: Result, *arguments: object) -> T:
    label = _("Fitting the survey many times")
    return results.watched(label, _sweep, sweep, result.survey, result.features, result.known_column, *arguments)


@remembered(24)
def _sweep(
    sweep: Callable[..., T], survey: Survey, features: Features, known: str | None, *more: object, progress: Progress
) -> T:
    return sweep(features, None if known is None else results.truth(survey, known), *more, progress=progress)


def _side_by_side(
    scores: Mapping[Any, Scores], names: Mapping[Any, Message], headers: Callable[[Scores], Sequence[str]]
) -> None:
    rows = [
        {
            _("Method"): str(names[method]),
            _("Error"): f"{one.error:.1%}",
            _("Precision"): f"{one.precision:.2f}",
            _("Recall"): f"{one.recall:.2f}",
            _("F-measure"): f"{one.f_measure:.2f}",
            _("Purity"): f"{one.purity:.2f}",
            "ARI": f"{one.ari:.2f}",
        }
        for method, one in scores.items()
    ]
    st.table(pd.DataFrame(rows).set_index(_("Method")), border="horizontal")
    with st.expander(_("Confusion tables")):
        for method, one in scores.items():
            st.caption(str(names[method]))
            _confusion(one.classes, one.confusion, headers(one))


def _confusion(classes: Sequence[str], counts: np.ndarray, headers: Sequence[str]) -> None:
    st.dataframe(pd.DataFrame(counts, pd.Index(classes, name=_("Known group")), list(headers)), width="content")


def _counted(scores: Scores) -> range:
    return range(1, scores.confusion.shape[1] + 1)


def _cluster_headers(numbers: Iterable[int]) -> list[str]:
    return [_("Cluster {number}", number=number) for number in numbers]


def _note_sample(fitted: int, result: Result) -> None:
    if fitted < len(result.survey):
        st.caption(_("Checked on a random {count:,} of {total:,} responses.", count=fitted, total=len(result.survey)))
