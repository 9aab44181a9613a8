"""Tempered EM for PLSI: the one implementation behind every method.

The paper's a_ij is `counts`, P(z|d) is `memberships` and P(t|z) is `components`. Its P(z) and P(d|z) are P(z|d) and
each respondent's share of the counts, by Bayes' rule, and that share cancels in the E-step.
"""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import xlogy

from surveymix.models import kernel
from surveymix.models.records import MOST_STATES

Seed = int | np.random.SeedSequence | np.random.Generator | list | None
Shard = tuple[tuple[np.ndarray, ...], ...]
Parts = Sequence[int] | np.ndarray


class EM:
    """One run, from `memberships` (responses x K) and `components` (K x terms), whose rows need not sum to 1.

    `parts` gives the first term of each question. P(t|z) then sums to 1 within each question, so the states explain
    what people answered, and not which questions they answered. The paper's model is one part.

    With components of shape runs x K x terms, those runs are made at once, and the results gain that first axis.
    """

    def __init__(
        self,
        counts: sp.csr_array,
        memberships: np.ndarray,
        components: np.ndarray,
        beta: float,
        parts: Parts = (0,),
    ) -> None:
        *self._several, self.n_states, n_terms = components.shape
        n_runs = math.prod(self._several)
        if (
            counts.shape != (len(memberships), n_terms)
            or memberships.shape[1] != self.n_states
            or n_runs.bit_count() != 1
        ):
            raise ValueError("The shapes of the start do not fit the counts.")  # the kernel checks no bounds
        self.counts, self.beta, self.steps = counts, np.float32(beta), 0
        width = kernel.width_for(self.n_states) * n_runs
        self._sizes = (0,) * width, (0,) * n_runs, (0,) * kernel.BATCH.get(width, 1)
        self._floors = self._padded(np.full((1, self.n_states), kernel.FLOOR))
        offsets = _unsigned(counts.indices) * np.uint32(2 * width)
        self._cells = (_unsigned(counts.indptr), offsets, counts.data.astype(np.float32, copy=False))
        self._bounds = np.array([*parts, n_terms], np.int64)
        start = _distributions(memberships, (0,)), _distributions(components, parts).T
        self._factors = self._padded(start[0]), self._padded(start[1])

    @classmethod
    def from_components(
        cls, counts: sp.csr_array, components: np.ndarray, beta: float = 1, parts: Parts = (0,)
    ) -> Self:
        """Start from a given P(t|z), with everyone in the middle of the simplex."""
        return cls(counts, np.ones((counts.shape[0], components.shape[-2]), np.float32), components, beta, parts)

    @classmethod
    def from_random(cls, counts: sp.csr_array, n_states: int, beta: float, seed: Seed, parts: Parts = (0,)) -> Self:
        """Start from a random P(t|z). A list of seeds starts as many runs."""

        def draw(seed: Any) -> np.ndarray:
            return np.random.default_rng(seed).random((n_states, counts.shape[1]), np.float32)

        components = np.stack([*map(draw, seed)]) if isinstance(seed, list) else draw(seed)
        return cls.from_components(counts, components, beta, parts)

    @property
    def memberships(self) -> np.ndarray:
        """P(z|d): responses x K. A response with no counts stays where it started."""
        return self._unpadded(self._factors[0]).swapaxes(-1, -2).copy()

    @property
    def components(self) -> np.ndarray:
        """P(t|z): K x terms."""
        return self._unpadded(self._factors[1]).copy()

    def advance(self, steps: int, fixed_components: bool = False) -> Self:
        """Make EM steps. Fixing the components folds responses in."""
        self._call(self._shard(0, self.counts.shape[0]), self._tables(1), steps, maximises=not fixed_components)
        self.steps += steps
        return self

    def advance_in_halves(self, steps: int) -> Self:
        """Make EM steps on two threads, for one run on a large survey.

        The halves are the same however many processors there are, and so is the result.
        """
        middle = int(np.searchsorted(self.counts.indptr, self.counts.nnz // 2))
        tables, first, second = self._tables(2), self._shard(0, middle), self._shard(middle, self.counts.shape[0])
        with ThreadPoolExecutor(1) as pool:
            for _step in range(steps):
                other_half = pool.submit(self._call, second, tables[1:], maximises=False)
                self._call(first, tables[:1], maximises=False)
                other_half.result()
                self._call(first, tables, expects=False)
        self.steps += steps
        return self

    def objective(self) -> float:
        """Return what rises at every step: the tempered likelihood, which is the log-likelihood when β = 1."""
        return self._tempered_likelihood(float(self.beta))

    def log_likelihood(self) -> float:
        """Return the log-likelihood L (equation 13)."""
        return self._tempered_likelihood(1.0)

    def _tempered_likelihood(self, beta: float) -> float:
        left, right = (factor**beta for factor in self._factors)
        lengths = self.counts.sum(axis=1, dtype=float)
        return float(kernel.log_sum(self._cells, left, right) / beta + xlogy(lengths, lengths / lengths.sum()).sum())

    def _call(
        self, shard: Shard, tables: np.ndarray, steps: int = 1, expects: bool = True, maximises: bool = True
    ) -> None:
        kernel.advance(*shard, tables, self._floors, self._bounds, self.beta, steps, expects, maximises, *self._sizes)

    def _shard(self, first: int, end: int) -> Shard:
        """The kernel's cells, factors and room for tempered factors, for a range of responses."""
        factors = self._factors[0][first:end], self._factors[1]
        tempered = factors if self.beta == 1 else tuple(_aligned(*factor.shape) for factor in factors)
        return (self._cells[0][first : end + 1], *self._cells[1:]), factors, tempered

    def _tables(self, count: int) -> np.ndarray:
        return _aligned(count, 2 * self._factors[1].size)

    def _padded(self, values: np.ndarray) -> np.ndarray:
        """Return the kernel's layout of rows x K, or of rows x K x runs."""
        padded = _aligned(len(values), len(self._sizes[0]))
        padded.reshape(len(values), -1, len(self._sizes[1]))[:, : self.n_states] = np.atleast_3d(values)
        return padded

    def _unpadded(self, factor: np.ndarray) -> np.ndarray:
        return factor.reshape(len(factor), -1, *self._several)[:, : self.n_states].T


@dataclass(frozen=True, eq=False)
class EMPath:
    """The memberships at some of the steps of one run."""

    steps: np.ndarray  # frames
    memberships: np.ndarray  # frames x responses x K
    rows: np.ndarray  # the file's row for each of those responses


def spaced_steps(last_step: int, frames: int) -> np.ndarray:
    """At most `frames` steps from 1 on, evenly spread on a log scale, because most happens early."""
    return np.unique(np.geomspace(1, last_step, frames).round().astype(int))


def record_path(em: EM, last_step: int, frames: int, fitted: np.ndarray, shown: np.ndarray) -> EMPath:
    """Run a fresh `em`, whose first rows are the file's rows `fitted`, and return the path of its rows `shown`.

    Whoever is not in the run stays in the middle.
    """
    steps, place = spaced_steps(last_step, frames), pd.Index(fitted).get_indexer(shown)
    memberships = np.stack([em.advance(int(step) - em.steps).memberships[place] for step in steps])
    memberships[:, place < 0] = 1 / em.n_states
    return EMPath(steps, memberships, shown)


def fold_in(counts: sp.csr_array, components: np.ndarray, beta: float, steps: int = 30) -> np.ndarray:
    """Return P(z|d) of new responses, with P(t|z) held fixed."""
    return EM.from_components(counts, components, beta).advance(steps, fixed_components=True).memberships


def warm_up() -> None:
    """Compile the kernel, or load it from numba's cache, ahead of the first real fit."""
    for width in sorted({kernel.width_for(n) for n in range(1, MOST_STATES + 1)}):
        EM.from_random(sp.csr_array(np.ones((1, 1))), width, 0.9, 0).advance(1).objective()
        EM.from_random(sp.csr_array(np.ones((1, 1))), width, 0.9, [0] * kernel.runs_for(width)).advance(1)


def _distributions(rows: np.ndarray, parts: Parts) -> np.ndarray:
    rows = np.add(rows, kernel.FLOOR, dtype=np.float32)
    rows /= np.add.reduceat(rows, parts, axis=-1).repeat(np.diff([*parts, rows.shape[-1]]), axis=-1)
    return np.maximum(rows, kernel.FLOOR, out=rows)


def _unsigned(indices: np.ndarray) -> np.ndarray:
    """Return the indices unsigned, which spares the kernel a check for negative ones at every cell."""
    return indices.astype(np.int32, copy=False).view(np.uint32)


def _aligned(rows: int, width: int) -> np.ndarray:
    """Return zeros that start on a cache line, so that no row straddles two."""
    room = np.zeros(rows * width + 16, np.float32)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + rows * width].reshape(rows, width)
