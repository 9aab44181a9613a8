"""Every test that one measure gets across a grouping, before any correction."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import Contrast
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.comparison.significance import (
    ALPHA,
    indicator_moments,
    least_share_p,
    permutation_p,
    ranks_of,
    ratio,
    share_interval,
    share_p,
    t_margin,
    welch,
    welch_p,
    z_beyond,
)
from surveymix.privacy.small_groups import FEW

MOST_PAIRWISE = 4  # conditions
HOPELESS = 0.01  # a table that cannot give a smaller p-value would only raise the bar for the others (Tarone)


@dataclass(frozen=True, eq=False)
class Design:
    """The contrasts to test. Each sets one sum of groups against another; a last column stands for everyone."""

    contrasts: list[Contrast]
    groups: np.ndarray  # contrasts: the group that each is about
    names: list[tuple[str, str]]
    sides: np.ndarray  # 2 x contrasts x (groups + 1)

    @property
    def weights(self) -> np.ndarray:
        """Contrasts x 1. A trend and the latest change each count as much as all the other contrasts together."""
        is_one_of_many = np.isin(self.contrasts, ["rest", "pair"])
        return np.where(is_one_of_many, 1 / max(is_one_of_many.sum(), 1), 1)[:, None]

    @property
    def has_trend(self) -> bool:
        """Whether the last contrast runs across groups in order."""
        return self.contrasts[-1] in {"trend", "order"}


@dataclass(frozen=True, eq=False)
class Tests:
    """Arrays of contrasts x columns, where the columns are the options, or the one mean. Sides are a first axis."""

    tally: Tally
    design: Design
    bases: np.ndarray  # 2 x contrasts x 1
    values: np.ndarray  # 2 x contrasts x columns
    variances: np.ndarray  # like values; everyone's for a side whose answers all agree
    options: tuple[str, ...]  # of the columns; "" for a mean
    p_values: np.ndarray  # NaN where no test was made
    paired_error: np.ndarray | None = None  # of the mean change, where both sides are the same people

    @property
    def gaps(self) -> np.ndarray:
        return self.values[0] - self.values[1]

    @cached_property
    def effects(self) -> np.ndarray:
        """Cohen's d between means, and Cohen's h between shares."""
        if self.tally.subject.has_mean:
            within = ratio((self.variances * (self.bases - 1)).sum(axis=0), self.bases.sum(axis=0) - 2)
            return ratio(self.gaps, np.sqrt(within))
        angles = 2 * np.arcsin(np.sqrt(self.values))
        return angles[0] - angles[1]

    @cached_property
    def intervals(self) -> tuple[np.ndarray, np.ndarray]:
        """Welch's between means and Newcombe's between shares. Each holds zero just if its test's p is over 5%."""
        if self.paired_error is not None:
            below = above = t_margin(self.paired_error, self.bases[0] - 1)
        elif self.tally.subject.has_mean:
            below = above = t_margin(*welch(self.variances, self.bases))
        else:
            low, high = share_interval(self.values * self.bases, self.bases)
            under, over = self.values - low, high - self.values
            below, above = np.hypot(under[0], over[1]), np.hypot(over[0], under[1])
        # Where the test is the more cautious of the two, the interval is widened to the one that its p implies.
        implied = ratio(np.abs(self.gaps) * z_beyond(ALPHA / 2), z_beyond(self.p_values / 2))
        least = np.where(self.p_values > ALPHA, implied, 0)
        low, high = self.gaps - np.fmax(below, least), self.gaps + np.fmax(above, least)
        # A test on a whole scale's order can hold where the one share that illustrates it would not.
        is_apt = (self.p_values > ALPHA) | (low * high > 0)
        return np.where(is_apt, low, np.nan), np.where(is_apt, high, np.nan)

    @property
    def made(self) -> np.ndarray:
        return np.isfinite(self.p_values)

    @property
    def errors(self) -> np.ndarray:
        """The gaps' standard errors if the groups are alike; for shares, at one half, where they are largest."""
        variance = self.tally.everyone.variances if self.tally.subject.has_mean else 0.25
        errors = np.sqrt(variance * ratio(1, self.bases).sum(axis=0))
        return np.broadcast_to(errors if self.paired_error is None else self.paired_error, self.p_values.shape)


def run_tests(grouping: Grouping, measure: Measure, tally: Tally) -> Tests | None:
    """Return a measure's tests, or None if no two groups have answers."""
    design = _design(grouping, tally)
    if design is None:
        return None
    if not measure.subject.is_scored:
        return _at_equal_length(_test_shares(grouping, tally, design), grouping, measure)
    tests = _test_means(grouping, measure, tally, design)
    return tests if measure.subject.has_mean else told_as_shares(tests)


def _design(grouping: Grouping, tally: Tally) -> Design | None:
    """Return the contrasts: each pair of a few conditions or of two groups, or else each group against the rest.

    Groups in order also get a trend, and periods their latest change.
    """
    names, bases, unit = grouping.names, tally.bases, np.eye(len(tally.bases) + 1)
    present = np.flatnonzero(bases)
    steps = present[present < (grouping.periods or grouping.ordered)]
    rows: list[tuple[Contrast, int, tuple[str, str], np.ndarray, np.ndarray]] = []

    def add(contrast: Contrast, group: int, other: int) -> None:
        rows.append((contrast, group, (names[group], names[other]), unit[group], unit[other]))

    if len(present) == 2 and not grouping.overlaps:
        add("change", *present[::-1]) if grouping.periods and len(steps) == 2 else add("pair", *present)
    elif grouping.pairwise and tally.subject.is_scored and len(present) <= MOST_PAIRWISE:
        for pair in combinations(present, 2):
            add("pair", *pair)
    elif len(present) > 1:
        rows += [("rest", group, (names[group], ""), unit[group], unit[-1] - unit[group]) for group in present.tolist()]
        if grouping.periods and len(usable := steps[bases[steps] >= FEW]) > 1:
            add("change", usable[-1], usable[-2])
        if len(steps) > 2:
            # The test uses every step. It is told as the last third of the answers against the first third.
            running = np.cumsum(bases[steps])
            first = min(int(np.searchsorted(running, running[-1] / 3)), len(steps) - 2)
            last = max(int(np.searchsorted(running, 2 * running[-1] / 3, side="right")), first + 1)
            early, late = steps[: first + 1], steps[last:]
            spans = _span(names, late), _span(names, early)
            trend: Contrast = "trend" if grouping.periods else "order"
            rows.append((trend, late[-1], spans, unit[late].sum(axis=0), unit[early].sum(axis=0)))
    if not rows:
        return None
    contrasts, groups, labels, *sides = zip(*rows, strict=True)
    return Design(list(contrasts), np.array(groups), list(labels), np.array(sides))


def _span(names: tuple[str, ...], periods: np.ndarray) -> str:
    return " – ".join(dict.fromkeys([names[periods[0]], names[periods[-1]]]))


def _test_means(grouping: Grouping, measure: Measure, tally: Tally, design: Design) -> Tests:
    assert measure.values is not None
    counted = measure.base & grouping.covered
    centre = tally.everyone.means[0]
    sums = tested = _power_sums(grouping, measure.values[counted] - centre, counted)
    if measure.subject.kind == "number":  # by rank, so that one wild number neither makes nor hides a difference
        ranks = ranks_of(measure.values[counted])
        tested = _power_sums(grouping, ranks - ranks.mean(), counted)

    bases, means, variances = _described(design.sides @ sums)
    variances, gaps = np.where(variances > 1e-9, variances, tally.everyone.variances), np.subtract(*means)

    sides = design.sides @ tested
    n, total = sides.sum(axis=0).T[:2]
    moments = _central_moments(sides.sum(axis=0).T)
    products = sides[0, :, 1] - ratio(bases[0] * total, n)
    p_values = permutation_p(products, n, indicator_moments(bases[0], n), moments)
    if design.has_trend:
        steps = slice(grouping.periods or grouping.ordered)
        dated = tested[steps] * (tally.bases[steps, None] > 0)
        times, time_moments = _times(dated[:, 0])
        products[-1], together = times @ dated[:, 1], dated.sum(axis=0)
        p_values[-1] = permutation_p(products[-1], together[0], time_moments, _central_moments(together))
    # A few people can miss their group's low scores altogether, and then look both high and united. So the gap must
    # also hold with one more answer at each end of the scale, as Agresti and Coull add for a share. The two sides
    # divide those answers, and the smaller gets the larger part.
    ends = tally.limits if np.isfinite(tally.limits).all() else np.quantile(measure.values[counted], [0.025, 0.975])
    added = ratio(bases[::-1], bases.sum(axis=0))[..., None] * np.vander(ends - centre, 4, increasing=True).sum(axis=0)
    sizes, centres, spreads = _described(design.sides @ sums + added)
    padded = welch_p(np.subtract(*centres), spreads, sizes)
    # Shuffling assumes that both sides are equally divided, and Welch's test that neither is lopsided. All must pass.
    p_values = np.max([p_values, welch_p(gaps, variances, bases), padded], axis=0)
    # Where a test and the means that would be shown point opposite ways, there is nothing to say.
    p_values[(products * gaps <= 0) | (np.subtract(*centres) * gaps <= 0)] = 1
    p_values[(bases.min(axis=0) < FEW) | ~(moments[0] > 1e-9)] = np.nan
    means += centre
    return Tests(tally, design, bases[..., None], means[..., None], variances[..., None], ("",), p_values[:, None])


def _described(power_sums: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the sizes, means and variances that power sums, along the last axis, stand for."""
    sizes, firsts, seconds, _cubes = np.moveaxis(power_sums, -1, 0)
    return sizes, ratio(firsts, sizes), ratio(seconds - ratio(firsts**2, sizes), sizes - 1)


def _test_shares(grouping: Grouping, tally: Tally, design: Design) -> Tests:
    bases = design.sides @ np.append(tally.bases, tally.everyone.bases)[:, None]
    counts = design.sides @ np.vstack([tally.counts, tally.everyone.counts])
    counts = counts.clip(0, bases)  # only hidden cells can put a count outside, and those are not tested
    shares = ratio(counts, bases)
    own, totals, n = np.broadcast_arrays(bases[0], counts.sum(axis=0), bases.sum(axis=0))
    made = (bases.min(axis=0) >= FEW) & (least_share_p(own, totals, n) <= HOPELESS)
    made &= np.abs(design.sides).sum(axis=0) @ np.vstack([tally.hidden, tally.everyone.hidden]) == 0
    if tally.subject.kind == "choice" and len(used := np.flatnonzero(tally.everyone.counts[0])) == 2:
        made[:, used[1]] = False  # it mirrors the first
    p_values = np.full(made.shape, np.nan)
    p_values[made] = share_p(counts[0][made], own[made], totals[made], n[made])
    if design.has_trend:
        steps = slice(grouping.periods or grouping.ordered)
        times, time_moments = _times(tally.bases[steps])
        products = times @ tally.counts[steps]
        dated = tally.bases[steps].sum()
        answers = indicator_moments(tally.counts[steps].sum(axis=0), dated)
        trend = permutation_p(products, dated, time_moments, answers, 1)
        made[-1] &= ~tally.hidden[steps][tally.bases[steps] > 0].any(axis=0)
        trend[products * (shares[0, -1] - shares[1, -1]) <= 0] = 1
        p_values[-1] = np.where(made[-1], np.maximum(trend, p_values[-1]), np.nan)
    return Tests(tally, design, bases, shares, shares * (1 - shares), tally.options, p_values)


def _at_equal_length(tests: Tests, grouping: Grouping, measure: Measure) -> Tests:
    """Require a gap in a theme to hold as well if the side that raises it more wrote no more than the other.

    Of a share s who raise it, 1 - (1 - s) ** k still would, had they written k times as much.
    """
    if measure.lengths is None:
        return tests
    lengths = ratio(tests.design.sides @ grouping.total(measure.lengths * measure.base)[:, None], tests.bases)
    kept = np.where(tests.values > tests.values[::-1], np.fmin(ratio(lengths[::-1], lengths), 1), 1)
    counts = np.round(tests.values * tests.bases)
    shares = counts / (tests.bases + 0.5)  # short of 1, which no shortening would lower
    shortened = np.round((1 - (1 - shares) ** kept) * (tests.bases + 0.5))
    again = tests.made & (shortened != counts).any(axis=0)
    own, totals, n = np.broadcast_arrays(tests.bases[0], shortened.sum(axis=0), tests.bases.sum(axis=0))
    p_values = tests.p_values.copy()
    p_values[again] = np.maximum(p_values[again], share_p(shortened[0][again], own[again], totals[again], n[again]))
    p_values[again & (np.subtract(*ratio(shortened, tests.bases)) * tests.gaps <= 0)] = 1
    return replace(tests, p_values=p_values)


def told_as_shares(tests: Tests) -> Tests:
    """Return the tests of a scale without known ends, with the share in its upper half in place of each mean."""
    level, counts = tests.tally.upper_half()
    upper = tests.design.sides @ np.append(counts, tests.tally.everyone.upper_half()[1])[:, None]
    shares = ratio(upper, tests.bases).clip(0, 1)
    disagree = (shares[0] - shares[1]) * tests.gaps <= 0
    p_values = np.where(disagree & np.isfinite(tests.p_values), 1, tests.p_values)
    if tests.tally.hidden[tests.tally.bases > 0].any() or tests.tally.everyone.hidden.any():
        p_values[:] = np.nan  # these shares would lack the withheld counts
    return replace(tests, values=shares, variances=shares * (1 - shares), options=(level,), p_values=p_values)


def _power_sums(grouping: Grouping, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return (groups + 1) x 4: the count, and the sums of the values, their squares and their cubes."""
    powers = np.zeros((len(rows), 4))
    powers[rows] = np.vander(values, 4, increasing=True)
    return grouping.total(powers)


def _central_moments(power_sums: np.ndarray) -> np.ndarray:
    n, first, second, third = power_sums
    mean = ratio(first, n)
    return np.array([second - mean * first, third - 3 * mean * second + 2 * mean**2 * first])


def _times(bases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each step's place, centred over the responses, and the sums of its squares and cubes."""
    times = np.arange(len(bases)) - np.average(np.arange(len(bases)), weights=bases)
    return times, np.array([bases @ times**2, bases @ times**3])
