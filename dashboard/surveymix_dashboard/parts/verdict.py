"""Whether the groups are real. It stands at the top of a page."""

import streamlit as st

from surveymix.evaluation.records import Assessment
from surveymix.language import _
from surveymix.study.clusters import Clusters
from surveymix_dashboard import session


def show(assessment: Assessment | None) -> None:
    with st.container(key="verdict"):
        if assessment is None:
            checking = _("Checking whether these groups are real")
            st.info(f"**{checking}**  \n" + _("Any method finds clusters, even in noise."), icon="spinner")
            return
        text = f"**{assessment.headline}**  \n{assessment.explanation}"
        if assessment.verdict == "none":
            st.error(text, icon=":material/block:")
        elif assessment.verdict == "weak" or assessment.is_scale:
            st.warning(text, icon=":material/blur_on:")
        else:
            st.success(text, icon=":material/verified:")


def awaited(result: Clusters) -> Assessment:
    return session.watched(_("Checking whether these groups are real"), result.assess)


def has_no_groups(result: Clusters) -> bool:
    """Return whether the verdict is already known to be "none", without waiting for it."""
    return result.assessed is not None and result.assessed.verdict == "none"
