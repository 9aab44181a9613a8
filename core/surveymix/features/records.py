"""The records of a survey turned into numbers. Rows are responses in file order; every matrix is sparse."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy.sparse as sp

from surveymix.language import _
from surveymix.reading.question import Best, Question
from surveymix.rounding import mean_text

if TYPE_CHECKING:  # slow to import, and not needed to count choices
    from surveymix.text.glossary import Glossary

CHECK_SAMPLE = 2_000


@dataclass(frozen=True)
class WordLists:
    """The user's corrections to how written answers become words."""

    drop: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, ...], ...] = ()  # each group is shown as its first word

    def __post_init__(self) -> None:
        """Take a bare string for one entry, and a bare list of synonyms for one group."""
        flat = any(isinstance(group, str) for group in self.synonyms)
        object.__setattr__(self, "drop", as_tuple(self.drop))
        object.__setattr__(self, "phrases", as_tuple(self.phrases))
        object.__setattr__(self, "synonyms", tuple(map(as_tuple, [self.synonyms] if flat else self.synonyms)))


def as_tuple(words: Any) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


@dataclass(frozen=True)
class Scale:
    """The scale of a rating. The coded question's options start with its levels."""

    levels: tuple[str, ...]  # those picked in the whole survey, by ascending score
    scores: tuple[float, ...]  # of each level
    low: float | None = None  # the scores of the form's two ends, picked or not; both None where they are unknown
    high: float | None = None
    best: Best | None = None  # None where no end is known to be good
    middle: float | None = None  # the score of "About right", where that is best
    is_ranking: bool = False  # the scores are places, and 1 is first
    legend: tuple[tuple[float, str], ...] = ()  # what its outermost numbers stand for, such as (5, "too fast")

    @property
    def has_ends(self) -> bool:
        """Whether a mean may be shown or ranked. Without ends, show the shares."""
        return self.low is not None and self.high is not None

    def describe(self, mean: float, digits: int = 1) -> str | None:
        """Return a mean with its scale, such as "4.2 of 5"; None where the ends are unknown."""
        if self.low is None or self.high is None:
            return None
        shown = mean_text(mean, digits)
        if self.is_ranking:
            return _("place {mean} of {high:g}", mean=shown, high=self.high)
        if self.low in (0, 1):
            return _("{mean} of {high:g}", mean=shown, high=self.high)
        return _("{mean} on a scale of {low:g} to {high:g}", mean=shown, low=self.low, high=self.high)

    def position(self, score: float) -> float | None:
        """Return where a score lies, from 0 at the low end to 1 at the high end; None where the ends are unknown."""
        if self.low is None or self.high is None:
            return None
        return (score - self.low) / (self.high - self.low)

    def merit(self, score: float) -> float | None:
        """Return how good a score is, from 0 to 1; None unless the ends are known and one of them is the good one."""
        position = self.position(score)
        if position is None or self.best not in ("high", "low"):
            return None
        return position if self.best == "high" else 1 - position


@dataclass(frozen=True, eq=False)
class CodedQuestion:
    """A fixed-choice or profile question."""

    question: Question
    options: tuple[str, ...]  # as typed; low to high where ordered, otherwise commonest first, ties by name
    chosen: sp.csr_array  # responses x options, 0 or 1; an empty row gave no answer
    values: np.ndarray | None = None  # ordered questions only: each response's score or number, NaN for none
    scale: Scale | None = None  # ratings only; a number has values and no scale
    no_answer: tuple[str, ...] = ()  # the last options, such as "Don't know": counted and shown, but never scored
    n_ordered: int = 0  # choices only: how many options, from the first, run from low to high, as bands of hours do

    def as_ordered(self) -> "CodedQuestion":
        """Return an ordered choice as a rating whose ends are unknown, and any other question as it is."""
        if not self.n_ordered:
            return self
        places = np.arange(1.0, self.n_ordered + 1)
        values = self.chosen[:, : self.n_ordered] @ places
        scale = Scale(self.options[: self.n_ordered], tuple(places.tolist()))
        return replace(self, values=np.where(values > 0, values, np.nan), scale=scale)

    @cached_property
    def modelled(self) -> sp.csr_array:
        """`chosen` as the models see it. Those who could not rate something are no kind of respondent."""
        if self.values is None or not self.no_answer:
            return self.chosen
        modelled = self.chosen.copy()
        modelled.data[modelled.indices >= len(self.options) - len(self.no_answer)] = 0
        modelled.eliminate_zeros()
        return modelled

    def take(self, rows: np.ndarray) -> "CodedQuestion":
        """Return the answers of some responses, with the same options and scale."""
        return replace(self, chosen=self.chosen[rows], values=None if self.values is None else self.values[rows])


@dataclass(frozen=True, eq=False)
class OpenQuestion:
    question: Question
    counts: sp.csr_array  # responses x Features.terms
    answered: np.ndarray  # responses, bool: wrote something that is not a non-answer
    non_answer: np.ndarray  # responses, bool: wrote only "n/a", "特になし" or the like


@dataclass(frozen=True, eq=False)
class Features:
    size: int  # responses
    coded: tuple[CodedQuestion, ...]  # the fixed-choice questions in the model; never a profile question
    open: tuple[OpenQuestion, ...]
    terms: tuple[str, ...]  # as respondents wrote them; sorted, so that the file's order leaves no trace
    word_lists: WordLists = WordLists()
    parts: sp.csr_array | None = None  # terms x terms: 1 where the second is a part of the first, a compound
    glossary: "Glossary | None" = None  # every word and where it stands, for search; None with no open question

    @cached_property
    def choices(self) -> sp.csr_array:
        """G: responses x options, question after question."""
        blocks = [sp.csr_array((self.size, 0)), *(coded.modelled for coded in self.coded)]
        return sp.hstack(blocks, format="csr", dtype=np.float32)

    @cached_property
    def words(self) -> sp.csr_array:
        """H: responses x terms, summed over the open questions."""
        nothing = sp.csr_array((self.size, len(self.terms)), dtype=np.float32)
        return sum((question.counts for question in self.open), nothing).astype(np.float32)

    @cached_property
    def words_with_parts(self) -> sp.csr_array:
        """H for the models: whoever wrote 機械学習 also has 学習 in common with those who wrote only that."""
        return self.words if self.parts is None else (self.words + self.words @ self.parts).sorted_indices()

    @property
    def option_names(self) -> list[tuple[str, str]]:
        """The question and the option of each column of G."""
        return [(coded.question.title, option) for coded in self.coded for option in coded.options]

    @property
    def column_titles(self) -> list[str]:
        """The question of each of the glossary's columns."""
        return [one.question.title for one in self.open for _column in one.question.columns]

    @cached_property
    def usable(self) -> np.ndarray:
        """Responses with at least one choice or word."""
        return (self.choices.sum(axis=1) + self.words.sum(axis=1)) > 0


def sample_of(features: Features) -> tuple[Features, np.ndarray]:
    """Return a random part of a large survey, for checks that fit it many times over, and its rows in the file."""
    if features.size <= CHECK_SAMPLE:
        return features, np.arange(features.size)
    rows = np.sort(np.random.default_rng(0).choice(features.size, CHECK_SAMPLE, replace=False))
    opened = (OpenQuestion(q.question, q.counts[rows], q.answered[rows], q.non_answer[rows]) for q in features.open)
    coded = tuple(one.take(rows) for one in features.coded)
    return replace(features, size=len(rows), coded=coded, open=tuple(opened), glossary=None), rows


@dataclass(frozen=True)
class RowAccount:
    """Where every response went. The last four numbers add up to the first."""

    read: int
    with_text: int  # wrote at least one real answer, and can be placed
    only_non_answer: int  # wrote only "n/a" or the like, and is placed by their choices
    choices_only: int  # wrote nothing, and is placed by their choices
    nothing_usable: int  # has no choice and no word that anyone else used, so belongs to no cluster
