"""The responses that shape the clusters, in an order that owes nothing to the file's, and the way back."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from surveymix.errors import SurveyError
from surveymix.features.records import CodedQuestion, Features
from surveymix.language import _
from surveymix.models.records import Blocks, Clustering

SURE_LEAD = 1.5  # a sure response belongs this many times more to its cluster than to any other


@dataclass(frozen=True, eq=False)
class Arrangement:
    blocks: Blocks  # a block of weight 0 has no columns here, so that it cannot shape anything
    rows: np.ndarray  # the file's row for each row of the blocks
    first_copy: np.ndarray  # for each row of the blocks, the first one with the same answers
    features: Features

    @property
    def distinct(self) -> int:
        """How many different responses there are."""
        return len(np.unique(self.first_copy))

    def check(self, n_clusters: int) -> None:
        if n_clusters > self.distinct:
            raise SurveyError(
                _(
                    "{clusters} clusters need at least as many different responses, and the answers in use give"
                    " {distinct}. Ask for fewer clusters, or use more columns.",
                    clusters=n_clusters,
                    distinct=self.distinct,
                )
            )

    def clustering(self, memberships: np.ndarray, labels: np.ndarray | None = None) -> Clustering:
        """Everyone's cluster, in file order, from the memberships of the blocks' rows."""
        labels = (memberships.argmax(axis=1) if labels is None else labels)[self.first_copy]
        sizes = np.bincount(labels, minlength=memberships.shape[1])
        by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]

        shares = np.ones((self.features.size, len(by_size)))
        shares[self.rows] = memberships[self.first_copy][:, by_size] + 1e-12
        found = np.full(self.features.size, -1)
        found[self.rows] = (labels[:, None] == by_size).argmax(axis=1)
        late = self.features.usable & (found < 0)
        if late.any():
            shares[late] = self._place_afterwards(late, found)
            found[late] = shares[late].argmax(axis=1)
        shares /= shares.sum(axis=1, keepdims=True)

        own = np.arange(len(by_size)) == found[:, None]
        close = (shares * own).sum(axis=1) < SURE_LEAD * (shares * ~own).max(axis=1)
        return Clustering(found, shares, late | (close & (found >= 0)))

    def _place_afterwards(self, late: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Naive Bayes on the block of weight 0, learnt from the people who have both blocks."""
        unused = self.features.words if self.blocks.choices.shape[1] else self.features.choices
        members = (labels[:, None] == np.arange(labels.max() + 1)).astype(float)
        counts = unused.T @ members
        # Smoothing towards the class as a whole keeps a word that nobody placed has used from favouring anyone.
        overall = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + len(counts))
        rates = (counts + len(counts) * overall) / (counts.sum(axis=0) + len(counts))
        return softmax(unused[late] @ np.log(rates) + np.log(members.sum(axis=0)), axis=1)


class Fit(Protocol):
    """A method's work on a survey, ready to be cut into any number of clusters up to K."""

    @property
    def arrangement(self) -> Arrangement: ...

    def cut(self, n_clusters: int) -> Clustering: ...


def arrange(features: Features, choice_weight: float) -> Arrangement:
    """A survey with only one block uses that block, whatever λ is."""
    has_choices, has_words = features.choices.nnz > 0, features.words.nnz > 0
    if not (has_choices or has_words):
        raise SurveyError(
            _(
                "There is nothing to cluster: every column is ignored, blank, or answered alike by everyone."
                " Check the file and the columns' roles."
            )
        )
    coded = sorted(features.coded, key=_content) if has_choices and (choice_weight > 0 or not has_words) else []
    nothing = sp.csr_array((features.size, 0), dtype=np.float32)
    choices = sp.hstack([nothing, *(question.chosen for question in coded)], format="csr", dtype=np.float32)
    words = features.words_with_parts if has_words and (choice_weight < 1 or not has_choices) else nothing

    both = sp.hstack([choices, words], format="csr", dtype=np.int64)
    fingerprints = both @ np.random.default_rng(0).integers(2**62, size=both.shape[1])
    rows = np.flatnonzero(np.diff(both.indptr))
    rows = rows[np.argsort(fingerprints[rows], kind="stable")]
    blocks = Blocks(
        choices[rows].sorted_indices(),
        words[rows].sorted_indices(),
        choice_weight if choices.nnz and words.nnz else float(choices.nnz > 0),
        [(one.question.title, option) for one in coded for option in one.options],
        np.repeat(np.arange(len(coded)), [len(one.options) for one in coded]),
    )
    return Arrangement(blocks, rows, np.searchsorted(fingerprints[rows], fingerprints[rows]), features)


def _content(coded: CodedQuestion) -> tuple[object, ...]:
    """Sorts by the answers first, because the titles of repeated headers depend on the order of the columns."""
    return coded.options, np.bincount(coded.chosen.indices).tolist(), coded.question.title
