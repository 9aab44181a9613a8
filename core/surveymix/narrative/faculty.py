"""Sentences on a faculty's courses: how many answered, and why one stands out."""

from collections.abc import Iterator, Sequence

from surveymix.comparison.counting import Item
from surveymix.faculty.courses import COURSE, DEPARTMENT, Unit
from surveymix.faculty.figures import Faculty
from surveymix.faculty.standing import Flag, shortfall
from surveymix.language import _
from surveymix.narrative.differences import scaled_mean
from surveymix.narrative.findings import Finding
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


def reason(flag: Flag, points: Sequence[Finding]) -> str:
    """Return why a course is flagged. `points` are its students' leading complaints, or their praise."""
    subject = flag.item.measure.subject
    values = {"question": cited(subject.name), "mean": scaled_mean(subject, flag.mean), "n": flag.n}
    values["other"] = mean_text(flag.other_mean)
    if flag.peers is None:
        claim = _("{question} averaged {mean} (n = {n:,}), against {other} the term before.", **values)
    elif flag.peers.level == DEPARTMENT:
        claim = _("{question} averaged {mean} (n = {n:,}), against {other} for its department.", **values)
    else:
        claim = _("{question} averaged {mean} (n = {n:,}), against {other} for all courses.", **values)
    said = [
        _("Foremost in the comments: {point}. {count}", point=quoted(one.label), count=one.text) for one in points[:1]
    ]
    return sentences([claim, *said, caution(flag.course)])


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
