"""What goes with the overall rating: the ratings and complaints that are most tied to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from surveymix.comparison.counting import Item, tally
from surveymix.comparison.findings import Side
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, Subject, scored_measure
from surveymix.comparison.significance import ALPHA, holm, permutation_p, ranks_of, z_beyond
from surveymix.privacy.small_groups import FEW

LEAST_RESPONSES = 10


@dataclass(frozen=True)
class Driver:
    """A rating or a complaint, how closely it goes with the overall rating, and how well it did itself."""

    subject: Subject
    option: str  # a complaint's theme, or the level that `result` counts; "" if that is a mean
    correlation: float  # Pearson's; a number such as hours counts by rank
    interval: tuple[float, float]  # 95%, without correction
    n: int  # answered both
    result: Side  # the rating's mean, or the share who made the complaint, on that question's own base
    p_value: float
    adjusted_p: float

    @property
    def is_clear(self) -> bool:
        return self.adjusted_p <= ALPHA


@dataclass(frozen=True)
class Drivers:
    overall: Subject
    drivers: tuple[Driver, ...]  # the clear ones first, and then the closest first


def find_drivers(measures: Sequence[Measure], overall: str) -> Drivers:
    """Correlate every other rating, number and complaint with the question titled `overall`."""
    target = scored_measure(measures, overall)
    outcome = _scores(target)
    found = []
    for measure in measures:
        if measure is target or measure.subject.background:
            continue
        both = measure.base & target.base
        for option, values, result in _candidates(measure):
            if driver := _driver(measure, option, values[both], outcome[both], result):
                found.append(driver)
    adjusted = holm(np.array([driver.p_value for driver in found]))
    found = [replace(driver, adjusted_p=float(p)) for driver, p in zip(found, adjusted, strict=True)]
    return Drivers(target.subject, tuple(sorted(found, key=lambda one: (not one.is_clear, -abs(one.correlation)))))


def _scores(measure: Measure) -> np.ndarray:
    assert measure.values is not None
    if measure.subject.kind == "number":
        return ranks_of(measure.values)
    scale = measure.subject.scale
    if scale and scale.middle in scale.scores:  # too much and too little are both a fault
        return -np.abs(measure.values - scale.middle)
    return measure.values


def _candidates(measure: Measure) -> Iterator[tuple[str, np.ndarray, Side]]:
    base = int(measure.base.sum())
    if measure.values is not None and base:
        item = Item.of(measure)
        value = float(tally(Grouping.everyone(len(measure.base)), item.measure).means[0])
        result = Side("", base, value, round(value * base) if item.levels else None)
        yield "".join(item.levels[:1]), _scores(measure), result
    elif measure.subject.tone == "complaint":
        for option, made in zip(measure.options, measure.chosen.toarray().T, strict=True):
            if (count := int(made.sum())) >= FEW:
                yield option, made.astype(float), Side("", base, count / base, count)


def _driver(measure: Measure, option: str, values: np.ndarray, outcome: np.ndarray, result: Side) -> Driver | None:
    n = len(values)
    if n < LEAST_RESPONSES or not np.ptp(values) or not np.ptp(outcome):
        return None
    correlation = np.corrcoef(values, outcome)[0, 1]
    centre = np.arctanh(np.clip(correlation, -1 + 1e-12, 1 - 1e-12))
    low, high = np.tanh(centre + np.array([-1, 1]) * z_beyond(ALPHA / 2) / np.sqrt(n - 3))  # Fisher's interval
    # Pearson's own p-value is far too small for a rare complaint against a lopsided rating.
    centred = np.array([values - values.mean(), outcome - outcome.mean()])
    squares = centred * centred
    moments = np.column_stack([squares.sum(axis=1), (squares * centred).sum(axis=1)])
    p_value = float(permutation_p(centred[0] @ centred[1], np.array(n), moments[0], moments[1], 1))
    interval = float(low), float(high)
    return Driver(measure.subject, option, float(correlation), interval, n, result, p_value, p_value)
