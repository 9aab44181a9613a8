"""Copies of a survey with nothing to find: each answer is as common as before, and each blank stays where it was."""

from dataclasses import replace
from zlib import crc32

import numpy as np
import scipy.sparse as sp

from surveymix.features.records import CodedQuestion, Features
from surveymix.reading.survey import Question

SWAP_ROUNDS = 12


def scrambled(features: Features, seed: int) -> Features:
    def rng(question: Question) -> np.random.Generator:
        return np.random.default_rng([seed, crc32(question.title.encode())])  # the columns' order must not matter

    return replace(
        features,
        coded=tuple(_shuffled(coded, rng(coded.question)) for coded in features.coded),
        open=tuple(replace(opened, counts=_dealt(opened.counts, rng(opened.question))) for opened in features.open),
    )


def _shuffled(coded: CodedQuestion, rng: np.random.Generator) -> CodedQuestion:
    order = np.arange(coded.chosen.shape[0])
    answered = np.diff(coded.chosen.indptr) > 0
    order[answered] = rng.permutation(order[answered])
    return replace(coded, chosen=coded.chosen[order], values=None if coded.values is None else coded.values[order])


def _dealt(counts: sp.csr_array, rng: np.random.Generator) -> sp.csr_array:
    """Pairs of writers swap a word, with all its repeats: dealing repeats out would make any real text look grouped."""
    cells = counts.tocoo()
    rows, terms = cells.row.astype(np.int64), cells.col
    for _round in range(SWAP_ROUNDS):
        pairs = rng.permutation(len(rows))[: len(rows) // 2 * 2].reshape(2, -1)
        wanted = rows[pairs[::-1]] * counts.shape[1] + terms[pairs]
        taken = rows * counts.shape[1] + terms
        _keys, key, uses = np.unique(np.append(wanted, taken), return_inverse=True, return_counts=True)
        free = pairs[:, (uses[key[: wanted.size]].reshape(2, -1) == 1).all(axis=0)]
        rows[free] = rows[free[::-1]]
    return sp.csr_array((cells.data, (rows, terms)), shape=counts.shape)
