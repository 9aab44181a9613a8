import os
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

from surveymix import PLSI
from surveymix.models.em import EM, fold_in, record_path


def random_counts(seed, rows=12, terms=17):
    counts = np.random.default_rng(seed).poisson(0.8, (rows, terms)).astype(float)
    counts[:, 0] += 1
    counts[0] += 1
    return counts


def dense_em(a, z_given_d, t_given_z, beta, steps):
    """Equations 14 to 17 as printed, with P(z|t,d) held in full: z x d x t."""
    joint = z_given_d.T * a.sum(axis=1) / a.sum()
    z, d_given_z = joint.sum(axis=1), joint / joint.sum(axis=1, keepdims=True)
    for _ in range(steps):
        posterior = (z[:, None, None] * d_given_z[:, :, None] * t_given_z[:, None, :]) ** beta
        expected = a * posterior / posterior.sum(axis=0)
        mass = expected.sum(axis=(1, 2))
        t_given_z = expected.sum(axis=1) / mass[:, None]
        d_given_z = expected.sum(axis=2) / mass[:, None]
        z = mass / a.sum()
    joint = z[:, None] * d_given_z
    return (joint / joint.sum(axis=0)).T, t_given_z, np.sum(a * np.log(joint.T @ t_given_z + (a == 0)))


@settings(max_examples=40)
@given(seed=st.integers(0, 999), n_states=st.integers(1, 40), beta=st.sampled_from([0.6, 0.9, 1.0]))
def test_the_kernel_follows_the_papers_equations(seed, n_states, beta):
    rng, counts = np.random.default_rng(seed), random_counts(seed)
    start = rng.dirichlet(np.ones(n_states), len(counts)), rng.dirichlet(np.ones(counts.shape[1]), n_states)
    em = EM(sp.csr_array(counts), *start, beta).advance(6)
    memberships, components, likelihood = dense_em(counts, *start, beta, 6)
    np.testing.assert_allclose(em.memberships, memberships, atol=1e-4)
    np.testing.assert_allclose(em.components, components, atol=1e-4)
    assert em.log_likelihood() == pytest.approx(likelihood, rel=1e-4)


@settings(max_examples=20)
@given(seed=st.integers(0, 999), beta=st.floats(0.5, 1), parts=st.sampled_from([(0,), (0, 3, 9)]))
def test_the_objective_never_falls(seed, beta, parts):
    em = EM.from_random(sp.csr_array(random_counts(seed)), 3, beta, seed, parts)
    assert np.diff([em.advance(1).objective() for _ in range(100)]).min() > -1e-3


@pytest.mark.parametrize("beta", [0.9, 1.0])
def test_two_threads_make_the_same_steps_as_one(beta):
    one, two = (EM.from_random(sp.csr_array(random_counts(0)), 5, beta, 0, (0, 3, 9)) for _ in range(2))
    np.testing.assert_allclose(two.advance_in_halves(8).components, one.advance(8).components, atol=1e-5)
    np.testing.assert_allclose(two.memberships, one.memberships, atol=1e-5)


@pytest.mark.parametrize(("n_states", "n_runs"), [(3, 8), (7, 4)])
def test_runs_made_at_once_end_where_each_ends_alone(n_states, n_runs):
    def run(seed):
        return EM.from_random(sp.csr_array(random_counts(0)), n_states, 0.9, seed, (0, 3, 9)).advance(8)

    together, alone = run(list(range(n_runs))), [run(seed) for seed in range(n_runs)]
    np.testing.assert_allclose(together.memberships, [one.memberships for one in alone], atol=1e-5)
    np.testing.assert_allclose(together.components, [one.components for one in alone], atol=1e-5)


@pytest.mark.parametrize("wrong", [{"n_components": 0}, {"beta": 0}, {"beta": 1.5}, {"max_iter": 2.5}, {"tol": -1}])
def test_the_estimator_names_a_wrong_parameter(wrong):
    with pytest.raises((ValueError, TypeError), match=next(iter(wrong))):
        PLSI(**wrong).fit(random_counts(0))


def test_each_question_has_a_distribution_of_its_own():
    em = EM.from_random(sp.csr_array(random_counts(0)), 3, 0.9, 0, parts=(0, 3, 9)).advance(10)
    np.testing.assert_allclose(np.add.reduceat(em.components, (0, 3, 9), axis=1), 1, atol=1e-5)


def test_a_path_holds_the_real_steps():
    counts = sp.csr_array(random_counts(1))
    path = record_path(EM.from_random(counts, 3, 0.9, 5), 64, 7, np.arange(12), np.arange(12))
    for step, frame in zip(path.steps, path.memberships, strict=True):
        np.testing.assert_array_equal(frame, EM.from_random(counts, 3, 0.9, 5).advance(int(step)).memberships)


def test_an_empty_row_stays_where_it_started():
    counts = random_counts(2)
    counts[3] = 0
    em = EM.from_random(sp.csr_array(counts), 4, 1.0, 0).advance(4096)
    np.testing.assert_allclose(em.memberships[3], 0.25)
    assert np.isfinite(em.objective())


def test_a_fitted_response_folds_in_onto_itself():
    counts = sp.csr_array(random_counts(3, terms=60))
    em = EM.from_random(counts, 3, 0.9, 0).advance(500)
    np.testing.assert_allclose(fold_in(counts, em.components, 0.9, 500), em.memberships, atol=1e-3)


def test_a_processor_without_wide_vectors_gives_the_same_fit(tmp_path):
    script = (
        "import sys, numpy, surveymix;"
        "numpy.save(sys.argv[2], surveymix.PLSI(11, beta=0.9, max_iter=20).fit_transform(numpy.load(sys.argv[1])))"
    )
    np.save(tmp_path / "counts.npy", random_counts(4))
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", script, "counts.npy", "fit.npy"], cwd=tmp_path, env=os.environ | plain, check=True
    )
    here = PLSI(11, beta=0.9, max_iter=20).fit_transform(random_counts(4))
    np.testing.assert_array_equal(np.load(tmp_path / "fit.npy"), here)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_estimator_follows_scikit_learns_conventions():
    check_estimator(PLSI(2, beta=0.9, max_iter=200))


def test_more_starts_fit_no_worse_and_a_tolerance_stops_early():
    counts = random_counts(5, 40, 60)

    def likelihood(model):
        return np.sum(counts * np.log(model.fit_transform(counts) @ model.components_))

    gains = [likelihood(PLSI(4, n_init=8, random_state=s)) - likelihood(PLSI(4, random_state=s)) for s in range(4)]
    assert min(gains) >= 0 and max(gains) > 1
    stopped = PLSI(4, max_iter=5000, tol=1e-4)
    assert likelihood(stopped) == pytest.approx(likelihood(PLSI(4, max_iter=5000)), rel=0.005)
    assert stopped.n_iter_ < 1000
