"""Sentences on a faculty's courses: how many answered, and why one stands out."""

from collections.abc import Iterator, Sequence

import numpy as np

from surveymix.comparison.counting import Item
from surveymix.faculty.courses import COURSE, DEPARTMENT, Unit
from surveymix.faculty.figures import Faculty
from surveymix.faculty.standing import Flag, shortfall
from surveymix.language import _
from surveymix.narrative.differences import direction_note, scaled_mean
from surveymix.narrative.findings import Finding
from surveymix.privacy.small_groups import FEW
from surveymix.rounding import mean_text, percent_text
from surveymix.wording import cited, either, quoted, sentences


def turnout(unit: Unit) -> str:
    """Return the number of responses, with the response rate if the enrolment is known."""
    if unit.rate is None:
        return _("Responses: {count:,} (no enrolment given, so no response rate)", count=unit.responses)
    numbers = {"count": unit.responses, "enrolled": unit.enrolled, "rate": percent_text(unit.rate)}
    if unit.returned == unit.responses:
        return _("Responses: {count:,} of {enrolled:,} enrolled (response rate {rate})", **numbers)
    return _("Responses: {count:,} (response rate {rate} in courses with a known enrolment)", **numbers)


def extent(faculty: Faculty) -> str:
    """Return the term, and how many courses and responses it has."""
    answered = _("Courses with responses: {count:,}", count=sum(bool(one.responses) for one in faculty.current))
    parts = faculty.term_name, answered, turnout(faculty.whole)
    return " · ".join(filter(None, parts))


def period(faculty: Faculty) -> str:
    """Return the term that is reported on, or the span of the terms that are taken together."""
    if faculty.terms is None or faculty.term is not None:
        return faculty.term_name
    names = [name for name, size in zip(faculty.terms.names, faculty.terms.sizes, strict=True) if size >= FEW]
    if len(names) < 2:
        return _("All terms together")
    return _("{first} – {last} together", first=names[0], last=names[-1])


def uncounted(faculty: Faculty, unit: Unit) -> str:
    """Return why the figures of a department or the whole rest on fewer than its responses, or "" if they do not."""
    counted = faculty.groupings(np.ones(len(faculty.labels), bool))[unit.level].sizes[unit.index]
    if counted in {0, unit.responses}:
        return ""
    return _(
        "The figures use {count:,} of the {total:,} responses, so that subtraction cannot reveal a class of under five."
        " A report that uses them all can differ slightly.",
        count=counted,
        total=unit.responses,
    )


def caution(unit: Unit) -> str:
    """Return a plain word if too few answered, and otherwise ""."""
    return {
        "none": _("Nobody answered."),
        "withheld": _("Fewer than five answered, so no result is shown."),
        "thin": _("Too few answered to speak for the whole class."),
    }.get(shortfall(unit), "")


def status(unit: Unit, flag: Flag | None) -> str:
    if flag:
        return _("Rated especially well") if flag.is_good else _("In need of attention")
    return _("Too few to judge") if caution(unit) else ""


def reason(faculty: Faculty, flag: Flag, points: Sequence[Finding]) -> str:
    """Return why a course is flagged. `points` are its students' leading complaints, or their praise."""
    said = [
        _("Foremost in the comments: {point}. {count}", point=quoted(one.label), count=one.text)
        for one in points[:1]
        if one.label
    ]
    return sentences([_beside_peers(faculty, flag), fall(flag), *said, caution(flag.course)])


def fall(flag: Flag | None) -> str:
    """Return a course's means from the term in which they began to worsen, or "" if they have not clearly done so."""
    if not flag or flag.is_good or not flag.fall:
        return ""
    subject, first, last = flag.item.measure.subject, flag.fall[0], flag.fall[-1]
    steps = (
        _("{mean} in {term} (n = {n:,})", mean=mean_text(one.value), term=one.term or _("this term"), n=one.n)
        for one in flag.fall
    )
    way = _("fell") if last.value < first.value else _("rose")
    claim = _("The mean of {question} {way}: {steps}.", question=cited(subject.name), way=way, steps=" → ".join(steps))
    return sentences([claim, direction_note(subject)])


def _beside_peers(faculty: Faculty, flag: Flag) -> str:
    if flag.peers is None:
        return ""
    subject = flag.item.measure.subject
    own, other = (faculty.result(unit, flag.item) for unit in (flag.course, flag.peers))
    return _(
        "{question} averaged {mean} (n = {n:,}), against {other} for {peers} (n = {other_n:,}).",
        question=cited(subject.name),
        mean=scaled_mean(subject, own.value),
        n=own.n,
        other=mean_text(other.value),
        other_n=other.n,
        peers=_("its department") if flag.peers.level == DEPARTMENT else _("all courses"),
    )


def figure(item: Item, value: float) -> str:
    return percent_text(value) if item.levels else mean_text(value)


def item_name(item: Item) -> str:
    """Return the question, with the answers that its figure is the share of."""
    share = _("% who answered {options}", options=either(map(quoted, item.levels)))
    return item.measure.subject.name + (_(" ({text})", text=share) if item.levels else "")


def mismatches(faculty: Faculty) -> Iterator[tuple[str, str]]:
    """Yield each name that matches nothing, or whose numbers cannot be right, with what is amiss."""
    if count := int((faculty.rows & (faculty.labels < 0)).sum()):
        yield "", _("Responses that name no course, and count only in the whole: {count:,}.", count=count)
    if faculty.terms and faculty.term is not None and (count := int((faculty.terms.labels < 0).sum())):
        yield "", _("Responses whose term is unknown, and that are in no report: {count:,}.", count=count)
    has_list = any(one.listed for one in faculty.courses)
    for course in faculty.current:
        if not course.responses:
            yield course.name, _("On the course list, but no response names it.")
        elif has_list and not course.listed:
            yield course.name, _("Has responses, but is not on the course list.")
        elif enrolled := course.details.get("overfull"):
            yield course.name, _("Has more responses than its enrolment of {enrolled}.", enrolled=enrolled)


def column_name(unit: Unit) -> str:
    """Return the header over a unit's figures."""
    return {COURSE: _("This course"), DEPARTMENT: _("Department")}.get(unit.level) or _("All courses")
