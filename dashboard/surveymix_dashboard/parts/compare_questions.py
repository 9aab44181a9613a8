"""The Compare page's sections that set questions, and not groups, against each other."""

import streamlit as st

from surveymix.api.comparing import pairing
from surveymix.comparison.measures import survey_measures
from surveymix.language import _
from surveymix.narrative.comparisons import driver_sentence
from surveymix.reading.answers import told_apart
from surveymix.reports.comparison_charts import distribution_chart, driver_chart, overview_grid, question_chart
from surveymix.study.comparing import changes_of, drivers_of, overall_of, pairs_of
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw, literal
from surveymix_dashboard.parts import fields
from surveymix_dashboard.parts.compare_findings import findings, pick_question

MOST_SENTENCES = 3


def before_and_after(desk: Desk, has_themes: bool) -> None:
    found = changes_of(desk.study)
    if found is None:
        st.info(_("No two questions read as a before and an after. If a question was asked twice, pair the two below."))
    else:
        findings("pairs", found)
    if found and found.tallies:
        if len(found.tallies) > 1:
            draw(*overview_grid(found, found.tallies))
        counted = pick_question(
            "compare_pair", found.tallies, (one.subject.name for one in found.tallies), found.tallies[0]
        )
        draw(*question_chart(found, counted), *distribution_chart(found, counted))
    with st.expander(_("Correct the pairs"), expanded=found is None):
        _edit_pairs(desk)


def with_overall(desk: Desk, has_themes: bool) -> None:
    names = _scored(desk)
    if not names:
        st.info(_("This survey has no rating or number."))
        return
    label, chosen = _("The overall rating"), overall_of(desk.study)
    fields.choice(
        "compare_overall", label, names, chosen, lambda title: desk.revise("compare", overall=title), width=520
    )
    found = drivers_of(desk.study, themes=has_themes)
    if found is None:
        return
    if not found.drivers:
        st.info(_("Too few people answered both this question and another rating."))
        return
    clear = [one for one in found.drivers if one.is_clear]
    lines = [f"- {literal(driver_sentence(found.overall, one))}" for one in clear[:MOST_SENTENCES]]
    st.markdown("\n".join(lines) or _("Nothing goes with it more closely than chance allows."))
    st.caption(_("Going together does not show that one causes the other."))
    draw(driver_chart(found))


def _scored(desk: Desk) -> dict[str, str]:
    """Return the ratings and numbers, by title."""
    subjects = [measure.subject for measure in survey_measures(desk.study.survey) if measure.subject.is_scored]
    return dict(zip((one.title for one in subjects), told_apart(one.name for one in subjects), strict=True))


def _edit_pairs(desk: Desk) -> None:
    pairs, names = pairs_of(desk.study), _scored(desk)
    for place, pair in enumerate(pairs):
        row = st.container(horizontal=True, vertical_alignment="center")
        row.text(" → ".join(names[title] for title in pair), width="stretch")
        rest = pairs[:place] + pairs[place + 1 :]
        row.button(_("Remove"), f"unpair_{place}", type="tertiary", on_click=act(desk.revise, "compare", pairs=rest))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        before = st.selectbox(_("Asked before"), names, index=None, format_func=names.__getitem__, key="pair_before")
        after = st.selectbox(_("Asked after"), names, index=None, format_func=names.__getitem__, key="pair_after")
        add = act(lambda: desk.adopt(pairing(desk.study, dict.fromkeys([*pairs, (str(before), str(after))]))))
        st.button(_("Add this pair"), disabled=not (before and after), on_click=add)
    if desk.decisions.compare.pairs is not None:
        st.button(
            _("Go back to the suggested pairs"), type="tertiary", on_click=act(desk.revise, "compare", pairs=None)
        )
