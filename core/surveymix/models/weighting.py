"""How much each cell of G and H counts."""

import numpy as np
import scipy.sparse as sp


def stack(choices: sp.csr_array, words: sp.csr_array, choice_weight: float) -> sp.csr_array:
    """λG beside (1 − λ)H. A block of weight 0 keeps its columns, but holds no cells."""
    stacked = sp.hstack([choice_weight * choices, (1 - choice_weight) * words], format="csr", dtype=np.float32)
    stacked.eliminate_zeros()
    stacked.indices, stacked.indptr = sp.safely_cast_index_arrays(stacked)  # to 32 bits, as scikit-learn needs
    return stacked


def rarity(counts: sp.csr_array) -> np.ndarray:
    """Each term's idf: log(responses / responses with the term)."""
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((1 + counts.shape[0]) / np.maximum(users, 1), dtype=np.float32)


def tfidf(counts: sp.csr_array, most_rarity: float = np.inf) -> sp.csr_array:
    """(1 + log count) x rarity: repeats and common answers say less."""
    weights = counts.astype(np.float32)
    weights.data = (1 + np.log(weights.data)) * np.minimum(rarity(counts), most_rarity)[weights.indices]
    return weights
