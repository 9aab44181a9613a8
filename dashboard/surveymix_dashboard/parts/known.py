"""The sections of the Check page that need a column with the true groups."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from surveymix.charts import checks as charts
from surveymix.evaluation import comparison, sweeps
from surveymix.evaluation.scores import Scores, clustering_error, score
from surveymix.features.choices import known_classes
from surveymix.features.records import CHECK_SAMPLE, sample_of
from surveymix.language import _
from surveymix.models.classifiers import METHOD_NAMES
from surveymix.models.records import Settings
from surveymix.study.clusters import Clusters
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import chart
from surveymix_dashboard.parts.checks import note_sample, shifts_of, swept
from surveymix_dashboard.wording import count_mismatch, has_both_blocks, lumped_error


def scored(desk: Desk, result: Clusters) -> None:
    truth = known_classes(desk.study.survey, desk.study.known_column or "")
    scores = score(truth, result.labels)
    left, right = st.columns([2, 3], gap="large")
    meaning = _("The share of people misplaced under the best one-to-one match of clusters to known groups.")
    left.metric(_("Clustering error"), f"{scores.error:.1%}", help=meaning)
    left.markdown(lumped_error(scores))
    if mismatch := count_mismatch(scores):
        left.info(mismatch, icon=":material/info:")
    if scores.left_out:
        left.caption(_("Not scored, for want of a known group or a cluster: {count:,}.", count=scores.left_out))
    with right:
        order = np.argsort(result.numbers[: scores.confusion.shape[1]])
        _confusion(scores.classes, scores.confusion[:, order], _cluster_headers(np.take(result.numbers, order)))

    st.caption(
        _(
            "The curves with a band use the 2004 paper's method; each band spans {seeds} seeds. The best point of a "
            "curve was picked with the answers in hand, so it flatters the method.",
            seeds=sweeps.SEEDS,
        )
    )
    if has_both_blocks(result.features):  # with only choices or only text, the curves along λ would be flat
        _error_against_weight(result, truth)
    st.subheader(_("Error against K"), anchor=False)
    by_states = swept(sweeps.state_curves, result, result.settings, result.clustering.n_clusters)
    chart(charts.error_by_states_figure(by_states), "error-against-k")
    note_sample(result)


def _error_against_weight(result: Clusters, truth: np.ndarray) -> None:
    st.subheader(_("Error against λ"), anchor=False)
    settings, n_clusters = result.settings, result.clustering.n_clusters
    curves = swept(sweeps.error_curves, result, Settings(settings.n_states, seed=settings.seed), n_clusters)
    figure = charts.error_by_weight_figure(curves)
    # The other methods have their own line or no λ, and a survey that needs sampling would take too long.
    if settings.method == "consensus" and len(result.survey) <= CHECK_SAMPLE:
        shifts = shifts_of(result)
        errors = [clustering_error(truth, labels) for labels in shifts.labels]
        charts.add_own_errors(figure, shifts.weights, errors, settings.method)
    chart(figure, "error-against-lambda")


def methods(desk: Desk, result: Clusters) -> None:
    st.subheader(_("Clustering, with the present S, K and λ"), anchor=False)
    compared = swept(comparison.compare_clusterings, result, result.settings, [result.clustering.n_clusters])
    sample, rows = sample_of(result.features)
    lumped = score(
        known_classes(desk.study.survey, desk.study.known_column or "")[rows], np.where(sample.usable, 0, -1)
    )
    named = {str(comparison.CLUSTERING_NAMES[method]): scores[0] for method, scores in compared.items()}
    _table(named | {_("One cluster for everyone"): lumped}, clusterings=True)
    st.caption(
        _(
            "Each cluster is set against the known group that it fits best. Precision is the share of the cluster that "
            "is in that group, recall the share of the group that is in the cluster, and the F-measure their harmonic "
            "mean; all are averaged by cluster size. Purity is the share in their cluster's commonest group. ARI is 1 "
            "for a perfect match and 0 for chance."
        )
    )
    _confusions(named, lambda one: _cluster_headers(range(1, one.confusion.shape[1] + 1)))

    st.subheader(_("F-measure against the number of clusters"), anchor=False)
    curves = swept(comparison.f_measure_curves, result, result.settings)
    chart(charts.f_measure_figure(curves), "f-measure")

    st.subheader(_("Classification"), anchor=False)
    st.caption(_("Each method learns from a random half of each known group, and is scored on the other half."))
    classified = swept(comparison.compare_classifiers, result, result.settings)
    named = {str(METHOD_NAMES[method]): one for method, one in classified.items()}
    _table(named, clusterings=False)
    st.caption(
        _(
            "Precision is the share of those given a category who belong to it, recall the share of its members who "
            "were given it, and the F-measure their harmonic mean; all are averaged by category size."
        )
    )
    _confusions(named, lambda one: one.classes)
    note_sample(result)


def _table(scores: Mapping[str, Scores], clusterings: bool) -> None:
    rows = [
        {
            _("Method"): name,
            _("Error"): f"{one.error:.1%}",
            _("Precision"): f"{one.precision:.2f}",
            _("Recall"): f"{one.recall:.2f}",
            _("F-measure"): f"{one.f_measure:.2f}",
            **({_("Purity"): f"{one.purity:.2f}", "ARI": f"{one.ari:.2f}"} if clusterings else {}),
        }
        for name, one in scores.items()
    ]
    st.table(pd.DataFrame(rows).set_index(_("Method")), border="horizontal")


def _confusions(scores: Mapping[str, Scores], headers: Callable[[Scores], Sequence[str]]) -> None:
    with st.expander(_("Confusion tables")):
        for name, one in scores.items():
            st.caption(name)
            _confusion(one.classes, one.confusion, headers(one))


def _confusion(classes: Sequence[str], counts: np.ndarray, headers: Sequence[str]) -> None:
    st.dataframe(pd.DataFrame(counts, pd.Index(classes, name=_("Known group")), list(headers)), width="content")


def _cluster_headers(numbers: Iterable[int]) -> list[str]:
    return [_("Cluster {number}", number=number) for number in numbers]
