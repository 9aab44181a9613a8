"""PLSI as a scikit-learn estimator."""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import scipy.sparse as sp
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from surveymix.models.em import EM, fold_in

STEPS_BETWEEN_CHECKS = 10
MANY_CELLS = 200_000  # from here on, a second thread saves more than it costs to wake at each step


class PLSI(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Probabilistic latent semantic indexing of a respondents x terms matrix of counts, by tempered EM.

    `n_components` is K and `beta` is β, where 1 is plain EM. A run ends after `max_iter` steps, or once a step gains
    less than the share `tol` of what the run has gained so far. Of `n_init` runs, the highest objective is kept.

    After fitting, `components_` is P(t|z), K x terms, and `n_iter_` is the number of steps in the kept run.
    """

    def __init__(
        self,
        n_components: int = 8,
        *,
        beta: float = 1.0,
        max_iter: int = 100,
        tol: float = 0.0,
        n_init: int = 1,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_components = n_components
        self.beta = beta
        self.max_iter = max_iter
        self.tol = tol
        self.n_init = n_init
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: None = None) -> np.ndarray:
        """P(z|d): respondents x states."""
        for name in ("n_components", "max_iter", "n_init"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        check_scalar(self.beta, "beta", Real, min_val=0, max_val=1, include_boundaries="right")
        check_scalar(self.tol, "tol", Real, min_val=0)
        counts = self._counts(X, reset=True)
        seeds = np.random.default_rng(self.random_state).integers(2**63, size=self.n_init)
        if self.n_init == 1:
            best = self._run(counts, seeds[0])
        else:
            runs = Parallel(-1, prefer="threads", return_as="generator")(delayed(self._run)(counts, s) for s in seeds)
            best = max(runs, key=EM.objective)
        self.components_, self.n_iter_, self._n_features_out = best.components, best.steps, self.n_components
        return best.memberships

    def transform(self, X: Any) -> np.ndarray:
        """P(z|d) of new respondents, with the states as fitted."""
        check_is_fitted(self)
        return fold_in(self._counts(X, reset=False), self.components_, self.beta, self.max_iter)

    def _counts(self, X: Any, reset: bool) -> sp.csr_array:
        checked = validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float32, ensure_non_negative=True)
        return sp.csr_array(checked)

    def _run(self, counts: sp.csr_array, seed: int) -> EM:
        em = EM.from_random(counts, self.n_components, self.beta, seed)
        advance = em.advance_in_halves if self.n_init == 1 and counts.nnz >= MANY_CELLS else em.advance
        if self.tol == 0:
            return advance(self.max_iter)
        first = last = advance(1).objective()
        while steps := min(STEPS_BETWEEN_CHECKS, self.max_iter - em.steps):
            before, last = last, advance(steps).objective()
            if last - before <= self.tol * steps * (last - first):
                break
        return em

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags
