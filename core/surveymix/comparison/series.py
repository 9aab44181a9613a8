"""A question as one number: its mean, or the share that gave one answer."""

from dataclasses import dataclass, replace

import numpy as np

from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import ratio, share_interval


@dataclass(frozen=True, eq=False)
class Series:
    """Arrays over the groups. Values are NaN where nobody answered, and where they are withheld."""

    option: str  # "" for a mean. On a scale, the share is of this level and those above it
    values: np.ndarray
    low: np.ndarray  # the ends of the 95% intervals
    high: np.ndarray
    bases: np.ndarray
    counts: np.ndarray | None  # for shares
    centre: float  # everyone's mean or share
    deviation: float  # of everyone's answers


def series(counted: Tally, option: str = "") -> Series:
    """The means of a rating or a number, or else the shares of `option`, which defaults to the first."""
    everyone = counted.everyone
    if counted.subject.has_mean:
        deviation = float(np.sqrt(everyone.variances[0]))
        return Series("", counted.means, *counted.mean_intervals, counted.bases, None, everyone.means[0], deviation)
    if counted.subject.is_scored:
        option, counts = counted.upper_half()
        total, bases = everyone.upper_half()[1], np.where(counted.hidden.any(axis=1), 0, counted.bases)
    else:
        column = counted.options.index(option) if option else 0
        option, counts = counted.options[column], counted.counts[:, column]
        total, bases = everyone.counts[:, column], np.where(counted.hidden[:, column], 0, counted.bases)
    share = ratio(total, everyone.bases)[0]
    deviation = float(np.sqrt(share * (1 - share)))
    return Series(option, ratio(counts, bases), *share_interval(counts, bases), counted.bases, counts, share, deviation)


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
