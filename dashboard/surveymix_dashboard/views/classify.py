"""Classify: I labelled a few; what are the rest?"""

import streamlit as st

from surveymix.api.classification import classification_of
from surveymix.language import _
from surveymix.models.classifiers import MOST_CATEGORIES
from surveymix_dashboard import session
from surveymix_dashboard.display import literal, refusals
from surveymix_dashboard.parts import labels, sliders
from surveymix_dashboard.wording import error_estimate

desk = session.desk()
sliders.weight(desk)
labels.method(desk)

st.title(_("Label a few, get the rest"), anchor=False)
categories = labels.sources(desk)
if 0 < len(categories) <= MOST_CATEGORIES:
    labels.descriptions(desk, categories)
found, outcome = None, st.container()
with outcome, refusals():
    if desk.decisions.labelling.can_classify:
        found = session.watched(_("Classifying"), classification_of, desk.study)
    else:
        st.info(_("Name two or more categories, and label at least one response with each."))
    for note in found.notes if found else ():
        st.warning(literal(note), icon=":material/info:")

if 2 <= len(categories) <= MOST_CATEGORIES:
    left, right = st.columns(2, gap="large")
    with left:
        labels.next_response(desk, categories, found)
    if found:
        with right:
            labels.simplex(found)
            if not found.given.all():
                st.markdown(error_estimate(found))
            labels.offer_downloads(desk.study, found)
