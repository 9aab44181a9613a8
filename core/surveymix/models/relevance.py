"""Which options and words say something about the people who use them.

An answer marks a group only if the people who give it also resemble each other in their other answers. Most words do
not, and nor does a question such as the weekday; left at full weight, they drown a small group.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
from scipy.special import expit

from surveymix.models.records import Blocks

COLUMNS_AT_ONCE = 512


def relevance(blocks: Blocks) -> np.ndarray:
    """A weight from 0 to 1 for each option and then each term: a half at one standard deviation above chance.

    The statistic is the sum of a column's squared correlations with the columns of other questions and with other
    words, less what chance gives. `blocks` must be a bounded sample, as every pair of its rows is compared.
    """
    alike = np.zeros((blocks.size, blocks.size), np.float32)
    for _columns, residuals in residual_columns(blocks):
        alike += residuals @ residuals.T
    np.fill_diagonal(alike, 0)

    unit = blocks.part
    unit[len(blocks.question) :] += np.arange(blocks.words.shape[1])  # each word stands alone
    scores = np.zeros(len(unit))
    for columns, residuals in residual_columns(blocks):
        squares = residuals**2
        own = ((residuals.T @ residuals) ** 2 - squares.T @ squares) * (unit[columns, None] == unit[columns])
        excess = ((alike @ residuals) * residuals).sum(axis=0) - own.sum(axis=0)
        variance = 2 * alike.var() * np.maximum(1 - (squares**2).sum(axis=0), 0)
        scores[columns] = excess / (np.sqrt(variance) + 1e-9)
    return expit(scores - 1)


def residual_columns(blocks: Blocks) -> Iterator[tuple[slice, np.ndarray]]:
    """Use of each column beyond what the amount that a respondent gave to its question leads one to expect.

    Each column has length 1. A blank has the residual 0, so that shared blanks are no resemblance.
    """
    used = sp.hstack([blocks.choices, blocks.words], format="csc", dtype=np.float32).sign()
    part = blocks.part
    given = (used @ sp.csr_array((np.ones(len(part), np.float32), (np.arange(len(part)), part)))).toarray()
    rate = used.sum(axis=0) / np.maximum(given.sum(axis=0), 1)[part]
    for first in range(0, len(part), COLUMNS_AT_ONCE):
        columns = slice(first, first + COLUMNS_AT_ONCE)
        residuals = used[:, columns].toarray() - given[:, part[columns]] * rate[columns]
        yield columns, residuals / np.maximum(np.linalg.norm(residuals, axis=0), 1e-3)
