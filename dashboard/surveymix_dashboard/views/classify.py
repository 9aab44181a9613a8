"""Classify: I labelled a few; what are the rest?"""

import streamlit as st

from surveymix.language import _
from surveymix.models.classifiers import MOST_CATEGORIES
from surveymix_dashboard import session
from surveymix_dashboard.display import refusals
from surveymix_dashboard.parts import downloads, labels, sliders
from surveymix_dashboard.wording import error_estimate

work = session.workspace()
sliders.weight(work, session.field("choice_weight"))
labels.method(work)

st.title(_("Label a few, get the rest"), anchor=False)
categories = labels.sources(work)
if 0 < len(categories) <= MOST_CATEGORIES:
    labels.descriptions(work, categories)
found, outcome = None, st.container()
with outcome, refusals():
    found = labels.classification(work)
    if found is None:
        st.info(_("Name two or more categories, and label at least one response with each."))

if 2 <= len(categories) <= MOST_CATEGORIES:
    left, right = st.columns(2, gap="large")
    with left:
        labels.next_response(work, categories, found)
    labels.table(work, categories, found)
    if found:
        with right:
            labels.simplex(found)
            st.markdown(error_estimate(found))
            with st.container(horizontal=True):
                downloads.button(work, found, ".xlsx", _("Every row with its category (Excel)"), "categories")
                downloads.button(work, found, ".csv", "CSV", "categories")
