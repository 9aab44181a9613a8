"""What stands behind a finding, and the way to the page that has more."""

from collections.abc import Callable
from functools import partial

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
from surveymix.reports.sections.clusters import abridged, card_blocks
from surveymix.study.comparing import comparing_by
from surveymix.study.reporting import Results
from surveymix_dashboard import pages
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw
from surveymix_dashboard.parts.theme_controls import open_theme


def show(desk: Desk, results: Results, finding: Finding) -> None:
    match fact := finding.fact:
        case Rating() | NetScore():
            draw(*question_blocks(results, fact.answers.tally))
            _onward("data", _("Check how this question was read"))
        case AllGood(ratings=several) | Ranking(items=several):
            draw(ratings_table(results, [one.tally for one in several]))
        case Point():
            _sentences(fact)
        case Gap():
            _difference(desk, fact.comparison, fact.difference)
        case NoGap():
            _difference(desk, fact.comparison, None)
        case Cluster():
            card = next(card for card in results.cards if card.cluster == fact.index)
            draw(*card_blocks(results, abridged(card)))
            _onward("clusters", _("Open the Clusters page"))


def _sentences(point: Point) -> None:
    """List one entry a person, so that the entries add up to the count. A table would cut long ones at its edge."""
    people = (
        point.said.drop_duplicates(["response", "sentence"]).groupby("response", sort=False)["sentence"].agg(" ".join)
    )
    st.caption(_("What each of the {count:,} wrote", count=len(people)))
    with st.container(height=360 if len(people) > 10 else "content", border=False):
        draw(*(Text(said, "numbered") for said in people))
    opened = partial(open_theme, point.pool.questions, point.theme.id)
    _onward("themes", _("Open this theme, to correct it"), opened)


def _difference(desk: Desk, comparison: Comparison, difference: Difference | None) -> None:
    if difference is None:
        draw(Text(comparisons.verdict(comparison)))
    else:
        chart = question_chart(comparison, comparison.tally_of(difference.subject), difference.option)
        draw(*chart, Text(differences.evidence(difference)))
    is_offered = comparison.title in offered_groupings(desk.study.survey)
    study = comparing_by(desk.study, comparison.title) if is_offered else desk.study
    _onward("compare", _("Open the Compare page"), partial(desk.adopt, study))


def _onward(page: str, label: str, first: Callable[[], object] | None = None) -> None:
    if st.button(label, "onward", icon=":material/arrow_forward:"):
        if first:
            first()
        st.switch_page(pages.script(page))
