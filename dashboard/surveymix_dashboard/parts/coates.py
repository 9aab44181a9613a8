"""The options that COATES kept, and those that it dropped as noise."""

import streamlit as st

from surveymix.cache import stage
from surveymix.language import _
from surveymix.models.arrangement import arrange
from surveymix.models.coates import cluster_coates
from surveymix.study.clusters import Clusters
from surveymix_dashboard.desk import Desk

_run = stage(4)(cluster_coates)


def attributes(desk: Desk, result: Clusters) -> None:
    blocks = arrange(result.features, result.settings.effective.choice_weight).blocks
    n_clusters = desk.decisions.clustering.n_clusters or result.clustering.n_clusters
    _memberships, judged = _run(blocks, n_clusters, result.settings.seed)
    kept = judged["kept"].sum()
    st.markdown(
        _("COATES kept {kept:,} options, and dropped {dropped:,} as noise.", kept=kept, dropped=len(judged) - kept)
    )
    table = judged.round(3).assign(kept=judged["kept"].map({True: _("Kept"), False: _("Dropped")}))
    table.columns = [_("Question"), _("Option"), _("Outcome"), _("Gini index"), _("Needed")]
    st.dataframe(table, hide_index=True)
