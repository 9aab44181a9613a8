"""One PLSI fit of a fixed number of EM steps, beside enstop and scikit-learn, at three sizes."""

import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
import scipy.sparse as sp
from enstop.plsa import plsa_fit
from sklearn.decomposition import NMF
from sklearn.preprocessing import normalize

import surveymix

# respondents, terms, words a respondent, states, EM steps
SIZES = [(170, 2_000, 200, 3, 200), (5_000, 8_000, 80, 8, 40), (100_000, 30_000, 60, 16, 15)]
OVER_ENSTOP, OVER_SKLEARN = 15.0, 30.0
LIKELIHOOD_SLACK = 0.01  # the two start from different random points


def corpus(respondents: int, terms: int, length: int, states: int) -> sp.csr_matrix:
    rng = np.random.default_rng(0)
    topics = rng.gamma(0.5, size=(states, terms)) / np.arange(1, terms + 1)
    state_of_word = np.repeat(rng.integers(states, size=respondents), length)
    words = np.empty(len(state_of_word), int)
    for state, topic in enumerate(topics):
        chosen = state_of_word == state
        words[chosen] = rng.choice(terms, chosen.sum(), p=topic / topic.sum())
    rows = np.repeat(np.arange(respondents), length)
    counts = sp.csr_matrix((np.ones(len(words), np.float32), (rows, words)))
    return counts[:, counts.getnnz(axis=0) > 0].sorted_indices()


def fastest(run: Callable[[], object], repeats: int = 3) -> float:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def log_likelihood(counts: sp.csr_matrix, memberships: np.ndarray, components: np.ndarray) -> float:
    memberships, components = normalize(memberships, "l1"), normalize(components, "l1")
    cells = counts[:5_000].tocoo()
    return float(cells.data @ np.log(np.einsum("ik,ki->i", memberships[cells.row], components[:, cells.col]) + 1e-30))


def compare(respondents: int, terms: int, length: int, states: int, steps: int) -> tuple[float, float, bool]:
    counts = corpus(respondents, terms, length, states)
    model = surveymix.PLSI(n_components=states, beta=1.0, max_iter=steps, tol=0, n_init=1, random_state=0)
    nmf = NMF(states, beta_loss="kullback-leibler", solver="mu", init="random", max_iter=steps, tol=0)
    weights = np.ones(respondents, np.float32)

    def enstop() -> tuple[np.ndarray, np.ndarray]:
        return plsa_fit(counts, states, weights, n_iter=steps, n_iter_per_test=10**6, tolerance=0, random_state=0)

    ours = log_likelihood(counts, model.fit_transform(counts), model.components_)
    theirs = log_likelihood(counts, *enstop())
    seconds = fastest(lambda: model.fit_transform(counts))
    over_enstop, over_sklearn = fastest(enstop) / seconds, fastest(lambda: nmf.fit(counts)) / seconds
    print(
        f"{respondents} respondents, K={states}: {1e3 * seconds / steps:.3f} ms a step, {over_enstop:.1f}x enstop, "
        f"{over_sklearn:.1f}x scikit-learn, log-likelihood {ours:.0f} against enstop's {theirs:.0f}"
    )
    return over_enstop, over_sklearn, model.n_iter_ == steps and ours >= theirs * (1 + LIKELIHOOD_SLACK)


def main() -> int:
    warnings.simplefilter("ignore")
    over_enstop, over_sklearn, as_good = map(min, zip(*(compare(*size) for size in SIZES), strict=True))
    print(
        f"worst size: {over_enstop:.1f}x enstop (target {OVER_ENSTOP}), "
        f"{over_sklearn:.1f}x scikit-learn ({OVER_SKLEARN}), fit as good: {as_good}"
    )
    return int(over_enstop < OVER_ENSTOP or over_sklearn < OVER_SKLEARN or not as_good)


if __name__ == "__main__":
    sys.exit(main())
