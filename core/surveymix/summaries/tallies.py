"""Answers counted cluster by cluster: the numbers under the cards, the heat map and the crosses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from surveymix.features.choices import code_question
from surveymix.features.records import CodedQuestion
from surveymix.reading.survey import Survey
from surveymix.summaries.masking import FEW, Masker
from surveymix.summaries.memory import remembered


@dataclass(frozen=True, eq=False)
class Tally:
    coded: CodedQuestion
    options: tuple[str, ...]  # masked
    counts: np.ndarray  # clusters x options
    answered: np.ndarray  # clusters
    sizes: np.ndarray  # clusters

    @property
    def title(self) -> str:
        return self.coded.question.title

    @cached_property
    def scores(self) -> np.ndarray:
        """A score of each level of a scale. Options off the scale, such as "No textbook", come after those."""
        if self.coded.values is None:
            return np.empty(0)
        scores = np.full(len(self.options), np.nan)
        scores[self.coded.chosen.indices] = np.repeat(self.coded.values, np.diff(self.coded.chosen.indptr))
        return scores[~np.isnan(scores)]


@dataclass(frozen=True, eq=False)
class Means:
    scored: np.ndarray  # clusters: members who gave a score
    totals: np.ndarray  # clusters
    deviation: float  # of everyone's scores


class Groups:
    """Counts by cluster. A row labelled -1 is left out of every count."""

    def __init__(self, labels: np.ndarray, n_clusters: int) -> None:
        self.labels, self.n_clusters = labels, n_clusters
        self.sizes = self.count(np.ones(len(labels), bool))

    def without_small(self) -> "Groups":
        """Clusters of fewer than five are emptied, so that nobody's profile can be found even by subtraction."""
        return Groups(np.where(self.sizes[self.labels] < FEW, -1, self.labels), self.n_clusters)

    def count(self, rows: np.ndarray) -> np.ndarray:
        return np.bincount(self.labels[rows] + 1, minlength=self.n_clusters + 1)[1:]

    def count_columns(self, matrix: sp.csr_array) -> np.ndarray:
        """Clusters x columns: the members who have each column at all."""
        width = matrix.shape[1]
        cells = np.repeat(self.labels.astype(np.int64) + 1, np.diff(matrix.indptr)) * width + matrix.indices
        counts = np.bincount(cells[matrix.data > 0], minlength=(self.n_clusters + 1) * width)
        return counts.reshape(self.n_clusters + 1, width)[1:]

    def tally(self, coded: CodedQuestion, mask: Masker) -> Tally:
        answered = self.count(np.diff(coded.chosen.indptr) > 0)
        return Tally(coded, mask.options(coded), self.count_columns(coded.chosen), answered, self.sizes)

    def means(self, values: np.ndarray) -> Means:
        rows = ~np.isnan(values) & (self.labels >= 0)
        totals = np.bincount(self.labels[rows], values[rows], minlength=self.n_clusters)
        return Means(self.count(rows), totals, float(values[rows].std()) if rows.any() else 0.0)


@remembered
def profile_questions(survey: Survey) -> tuple[CodedQuestion, ...]:
    return tuple(code_question(survey, question) for question in survey.questions if question.role == "profile")


def ratio(part: np.ndarray, whole: np.ndarray | float) -> np.ndarray:
    """0 where there is no whole."""
    return part / np.where(whole == 0, np.inf, whole)
