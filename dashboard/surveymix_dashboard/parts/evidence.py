"""What stands behind a finding, and the way to the page that has more."""

from typing import cast

import streamlit as st

from surveymix.comparison.findings import Difference
from surveymix.comparison.groups import Comparison
from surveymix.comparison.sources import offered_groupings
from surveymix.language import _
from surveymix.narrative import differences
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.comments import COUNTED
from surveymix.narrative.findings import Finding
from surveymix.narrative.ratings import Answers
from surveymix.narrative.topics import Topic
from surveymix.reports.document import Text
from surveymix.reports.sections.answers import question_blocks, ratings_table
from surveymix.reports.sections.comparisons import subject_chart
from surveymix.reports.web import blocks_html
from surveymix.study.reporting import Results, comparing_by
from surveymix_dashboard import pages
from surveymix_dashboard.desk import Desk


def show(desk: Desk, results: Results, finding: Finding) -> None:
    match finding.evidence:
        case Answers(tally=counted):
            st.html(blocks_html(question_blocks(results, counted)))
            _onward("data", _("Check how this question was read"))
        case (Answers(), *_others):
            ratings = cast(tuple[Answers, ...], finding.evidence)
            st.html(blocks_html([ratings_table(results, [one.tally for one in ratings])]))
        case Topic() as topic:
            _sentences(topic, finding)
        case (Topic(), *_others):
            topics = cast(tuple[Topic, ...], finding.evidence)
            place = st.selectbox(_("Theme"), range(len(topics)), format_func=lambda at: topics[at].name)
            _sentences(topics[place], finding)
        case (Comparison() as comparison, Difference() | None as difference):
            _difference(desk, comparison, difference)
        case Card() as card:
            from surveymix.reports.sections.clusters import card_blocks  # slow to import

            st.html(blocks_html(card_blocks(results, card)))
            _onward("clusters", _("Open the Clusters page"))


def _sentences(topic: Topic, finding: Finding) -> None:
    """One row a person, so that the rows add up to the count."""
    said = topic.said(COUNTED[finding.part][0]).drop_duplicates(["response", "sentence"])
    people = said.groupby("response", sort=False)["sentence"].agg(" ".join)
    header = _("What each of the {count:,} wrote", count=len(people))
    st.dataframe({header: people.to_numpy()}, hide_index=True)
    if st.button(_("Open this theme, to correct it"), "onward", icon=":material/arrow_forward:"):
        st.session_state["open_theme"] = topic.questions, topic.name
        st.switch_page(pages.script("themes"))


def _difference(desk: Desk, comparison: Comparison, difference: Difference | None) -> None:
    if difference is None:
        st.html(blocks_html([Text(differences.verdict(comparison))]))
    else:
        chart = subject_chart(comparison, difference.subject, difference.option)
        st.html(blocks_html([*chart, Text(differences.evidence(difference))]))
    if st.button(_("Open the Compare page"), "onward", icon=":material/arrow_forward:"):
        if comparison.title in offered_groupings(desk.study.survey):
            desk.adopt(comparing_by(desk.study, comparison.title))
        st.switch_page(pages.script("compare"))


def _onward(page: str, label: str) -> None:
    if st.button(label, "onward", icon=":material/arrow_forward:"):
        st.switch_page(pages.script(page))
