"""The ordered answers as numbers, and the one scale that runs through them."""

import numpy as np
import scipy.sparse as sp

from surveymix.models.records import Blocks
from surveymix.models.weighting import one_hot

BANDS = 12


def ordered_answers(blocks: Blocks) -> np.ndarray:
    """Responses x questions: each answer's level from 0 to 1; NaN for a blank, or a question without order."""
    options = np.flatnonzero(np.isfinite(blocks.level))
    # Shifted by 1, so that the lowest level differs from no answer.
    cells = 1 + blocks.level[options], (options, blocks.question[options])
    shifted = (blocks.choices @ sp.csr_array(cells, shape=(len(blocks.level), blocks.n_questions))).toarray()
    return np.where(shifted > 0, shifted - 1, np.nan)


def standardised(answers: np.ndarray) -> np.ndarray:
    """Each column with mean 0 and variance 1 among those who answered. Blanks, and constant columns, become 0."""
    given = np.isfinite(answers)
    counts = np.maximum(given.sum(axis=0), 1)
    centred = np.where(given, answers - np.nansum(answers, axis=0) / counts, 0)
    return centred / np.maximum(np.sqrt((centred**2).sum(axis=0) / counts), 1e-6)


def factor_scores(blocks: Blocks) -> np.ndarray:
    """Each response's place on the first principal component of the ordered answers; all 0 if there are none.

    In a course evaluation this is overall satisfaction. Higher scores go with higher answers.
    """
    answers = ordered_answers(blocks)
    values = standardised(answers)
    if not values.any():
        return np.zeros(blocks.size)
    axis = np.linalg.eigh(values.T @ values)[1][:, -1]
    if axis.sum() < 0:
        axis = -axis
    # Divide by the share answered, so that a blank does not pull its owner to the middle.
    return values @ axis / np.maximum(np.isfinite(answers) @ axis**2, 0.5)


def factor_bands(blocks: Blocks) -> np.ndarray:
    """Each response's band of the overall score, from 0. Bands are equally large, but tied scores share one."""
    scores = factor_scores(blocks).round(9)
    edges = np.quantile(scores, np.linspace(0, 1, min(BANDS, blocks.size // 5) + 1)[1:-1])
    return np.unique(np.searchsorted(edges, scores), return_inverse=True)[1]


def centred_within(bands: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Subtract from each row the mean of its band."""
    members = one_hot(bands, bands.max() + 1)
    return values - np.tensordot((members / members.sum(axis=0)).T, values, 1)[bands]
