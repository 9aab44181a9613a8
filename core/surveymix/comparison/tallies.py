"""Answers counted cluster by cluster: the numbers under the cards, the heat map and the crosses."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.features.choices import code_question
from surveymix.features.records import CodedQuestion
from surveymix.privacy.masking import FEW, Masker
from surveymix.reading.answers import fold
from surveymix.reading.columns.numbers import band_of
from surveymix.reading.columns.scales import MIDDLE
from surveymix.reading.survey import Survey

MOST_OPTIONS = 12
BALANCE = re.compile(r"(?<!not )\btoo\b|\b(just|about) right|すぎ|過ぎ|ちょうど|丁度|^適[切当度]")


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

    @cached_property
    def ordered(self) -> int:
        """How many of the options, from the first, are levels of a scale or bands such as "20-29"."""
        bands = [band_of(fold(option)) is not None for option in self.coded.options]
        return len(self.scores) or [*bands, False].index(False)

    @property
    def surplus(self) -> range:
        """The rarest options of a long list, which are shown as one. Never a level or a band."""
        rest = range(max(MOST_OPTIONS, self.ordered), len(self.options))
        return rest if len(rest) > 1 else range(0)

    @cached_property
    def just_right(self) -> int | None:
        """The best level of a scale from too little to too much; None on a scale where more is simply more."""
        levels = [fold(option) for option in self.coded.options[: len(self.scores)]]
        if not any(map(BALANCE.search, levels)) or any("不適" in level for level in levels):
            return None
        return next((at for at, level in enumerate(levels) if MIDDLE.search(level) and "too" not in level), None)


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


@stage()
def profile_questions(survey: Survey) -> tuple[CodedQuestion, ...]:
    return tuple(code_question(survey, question) for question in survey.questions if question.role == "profile")


def ratio(part: np.ndarray, whole: np.ndarray | float) -> np.ndarray:
    """0 where there is no whole."""
    return part / np.where(whole == 0, np.inf, whole)
