"""Differences between groups in plain sentences."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from surveymix.comparison.findings import Difference, Side
from surveymix.comparison.measures import Subject, Tone
from surveymix.language import _
from surveymix.reading.columns.numbers import band_of
from surveymix.rounding import mean_text, percent_text
from surveymix.wording import cited, is_number, listed, quoted, says_enough, sentences

EARLIER_FIRST = {"change", "trend", "order", "paired"}  # contrasts told from the other side to the group
BAND = re.compile(r"(\D{0,4}\d[\d,.]*)(\D{0,3}?) ?(?:[-–~〜～]|to|以上) ?\D?\d[\d,.]*(\D*?)(?:未満|以下|以内)?")


def sentence(difference: Difference) -> str:
    """Return the finding with its numbers. One that fails the correction says that it may be chance."""
    subject = difference.subject
    claim = _within(difference) if difference.within else (_of_means if subject.has_mean else _of_shares)(difference)
    mix = _("Most of this comes from a different mix of {question}.", question=cited(difference.mix))
    size = _effect(difference) if difference.is_of_conditions else ""
    cause = mix if difference.mix else _origin(difference)
    notes = size, direction_note(subject), _higher_means(subject), _medians(difference), wild_note(subject)
    return sentences([claim, *notes, _caveat(difference), cause])


def _caveat(difference: Difference) -> str:
    """Return the hedge, which is on the whole gap: the one group that a change comes from may have changed clearly."""
    if difference.certainty == "untested":
        return _("Not tested, because this question formed the groups.")
    if difference.certainty == "clear":
        return ""
    if difference.origin:
        return _("For everyone together, this is not a clear difference and may be chance.")
    return _("This is not a clear difference, and may be chance.")


def wild_note(subject: Subject) -> str:
    """Point out the numbers that are left out of a question's means, if any."""
    if not subject.wild:
        return ""
    numbers = listed(f"{number:,.10g}" for number in subject.wild)
    return _("Left out as far from all the other answers: {numbers}.", numbers=numbers)


def _medians(difference: Difference) -> str:
    """Return a sentence with a number's two medians, in the order in which the means are given."""
    if not difference.medians:
        return ""
    first, second = difference.medians[:: -1 if difference.contrast in EARLIER_FIRST else 1]
    return _("The medians are {first:,.6g} and {second:,.6g}.", first=first, second=second)


def _effect(difference: Difference) -> str:
    name = "d" if difference.subject.has_mean else "h"
    return _("Effect size: {name} = {size:.2f}.", name=name, size=abs(difference.effect))


def direction_note(subject: Subject) -> str:
    """Return a reminder for a mean on a scale whose low end is the good one."""
    return _("Lower is better here.") if subject.has_mean and subject.scale and subject.scale.best == "low" else ""


def with_legend(text: str, subject: Subject, levels: Sequence[int]) -> str:
    """Follow bare numbers with the words of the scale's nearer end: "4 or 5 (5 = too fast)"."""
    scale = subject.scale
    if not (scale and scale.legend and levels and all(is_number(scale.levels[level]) for level in levels)):
        return text
    point, words = min(
        scale.legend, key=lambda end: abs(2 * end[0] - scale.scores[levels[0]] - scale.scores[levels[-1]])
    )
    return text + _(" ({text})", text=f"{point:g} = {words}")


def _higher_means(subject: Subject) -> str:
    """Say what a higher score means, in a ranking or on a worded scale that has no good end."""
    if subject.has_mean and subject.scale and subject.scale.is_ranking:
        return _("A lower number is nearer to first place.")
    if not (subject.has_mean and subject.scale) or subject.has_good_end:
        return ""
    top = dict(subject.scale.legend).get(subject.scale.high or 0, subject.scale.levels[-1])
    return "" if is_number(top) else _("Higher is nearer to {level}.", level=quoted(top))


def _within(difference: Difference) -> str:
    """Return the sentences for a gap that runs one way within each year or course, and the other way overall."""
    within, is_change = difference.within, difference.contrast in {"change", "trend"}
    assert within is not None

    def pair(other: Side, own: Side, show: Callable[[Side], str] = _with_base) -> str:
        if is_change:
            return f"{show(other)} → {show(own)}"
        return _("{own} against {other}", own=show(own), other=show(other))

    def adjusted(side: Side) -> str:  # it is no count out of its base
        return with_n(side.value, side.base) if side.count is None else percent_text(side.value)

    profile = cited(within.question)
    each, allowing = _("Within each {profile}", profile=profile), _("Allowing for {profile}", profile=profile)
    strata = (
        _("{numbers} in {group}", group=quoted(name), numbers=pair(other, own)) for name, other, own in within.strata
    )
    values = _shared_values(replace(difference, contrast="change" if is_change else "pair"))
    values["scope"] = each if within.is_in_each else allowing
    values["numbers"] = listed(strata) or pair(difference.other, difference.group, adjusted)
    if is_change:
        claim = _("{scope}, {question} {way} from {other} to {group}: {numbers}.", **values)
    else:
        claim = _("{scope}, {group} is {way} than {other} on {question}: {numbers}.", **values)
    together = _(
        "Taken together it looks the other way, only because the mix differs: {numbers}.",
        numbers=pair(*within.together),
    )
    return sentences([claim, together])


def _origin(difference: Difference) -> str:
    if (origin := difference.origin) is None:
        return ""
    before, after = (_with_base(side) for side in origin.own)
    return _(
        "The change is in {group} alone, which went from {before} to {after}; the others hardly moved: {others}.",
        group=quoted(origin.name),
        before=before,
        after=after,
        others=" → ".join(map(_with_base, origin.others)),
    )


def _with_base(side: Side) -> str:
    return with_n(side.value, side.base) if side.count is None else share_text(side)


def with_n(mean: float, n: float) -> str:
    return mean_text(mean) + _(" ({text})", text=_("n = {size:,}", size=n))


def evidence(difference: Difference) -> str:
    """Return the gap, its interval and its p-values in words."""
    numbers = difference.gap, *difference.interval
    if difference.subject.has_mean:
        gap, low, high = (f"{number:+,.2f}" for number in numbers)
        text = _("Gap {gap} (95% interval {low} to {high}).", gap=gap, low=low, high=high)
    else:
        gap, low, high = (f"{100 * number:+.0f}" for number in numbers)
        text = _("Gap {gap} percentage points (95% interval {low} to {high}).", gap=gap, low=low, high=high)
    if math.isnan(difference.interval[0]):
        text = ""
    text = sentences([text, "" if difference.is_of_conditions else _effect(difference)])
    if difference.certainty == "untested":
        return text
    raw, adjusted = _p_value(difference.p_value), _p_value(difference.adjusted_p)
    return sentences([text, _("{raw}; corrected for all tests, {adjusted}.", raw=raw, adjusted=adjusted)])


def label(subject: Subject, option: str = "") -> str:
    """Return a question, or one of its options or themes, as a chart's title or a table's row."""
    if subject.kind == "theme":
        return _("{question}: {option}", question=tone_label(subject.tone), option=option or subject.name)
    if not option:
        return subject.name
    return _("{question}: {option}", question=subject.name.rstrip(":：.。?？"), option=from_level(subject, option))


def tone_label(tone: Tone) -> str:
    return {"": _("Theme"), "praise": _("Praise"), "complaint": _("Complaint")}[tone]


def from_level(subject: Subject, option: str, mark: Callable[[str], str] = str) -> str:
    """Return the answers that a share counts: on a scale, one level and any above it. A band goes by its start."""
    if not _has_higher(subject, option):
        return mark(option)
    if band := BAND.fullmatch(option):
        return _("{number} or more", number=band[1] + (band[2].strip() or band[3]))
    if subject.scale and (band_of(option.lower()) or (0, 0))[1] < 0:  # "under 30 minutes" names no start
        return _("{first} to {last}", first=mark(option), last=mark(subject.scale.levels[-1]))
    return _("{option} or higher", option=mark(option))


def _has_higher(subject: Subject, option: str) -> bool:
    return subject.is_scored and not (subject.scale and option == subject.scale.levels[-1])


def scaled_mean(subject: Subject, value: float, digits: int = 1) -> str:
    """Return a mean with its scale, such as "4.2 of 5", or a plain "12.5" for a number."""
    return (subject.scale.describe(value, digits) if subject.scale else None) or mean_text(value, digits)


def _p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _name(difference: Difference, side: Side) -> str:
    """Return a side's name. One such as "2" or "Yes" comes with its question."""
    if not side.name and side is difference.other:
        return _("the rest")
    if difference.contrast in {"change", "trend", "order"} or says_enough(side.name) or not difference.by:
        return quoted(side.name)
    return quoted(_("{question}: {option}", question=difference.by.rstrip(":：?？。"), option=side.name))


def _shared_values(difference: Difference) -> dict[str, object]:
    """Return what every sentence names: the question, the two sides, and the way that the difference goes."""
    by = cited(difference.by)
    match difference.contrast:
        case "paired" | "change":
            ways = _("fell"), _("rose")
        case "trend":
            ways = _("has fallen over time:"), _("has risen over time:")
        case "order":
            ways = _("falls with {by}:", by=by), _("rises with {by}:", by=by)
        case _:
            ways = _("lower"), _("higher")
    return {
        "question": cited(label(difference.subject, difference.option)),
        "group": _name(difference, difference.group),
        "other": _name(difference, difference.other),
        "way": ways[bool(difference.gap > 0)],
    }


def _of_means(difference: Difference) -> str:
    group, other = difference.group, difference.other
    digits = 1 if abs(difference.gap) >= 0.2 else 2
    means = [mean_text(side.value, digits) for side in (group, other)]
    first = int(difference.contrast in EARLIER_FIRST)  # the mean that is told first carries the scale
    means[first] = scaled_mean(difference.subject, (group, other)[first].value, digits)
    values = _shared_values(difference) | {
        "mean": means[0],
        "other_mean": means[1],
        "n": group.base,
        "other_n": other.base,
    }
    if difference.contrast == "paired":
        return _(
            "{question} {way} from {other_mean} before to {mean} after, among the {n:,} who answered both times.",
            **values,
        )
    if difference.contrast in EARLIER_FIRST:
        return _(
            "{question} {way} from {other_mean} in {other} (n = {other_n:,}) to {mean} in {group} (n = {n:,}).",
            **values,
        )
    return _(
        "{group} is {way} on {question}: a mean of {mean} (n = {n:,}), "
        "against {other_mean} for {other} (n = {other_n:,}).",
        **values,
    )


def _of_shares(difference: Difference) -> str:
    group, values = difference.group, _shared_values(difference)
    values["did"] = did(difference.subject, difference.option)
    values |= {"part": share_text(group), "other_part": share_text(difference.other)}
    if difference.contrast == "paired":
        return _("The share who {did} {way} from {other_part} before to {part} after.", **values)
    if difference.contrast in EARLIER_FIRST:
        return _("The share who {did} {way} from {other_part} in {other} to {part} in {group}.", **values)
    own = _("{count:,} of its {base:,} ({share})", count=group.count, base=group.base, share=percent_text(group.value))
    return _("In {group}, {own} {did}, a {way} share than the {other_part} for {other}.", own=own, **values)


def share_text(side: Side) -> str:
    return _("{share} ({count:,} of {base:,})", share=percent_text(side.value), count=side.count, base=side.base)


def did(subject: Subject, option: str) -> str:
    """Return what those counted in a share did, to follow "who"."""
    if subject.kind != "theme":
        return _(
            "answered {option} to {question}", option=from_level(subject, option, quoted), question=cited(subject.name)
        )
    if option not in subject.topics:
        return _("said {statement}", statement=quoted(option))
    if subject.tone == "complaint":
        return _("complained about {theme}", theme=quoted(option))
    if subject.tone == "praise":
        return _("praised {theme}", theme=quoted(option))
    return _("wrote about {theme}", theme=quoted(option))
