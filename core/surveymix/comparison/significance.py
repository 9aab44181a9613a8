"""Intervals, tests and the correction for many tests. Every function works on whole arrays.

The distributions come from `scipy.special`, since importing `scipy.stats` would add a seventh to a class's report.
"""

import numpy as np
import pandas as pd
from scipy import special

ALPHA = 0.05
POWER = 0.8
TAIL_TERMS = 60  # of a hypergeometric tail, whose standard deviation is under 5 where it is summed


def ratio(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    """Return part / whole, or NaN where the whole is not positive."""
    return part / np.where(np.greater(whole, 0), whole, np.nan)


def z_beyond(tail: np.ndarray | float) -> np.ndarray:
    """Return the standard normal value that has this share above it."""
    return -special.ndtri(tail)


def t_p(gaps: np.ndarray, errors: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Return two-sided p-values from Student's distribution."""
    return 2 * special.stdtr(degrees, -ratio(np.abs(gaps), errors))


def ranks_of(values: np.ndarray) -> np.ndarray:
    """Return the ranks down each column, with ties averaged and NaN left as it is."""
    return pd.DataFrame(values).rank().to_numpy().reshape(values.shape)


def t_margin(error: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Return half the width of Student's 95% interval; NaN without a degree of freedom."""
    return special.stdtrit(np.where(degrees > 0, degrees, np.nan), 1 - ALPHA / 2) * error


def welch(variances: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Welch's standard error and degrees of freedom for a gap between means. The two groups are the first axis."""
    squared_errors = ratio(variances, sizes)
    total = squared_errors.sum(axis=0)
    return np.sqrt(total), ratio(total**2, ratio(squared_errors**2, sizes - 1).sum(axis=0))


def welch_p(gaps: np.ndarray, variances: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return two-sided p-values of Welch's test, which does not take the two groups to be equally divided."""
    errors, degrees = welch(variances, sizes)
    return t_p(gaps, errors, degrees)


def share_interval(counts: np.ndarray, bases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's 95% interval, as `scipy.stats.binomtest(...).proportion_ci(method="wilson")` gives for one share."""
    z = z_beyond(ALPHA / 2)
    centre = (counts + z**2 / 2) / (bases + z**2)
    margin = z * np.sqrt(ratio(counts * (bases - counts), bases) + z**2 / 4) / (bases + z**2)
    return np.clip(centre - margin, 0, 1), np.clip(centre + margin, 0, 1)


def permutation_p(
    products: np.ndarray, n: np.ndarray, first: np.ndarray, second: np.ndarray, step: float = 0
) -> np.ndarray:
    """Return two-sided p-values of the permutation test that two variables are unrelated.

    The statistic's first three moments over all permutations are known exactly, and a Pearson type III curve is
    fitted to them (Mielke's approximation). Unlike a t-test, this holds for a few people against many on a rating
    where nearly everyone gives the top score.

    Parameters
    ----------
    products : the sum of the products of the two variables, each centred.
    n : the number of responses.
    first, second : for each variable, the sums of its centred squares and cubes, along the first axis.
    step : the spacing of the statistic's possible values, for a continuity correction. 0 gives a mid-p value.
    """
    deviation = np.sqrt(ratio(np.maximum(first[0] * second[0], 0), n - 1))  # rounding can leave 0 just below
    skew = ratio(n * first[1] * second[1], (n - 1) * (n - 2) * deviation**3)
    z = ratio(np.maximum(np.abs(products) - step / 2, 0), deviation)
    # The fitted curve ends abruptly on its short side, where the normal one is the safer.
    shape = ratio(4, np.where(skew * np.sign(products) > 1e-4, skew**2, 0))
    tail = np.fmax(special.ndtr(-z), special.gammaincc(shape, shape + z * np.sqrt(shape)))
    return np.minimum(2 * np.nan_to_num(tail, nan=1), 1)


def indicator_moments(count: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Return the sums of the centred squares and cubes of `count` ones among `n` values that are otherwise zero."""
    share = ratio(count, n)
    return np.array([count * (1 - share), count * (1 - share) * (1 - 2 * share)])


def share_p(counts: np.ndarray, bases: np.ndarray, totals: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Two-sided p-values for `counts` of `bases` within `totals` of `n`, by Fisher's exact test (the tail doubled).

    The exact test is slow on large tables, so it is run only where the approximation could change a conclusion.
    """
    excess = counts - ratio(bases * totals, n)
    group, answer = indicator_moments(bases, n), indicator_moments(totals, n)
    p_values = permutation_p(excess, n, group, answer, 1)
    exact = (p_values < 0.2) & (group[0] * answer[0] < 25 * n)
    outwards = np.where(excess[exact] > 0, 1, -1) * np.arange(TAIL_TERMS)[:, None]
    tail = _hypergeometric(counts[exact] + outwards, bases[exact], totals[exact], n[exact]).sum(axis=0)
    p_values[exact] = np.minimum(2 * tail, 1)
    return p_values


def least_share_p(bases: np.ndarray, totals: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Return the smallest p-value that a table with these margins could give."""
    extremes = np.minimum(bases, totals), np.maximum(bases + totals - n, 0)
    return 2 * np.minimum(*(_hypergeometric(count, bases, totals, n) for count in extremes))


def _hypergeometric(counts: np.ndarray, bases: np.ndarray, totals: np.ndarray, n: np.ndarray) -> np.ndarray:
    """The chance of exactly `counts` of `bases`, drawn from `totals` of `n`."""

    def log_ways(size: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        return special.gammaln(size + 1) - special.gammaln(chosen + 1) - special.gammaln(size - chosen + 1)

    return np.exp(log_ways(totals, counts) + log_ways(n - totals, bases - counts) - log_ways(n, bases))


def holm(p_values: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Return Holm's adjusted p-values, with weights: the chance that any test passes by luck is at most the level."""
    weights = np.ones(len(p_values)) if weights is None else weights
    order = np.argsort(p_values / weights, kind="stable")
    remaining = np.cumsum(weights[order][::-1])[::-1]
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] / weights[order] * remaining)
    return np.minimum(adjusted, 1)


def detectable(errors: np.ndarray, levels: np.ndarray | float) -> np.ndarray:
    """Return the true gap that a test at this level finds four times in five, given the gap's standard error."""
    return (z_beyond(levels / 2) + z_beyond(1 - POWER)) * errors


def predictability(counts: np.ndarray) -> float:
    """Return Goodman and Kruskal's λ: the share of errors in guessing the row that knowing the column saves."""
    errors = counts.sum() - counts.sum(axis=1).max(initial=0)
    return float(1 - (counts.sum() - counts.max(axis=0, initial=0).sum()) / errors) if errors else 0.0
