"""The first page."""

import re
from collections.abc import Iterator, Sequence

from surveymix.charts.theme import MOODS, colour, glyph
from surveymix.comparison.sources import column_grouping, time_column
from surveymix.features.filtering import in_words
from surveymix.language import _
from surveymix.narrative.clusters.records import Card
from surveymix.narrative.differences import left_out
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding
from surveymix.narrative.ratings import zeros_note
from surveymix.privacy.small_groups import FEW
from surveymix.reports.document import Block, Figure, Heading, Line, Lines, Quotation, Text
from surveymix.study.reporting import Results
from surveymix.wording import cited, listed, sentences

MANY_UNDATED = 0.1  # of the responses
CODE = re.compile(r"[A-Za-z]{1,3}\d+[a-z]?|[A-Za-z\d]+([._][A-Za-z\d]+)+")


def default_title(results: Results) -> str:
    return group_title(_("Survey report"), results.group[1]) if results.group else _("Survey report")


def group_title(title: str, values: Sequence[str]) -> str:
    return _("{title}: {group}", title=title, group=" / ".join(values))


def responses(results: Results) -> str:
    """How many responses the report is on, and under which filter."""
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
    """From the first to the last term or year with five responses. Dated files are named as sources already."""
    survey = results.survey
    if len(survey.sources) > 1 or (column := time_column(survey)) is None:
        return []
    terms = column_grouping(survey, column)
    names = [terms.names[term] for term in range(terms.periods) if terms.sizes[term] >= FEW]
    return [" – ".join(dict.fromkeys([names[0], names[-1]]))] if names else []


def first_page(results: Results) -> Iterator[Block]:
    is_empty = True
    for part in results.parts:
        if findings := results.findings(part):
            is_empty = False
            yield Heading(heading(results, part), 2)
            if note := part_note(results, part, findings):
                yield Text(note, "note", keeps_with_next=True)
            yield Lines(lines(findings), picture(results, part))
    if is_empty:
        yield Text(nothing_notable())
    if actions := results.edits.actions:
        yield Heading(_("Planned actions"), 2)
        yield from (Text(action, "numbered") for action in actions)


def has_coded_names(results: Results) -> bool:
    """Whether most questions go by codes, such as Q3 or agree_pre, which a committee cannot read."""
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
        case "topics":
            return _("What they wrote about")
        case "clusters":
            return _("Kinds of respondent")
    are_changes = {bool(one.periods or not one.title) for one in results.comparisons}
    if are_changes == {True}:
        return _("What has changed")
    return _("What differs, and what has changed") if True in are_changes else _("What differs")


def part_note(results: Results, part: Part, findings: Sequence[Finding]) -> str:
    """What holds for a whole part: the question that its themes come from, or a caution."""
    if source := _common_source(findings):
        return _("From the answers to {question}", question=cited(source))
    if part == "ratings":
        told = {title for finding in findings for title in finding.subject[:1]}
        return sentences(zeros_note(one) for one in results.measures if one.subject.title in told)
    if part == "differences":
        return sentences(left_out(comparison, MANY_UNDATED) for comparison in results.comparisons)
    if part == "clusters" and results.clusters and results.has_kinds:
        is_clear = results.clusters.assessment().verdict == "clear"
        return "" if is_clear else _("These groups overlap. Read them as tendencies, not as separate kinds of people.")
    return ""


def picture(results: Results, part: Part) -> Figure | None:
    if part != "clusters" or not results.clusters or not results.has_kinds:
        return None
    from surveymix.reports.sections.clusters import cluster_figure  # slow to import, and the ratings must not wait

    return cluster_figure(results.clusters, is_small=True)


def lines(findings: Sequence[Finding]) -> tuple[Line, ...]:
    """A question is named once for a run of quotes from it, and not at all if the part's note names it."""
    previous = [_common_source(findings), *(finding.source for finding in findings)]
    return tuple(
        _line(finding, "" if finding.source == before else finding.source)
        for finding, before in zip(findings, previous, strict=False)
    )


def _common_source(findings: Sequence[Finding]) -> str:
    """A line with no figure, such as "Also praised", has no quote and so no source."""
    sources = {finding.source for finding in findings if finding.figure}
    return sources.pop() if len(sources) == 1 else ""


def _line(finding: Finding, source: str) -> Line:
    figure, ink, label = finding.figure, MOODS[finding.mood], finding.label
    if isinstance(card := finding.evidence, Card):
        figure, ink, label = figure + glyph(card.number), colour(card.number), f"{card.number}. {label}"
    quotation = Quotation(finding.quote, source) if finding.quote else None
    return Line(figure, label, finding.text, quotation, colour=ink)
