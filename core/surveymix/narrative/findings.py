"""The lines of the first page, and how the user's edits apply to them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from surveymix.facts.records import Fact, Mood, Part
from surveymix.language import _
from surveymix.narrative.edits import ReportEdits, Rewording


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """One line of the first page, as typed and in the language that was current when it was made.

    Attributes
    ----------
    key : str
        The same for the same subject under any settings and in any language.
    part : {"ratings", "praise", "complaints", "requests", "topics", "differences", "clusters"}
    label, text : str
        A few words that lead in, and the sentence with its numbers.
    figure : str
        The one number to show large, such as "4.2" or "31%".
    numbers : dict
        Every number in the text, unrounded.
    subject : tuple of str
        What the numbers count: a question's title, then its options, a theme or the groups.
    quote : str
        A sentence by one of those counted.
    notice : str
        Set where the user's own words rest on numbers that have moved since.
    """

    key: str
    part: Part
    label: str
    text: str
    figure: str = ""
    numbers: Mapping[str, float] = field(default_factory=dict)
    subject: tuple[str, ...] = ()
    mood: Mood = ""
    quote: str = ""
    fact: Fact | None = None  # None if it has gone, and only the user's words are left
    original: "Finding | None" = None  # of a reworded finding, as Surveymix would word it now
    notice: str = ""

    @property
    def as_found(self) -> "Finding":
        return self.original or self


def edited(part: Part, found: Iterable[Finding], edits: ReportEdits) -> list[Finding]:
    """Return one part of the first page in the user's words and order. Her words stay if their fact has gone."""
    by_key = {finding.key: finding for finding in found}
    shown = [
        _in_her_words(finding, edits.rewordings[key]) if key in edits.rewordings else finding
        for key, finding in by_key.items()
    ]
    shown += [
        Finding(key, part, own.label, own.text, notice=_gone(own))
        for key, own in edits.rewordings.items()
        if own.text and own.part == part and key not in by_key
    ]
    place_of = {key: place for place, key in enumerate(edits.order)}
    shown.sort(key=lambda finding: place_of.get(finding.key, len(place_of)))
    return [finding for finding in shown if finding.key not in edits.dropped]


def reword(edits: ReportEdits, finding: Finding, text: str) -> ReportEdits:
    """Put the user's words in a finding's place, and note its present numbers. Empty text takes her words back."""
    found, text = finding.as_found, " ".join(text.split())
    if finding.fact is None:  # only her words are left of it
        return _revised(edits, finding, text=text, original="", numbers={})
    return _revised(edits, finding, text="" if text == found.text else text, original=found.text, numbers=found.numbers)


def relabel(edits: ReportEdits, finding: Finding, label: str) -> ReportEdits:
    """Put the user's own heading on a finding. An empty one takes it back."""
    label = " ".join(label.split())
    return _revised(edits, finding, label="" if finding.fact and label == finding.as_found.label else label)


def move(edits: ReportEdits, shown: Sequence[Finding], finding: Finding, steps: int) -> ReportEdits:
    """Move a finding down, or with negative steps up, among those `shown` in its part."""
    keys = [one.key for one in shown]
    place = keys.index(finding.key)
    keys.insert(max(place + steps, 0), keys.pop(place))
    return replace(edits, order=(*(key for key in edits.order if key not in keys), *keys))


def drop(edits: ReportEdits, finding: Finding) -> ReportEdits:
    return replace(edits, dropped=(*edits.dropped, finding.key))


def has_moved(own: Rewording, finding: Finding) -> bool:
    """Return whether the numbers differ from those that the user saw when she wrote."""
    then, now = ({name: round(number, 2) for name, number in one.numbers.items()} for one in (own, finding))
    return then != now


def _revised(edits: ReportEdits, finding: Finding, **changes: Any) -> ReportEdits:
    own = replace(edits.rewordings.get(finding.key, Rewording(part=finding.part)), **changes)
    rewordings = {**edits.rewordings, finding.key: own}
    return replace(edits, rewordings={key: one for key, one in rewordings.items() if one.text or one.label})


def _in_her_words(finding: Finding, own: Rewording) -> Finding:
    notice = ""
    if own.text and has_moved(own, finding):
        notice = _(
            "The numbers behind your words have moved. Then: {then} Now: {now}", then=own.original, now=finding.text
        )
    return replace(
        finding, text=own.text or finding.text, label=own.label or finding.label, original=finding, notice=notice
    )


def _gone(own: Rewording) -> str:
    if not own.original:  # she has since confirmed her words as they stand
        return ""
    return _("The finding behind your words no longer appears under these settings. It was: {then}", then=own.original)
