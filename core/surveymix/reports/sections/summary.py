"""The first page."""

import re
from collections.abc import Iterator, Sequence

from surveymix.charts.theme import MOODS, colour, glyph
from surveymix.comparison.sources import column_grouping, time_column
from surveymix.facts.own_words import mostly_unplaced
from surveymix.facts.records import Cluster, Part, Point
from surveymix.facts.themes import PART_OF
from surveymix.language import _
from surveymix.narrative.comparisons import left_out
from surveymix.narrative.findings import Finding
from surveymix.reading.doubts import doubts_of
from surveymix.reading.filtering import in_words
from surveymix.reports.document import Block, Figure, Heading, Line, Lines, Quotation, Text
from surveymix.reports.sections.clusters import cluster_figure
from surveymix.study.reporting import Results
from surveymix.themes.records import Themes
from surveymix.wording import cited, listed, sentences

MANY_UNDATED = 0.1  # of the responses
CODE = re.compile(r"[A-Za-z]{1,3}\d+[a-z]?|[A-Za-z\d]+([._][A-Za-z\d]+)+")


def default_title(results: Results) -> str:
    return group_title(_("Survey report"), results.group[1]) if results.group else _("Survey report")


def group_title(title: str, values: Sequence[str]) -> str:
    return _("{title}: {group}", title=title, group=" / ".join(values))


def responses(results: Results) -> str:
    """Return how many responses the report is on, and under which filter."""
    survey = results.survey
    if not survey.filter:
        return _("Responses: {count:,}", count=len(survey))
    size = _("Responses: {count:,} of {total:,}", count=len(survey), total=len(survey.whole))
    return size + _(" ({text})", text=in_words(survey.filter.conditions))


def subtitle(results: Results) -> str:
    names = [results.gate.file_name(source.name) for source in results.survey.sources]
    files = listed(names) if len(names) <= 3 else _("{count:,} files", count=len(names))
    return " · ".join([responses(results), *_period(results), _("Source: {files}", files=files)])


def _period(results: Results) -> list[str]:
    """Return the span from the first term with five responses to the last, unless the files' names give it."""
    survey = results.survey
    if len(survey.sources) > 1 or (column := time_column(survey)) is None:
        return []
    terms = column_grouping(survey, column)
    names = [terms.names[term] for term in range(terms.periods) if results.sharing.are_enough(terms.sizes[term])]
    return [" – ".join(dict.fromkeys([names[0], names[-1]]))] if names else []


def first_page(results: Results) -> Iterator[Block]:
    yield from [block for part in results.parts for block in part_blocks(results, part)] or [Text(nothing_notable())]
    yield from action_blocks(results.edits.actions)


def part_blocks(results: Results, part: Part) -> Iterator[Block]:
    """Yield one part of the first page, if it has anything to say."""
    if findings := results.findings(part):
        yield Heading(heading(results, part), 2)
        if note := part_note(results, part, findings):
            yield Text(note, "note", keeps_with_next=True)
        yield Lines(tuple(map(line_of, findings)), picture(results, part))


def action_blocks(actions: Sequence[str]) -> list[Block]:
    return [Heading(_("Planned actions"), 2), *(Text(action, "numbered") for action in actions)] if actions else []


def open_doubts(results: Results) -> Iterator[Block]:
    """Yield the questions that the file cannot answer, so that a reader knows why something is not called good."""
    for doubt in doubts_of(results.study.unfiltered):
        yield Text(str(doubt.question), "note", _("Not yet settled:"))


def has_coded_names(results: Results) -> bool:
    """Return whether most questions go by codes, such as Q3 or agree_pre, which a committee cannot read."""
    names = [question.name for question in results.survey.questions if question.role != "ignore"]
    return 2 * sum(bool(CODE.fullmatch(name)) for name in names) > len(names)


def nothing_notable() -> str:
    return _("No result stands out. The answers are counted in the sections of the report.")


def heading(results: Results, part: Part) -> str:
    match part:
        case "ratings":
            scales = (one.subject.scale for one in results.totals)
            return _("How it went") if any(scale and scale.best for scale in scales) else _("What they answered")
        case "praise":
            return _("What they value")
        case "complaints":
            return _("What they would change")
        case "requests":
            return _("Other requests, in their words") if results.facts("complaints") else _("Requests, in their words")
        case "topics":
            return _("What they wrote about")
        case "clusters":
            return _("Kinds of respondent")
    are_changes = {bool(one.periods or not one.title) for one in results.comparisons}
    if are_changes == {True}:
        return _("What has changed")
    return _("What differs, and what has changed") if True in are_changes else _("What differs")


def part_note(results: Results, part: Part, findings: Sequence[Finding]) -> str:
    """Return what holds for a whole part: the questions that its themes come from, or a caution."""
    if pools := [one.fact.pool for one in findings if isinstance(one.fact, Point)]:
        source = _("From the answers to {question}.", question=_questions(results, pools))
        return sentences([_coverage(results, part), source if len(results.themes) > 1 else ""])
    if part == "praise" and any(one.fact for one in findings):
        return _("Some of the praise, in their words.")
    if part == "requests":
        return _("A request here may have been made by one person or by many.")
    if part == "differences":
        return sentences(left_out(comparison, MANY_UNDATED) for comparison in results.comparisons)
    if part == "clusters" and results.clusters and results.clusters.are_kinds:
        is_clear = results.clusters.assessment.verdict == "clear"
        return "" if is_clear else _("These groups overlap. Read them as tendencies, not as separate kinds of people.")
    return ""


def picture(results: Results, part: Part) -> Figure | None:
    if part != "clusters" or not results.clusters or not results.has_kinds:
        return None
    return cluster_figure(results.clusters, is_small=True)


def _questions(results: Results, pools: Sequence[Themes]) -> str:
    titles = {title for pool in pools for title in pool.questions}
    return listed(cited(question.name) for question in results.survey.questions if question.title in titles)


def _coverage(results: Results, part: Part) -> str:
    """Return a caution above the page's first counts of themes, if they leave out most who wrote."""
    points = [one for name in PART_OF.values() for one in results.findings(name) if isinstance(one.fact, Point)]
    if points[0].part != part:
        return ""
    if mostly_unplaced(*results.themes):
        return _("Most comments fit no theme, so these counts are only part of the picture.")
    if pools := [point.pool for point in results.points if mostly_unplaced(point.pool)]:
        return _("Most answers to {question} fit no theme.", question=_questions(results, pools))
    return ""


def line_of(finding: Finding) -> Line:
    figure, ink, label = finding.figure, MOODS[finding.mood], finding.label
    if isinstance(finding.fact, Cluster):
        number = int(finding.subject[0])
        figure, ink = figure + glyph(number), colour(number)
        label = label if label == _("Cluster {number}", number=number) else f"{number}. {label}"
    return Line(figure, label, finding.text, Quotation(finding.quote) if finding.quote else None, colour=ink)
