"""The options that COATES kept, and those that it dropped as noise."""

import pandas as pd
import streamlit as st

from surveymix.cache import stage
from surveymix.language import _
from surveymix.models.arrangement import Fit
from surveymix.models.clustering import Coates, fit
from surveymix.models.coates import Attribute
from surveymix.study.clusters import Clusters
from surveymix_dashboard.desk import Desk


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


@stage(4)
def _attributes(fitted: Fit, n_clusters: int) -> tuple[Attribute, ...]:
    assert isinstance(fitted, Coates)
    return fitted.run(n_clusters).attributes
