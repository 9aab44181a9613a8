"""The word lists, beside the words that they change."""

from functools import partial

import numpy as np
import streamlit as st

from surveymix.cache import stage
from surveymix.features.build import unmatched_note
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.reading.scripts import uncut_note
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.opening import synonym_groups
from surveymix_dashboard.parts import fields, reader

SHOWN = 80


def show(desk: Desk) -> None:
    features, lists = session.features(), desk.decisions.words
    if not features.open:
        st.info(_("No column has the role “Free text”, so there are no words."))
        return

    survey = desk.study.survey
    if (uncut := uncut_note(survey)) and str(uncut) not in map(str, survey.notes):  # a role has changed since reading
        st.info(literal(uncut), icon=":material/info:")
    change = partial(desk.revise, "words")
    left, right = st.columns([2, 3], gap="large")
    with left:
        label, example = _("Leave these words out"), _("Such as: class, course")
        fields.entries("drop", label, lists.drop, lambda words: change(drop=words), placeholder=example)
        label, example = _("Keep these phrases together"), _("Such as: group work, office hours")
        fields.entries("phrases", label, lists.phrases, lambda words: change(phrases=words), placeholder=example)
        groups = "\n".join(", ".join(group) for group in lists.synonyms)
        st.text_area(
            _("Count these as one word (a line for each group)"),
            placeholder=_("Such as: exam, test, quiz"),
            **bind("synonyms", groups, lambda text: change(synonyms=synonym_groups(text.splitlines()))),
        )
        st.caption(_("Put commas between entries. The lists apply to every page and report."))
        if note := unmatched_note(features):
            st.warning(literal(note), icon=":material/search_off:")
    with right:
        reader.search_box()
        _commonest_words(features)
    reader.show()


def _commonest_words(features: Features) -> None:
    """A click on a word opens the responses that use it."""
    users = _commonest(features)
    key = f"words_{reader.times_closed()}"  # closing the reader lets go of the word

    def read() -> None:
        if word := st.session_state.get(key):
            reader.ask(reader.Request(word=word))

    st.pills(
        _("The commonest of {count:,} words, and how many people used each", count=len(features.terms)),
        list(users),
        format_func=lambda word: f"{literal(word)} :gray[{users[word]:,}]",
        wrap=True,
        key=key,
        on_change=read,
    )


@stage(2)
def _commonest(features: Features) -> dict[str, int]:
    users = np.bincount(features.words.indices, minlength=len(features.terms))
    return {features.terms[term]: int(users[term]) for term in np.argsort(-users, kind="stable")[:SHOWN]}
