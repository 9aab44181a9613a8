"""The vectorised statistics against SciPy's own, one table at a time."""

import numpy as np
import pytest
from scipy import stats

from surveymix.comparison import significance


def permutation_p(values, size, sums):
    centred = values - values.mean()
    n, moments = np.array(len(values)), np.array([(centred**2).sum(), (centred**3).sum()])
    group = significance.indicator_moments(np.array(size), n)
    return significance.permutation_p(sums - size * values.mean(), n, group, moments)


@pytest.mark.parametrize("size", [5, 20, 80])
@pytest.mark.parametrize("counts", [(5, 15, 50, 60, 30), (3, 3, 6, 28, 120)], ids=["even", "ceiling"])
def test_shuffled_ratings_pass_no_more_often_than_the_level(counts, size):
    sums = np.random.default_rng(0).multivariate_hypergeometric(counts, size, 100_000) @ np.arange(5)
    p_values = permutation_p(np.repeat(np.arange(5.0), counts), size, sums)
    assert 0.01 < (p_values < 0.05).mean() < 0.06
    assert (p_values < 0.001).mean() < 0.0012


def test_the_approximation_is_close_to_a_permutation_test():
    rng = np.random.default_rng(1)
    few, many = rng.gamma(2, size=12) + 1, rng.gamma(2, size=100)
    exact = stats.permutation_test([few, many], lambda a, b, axis: a.sum(axis), n_resamples=20_000, rng=0).pvalue
    assert permutation_p(np.concatenate([few, many]), 12, few.sum()) == pytest.approx(exact, rel=0.25)


@pytest.mark.parametrize(("count", "base", "total", "n"), [(9, 11, 40, 200), (0, 30, 25, 100), (4, 5, 4, 60)])
def test_shares_get_fishers_test_and_wilsons_interval(count, base, total, n):
    table = [[count, base - count], [total - count, n - base - total + count]]
    tail = min(stats.fisher_exact(table, alternative=side).pvalue for side in ("less", "greater"))
    assert significance.share_p(*np.array([[count], [base], [total], [n]]))[0] == pytest.approx(2 * tail)
    interval = stats.binomtest(count, base).proportion_ci(method="wilson")
    assert significance.share_interval(np.array(count), np.array(base)) == pytest.approx(tuple(interval), abs=1e-9)


def test_holm_steps_down_and_favours_the_weighty():
    p_values = np.array([0.04, 0.01, 0.03])
    assert significance.holm(p_values) == pytest.approx([0.06, 0.03, 0.06])
    assert significance.holm(p_values, np.array([0.9, 0.05, 0.05])) == pytest.approx(
        [0.04 / 0.9, 0.04 / 0.9, 0.04 / 0.9]
    )
