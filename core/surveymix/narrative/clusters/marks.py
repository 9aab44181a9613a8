"""Finding the answers and themes that are commoner in a cluster than among everyone else.

The clusters were formed from these answers, so a mark describes and proves nothing. Only profile questions are tested.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import compare_groups
from surveymix.comparison.measures import Measure, Subject
from surveymix.comparison.significance import ratio
from surveymix.narrative.clusters.records import Count, TraitKind
from surveymix.privacy.small_groups import is_small

LEAST_GAP = 0.15  # between shares; for a theme, which few raise, twice the rest's share will do
LEAST_Z = 2
LEAST_COUNT = 3  # members, unless two are most of the cluster
MOSTLY = 2 / 3  # of those who raise a theme share a tone, for the theme to be told in that tone


@dataclass(frozen=True, eq=False, repr=False)
class Mark:
    """Some neighbouring options of one tally, as they mark one cluster."""

    kind: TraitKind
    tally: Tally
    span: range  # of the tally's options
    cluster: int
    size: int  # of the cluster

    @property
    def subject(self) -> Subject:
        return self.tally.subject

    @property
    def options(self) -> tuple[str, ...]:
        return self.tally.options[self.span.start : self.span.stop]

    @property
    def counts(self) -> np.ndarray:
        """In each cluster."""
        return self.tally.counts[:, self.span].sum(axis=1)

    @property
    def members(self) -> Count:
        return Count(int(self.counts[self.cluster]), int(self.tally.bases[self.cluster]))

    @property
    def others(self) -> Count:
        everyone, own = self.tally.everyone, self.members
        return Count(int(everyone.counts[0, self.span].sum()) - own.count, int(everyone.bases[0]) - own.base)

    @property
    def gap(self) -> float:
        return self.members.share - self.others.share

    @property
    def reach(self) -> float:
        """The share of the whole cluster, those who gave no answer included."""
        return self.members.count / self.size

    @property
    def strength(self) -> float:
        """The gap, less for a question that few of the members answered."""
        return self.gap * float(np.sqrt(self.members.base / self.size))


def find_marks(kind: TraitKind, tallies: Iterable[Tally], sizes: np.ndarray) -> list[list[Mark]]:
    """For each cluster, its marks, the strongest first. A scale or a single choice gives at most one."""
    found: list[list[Mark]] = [[] for _size in sizes]
    for counted in tallies:
        for mark in _marks_in(kind, counted, sizes):
            found[mark.cluster].append(mark)
    if kind == "theme":
        found = [_one_tone_each(marks) for marks in found]
    return [sorted(marks, key=lambda mark: -round(mark.strength, 9)) for marks in found]


def profile_marks(grouping: Grouping, measures: Sequence[Measure], shareable: bool) -> list[list[Mark]]:
    """Only where the difference survives the correction for all the tests on the profile questions."""
    comparison = compare_groups(grouping, measures, shareable=shareable)
    differing = {difference.subject for difference in comparison.clear}
    tallies = [counted for counted in comparison.tallies if counted.subject in differing]
    found = find_marks("answer", tallies, grouping.sizes)
    return [[mark for mark in marks if not shareable or _can_be_shared(mark)] for marks in found]


def _marks_in(kind: TraitKind, counted: Tally, sizes: np.ndarray) -> Iterator[Mark]:
    spans = _spans(counted)
    if not spans:
        return
    starts, stops = np.array([(span.start, span.stop) for span in spans]).T
    running = np.pad(np.vstack([counted.counts, counted.everyone.counts]).cumsum(axis=1), ((0, 0), (1, 0)))
    counts, totals = np.vsplit(running[:, stops] - running[:, starts], [-1])
    bases, n = counted.bases[:, None], counted.everyone.bases[0]
    shares, others = np.nan_to_num(ratio(counts, bases)), np.nan_to_num(ratio(totals - counts, n - bases))
    gaps, pooled = shares - others, totals / max(n, 1)
    is_wide = (gaps >= LEAST_GAP) | ((kind == "theme") & (shares >= 2 * others) & (gaps >= LEAST_GAP / 3))
    beats_noise = gaps**2 * bases * (n - bases) > LEAST_Z**2 * pooled * (1 - pooled) * n
    is_shared = (counts >= LEAST_COUNT) | ((counts > 1) & (2 * counts > sizes[:, None]))
    scores = np.where(is_wide & beats_noise & is_shared, gaps, 0)
    if counted.subject.kind in {"multi", "theme"}:
        places = np.argwhere(scores).tolist()
    else:
        # What most members gave says more than what a few did.
        scores *= np.where(2 * counts > sizes[:, None], 1, 0.6) * _clarity(counted, starts, stops)
        places = [[cluster, row.round(9).argmax()] for cluster, row in enumerate(scores) if row.any()]
    for cluster, place in places:
        yield Mark(kind, counted, spans[place], cluster, int(sizes[cluster]))


def _spans(counted: Tally) -> list[range]:
    """Single options; on a scale, every run of levels, narrowest first, that keeps to one side of "About right"."""
    n_options, scale = len(counted.options), counted.subject.scale
    if not counted.subject.is_scored:
        return [range(option, option + 1) for option in range(n_options)]
    sides = np.sign(counted.scores - scale.middle) if scale and scale.middle is not None else np.zeros(n_options)
    runs = (range(start, start + width) for width in range(1, n_options) for start in range(n_options - width + 1))
    return [run for run in runs if sides[run[0]] == sides[run[-1]]]


def _clarity(counted: Tally, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """An end of a scale says more than its middle, and "Agree or more" says more than "Neutral or more"."""
    clarity, scale = np.ones(len(starts)), counted.subject.scale
    if counted.subject.is_scored:
        clarity[(starts > 0) & (stops < len(counted.options))] *= 0.8
    if scale and scale.low is not None and scale.high is not None and scale.middle is None:
        centre = (scale.low + scale.high) / 2
        clarity[(counted.scores[starts] <= centre) & (counted.scores[stops - 1] >= centre)] *= 0.85
    return clarity


def _one_tone_each(marks: list[Mark]) -> list[Mark]:
    """A theme is counted three times: as praise, as a complaint, and in any tone. The most telling count stays."""
    best: dict[tuple, Mark] = {}
    for mark in sorted(marks, key=lambda one: -one.gap * (1 if one.subject.tone else MOSTLY)):
        best.setdefault((mark.subject.title, mark.options), mark)
    return list(best.values())


def _can_be_shared(mark: Mark) -> bool:
    """Neither side's count, nor what it leaves of its base, is of one to four people."""
    hidden = mark.tally.hidden[mark.cluster, mark.span].any() or mark.tally.everyone.hidden[0, mark.span].any()
    counts = [count for side in (mark.members, mark.others) for count in (side.count, side.base - side.count)]
    return not hidden and not is_small(np.array(counts)).any()
