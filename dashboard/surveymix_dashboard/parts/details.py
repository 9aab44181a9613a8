"""The clusters side by side: on the questions, on the profile columns, and on COATES's attributes."""

import pandas as pd
import streamlit as st

from surveymix.cache import stage
from surveymix.charts.fragments import comparison_html, cross_html
from surveymix.comparison.crosses import cross_profiles
from surveymix.comparison.heat_map import compare_clusters
from surveymix.language import _
from surveymix.models.arrangement import Fit
from surveymix.models.clustering import Coates, fit
from surveymix.models.coates import Attribute
from surveymix.study.clusters import Clusters
from surveymix_dashboard.desk import Desk


def heat_map(desk: Desk, result: Clusters) -> None:
    st.html(_heat_map(result))


def profiles(desk: Desk, result: Clusters) -> None:
    if crosses := _crosses(result):
        st.html(crosses)
    else:
        st.info(
            _(
                "To see who is in each cluster by year, faculty or the like, give that column the role “Profile” on "
                "the Data page. A cluster of fewer than five people is never broken down."
            )
        )


def attributes(desk: Desk, result: Clusters) -> None:
    judged = _attributes(
        fit(result.features, result.settings), desk.decisions.clustering.n_clusters or result.clustering.n_clusters
    )
    kept = sum(attribute.kept for attribute in judged)
    st.markdown(
        _("COATES kept {kept:,} options, and dropped {dropped:,} as noise.", kept=kept, dropped=len(judged) - kept)
    )
    rows = [
        {
            _("Question"): attribute.question,
            _("Option"): attribute.option,
            _("Outcome"): _("Kept") if attribute.kept else _("Dropped"),
            _("Gini index"): round(attribute.gini, 3),
            _("Needed"): round(attribute.needed, 3),
        }
        for attribute in judged
    ]
    st.dataframe(pd.DataFrame(rows), hide_index=True)


def _heat_map(result: Clusters) -> str:
    return comparison_html(compare_clusters(result.survey, result.features, result.clustering, result.presentation))


def _crosses(result: Clusters) -> str:
    return "".join(map(cross_html, cross_profiles(result.survey, result.clustering, result.presentation)))


@stage(4)
def _attributes(fitted: Fit, n_clusters: int) -> tuple[Attribute, ...]:
    assert isinstance(fitted, Coates)
    return fitted.run(n_clusters).attributes
