"""The Compare page's first section: groups side by side, and then one of them closer."""

from html import escape

import streamlit as st

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import Difference, leading
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import Comparison
from surveymix.comparison.sources import offered_groupings
from surveymix.comparison.standing import weakest
from surveymix.comparison.theme_measures import complaints_in
from surveymix.language import _
from surveymix.narrative.comparisons import standing, trend_sentence
from surveymix.narrative.differences import label, sentence
from surveymix.privacy.small_groups import FEW
from surveymix.reading.answers import told_apart
from surveymix.reports import comparison_charts as charts
from surveymix.reports.comparison_charts import estimates_note
from surveymix.reports.comparison_file import comparison_file
from surveymix.reports.document import Heading, Text
from surveymix.study import comparing
from surveymix.study.themes import themes_in
from surveymix.wording import shortened
from surveymix_dashboard import session
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw, literal
from surveymix_dashboard.parts import downloads, fields, reader
from surveymix_dashboard.parts.compare_findings import findings, pick_question, sentences

MOST_QUOTED = 30


def show(desk: Desk, has_themes: bool) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        if not _choose_groups(desk, has_themes):
            st.info(_("Nothing is chosen to compare by. Choose a question above, or open two files together."))
            return
    with session.working(_("Comparing")) as progress:
        grouping = comparing.grouping_of(desk.study, progress=progress)
        found = comparing.comparison_of(desk.study, themes=has_themes, progress=progress)
    with controls:
        downloads.button(
            "comparison", _("Tables for Excel"), lambda: ("comparison.xlsx", comparison_file(desk.study, ".xlsx"))
        )
    if left_out := int((~grouping.covered).sum()):
        st.caption(_("Responses that are in none of these groups, and are left out: {count:,}.", count=left_out))
    draw(*(Text(sentence(one), "bullet", name) for name, one in comparing.falls_of(desk.study, grouping).items()))
    findings("groups", found)
    st.caption(estimates_note(found))
    tallies = [one for one in found.tallies if one.everyone.bases[0] and (one.options or one.subject.has_mean)]
    if not tallies:
        return

    st.subheader(_("Question by question"), anchor=False)
    counted, option = _choose_question(desk, found, tallies)
    _one_question(desk, grouping, found, counted, option)

    st.subheader(_("One group, closer"), anchor=False)
    with st.container(key="one_group"):
        group = _choose_group(grouping, weakest(found, counted))
        sentences(leading((one for one in found.clear if _is_about(one, grouping.names[group])), 4))
        _complaints(desk, grouping, found, group)
        if history := comparing.history_of(desk.study, grouping, group, themes=has_themes):
            _history(history, counted, option)

    if len(tallies) > 1:
        st.subheader(_("All questions"), anchor=False)
        draw(*charts.overview_grid(found, tallies))


def _is_about(difference: Difference, name: str) -> bool:
    if difference.is_of_conditions:
        return name in {difference.group.name, difference.other.name}
    return difference.contrast == "rest" and difference.group.name == name


def _choose_groups(desk: Desk, has_themes: bool) -> bool:
    """Show the list of groupings, and return whether one is chosen or suggested."""
    study, choices = desk.study, desk.decisions.compare
    names = {question.title: question.name for question in study.survey.questions}
    column = comparing.column_of(study)
    columns = filter(None, [*offered_groupings(study.survey), column])
    options = {f"question:{title}": names.get(title, title) for title in columns} | {"clusters:": _("Clusters")}
    for themes in themes_in(study, whole=True) if has_themes or choices.source == "theme" else []:
        options |= {
            f"theme:{one.id}": _("{question}: {option}", question=_("Theme"), option=one.name)
            for one in themes.themes
            if one.count >= FEW or one.id == choices.by
        }
    theme = comparing.theme_known_as(study, choices.by) if choices.source == "theme" else None
    chosen = f"{choices.source}:{theme[1] if theme else choices.by or ''}"
    if chosen not in options:
        chosen = f"question:{column}"

    def store(entry: str) -> None:
        source, _colon, by = entry.partition(":")
        desk.revise("compare", source=source, by=by or None)

    labels = dict(zip(options, told_apart(options.values()), strict=True))
    fields.choice("compare_by", _("Compare by"), labels, chosen, store, width=520)
    return chosen in options


def _choose_question(desk: Desk, found: Comparison, tallies: list[Tally]) -> tuple[Tally, str]:
    """At first the overall rating, or else the question that differs most."""
    overall = [one for one in tallies if one.subject.title == comparing.overall_of(desk.study)]
    leads = [found.tally_of(lead.subject) for lead in (*found.lead(1), *found.lead_possible(1))]
    usual = next(one for one in (*overall, *leads, *tallies) if one in tallies)
    with st.container(horizontal=True):
        counted = pick_question("compare_question", tallies, (label(one.subject) for one in tallies), usual)
        if counted.subject.is_scored:
            return counted, ""
        telling = charts.telling_options(found, counted)[0]
        return counted, fields.pick("compare_option", _("Answer"), counted.options, telling, width=520)


def _one_question(desk: Desk, grouping: Grouping, found: Comparison, counted: Tally, option: str) -> None:
    if found.periods > 2:
        st.markdown(literal(trend_sentence(found, counted, option)))
    elif ranking := standing(found, counted):
        st.markdown(literal(ranking))
    draw(*charts.question_chart(found, counted, option), *charts.distribution_chart(found, counted))
    if timeline := comparing.timeline_of(desk.study, grouping, counted.subject):
        draw(*charts.timeline_grid(grouping.names, timeline, option))


def _choose_group(grouping: Grouping, default: int) -> int:
    names = told_apart(grouping.names)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        group = names.index(fields.pick("compare_group", _("Group"), names, names[default], width=520))
        request = reader.Request(rows=tuple(grouping.rows(group).tolist()))
        st.button(_("Read its responses ({count:,})", count=len(request.rows)), on_click=reader.ask, args=(request,))
    return group


def _complaints(desk: Desk, grouping: Grouping, found: Comparison, group: int) -> None:
    rows = desk.study.survey.rows[grouping.rows(group)]
    for counted in (one for one in found.tallies if one.subject.tone == "complaint"):
        if (chart := charts.complaint_chart(found, counted, group)).rows:
            draw(Heading(_("What they complain of"), 3), Text(shortened(counted.subject.name, 160), "note"), chart)
            pool = next(
                one for one in themes_in(desk.study, whole=True) if " / ".join(one.questions) == counted.subject.title
            )
            st.html("".join(_quotes(row[0].text, complaints_in(pool, row[0].text, rows)) for row in chart.rows))


def _history(history: Comparison, counted: Tally, option: str) -> None:
    for over_time in history.tallies:
        if over_time.subject == counted.subject:
            st.markdown("**" + _("Is it changing?") + "**")
            st.markdown(literal(trend_sentence(history, over_time, option)))
            draw(*charts.question_chart(history, over_time, option))
    st.markdown("**" + _("All that changed in this group") + "**")
    findings("history", history, most=3)


def _quotes(theme: str, texts: list[str]) -> str:
    items = "".join(f'<li dir="auto">{escape(text)}</li>' for text in texts[:MOST_QUOTED])
    heading = _("Read their words: {theme} ({count:,})", theme=theme, count=len(texts))
    return f'<details class="sm sm-quotes"><summary>{escape(heading)}</summary><ul>{items}</ul></details>'
