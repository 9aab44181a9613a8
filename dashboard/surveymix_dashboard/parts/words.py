"""The word lists, beside the words that they change."""

from dataclasses import replace
from html import escape

import numpy as np
import streamlit as st

from surveymix.features.records import Features
from surveymix.language import _
from surveymix_dashboard import results, session
from surveymix_dashboard.opening import synonym_groups
from surveymix_dashboard.workspace import Workspace

OFFERED = 500
SHOWN = 120


def show(work: Workspace) -> None:
    features, lists = results.features(work), work.words
    if not features.open:
        st.info(_("No column has the role “Free text”, so there are no words."))
        return
    commonest = _commonest(features)

    def entries(name: str, label: str, example: str, present: list[str], offered: list[str]) -> None:
        def store(entered: list[str]) -> None:
            value: dict = {name: synonym_groups(entered) if name == "synonyms" else tuple(entered)}
            work.words = replace(work.words, **value)

        options = list(dict.fromkeys([*present, *offered]))
        st.multiselect(
            label, options, placeholder=example, accept_new_options=True, **session.bind(name, present, store)
        )

    left, right = st.columns([2, 3], gap="large")
    with left:
        entries("drop", _("Leave these words out"), _("Pick or type a word"), list(lists.drop), list(commonest))
        entries("phrases", _("Keep these phrases together"), _("Such as: group work"), list(lists.phrases), [])
        synonyms = [", ".join(group) for group in lists.synonyms]
        entries("synonyms", _("Count these as one word"), _("Such as: exam, test, quiz"), synonyms, [])
        st.caption(_("Type an entry and press Enter. The lists apply to every page and report."))
    with right:
        st.caption(_("The commonest of {count:,} words, and how many people used each", count=len(features.terms)))
        chips = (
            f"<span>{escape(word)} <small>{users:,}</small></span>" for word, users in list(commonest.items())[:SHOWN]
        )
        st.html(f'<div class="sm"><div class="sm-words">{"".join(chips)}</div></div>')


@session.remembered(2)
def _commonest(features: Features) -> dict[str, int]:
    users = np.bincount(features.words.indices, minlength=len(features.terms))
    return {features.terms[term]: int(users[term]) for term in np.argsort(-users, kind="stable")[:OFFERED]}
