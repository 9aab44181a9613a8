"""The short report of one course, one department or the whole faculty."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, starmap

import numpy as np

from surveymix.faculty.courses import COURSE, DEPARTMENT, Unit
from surveymix.faculty.figures import Faculty
from surveymix.faculty.standing import MOST_TERMS
from surveymix.language import _, current_language
from surveymix.narrative import faculty as words
from surveymix.narrative.edits import Part
from surveymix.privacy.gate import Verbatim
from surveymix.reading.filtering import in_words
from surveymix.reports.charts import MOST_SHADES, level_bar, level_legend
from surveymix.reports.document import Block, Cell, Column, Document, Heading, Table, Text
from surveymix.reports.report import SECTION_WRITERS
from surveymix.reports.sections.answers import are_alike
from surveymix.reports.sections.summary import action_blocks, group_title, part_blocks
from surveymix.rounding import percent_text
from surveymix.study.overview import Overview
from surveymix.study.reporting import Results
from surveymix.wording import sentences

WRITTEN: tuple[Part, ...] = ("praise", "complaints", "requests", "topics")
MOST_OPTIONS = 12


def course_sheet(overview: Overview, unit: Unit, is_course: bool = True) -> Document:
    """Return a unit's report, past the gate. It bears its own name and its teacher's, which are never masked."""
    faculty, edits, gate = overview.faculty, overview.edits(unit), overview.whole.gate
    page: list[Block] = [Text(words.turnout(unit))] if is_course else []
    if note := words.caution(unit) if unit.level == COURSE else "":
        page.append(Text("", lead=note))
    if uncounted := words.uncounted(faculty, unit) if unit.level > COURSE else "":
        page.append(Text(uncounted, "note"))
    page += _ratings(faculty, unit, is_course)
    if fall := words.fall(overview.flags.get(unit)):
        page.append(Text(fall))
    page += _members(overview, unit)
    if results := overview.comments(unit):
        page += [block for part in WRITTEN for block in part_blocks(results, part)]
    elif overview.whole.themes and page[1:] and not note:
        page.append(Text(_("Too few wrote comments for them to be shown safely."), "note"))
    if own := [one.text for one in edits.rewordings.values() if one.text and one.part not in WRITTEN]:
        page += [Heading(_("Notes"), 2), *map(Text, own)]
    page += action_blocks(edits.actions)
    if is_course and unit.level == COURSE:
        page.append(Table((Column(Cell(), 1),), ((Cell(_("Teacher's reply"), "\n" * 3, colour="#f3f4f6"),),)))
    name = " ".join(filter(None, [unit.name or words.column_name(unit), unit.details.get("title")]))
    title = gate.text(edits.title.strip()) or (_("Course evaluation") if is_course else _("Survey report"))
    teacher = unit.details.get("teacher") and _("Teacher: {name}", name=unit.details["teacher"])
    size, within = _("Responses: {count:,}", count=unit.responses), in_words(overview.whole.conditions)
    about = [unit.details.get("department"), teacher] if is_course else [size]
    subtitle = " · ".join(filter(None, [words.period(faculty), *about, gate.text(within)]))
    blocks = gate.through((tuple(page), tuple(_sections(overview, unit, results))))
    return Document(group_title(title, [name]), subtitle, current_language.get(), *blocks)


def flagged_blocks(overview: Overview, courses: Sequence[Unit]) -> Iterator[Block]:
    """Yield those of the courses that need attention and then those that stand out for good, each with its reason."""
    for is_good in False, True:
        if flagged := [one for one in courses if one in overview.flags and overview.flags[one].is_good == is_good]:
            yield Heading(words.status(flagged[0], overview.flags[flagged[0]]), 2)
            yield from (Text(overview.reasons[one], lead=Verbatim(one.name)) for one in flagged)


def _sections(overview: Overview, unit: Unit, comments: Results | None) -> Iterator[tuple[Block, ...]]:
    """Yield the sections that the user asked for. Within one term's reports, only those on written answers are safe."""
    names = overview.whole.edits.asked_for if unit.level == COURSE else []
    is_filtered = overview.faculty.has_full_totals and not {"themes", "comments"}.issuperset(names)
    own = overview.group_results(unit) if is_filtered else None
    for name in names:
        if (results := comments if name in {"themes", "comments"} else own) and results.is_shareable:
            yield tuple(SECTION_WRITERS[name](results))


def _ratings(faculty: Faculty, unit: Unit, is_course: bool) -> Iterator[Block]:
    """Yield a row for each question: the unit's answers, and its figure beside wider ones and each term's, with n."""
    own = {item: levels[unit.level] for item, levels in faculty.results.items() if levels[unit.level].bases[unit.index]}
    if not own:
        return
    units = [unit, *faculty.above(unit)]
    histories = {item: faculty.history(unit, item) for item in own}
    terms = {at: one.term for history in histories.values() for at, one in enumerate(history) if one.n}
    terms = dict(sorted(terms.items())[-MOST_TERMS:])
    names = list(map(words.column_name, units)) if is_course else [_("This group"), _("All groups")]
    columns = [Column(Cell(_("Question")), 90), Column(Cell(), 20)]
    columns += [Column(Cell(name, faculty.term_name if terms else ""), 18, "right") for name in names]
    columns += [Column(Cell(names[0], term), 18, "right") for term in terms.values()]
    scales = [one.subject.scale for one in own.values() if one.subject.scale]
    usual = max(([other for other in scales if are_alike(scale, other)] for scale in scales), key=len, default=[])
    is_common = 2 * len(usual) > len(scales) and all(starmap(are_alike, combinations(set(usual), 2)))
    if not is_common or len(level_legend(*usual)) > MOST_SHADES:
        usual = []  # no legend serves most of the bars
    rows = []
    for item, counted in own.items():
        results = [*(faculty.result(one, item) for one in units), *(histories[item][at] for at in terms)]
        figures = [
            Cell(words.figure(item, one.value), _("n = {size:,}", size=one.n)) if one.n else Cell("–")
            for one in results
        ]
        counts = counted.counts[unit.index]
        subject, name, given = counted.subject, words.item_name(item), ""
        if subject.kind != "number" and subject.scale not in usual:  # else the legend explains its bar
            shown = sorted(at for at in np.argsort(-counts, kind="stable")[:MOST_OPTIONS] if counts[at])
            given = " · ".join(_("{name} ({count:,})", name=counted.options[at], count=counts[at]) for at in shown)
            if subject.scale and not item.levels:
                name += _(" ({text})", text=_("{low:g} to {high:g}", low=subject.scale.low, high=subject.scale.high))
        bar = Cell()
        if scale := subject.scale:
            bar = level_bar(scale, counts, level_legend(*usual if scale in usual else [scale]), is_wide=False)
        rows.append((Cell(name, given), bar, replace(figures[0], is_bold=True), *figures[1:]))
    notes = [_("Figures are means unless a share is named.")]
    if len(own) < len(faculty.items):
        notes.append(_("A question is left out if the answers of fewer than five people could be worked out."))
    yield Heading(_("The ratings"), 2)
    yield Table(tuple(columns), tuple(rows), tuple(level_legend(*usual).values()), sentences(notes))


def _members(overview: Overview, unit: Unit) -> Iterator[Block]:
    """Yield the flagged courses within a unit, and the response rates of its parts. Nothing is ranked."""
    faculty = overview.faculty
    if unit.level == COURSE:
        return
    courses = faculty.courses_in(unit.name) if unit.level == DEPARTMENT else faculty.current
    yield from flagged_blocks(overview, courses)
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
