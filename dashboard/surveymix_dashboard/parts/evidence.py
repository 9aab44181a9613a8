"""What stands behind a finding, and the way to the page that has more."""

import streamlit as st

from surveymix.comparison.findings import Difference
from surveymix.comparison.groups import Comparison
from surveymix.comparison.sources import offered_groupings
from surveymix.facts.records import AllGood, Cluster, Gap, NetScore, NoGap, Point, Ranking, Rating
from surveymix.language import _
from surveymix.narrative import comparisons, differences
from surveymix.narrative.findings import Finding
from surveymix.reports.comparison_charts import question_chart
from surveymix.reports.document import Text
from surveymix.reports.sections.answers import question_blocks, ratings_table
from surveymix.reports.web import blocks_html
from surveymix.study.reporting import Results, comparing_by
from surveymix_dashboard import pages
from surveymix_dashboard.desk import Desk


def show(desk: Desk, results: Results, finding: Finding) -> None:
    match fact := finding.fact:
        case Rating() | NetScore():
            st.html(blocks_html(question_blocks(results, fact.answers.tally)))
            _onward("data", _("Check how this question was read"))
        case AllGood(ratings=several) | Ranking(items=several):
            st.html(blocks_html([ratings_table(results, [one.tally for one in several])]))
        case Point():
            _sentences(fact)
        case Gap():
            _difference(desk, fact.comparison, fact.difference)
        case NoGap():
            _difference(desk, fact.comparison, None)
        case Cluster():
            from surveymix.reports.sections.clusters import abridged, card_blocks  # slow to import

            card = next(card for card in results.cards if card.cluster == fact.index)
            st.html(blocks_html(card_blocks(results, abridged(card))))
            _onward("clusters", _("Open the Clusters page"))


def _sentences(point: Point) -> None:
    """List one entry a person, so that the entries add up to the count. A table would cut long ones at its edge."""
    people = (
        point.said.drop_duplicates(["response", "sentence"]).groupby("response", sort=False)["sentence"].agg(" ".join)
    )
    st.caption(_("What each of the {count:,} wrote", count=len(people)))
    with st.container(height=360 if len(people) > 10 else "content", border=False):
        st.html(blocks_html(Text(said, "numbered") for said in people))
    if st.button(_("Open this theme, to correct it"), "onward", icon=":material/arrow_forward:"):
        st.session_state["open_theme"] = point.pool.questions, point.theme.id
        st.switch_page(pages.script("themes"))


def _difference(desk: Desk, comparison: Comparison, difference: Difference | None) -> None:
    if difference is None:
        st.html(blocks_html([Text(comparisons.verdict(comparison))]))
    else:
        chart = question_chart(comparison, comparison.tally_of(difference.subject), difference.option)
        st.html(blocks_html([*chart, Text(differences.evidence(difference))]))
    if st.button(_("Open the Compare page"), "onward", icon=":material/arrow_forward:"):
        if comparison.title in offered_groupings(desk.study.survey):
            desk.adopt(comparing_by(desk.study, comparison.title))
        st.switch_page(pages.script("compare"))


def _onward(page: str, label: str) -> None:
    if st.button(label, "onward", icon=":material/arrow_forward:"):
        st.switch_page(pages.script(page))
