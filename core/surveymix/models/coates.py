"""Clustering text with supplementary information (COATES), after Kalyanasundaram et al.

The content is H, and the supplementary attributes are the columns of G.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import softmax
from scipy.stats import chi2

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.models.kmeans import MOST_ROUNDS, SETTLED, centroid_cosines, cosine_kmeans, soften, unit_vectors
from surveymix.models.records import Blocks
from surveymix.models.weighting import one_hot

NOISE_KEPT = 0.05  # the share of attributes unrelated to the clusters that pass the Gini filter by luck


def cluster_coates(blocks: Blocks, n_clusters: int, seed: int) -> tuple[np.ndarray, pd.DataFrame]:
    """Cluster the text, helped by the attributes that pass the Gini filter.

    Returns
    -------
    memberships : ndarray of shape (responses, S)
        Uniform for a response with no word and no kept attribute.
    attributes : DataFrame
        `question`, `option`, `kept`, and the `gini` and `needed` of `gini_indices` in the last round, the kept first.
    """
    if not blocks.words.nnz:
        raise SurveyError(_("COATES needs free text, and this survey has none. Choose another method."))
    if not blocks.choices.nnz:
        raise SurveyError(
            _("COATES needs fixed choices beside the text, and this survey has none. Choose another method.")
        )
    vectors = unit_vectors(replace(blocks, choice_weight=0))
    wrote = np.diff(vectors.indptr) > 0
    content, attributes = vectors[wrote], blocks.choices[wrote]

    cosines = cosine_kmeans(content, n_clusters, seed)
    for _round in range(MOST_ROUNDS):
        by_content = one_hot(cosines.argmax(axis=1), n_clusters)
        holders, sizes = attributes.T @ by_content, by_content.sum(axis=0)
        gini, needed = gini_indices(holders, sizes)
        kept = gini > needed
        evidence = _log_likelihoods(blocks.choices[:, kept], holders[kept], sizes)
        # An attribute step leaves alone whoever has no kept attribute.
        by_attributes = np.where(evidence.any(axis=1), (evidence + np.log(sizes + 1)).argmax(axis=1), -1)[wrote]
        before = cosines.argmax(axis=1)
        cosines = centroid_cosines(content, by_content + one_hot(by_attributes, n_clusters))
        if np.mean(cosines.argmax(axis=1) != before) <= SETTLED:
            break

    evidence[wrote] += np.log(soften(cosines) + 1e-12)
    judged = pd.DataFrame(blocks.option_names, columns=["question", "option"]).assign(
        kept=kept, gini=gini, needed=needed
    )
    return softmax(evidence, axis=1), judged.sort_values(["kept", "gini"], ascending=False)


def gini_indices(holders: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each attribute's Gini index (1/S to 1), and the index that it needs. `holders` is attributes x clusters.

    One threshold would keep rare noise, which is lopsided by luck, and drop informative common attributes. So each
    has its own: for noise, the excess of the index over 1/S is close to a multiple of χ² with S − 1 degrees of freedom.
    """
    holders, sizes = holders[:, sizes > 0].astype(float), sizes[sizes > 0].astype(float)
    n_clusters = len(sizes)
    shares = holders / sizes + 1e-12
    gini = ((shares / shares.sum(axis=1, keepdims=True)) ** 2).sum(axis=1)
    overall = np.maximum(holders.sum(axis=1), 1) / sizes.sum()
    variance = (1 - overall) / overall * np.mean(1 / sizes) / n_clusters**2
    return gini, 1 / n_clusters + variance * chi2.isf(NOISE_KEPT, max(n_clusters - 1, 1)) + 1e-9


def _log_likelihoods(attributes: sp.csr_array, holders: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The log chance of each response's attributes that are 1, in each cluster: responses x clusters."""
    overall = holders.sum(axis=1, keepdims=True) / sizes.sum()
    # As if each cluster had one more holder, among as many more members as it takes to find one.
    return attributes @ np.log((holders + 1) / (sizes + 1 / overall))
