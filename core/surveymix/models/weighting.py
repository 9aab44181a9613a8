"""How much each cell of G and H counts."""

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.models.records import Blocks

MOST_RARITY = 2.5  # a word that 1 in 12 use weighs as much as any rarer one
MOST_TEXT = 30  # the weight of one person's words, about a dozen rare ones, against 1 for each choice


def stack(choices: sp.csr_array, words: sp.csr_array, choice_weight: float) -> sp.csr_array:
    """λG beside (1 − λ)H. A block of weight 0 keeps its columns, but holds no cells."""
    stacked = sp.hstack([choice_weight * choices, (1 - choice_weight) * words], format="csr", dtype=np.float32)
    stacked.eliminate_zeros()
    stacked.indices, stacked.indptr = sp.safely_cast_index_arrays(stacked)  # to 32 bits, as scikit-learn needs
    return stacked


def raw_counts(blocks: Blocks) -> sp.csr_array:
    """Return the paper's matrix A: λG beside (1 − λ)H, with no other weighting."""
    return stack(blocks.choices, blocks.words, blocks.choice_weight)


def rarity(counts: sp.csr_array) -> np.ndarray:
    """Each term's idf: log(responses / responses with the term)."""
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((1 + counts.shape[0]) / np.maximum(users, 1), dtype=np.float32)


def tfidf(counts: sp.csr_array, most_rarity: float = np.inf) -> sp.csr_array:
    """(1 + log count) x rarity: repeats and common answers say less."""
    weights = counts.astype(np.float32)
    weights.data = (1 + np.log(weights.data)) * np.minimum(rarity(counts), most_rarity)[weights.indices]
    return weights


@stage()
def weighted(blocks: Blocks) -> tuple[sp.csr_array, np.ndarray]:
    """The matrix that the consensus clusters.

    Returns
    -------
    counts : sparse array of shape (responses, columns)
        Graded choices, then tf-idf words. A long text is scaled down, so that it cannot drown its writer's choices.
    part : ndarray of shape (columns,)
        Each column's question, ascending. All the words count as one last question.
    """
    choices, question = graded(blocks)
    words = tfidf(blocks.words, MOST_RARITY)
    words = scale_rows(words, MOST_TEXT / np.maximum(words.sum(axis=1), MOST_TEXT))
    part = np.append(question, np.full(words.shape[1], blocks.n_questions))
    return stack(choices, words, blocks.choice_weight), part


def graded(blocks: Blocks) -> tuple[sp.csr_array, np.ndarray]:
    """Return G with each ordered answer shared between low, middle and high, and each column's question.

    A 4 then resembles a 5. Other options keep a column each.
    """
    options = np.arange(len(blocks.level))
    is_ordered = np.isfinite(blocks.level)
    place = np.where(is_ordered, 2 * blocks.level, 3 + options)
    upper_share = place % 1
    stride = len(options) + 3
    keys = np.tile(blocks.question, 2) * stride + np.append(np.floor(place), np.ceil(place)).astype(int)
    columns, column = np.unique(keys, return_inverse=True)
    shares = np.append(1 - upper_share, upper_share).astype(np.float32)
    sharing = sp.csr_array((shares, (np.tile(options, 2), column)), shape=(len(options), len(columns)))
    return (blocks.choices @ sharing).sorted_indices(), columns // stride


def scale_rows(matrix: sp.csr_array, factors: np.ndarray) -> sp.csr_array:
    """Multiply each row by its factor."""
    cells = matrix.data * np.repeat(factors, np.diff(matrix.indptr)).astype(matrix.dtype)
    return sp.csr_array((cells, matrix.indices, matrix.indptr), shape=matrix.shape)


def one_hot(labels: np.ndarray, n_groups: int) -> np.ndarray:
    """Responses x groups; the label -1 gives a row of zeros."""
    return (labels[:, None] == np.arange(n_groups)).astype(np.float32)
