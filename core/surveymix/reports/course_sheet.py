"""The short report of one course, one department or the whole faculty."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from surveymix.charts.theme import level_colour
from surveymix.faculty.courses import COURSE, DEPARTMENT, Unit
from surveymix.faculty.figures import Faculty
from surveymix.features.records import Scale
from surveymix.language import _, current_language
from surveymix.narrative import faculty as words
from surveymix.narrative.edits import Part
from surveymix.privacy.gate import Verbatim
from surveymix.privacy.small_groups import FEW
from surveymix.reports.document import Block, Cell, Column, Document, Heading, Lines, Segment, Table, Text
from surveymix.reports.sections.summary import group_title, heading, lines
from surveymix.reports.sections.themes import comments_section
from surveymix.rounding import percent_text
from surveymix.study.overview import Overview, points_in
from surveymix.wording import quoted, sentences

WRITTEN: tuple[Part, ...] = ("praise", "complaints", "requests", "topics")
MOST_TERMS = 3
REPLY_BOX = Table((Column(Cell(), 1),), ((Cell("\n" * 6, colour="#f3f4f6"),),))


def course_sheet(overview: Overview, unit: Unit, is_course: bool = True) -> Document:
    """Return a unit's report, past the gate. It bears its own name and its teacher's, which are never masked."""
    faculty, edits, gate = overview.faculty, overview.edits(unit), overview.whole.gate
    page: list[Block] = [Text(words.turnout(unit))] if is_course else []
    if note := words.caution(unit) if unit.level == COURSE else "":
        page.append(Text("", lead=note))
    page += [*_ratings(faculty, unit, is_course), *_members(overview, unit)]
    if results := overview.comments(unit):
        for part in WRITTEN:
            if findings := points_in(results, part):
                page += [Heading(heading(results, part), 2), Lines(lines(findings))]
    elif overview.whole.themes and page[1:] and not note:
        page.append(Text(_("Too few wrote comments for them to be shown safely."), "note"))
    if own := [one.text for one in edits.rewordings.values() if one.text and one.part not in WRITTEN]:
        page += [Heading(_("Notes"), 2), *map(Text, own)]
    if edits.actions:
        page += [Heading(_("Planned actions"), 2), *(Text(action) for action in edits.actions)]
    if is_course and unit.level == COURSE:
        page += [Heading(_("Teacher's reply"), 2), REPLY_BOX]
    if results and unit.level == COURSE and "comments" in edits.sections:
        page += comments_section(results)
    name = " ".join(filter(None, [unit.name or words.column_name(unit), unit.details.get("title")]))
    title = gate.text(edits.title.strip()) or (_("Course evaluation") if is_course else _("Survey report"))
    teacher = unit.details.get("teacher") and _("Teacher: {name}", name=unit.details["teacher"])
    about = [faculty.term_name, unit.details.get("department"), teacher]
    subtitle = " · ".join(filter(None, about)) if is_course else _("Responses: {count:,}", count=unit.responses)
    language = "ja" if current_language.get() == "ja" else "en"
    return Document(group_title(title, [name]), subtitle, language, gate.through(tuple(page)), ())  # type: ignore[arg-type]


def _ratings(faculty: Faculty, unit: Unit, is_course: bool) -> Iterator[Block]:
    """A row for each question: the unit's answers, and its figure beside those above it and its own earlier ones."""
    own = {item: levels[unit.level] for item, levels in faculty.results.items() if levels[unit.level].bases[unit.index]}
    if not own:
        return
    units = [unit, *faculty.above(unit)]
    past = [
        (term.name or _("{count} back", count=len(faculty.past) - at), term.figures)
        for at, term in enumerate(faculty.past)
        if any(unit.key in term.figures.get(item.key, ()) for item in own)
    ][::-1][:MOST_TERMS]
    names = list(map(words.column_name, units)) if is_course else [_("This group"), _("All groups")]
    columns = [Column(Cell(_("Question")), 76), Column(Cell(), 22), Column(Cell("n"), 9, "right")]
    columns += [Column(Cell(name), 13, "right") for name in (*names, *(name for name, _figures in past))]
    scales = Counter(one.subject.scale for one in own.values() if one.subject.scale)
    usual = next((scale for scale, count in scales.items() if 2 * count > scales.total()), None)
    rows = []
    for item, counted in own.items():
        levels, counts = faculty.results[item], counted.counts[unit.index]
        numbers = [(levels[one.level].bases[one.index], levels[one.level].means[one.index]) for one in units]
        numbers += [figures.get(item.key, {}).get(unit.key, (0, 0)) for _name, figures in past]
        figures = [Cell(words.figure(item, value) if n else "–") for n, value in numbers]
        subject, top, notes = (
            counted.subject,
            counted.options[counts.argmax()] if len(counts) else "",
            [words.counted(item)],
        )
        if subject.kind != "number" and not (usual and subject.scale == usual):
            if subject.scale and not item.levels:
                notes.append(_("{low:g} to {high:g}", low=subject.scale.low, high=subject.scale.high))
            if item.levels != (top,):
                notes.append(_("most often {answer} ({count:,})", answer=quoted(top), count=counts.max()))
        bar = _bar(subject.scale, counts / numbers[0][0]) if subject.scale else ()
        first = Cell(subject.name, _("; ").join(filter(None, notes))), Cell(bar=bar)
        rows.append((*first, Cell(f"{numbers[0][0]:,}"), replace(figures[0], is_bold=True), *figures[1:]))
    notes = [_("Figures are means unless a share is named.")]
    if len(own) < len(faculty.items):
        notes.append(_("A question is left out if the answers of fewer than five people could be worked out."))
    if unit.level > COURSE and any(0 < one.responses < FEW for one in faculty.current):
        notes.append(_("A class of under five is counted only where subtraction cannot reveal its answers."))
    yield Heading(_("The ratings"), 2)
    yield Table(tuple(columns), tuple(rows), _legend(usual) if usual else (), sentences(notes))


def _bar(scale: Scale, shares: np.ndarray) -> tuple[Segment, ...]:
    return tuple(Segment(share, colour=one.colour) for share, one in zip(shares, _legend(scale), strict=True) if share)


def _legend(scale: Scale) -> tuple[Segment, ...]:
    return tuple(
        Segment(
            0,
            f"{score:g} {level}" if scale.has_ends and not level[:1].isdigit() else level,
            colour=level_colour(scale, score, scale.scores),
        )
        for score, level in zip(scale.scores, scale.levels, strict=True)
    )


def _members(overview: Overview, unit: Unit) -> Iterator[Block]:
    """The flagged courses within a unit, and the response rates of its parts. Nothing is ranked."""
    faculty = overview.faculty
    if unit.level == COURSE:
        return
    courses = faculty.courses_in(unit.name) if unit.level == DEPARTMENT else faculty.current
    for is_good in False, True:
        if flagged := [one for one in courses if one in overview.flags and overview.flags[one].is_good == is_good]:
            yield Heading(words.status(flagged[0], overview.flags[flagged[0]]), 2)
            yield from (Text(overview.reasons[one], lead=Verbatim(one.name)) for one in flagged)
    headers = _("Respondents"), _("Enrolled"), _("Response rate")
    columns = Column(Cell(), 40), *(Column(Cell(one), 14, "right") for one in headers), Column(Cell(), 24, "right")
    rows = tuple(
        (
            Cell(Verbatim(one.name), Verbatim(one.details.get("title", ""))),
            Cell(f"{one.responses:,}"),
            Cell(f"{one.enrolled:,}" if one.enrolled else "–"),
            Cell("–" if one.rate is None else percent_text(one.rate)),
            Cell(note=words.status(one, None) if one.level == COURSE else ""),
        )
        for one in (courses if unit.level == DEPARTMENT else faculty.departments or courses)
    )
    yield Heading(_("How many answered"), 2)
    yield Table(columns, rows)
