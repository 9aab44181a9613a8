"""The words that a cluster uses more than everyone else does, by Dunning's log-likelihood ratio."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from scipy.special import chdtri, xlogy

from surveymix.comparison.records import Keyword
from surveymix.comparison.tallies import ratio
from surveymix.privacy.masking import Masker

LEAST_RATIO = 1.5  # in a large survey, a common word passes the bar with a difference too slight to matter
FEW_WRITERS = 15
MOST_KEYWORDS = 8


def keyness(users: np.ndarray, writers: np.ndarray) -> np.ndarray:
    """G² for each cluster and term, from how many members use it; 0 where it does not mark the cluster.

    A respondent counts once for a word, so that one long rant marks nothing. Rates are out of all the words that a
    cluster uses, so that those who simply write more do not own the whole vocabulary; and more of its
    `writers` must use the word too, so that those who write less do not own "good".
    """
    others = users.sum(axis=0) - users
    total, others_total = users.sum(axis=1, keepdims=True), others.sum(axis=1, keepdims=True)
    rate, others_rate = ratio(users, total), ratio(others, others_total)
    pooled = ratio(users + others, total + others_total)
    statistic = 2 * (xlogy(users, ratio(rate, pooled)) + xlogy(others, ratio(others_rate, pooled)))
    writers = writers[:, None]
    favoured = (rate > LEAST_RATIO * others_rate) & (ratio(users, writers) > ratio(others, writers.sum() - writers))
    shared = users >= np.where(writers < FEW_WRITERS, 2, 3)
    # 5% on χ², or higher where so many words are tried that several would pass that by chance.
    bar = chdtri(1, 2 / max(40, int((users.sum(axis=0) >= 3).sum())))
    return np.where(favoured & shared & (statistic >= bar), statistic, 0)


def keywords(
    users: np.ndarray, scores: np.ndarray, cluster: int, terms: Sequence[str], mask: Masker
) -> tuple[Keyword, ...]:
    own, score = users[cluster], scores[cluster]
    marked = np.flatnonzero(score)
    shown = (term for term in marked[np.argsort(-score[marked], kind="stable")] if not mask.hides(terms[term]))
    return tuple(
        Keyword(terms[term], int(own[term]), int(users[:, term].sum() - own[term]), float(score[term]))
        for term in islice(shown, MOST_KEYWORDS)
    )
