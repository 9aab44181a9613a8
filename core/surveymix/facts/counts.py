"""Counts with their bases, and everyone's answers to one fixed-choice question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.measures import Subject
from surveymix.features.records import Scale
from surveymix.language import _, catalogue
from surveymix.reading.answers import key_of
from surveymix.reading.columns.levels import sides_of
from surveymix.reading.columns.options import NONE_TICKED, POOLED
from surveymix.reading.question import Question
from surveymix.rounding import percent_text
from surveymix.themes.clauses import FEW_WRITERS

LONG, LONG_GOOD = 7, 0.75  # on a scale of so many steps, only the top quarter is good: 8 to 10, and not 6


@dataclass(frozen=True)
class Count:
    """So many people out of so many."""

    count: int
    base: int

    @property
    def share(self) -> float:
        return self.count / self.base if self.base else 0.0

    @property
    def percent(self) -> str:
        """Such as "82%". It is empty for a small base, and never rounds to all or to none."""
        return "" if self.base < FEW_WRITERS else percent_text(self.share)

    @property
    def figure(self) -> str:
        """The percentage, or for a small base the count."""
        return self.percent or f"{self.count:,}"

    @property
    def text(self) -> str:
        """Such as "9 of 11" or "90 of 110 (82%)"."""
        return self.with_percent(_("{count:,} of {base:,}", count=self.count, base=self.base))

    def with_percent(self, text: str) -> str:
        return text + _(" ({text})", text=self.percent) if self.percent else text


@dataclass(frozen=True, eq=False, repr=False)
class Answers:
    """Everyone's answers to one question."""

    question: Question
    tally: Tally  # with one row
    whole: Tally | None = None  # where the report is on one group, the same question among all groups
    differs: bool = False  # and whether this group clearly differs from the others on it

    @property
    def subject(self) -> Subject:
        return self.tally.subject

    @property
    def base(self) -> int:
        return int(self.tally.bases[0])

    @property
    def mean(self) -> float:
        return float(self.tally.means[0])

    @property
    def merit(self) -> float | None:
        """How good the mean is, from 0 to 1. None unless the scale's ends, and which of them is good, are known."""
        return self.subject.scale.merit(self.mean) if self.subject.scale else None

    def count(self, levels: Sequence[int]) -> Count:
        return Count(int(self.tally.counts[0, list(levels)].sum()), self.base)

    def side(self, is_good: bool) -> tuple[int, ...]:
        """Return the levels on the good or the bad side of the midpoint. Without ends, their words decide."""
        scale, scoring = self.subject.scale, self.question.scoring
        if not scale and scoring and scoring.high is not None:  # yes or no, or a rating with some levels pooled
            scores = tuple(scoring.scores.get(key_of(option), np.nan) for option in self.tally.options)
            scale = Scale(self.tally.options, scores, scoring.low, scoring.high, scoring.best)
        if scale and not scale.has_ends:
            wanted = 1 if is_good == (scale.best == "high") else -1
            is_on_it = np.array(sides_of([key_of(level) for level in scale.levels])) == wanted
        else:
            merits = np.array([scale.merit(score) for score in scale.scores] if scale else [], float)
            least = LONG_GOOD if scale and (scale.high or 0) - (scale.low or 0) >= LONG else 0.5
            is_on_it = merits > least if is_good else merits < 0.5
        return tuple(np.flatnonzero(is_on_it).tolist())


def ranked_options(counted: Tally) -> list[int]:
    """Return the options, commonest first. Those that nobody chose, such as the pool of rare answers, come last."""
    added = {text for one in (POOLED, NONE_TICKED) for text in (one.template, catalogue("ja").get(one.template))}
    return np.lexsort([-counted.counts[0], [option in added for option in counted.options]]).tolist()
