import numpy as np
import pytest

import surveymix
from benchmarks.simulations import grouped
from surveymix.evaluation.scores import clustering_error
from surveymix.evaluation.sweeps import agreements, error_curves, state_curves, weight_shifts


@pytest.fixture(scope="module")
def choices_only_signal(read_table):
    table, groups = grouped(3, seed=0)
    table["Comments"] = grouped(1, seed=1)[0]["Comments"]
    return surveymix.cluster(read_table(table), 3, 4), groups.astype(str)


def test_each_point_of_an_error_curve_is_a_fit_that_the_user_can_repeat(choices_only_signal):
    result, truth = choices_only_signal
    shares = []
    curves = error_curves(result.features, truth, result.settings, 3, progress=shares.append)
    again = surveymix.cluster(result.survey, 3, 4, choice_weight=0.3, method="plsi", seed=2)
    errors = curves[curves["method"] == "plsi"].set_index(["choice_weight", "n_states", "seed"])["error"].sort_index()
    assert errors[0.3, 4, 2] == clustering_error(truth, again.labels)
    assert errors[0.0].min() > 0.4 > 0.1 > errors[1.0, 3].min()
    assert shares == sorted(shares) and shares[-1] == 1


def test_more_states_fit_better_and_need_no_known_column(choices_only_signal):
    result, _ = choices_only_signal
    curves = state_curves(result.features, None, result.settings, 3)
    assert "error" not in curves
    fewest, most = curves.head(3), curves.tail(3)
    assert most["log_likelihood"].min() > fewest["log_likelihood"].max()
    np.testing.assert_allclose(fewest["mdl"] + fewest["log_likelihood"], 3 / 2 * np.log(170))


def test_text_that_adds_little_is_said_to(choices_only_signal):
    result, _ = choices_only_signal
    shifts = weight_shifts(result.features, result.settings, result.clustering)
    assert shifts.explanation.startswith("The text adds little")
    assert shifts.moved[0] > 0.3 > 0.05 > shifts.moved[-1]
    np.testing.assert_array_equal(shifts.labels[shifts.weights.index(0.5)], result.labels)


def test_plain_groups_survive_other_seeds_and_other_states(choices_only_signal):
    result, _ = choices_only_signal
    by_seed, by_states = agreements(result.features, result.settings, result.clustering)
    assert list(by_states) == [3, 8]
    assert min(*by_seed, *by_states.values()) > 0.9


@pytest.mark.filterwarnings(r"ignore:\d+ tasks")
def test_a_progress_callback_that_raises_abandons_the_work(choices_only_signal):
    result, truth = choices_only_signal

    def give_way(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        error_curves(result.features, truth, result.settings, 3, progress=give_way)
