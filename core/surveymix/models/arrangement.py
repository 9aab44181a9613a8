"""Sort the responses canonically, so that results do not depend on input order, and map results back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.features.records import CodedQuestion, Features
from surveymix.language import _
from surveymix.models.records import Blocks, Clustering

SURE_LEAD = 1.5  # a sure response belongs this many times more to its cluster than to any other


@dataclass(frozen=True, eq=False)
class Arrangement:
    """The responses in the order in which the models see them, and the way back to the file's order."""

    blocks: Blocks  # a block of weight 0 has no columns here, so that it cannot shape anything
    rows: np.ndarray  # the file's row for each row of the blocks
    first_copy: np.ndarray  # for each row of the blocks, the first one with the same answers
    usable: np.ndarray  # the file's rows, bool: has a choice or a word
    unused: sp.csr_array  # the file's rows x the columns of the block of weight 0, if there is one

    @classmethod
    def of_blocks(cls, blocks: Blocks) -> "Arrangement":
        """Take the rows as they stand, for a resampled or simulated survey."""
        rows = np.arange(blocks.size)
        return cls(blocks, rows, rows, np.ones(blocks.size, bool), sp.csr_array((blocks.size, 0)))

    @cached_property
    def distinct(self) -> int:
        """How many different responses there are."""
        return len(np.unique(self.first_copy))

    def check(self, n_clusters: int) -> None:
        """Refuse more clusters than there are different responses."""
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
        """Return everyone's cluster, in file order, from the memberships of the blocks' rows."""
        labels = (memberships.argmax(axis=1) if labels is None else labels)[self.first_copy]
        sizes = np.bincount(labels, minlength=memberships.shape[1])
        by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]

        shares = np.ones((len(self.usable), len(by_size)))
        shares[self.rows] = memberships[self.first_copy][:, by_size] + 1e-12
        found = np.full(len(self.usable), -1)
        found[self.rows] = (labels[:, None] == by_size).argmax(axis=1)
        late = self.usable & (found < 0)
        if late.any():
            shares[late] = self._place_afterwards(late, found)
            found[late] = shares[late].argmax(axis=1)
        shares /= shares.sum(axis=1, keepdims=True)

        own = np.arange(len(by_size)) == found[:, None]
        close = (shares * own).sum(axis=1) < SURE_LEAD * (shares * ~own).max(axis=1)
        return Clustering(found, shares, late | (close & (found >= 0)))

    def _place_afterwards(self, late: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Return memberships by naive Bayes on the block of weight 0, learnt from those who have both blocks."""
        members = (labels[:, None] == np.arange(labels.max() + 1)).astype(float)
        counts = self.unused.T @ members
        # Smoothing towards the class as a whole keeps a word that nobody placed has used from favouring anyone.
        overall = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + len(counts))
        rates = (counts + len(counts) * overall) / (counts.sum(axis=0) + len(counts))
        return softmax(self.unused[late] @ np.log(rates) + np.log(members.sum(axis=0)), axis=1)


class Fit(Protocol):
    """A method's work on a survey, ready to be cut into any number of clusters up to K."""

    @property
    def arrangement(self) -> Arrangement: ...

    def cut(self, n_clusters: int) -> Clustering: ...


@stage(size=4)
def arrange(features: Features, choice_weight: float) -> Arrangement:
    """Sort the questions and responses by content. A survey with only one block uses that block, whatever λ is."""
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
    choices = sp.hstack([nothing, *(question.modelled for question in coded)], format="csr", dtype=np.float32)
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
        np.concatenate([np.empty(0), *map(_levels, coded)]),
    )
    first_copy = np.searchsorted(fingerprints[rows], fingerprints[rows])
    return Arrangement(blocks, rows, first_copy, features.usable, features.words if coded else features.choices)


def _levels(coded: CodedQuestion) -> np.ndarray:
    """Return each option's place from 0 to 1. Two exclusive options, such as yes and no, count as ordered too."""
    count = len(coded.scale.levels) if coded.scale else len(coded.options) - len(coded.no_answer)
    is_pair = count == 2 and np.diff(coded.chosen.indptr).max() == 1
    levels = np.full(len(coded.options), np.nan)
    if count > 1 and (coded.values is not None or is_pair):
        levels[:count] = np.linspace(0, 1, count)
    return levels


def _content(coded: CodedQuestion) -> tuple[object, ...]:
    """Return a sort key that puts answers before titles, since repeated headers are titled by column order."""
    return coded.options, np.bincount(coded.chosen.indices).tolist(), coded.question.title
