"""The words that a cluster uses more than everyone else does, by Dunning's log-likelihood ratio."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.special import chdtri, xlogy

from surveymix.comparison.grouping import Grouping
from surveymix.comparison.significance import ratio
from surveymix.facts.counts import Count
from surveymix.facts.records import Keyword
from surveymix.features.records import Features
from surveymix.reading.scripts import KANJI
from surveymix.word_lists import load_list

LEAST_RATIO = 1.5  # in a large survey, a common word passes the bar with a difference too slight to matter
SMALL_CLUSTER = 15  # writers; two of so few can mark a word
MOST_KEYWORDS = 12
VAGUE = frozenset(load_list(__file__)["vague"].split())


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Who used which word, in any open question. A person counts once for a word, so one long rant marks nothing."""

    terms: tuple[str, ...]
    users: np.ndarray  # clusters x terms
    writers: np.ndarray  # clusters
    keyness: np.ndarray  # clusters x terms

    def keywords(self, cluster: int) -> tuple[Keyword, ...]:
        """Return a cluster's key words, the most telling first."""
        scores, writers = self.keyness[cluster], int(self.writers[cluster])
        marked = np.flatnonzero(scores)
        ranked = marked[np.argsort(-scores[marked].round(9), kind="stable")]
        telling = (term for term in ranked if is_telling(self.terms[term]))
        found = []
        for term in islice(telling, MOST_KEYWORDS):
            own = int(self.users[cluster, term])
            others = Count(int(self.users[:, term].sum()) - own, int(self.writers.sum()) - writers)
            found.append(Keyword(self.terms[term], Count(own, writers), others))
        return tuple(found)

    def weights(self, cluster: int) -> np.ndarray:
        """Return how far each term speaks for a cluster: much if it marks it, and a little if it is common there."""
        return np.sqrt(self.keyness[cluster]) + 0.3 * np.log(np.maximum(self.users[cluster], 1))


def is_telling(word: str) -> bool:
    """Return False for a vague word, an adverb, or a lone kanji, which is mostly a piece of a longer expression."""
    return word.lower() not in VAGUE and not re.fullmatch(f"[a-z]{{5,}}ly|[{KANJI}]", word)


def count_words(features: Features, grouping: Grouping, wrote: np.ndarray) -> Vocabulary:
    users = grouping.total((features.words > 0).astype(float))[:-1]
    writers = grouping.total(wrote.astype(float))[:-1]
    return Vocabulary(features.terms, users, writers, keyness(users, writers))


def keyness(users: np.ndarray, writers: np.ndarray) -> np.ndarray:
    """G² for each cluster and term; 0 where the term does not mark the cluster.

    A word must stand out twice over: among all the words that the cluster uses, so that those who simply write more
    do not own the whole vocabulary, and among its writers, which is the count that a reader sees.
    """
    others, writers = users.sum(axis=0) - users, writers[:, None]
    total, others_total = users.sum(axis=1, keepdims=True), others.sum(axis=1, keepdims=True)
    rate, others_rate = ratio(users, total), ratio(others, others_total)
    pooled = ratio(users + others, total + others_total)
    statistic = 2 * (xlogy(users, ratio(rate, pooled)) + xlogy(others, ratio(others_rate, pooled)))
    favoured = rate > LEAST_RATIO * others_rate
    favoured &= ratio(users, writers) > LEAST_RATIO * ratio(others, writers.sum() - writers)
    shared = users >= np.where(writers < SMALL_CLUSTER, 2, 3)
    # 5% on χ², or higher where so many words are tried that one would pass that by chance.
    bar = chdtri(1, 1 / max(20, int((users.sum(axis=0) >= 3).sum())))
    return np.where(favoured & shared & (statistic >= bar), statistic, 0)
