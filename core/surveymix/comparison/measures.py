"""What groups are compared on: the answers to a question, or anything that is true or false of each response."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.comparison.significance import ratio
from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.features.records import CodedQuestion, Scale
from surveymix.language import _
from surveymix.privacy.small_groups import is_protected, pooled_question
from surveymix.reading.survey import Survey
from surveymix.wording import quoted

Kind = Literal["rating", "number", "choice", "multi", "theme"]
Tone = Literal["", "praise", "complaint"]
FAR = 5  # a wild number is this many times as far from the median as the farthest ordinary one
MOST_WILD = 0.05  # of the answers
LEAST_DISTINCT = 5  # ordinary values; among fewer, the next is no measure of what is far


@dataclass(frozen=True)
class Subject:
    """What a measure is about, without anyone's answers."""

    title: str  # the question's identity
    name: str  # for display
    kind: Kind
    background: bool = False  # a profile or personal question: it says who people are, not what they think
    tone: Tone = ""  # of a theme's mentions; "" counts every mention
    scale: Scale | None = None  # of a rating
    topics: frozenset[str] = frozenset()  # themes named for a topic, such as "Workload"; the rest are statements
    wild: tuple[float, ...] = ()  # of a number: answers so far from all the others that they are outside its base
    is_of_harm: bool = False  # as in the question

    @property
    def is_profile(self) -> bool:
        """Whether it belongs with who answered. Harm is protected like background, but is a result."""
        return self.background and not self.is_of_harm

    @property
    def is_scored(self) -> bool:
        return self.kind in {"rating", "number"}

    @property
    def has_mean(self) -> bool:
        """Whether a mean may be shown. On a scale whose ends are unknown it would say nothing."""
        return self.is_scored and (self.scale is None or self.scale.has_ends)

    @property
    def has_best_in_middle(self) -> bool:
        """Whether one of its levels, such as "About right", is the best."""
        return self.scale is not None and self.scale.middle in self.scale.scores

    @property
    def has_good_end(self) -> bool:
        return self.scale is not None and self.scale.best in {"high", "low"}


@dataclass(frozen=True, eq=False, repr=False)
class Measure:
    """One question's answers, ready to count in any group."""

    subject: Subject
    options: tuple[str, ...]  # a scale's levels from low to high, a choice's options, or themes
    chosen: sp.csr_array  # responses x options, 0 or 1; empty outside the base
    base: np.ndarray  # responses, bool: whose answer counts. Every share and mean of this question is out of these
    sources: frozenset[str]  # titles of the questions it was made from
    values: np.ndarray | None = None  # ratings and numbers: each response's score, NaN outside the base
    scores: np.ndarray = field(default_factory=lambda: np.empty(0))  # options: the score of each level
    no_answer: tuple[str, ...] = ()  # options such as "Don't know", which are outside the base
    declined: sp.csr_array | None = None  # responses x no_answer
    option_ids: tuple[str, ...] = ()  # what keys know each option by, so that a rename changes none; or the options
    lengths: np.ndarray | None = None  # themes: how much each response wrote

    def __post_init__(self) -> None:
        object.__setattr__(self, "option_ids", self.option_ids or self.options)


def question_measure(coded: CodedQuestion) -> Measure:
    """Return a fixed-choice question's measure. Answers such as "Don't know" are counted apart from its base."""
    coded = coded if is_protected(coded.question) else coded.as_ordered()
    question, values, scale = coded.question, coded.values, coded.scale
    n_options = len(scale.levels) if scale else len(coded.options) - len(coded.no_answer)
    chosen, declined = coded.chosen, None
    if n_options < len(coded.options):
        chosen, declined = chosen[:, :n_options], chosen[:, n_options:]
    n_chosen = np.diff(chosen.indptr)
    kind: Kind
    if values is None:
        kind = "multi" if question.role == "multi" or n_chosen.max(initial=0) > 1 else "choice"
        base, scores = n_chosen > 0, np.empty(0)
    elif scale:
        kind, base, scores = "rating", ~np.isnan(values), np.array(scale.scores)
    else:
        kind, base = "number", ~np.isnan(values)
        scores = ratio(chosen.T @ np.nan_to_num(values), chosen.sum(axis=0, dtype=float))
    subject = Subject(
        question.title, question.name, kind, is_protected(question), scale=scale, is_of_harm=question.is_of_harm
    )
    options, no_answer = coded.options[:n_options], coded.options[n_options:]
    measure = Measure(subject, options, chosen, base, frozenset([question.title]), values, scores, no_answer, declined)
    return _without_wild(measure) if question.role == "number" and values is not None else measure


def wild_numbers(values: np.ndarray) -> np.ndarray:
    """Return the few distinct values that lie far beyond all the others, such as 400 among weekly hours."""
    if len(np.unique(values)) <= LEAST_DISTINCT:
        return values[:0]
    distances = np.abs(values - np.median(values))
    order = np.argsort(distances)
    for first in range(len(values) - max(int(MOST_WILD * len(values)), 1), len(values)):
        is_far = distances[order[first]] > FAR * distances[order[first - 1]]
        if is_far and len(np.unique(values[order[:first]])) >= LEAST_DISTINCT:
            return np.unique(values[order[first:]])
    return values[:0]


def _without_wild(measure: Measure) -> Measure:
    """Count wild numbers apart, as "Don't know" is, so that one slip of the hand moves no mean."""
    assert measure.values is not None
    wild = wild_numbers(measure.values[measure.base])
    if not len(wild):
        return measure
    is_wild = np.isin(measure.values, wild)
    values = np.where(is_wild, np.nan, measure.values)
    chosen = sp.csr_array(measure.chosen * ~is_wild[:, None])
    chosen.eliminate_zeros()
    apart = [one for one in (measure.declined, sp.csr_array(is_wild[:, None], dtype=np.float32)) if one is not None]
    return replace(
        measure,
        subject=replace(measure.subject, wild=tuple(wild.tolist())),
        chosen=chosen,
        base=measure.base & ~is_wild,
        values=values,
        no_answer=(*measure.no_answer, ", ".join(f"{number:,.10g}" for number in wild)),
        declined=sp.hstack(apart, format="csr"),
    )


def mask_measure(subject: Subject, options: Sequence[str], masks: np.ndarray, base: np.ndarray) -> Measure:
    """Return the measure of anything that a response has or lacks, such as a theme.

    `masks` is responses x options, and `base` marks those who could have had one, such as all who wrote an answer.
    """
    chosen = sp.csr_array(np.asarray(masks, bool) & base[:, None], dtype=np.float32)
    return Measure(subject, tuple(options), chosen, base, frozenset())


def scored_measure(measures: Iterable[Measure], title: str) -> Measure:
    """Return the rating or number with this title."""
    for measure in measures:
        if measure.subject.is_scored and measure.subject.title == title:
            return measure
    raise SurveyError(_("{question} is not a rating or a number. Choose one that is.", question=quoted(title)))


@stage(2)
def survey_measures(survey: Survey, *, shareable: bool = False) -> tuple[Measure, ...]:
    """Return every fixed-choice and profile question, in the survey's order. To be shared, rare profiles are pooled."""
    code = pooled_question if shareable else code_question
    return tuple(question_measure(code(survey, one)) for one in survey.questions if one.role not in {"text", "ignore"})
