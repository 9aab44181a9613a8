"""Copies of a survey that hold no groups. Each answer is as common as before, and each blank stays where it was."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from surveymix.features.records import Features
from surveymix.models.general_factor import factor_bands, ordered_answers, standardised
from surveymix.models.records import Blocks, View

SWAP_ROUNDS = 12
MATCHING_ROUNDS = 4


class Copier:
    """Makes copies of `blocks`, which hold the file's `rows` of `features`.

    Where the view sets the overall score aside, answers move only within bands of it.
    """

    def __init__(self, features: Features, rows: np.ndarray, blocks: Blocks, view: View = "all") -> None:
        self.bands = factor_bands(blocks) if view == "beyond_overall" else np.zeros(blocks.size, int)
        self.blocks, self.parts = blocks, features.parts
        self.choices = blocks.choices.tocoo()
        self.answered = np.zeros((blocks.n_questions, blocks.size), bool)
        # The items of a ranking exclude each other whoever answers, so they move together, with the first of them.
        stems = {one.question.title: one.question.stem for one in features.coded if one.question.is_ranking}
        self.leaders, firsts = np.arange(blocks.n_questions), dict[str, int]()
        for question, (title, _option) in zip(blocks.question, blocks.option_names, strict=True):
            self.leaders[question] = firsts.setdefault(stems.get(title, title), question)
        self.answered[self.leaders[blocks.question[self.choices.col]], self.choices.row] = True
        # Words stay with their question: those who skip the same questions share a vocabulary, but are no group.
        asked = sorted(features.open, key=lambda one: one.question.title) if blocks.words.nnz else []
        self.words = sp.hstack([blocks.words[:, :0], *(one.counts[rows] for one in asked)], format="csc").tocoo()

    def scrambled(self, rng: np.random.Generator) -> Blocks:
        """A copy in which no answer has anything to do with another."""
        return self._copy(self._shuffles(rng), rng)

    def smooth(self, rng: np.random.Generator) -> Blocks:
        """A copy whose ordered answers keep their correlations, but come from one bell curve: a Gaussian copula."""
        answers = ordered_answers(self.blocks)
        noise = rng.standard_normal(answers.shape)
        wanted = latent = _correlations(answers)
        moves = self._shuffles(rng)
        for _round in range(MATCHING_ROUNDS):
            values, vectors = np.linalg.eigh(latent)
            traits = np.where(np.isfinite(answers), noise @ (vectors * np.sqrt(values.clip(0))) @ vectors.T, np.nan)
            givers, takers = (np.argsort(table, axis=0, kind="stable") for table in (answers, traits))
            copy = np.empty_like(answers)
            np.put_along_axis(copy, takers, np.take_along_axis(answers, givers, axis=0), axis=0)
            # Rounding to a few levels weakens a correlation, so the bell curve needs a stronger one.
            latent = latent + wanted - _correlations(copy)
        for question in np.flatnonzero(np.isfinite(answers).any(axis=0)):
            moves[question, givers[:, question]] = takers[:, question]
        return self._copy(moves, rng)

    def _shuffles(self, rng: np.random.Generator) -> np.ndarray:
        """Questions x responses: the row to which each answer moves."""
        moves = np.tile(np.arange(self.blocks.size), (self.blocks.n_questions, 1))
        for move, answered in zip(moves, self.answered, strict=True):
            rows, bands = move[answered], self.bands[answered]
            move[rows[np.argsort(bands, kind="stable")]] = rows[np.argsort(bands + rng.random(len(rows)))]
        return moves[self.leaders]

    def _copy(self, moves: np.ndarray, rng: np.random.Generator) -> Blocks:
        cells = self.choices
        choices = sp.csr_array(
            (cells.data, (moves[self.blocks.question[cells.col], cells.row], cells.col)), cells.shape
        )
        return replace(
            self.blocks, choices=choices, words=self._swapped_words(rng) if self.words.nnz else self.blocks.words
        )

    def _swapped_words(self, rng: np.random.Generator) -> sp.csr_array:
        """Return H after writers swap words, each with its repeats. Parting those would make any text look grouped."""
        size, n_terms = self.blocks.words.shape
        question, term = np.divmod(self.words.col, n_terms)
        rows = self.words.row.copy()
        pool = question.astype(int) * size + self.bands[rows]
        offsets = np.unique(self.words.col, return_inverse=True)[1] * size
        holder = np.full(offsets.max() + size, -1, np.int32)  # by word and writer: the cell that is there, or -1
        holder[offsets + rows] = np.arange(len(rows))
        for _round in range(SWAP_ROUNDS):
            pairs = np.argsort(pool + rng.random(len(rows)))[: len(rows) // 2 * 2].reshape(-1, 2).T
            wanted = offsets[pairs] + rows[pairs[::-1]]
            possible = (pool[pairs[0]] == pool[pairs[1]]) & (holder[wanted] < 0).all(axis=0)
            pairs, wanted = pairs[:, possible], wanted[:, possible]
            holder[wanted] = pairs  # where two cells want the same place, the last one gets it
            won = (holder[wanted] == pairs).all(axis=0)
            holder[wanted[:, ~won]] = -1
            pairs = pairs[:, won]
            holder[offsets[pairs] + rows[pairs]] = -1
            rows[pairs] = rows[pairs[::-1]]
            holder[offsets[pairs] + rows[pairs]] = pairs
        words = sp.csr_array((self.words.data, (rows, term)), shape=(size, n_terms), dtype=np.float32)
        return words if self.parts is None else (words + words @ self.parts).sorted_indices()


def _correlations(answers: np.ndarray) -> np.ndarray:
    """Return the correlation of each two columns, among those who answered both."""
    values, given = standardised(answers), np.isfinite(answers).astype(float)
    return values.T @ values / np.maximum(given.T @ given, 1)
