"""One question counted group by group."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, Subject
from surveymix.comparison.significance import ratio, t_margin


@dataclass(frozen=True, eq=False, repr=False)
class Tally:
    """Each array has a row for each group. It holds no response, so it may go into a report."""

    subject: Subject
    options: tuple[str, ...]
    scores: np.ndarray  # options: the score of each level; empty for a question without a mean
    bases: np.ndarray  # those whose answer counts: the n of every share and mean
    counts: np.ndarray  # groups x options
    means: np.ndarray  # NaN without a base or a score. Show them only if `subject.has_mean`
    variances: np.ndarray
    hidden: np.ndarray  # groups x options, bool: withheld by the rule on small groups, and counted as 0
    no_answer: tuple[str, ...]  # options such as "Don't know", which are outside the base
    declined: np.ndarray  # groups x no_answer
    pooled: "Tally | None" = None
    option_ids: tuple[str, ...] = ()

    @property
    def everyone(self) -> "Tally":
        """All the groups together, as a tally with one row."""
        return self.pooled or self

    @property
    def shares(self) -> np.ndarray:
        """Groups x options, of each group's base. NaN without a base, and where hidden."""
        return ratio(self.counts, np.where(self.hidden, 0, self.bases[:, None]))

    @cached_property
    def mean_intervals(self) -> tuple[np.ndarray, np.ndarray]:
        """The low and high ends of each mean's 95% interval, kept within the scale. NaN for one person."""
        # A few people who happen to agree are no proof that their group has no spread.
        variances = np.where(self.variances > 0, self.variances, self.everyone.variances)
        margin = t_margin(np.sqrt(ratio(variances, self.bases)), self.bases - 1)
        low, high = self.limits
        return np.clip(self.means - margin, low, high), np.clip(self.means + margin, low, high)

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the greatest that a mean could be."""
        scale = self.subject.scale
        if scale and scale.low is not None and scale.high is not None:
            return scale.low, scale.high
        return -np.inf if (self.scores < 0).any() else 0, np.inf

    def shown_option(self, option: str) -> str:
        """Return what a chart gives the share of: `option`, or a scale's upper half, or "" for a mean."""
        if self.subject.is_scored:
            return "" if self.subject.has_mean else self.upper_half()[0]
        return option or self.options[0]

    def counts_of(self, option: str) -> tuple[np.ndarray, np.ndarray]:
        """Return how many in each group gave an option, or on a scale that level or more, and out of how many."""
        first = self.options.index(option)
        span = slice(first, None if self.subject.is_scored else first + 1)
        return self.counts[:, span].sum(axis=1), np.where(self.hidden[:, span].any(axis=1), 0, self.bases)

    def upper_half(self) -> tuple[str, np.ndarray]:
        """Return the level that best halves everyone's answers, and how many in each group gave it or more."""
        counts = self.everyone.counts[0]
        below = np.cumsum(counts)[:-1]
        cut = int(np.abs(below - counts.sum() / 2).argmin()) + 1 if len(below) else 0
        return self.options[cut], self.counts[:, cut:].sum(axis=1)


def tally(grouping: Grouping, measure: Measure) -> Tally:
    """Count a measure in each group, and in all of them together."""
    bases = grouping.total(measure.base.astype(float)).astype(int)
    counts = grouping.total(measure.chosen).astype(int)
    declined = counts[:, :0] if measure.declined is None else grouping.total(measure.declined).astype(int)
    means = variances = np.full(len(bases), np.nan)
    if measure.values is not None and measure.base.any():
        # Shifted by one of the values, so that the squares of large numbers lose no precision.
        shift = measure.values[measure.base.argmax()]
        shifted = np.where(measure.base, measure.values - shift, 0)
        sums, squares = grouping.total(shifted), grouping.total(shifted**2)
        means = shift + ratio(sums, bases)
        variances = ratio(np.maximum(squares - ratio(sums**2, bases), 0), bases - 1)

    def part(rows: slice, pooled: Tally | None) -> Tally:
        hidden = np.zeros(counts[rows].shape, bool)
        numbers = bases[rows], counts[rows], means[rows], variances[rows]
        aside, ids = (measure.no_answer, declined[rows]), measure.option_ids
        return Tally(measure.subject, measure.options, measure.scores, *numbers, hidden, *aside, pooled, ids)

    return part(slice(-1), part(slice(-1, None), None))


@dataclass(frozen=True, eq=False, repr=False)
class Item:
    """A question as one figure: its mean, or else the share who gave the answers in `levels`."""

    measure: Measure  # with that figure's values
    levels: tuple[str, ...] = ()

    @classmethod
    def of(cls, measure: Measure) -> "Item":
        subject, scale = measure.subject, measure.subject.scale
        if scale and scale.middle in scale.scores:
            first = scale.scores.index(scale.middle)
            span = slice(first, first + 1)
        elif subject.has_mean:
            return cls(measure)
        elif subject.is_scored:
            level, _counts = tally(Grouping.everyone(len(measure.base)), measure).upper_half()
            span = slice(measure.options.index(level), None)
        else:
            span = slice(1)
        values = np.where(measure.base, measure.chosen[:, span].sum(axis=1), np.nan)
        return cls(replace(measure, values=values), measure.options[span])

    @property
    def has_good_end(self) -> bool:
        return not self.levels and self.measure.subject.has_good_end

    @property
    def key(self) -> str:
        return " | ".join([self.measure.subject.title, *self.levels])
