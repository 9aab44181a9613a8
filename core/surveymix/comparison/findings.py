"""The record of one difference, and the choice of the few to lead with."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from surveymix.comparison.measures import Subject
from surveymix.comparison.significance import ALPHA

SLIGHT = 0.25  # standard deviations
NEARLY_ALL = 0.9

# rest: a group against all others. pair: one group against another. change: a period against the one before.
# trend: over all periods, told as the later ones against the earlier. order: the same over an ordered answer.
# paired: after against before.
Contrast = Literal["rest", "pair", "change", "trend", "order", "paired"]


@dataclass(frozen=True)
class Side:
    """One of the two sides of a difference."""

    name: str  # "" for everyone else
    base: int
    value: float  # a mean, or a share from 0 to 1
    count: int | None = None  # for a share


@dataclass(frozen=True)
class Origin:
    """The one group from which a change over time comes. Its results, and the others', are before and after."""

    name: str
    own: tuple[Side, Side]
    others: tuple[Side, Side]


@dataclass(frozen=True)
class Reversal:
    """Within the answers to a profile question, a gap runs the other way from that between the whole groups."""

    question: str  # its name
    strata: tuple[tuple[str, Side, Side], ...]  # the largest few answers, each with the other side and the group
    is_in_each: bool  # every answer that has enough on both sides agrees
    together: tuple[Side, Side]  # the same two with the answers mixed


@dataclass(frozen=True)
class Difference:
    """How one group stands against another, on a question's mean or on the share that gave one answer."""

    key: str  # the same from run to run and in any language; it reveals no text
    by: str  # the grouping's short name
    subject: Subject
    option: str  # "" for a mean. On a scale without a mean, the share is of this level and those above it
    contrast: Contrast
    index: int  # the group's place in the grouping
    group: Side
    other: Side
    interval: tuple[float, float]  # 95%, for the gap, without correction
    effect: float  # Cohen's d for means, and Cohen's h for shares
    p_value: float  # NaN if untested, as is the next
    adjusted_p: float
    mix: str = ""  # the profile question whose different mix on the two sides accounts for most of the gap
    origin: Origin | None = None
    within: Reversal | None = None  # if set, the sides' values and all statistics compare like with like
    option_id: str = ""
    is_of_conditions: bool = False  # one of the pairs among three or four conditions
    medians: tuple[float, float] | None = None  # of a number, on each side

    @property
    def certainty(self) -> Literal["clear", "possible", "untested"]:
        """Whether it survives the correction for all tests, may be chance, or is on what formed the groups."""
        return "clear" if self.adjusted_p <= ALPHA else "possible" if self.adjusted_p > ALPHA else "untested"

    @property
    def gap(self) -> float:
        return self.group.value - self.other.value

    @property
    def is_better(self) -> bool | None:
        """Whether the group does better than the other side; None where neither way is known to be good."""
        if self.subject.tone:
            return (self.gap > 0) == (self.subject.tone == "praise")
        scale = self.subject.scale
        return (self.gap > 0) == (scale.best == "high") if scale and self.subject.has_good_end else None

    @property
    def is_slight(self) -> bool:
        """Among thousands, a gap can be clear and still too small to matter."""
        return abs(self.effect) < SLIGHT


def stable_key(*parts: str) -> str:
    """Return a hash of the parts in lower-case letters, which no mask takes for a name or a number."""
    return "".join(chr(ord("a") + byte % 26) for byte in hashlib.sha256(repr(parts).encode()).digest()[:12])


def by_size(differences: Iterable[Difference]) -> list[Difference]:
    """Return the differences from the largest effect down, with those on profile questions last."""
    return sorted(differences, key=lambda one: (one.subject.background, -round(abs(one.effect), 9), one.key))


def leading(differences: Iterable[Difference], most: int) -> list[Difference]:
    """Return the first few differences, without repeats, and varied in their questions as far as possible."""
    alike = defaultdict(list)
    for one in _without_mirrors(list(differences)):
        alike[repeat_key(one)].append(one)
    left = list(enumerate(map(_most_telling, alike.values())))
    chosen: list[tuple[int, Difference]] = []
    told = Counter[object]()

    def penalty(one: Difference) -> int:
        # Among many groups, what one of them says tells more than what it does not say.
        is_absence = one.contrast == "rest" and not one.subject.is_scored and one.gap < 0
        is_make_up = one.subject.background or bool(one.mix)
        return (
            told[repeat_key(one)[:2]] // (3 if one.is_of_conditions else 2)
            + told[one.subject.kind] // 3
            + 2 * is_absence
            + 3 * is_make_up
        )

    while left and len(chosen) < most:
        place, one = left.pop(min(range(len(left)), key=lambda at: penalty(left[at][1])))
        chosen.append((place, one))
        told.update([repeat_key(one)[:2], one.subject.kind])
    return [one for _place, one in sorted(chosen, key=lambda pair: pair[0])]


def _without_mirrors(differences: list[Difference]) -> Iterator[Difference]:
    """Yield the differences, less a large group's where it only mirrors a smaller group's on the same question."""
    against_the_rest = defaultdict(list)
    for one in differences:
        if one.contrast == "rest":
            against_the_rest[one.subject, one.option].append(one)
    for one in differences:
        if not any(_mirrors(one, other) for other in against_the_rest[one.subject, one.option]):
            yield one


def _mirrors(larger: Difference, smaller: Difference) -> bool:
    is_larger = (larger.group.base, larger.gap) > (smaller.group.base, smaller.gap)
    is_its_rest = smaller.group.base >= NEARLY_ALL * larger.other.base
    return larger.contrast == "rest" and is_larger and is_its_rest and larger.gap * smaller.gap < 0


def _most_telling(alike: list[Difference]) -> Difference:
    """Return one of a theme's differences: that in praise or complaint if only one has any, else that in mentions."""
    same_way = [one for one in alike if one.gap * alike[0].gap > 0]
    toned, plain = ([one for one in same_way if bool(one.subject.tone) == has_tone] for has_tone in (True, False))
    return (toned if len({one.subject.tone for one in toned}) == 1 else plain or toned)[0]


def repeat_key(one: Difference) -> tuple[str, str, int, str]:
    """Return what differences have in common if they repeat each other: question, theme or tick box, and group."""
    option = one.option_id if one.subject.kind in {"theme", "multi"} else ""
    return one.subject.title, option, one.index, one.other.name if one.is_of_conditions else ""
