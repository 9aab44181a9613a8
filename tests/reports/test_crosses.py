import numpy as np
import pytest
from scipy import stats

from surveymix.comparison.crosses import association, cross_profiles, holm


def crosses_of(result):
    return cross_profiles(result.survey, result.clustering, result.presentation)


def test_only_profile_columns_are_tested(result):
    (cross,) = crosses_of(result)
    assert (cross.question, cross.counts, cross.exact) == ("Faculty", ((23, 1), (1, 15)), False)
    assert cross.effect == pytest.approx(stats.contingency.association(np.array(cross.counts)))
    assert cross.p_value == pytest.approx(stats.chi2_contingency(cross.counts, correction=False).pvalue)


def test_p_values_pay_for_the_number_of_tests(result, table, make, roles):
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    both = crosses_of(make(table, roles=roles | {"Grading": "profile"}))
    assert both[0].p_value / crosses_of(result)[0].p_value == pytest.approx(2)


def test_small_counts_get_the_exact_test():
    table = np.array([[4, 1, 0], [0, 2, 3]])
    columns = table.sum(axis=0)
    tops = [top for top in np.ndindex(*columns + 1) if sum(top) == 5]
    chances = stats.multivariate_hypergeom(columns, 5).pmf(tops)
    exact = chances[chances <= chances[tops.index((4, 1, 0))] + 1e-12].sum()
    assert association(table).exact
    assert association(table).p_value == pytest.approx(exact, abs=0.005)
    assert association(np.array([[5, 0], [0, 5]])).p_value == pytest.approx(2 / 252)


def test_a_column_with_several_ticks_is_tested_option_by_option(table, make, roles):
    cross = crosses_of(make(table, roles=roles | {"Faculty": "ignore", "Tools": "profile"}))[0]
    assert cross.effect == pytest.approx(1)
    assert cross.p_value / stats.chi2.sf(40, 1) == pytest.approx(3)


def test_a_column_with_one_value_has_nothing_to_test(table, make):
    table["Faculty"] = "Engineering"
    (cross,) = crosses_of(make(table))
    assert cross.p_value is cross.effect is None
