"""Choosing the quotes on a card: by sure members, on the cluster's own themes and in its own tone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from surveymix.cache import stage
from surveymix.features.records import OpenQuestion
from surveymix.narrative.clusters.marks import Mark
from surveymix.narrative.clusters.presentation import QuoteKey
from surveymix.narrative.clusters.quotes import CANDIDATES, Answer, excerpt, shortlist, unlike_each_other
from surveymix.narrative.clusters.records import Keyword, Quote
from surveymix.narrative.clusters.words import Vocabulary
from surveymix.privacy.gate import Gate
from surveymix.reading.survey import Survey
from surveymix.themes.records import Themes, tone_signs

ON_THEME, OFF_TONE = 3, 0.25  # factors on an answer's score


@dataclass(frozen=True, eq=False, repr=False)
class Quoter:
    """The same answers are chosen for the user's screen as for a report, so that a swap means the same in both."""

    survey: Survey
    questions: Sequence[OpenQuestion]
    themes: Sequence[Themes]  # as found in the whole survey
    avoiding: Gate | None  # what it would hide is kept out of names, and comes last among the quotes
    masking: Gate | None  # only for cards that are to be shared

    def is_public(self, text: str) -> bool:
        return self.avoiding is None or self.avoiding.text(text) == text

    def candidates(
        self, membership: np.ndarray, cluster: int, vocabulary: Vocabulary, marks: Sequence[Mark], leaning: float
    ) -> list[QuoteKey]:
        """The best first. `membership` is 0 outside the cluster, and `leaning` above 0 if it rates better."""
        # A word speaks for the cluster if it marks it, and a little if it is merely common there.
        weights = np.sqrt(vocabulary.keyness[cluster]) + 0.3 * np.log(np.maximum(vocabulary.users[cluster], 1))
        answers: list[Answer] = []
        for question in self.questions:
            answers += shortlist(question, membership * self._fitness(question, marks, leaning), weights)
        whole: list[QuoteKey] = []
        with_gaps: list[QuoteKey] = []
        for key in unlike_each_other(answers):
            (whole if self.is_public(self._text(key)) else with_gaps).append(key)
            if len(whole) == CANDIDATES or len(with_gaps) == 2 * CANDIDATES:
                break
        return [*whole, *with_gaps][:CANDIDATES]

    def has(self, key: QuoteKey) -> bool:
        row, title = key
        return title in self._by_title and 0 <= row < len(self.survey) and bool(self._by_title[title].answered[row])

    def quote(self, key: QuoteKey, keywords: Sequence[Keyword]) -> Quote:
        text = self._text(key)
        if self.masking:  # before it is cut, or the cut might leave half an address
            text = self.masking.text(text)
        return Quote(*key, self._by_title[key[1]].question.name, excerpt(text, [one.word for one in keywords]))

    def _fitness(self, question: OpenQuestion, marks: Sequence[Mark], leaning: float) -> np.ndarray:
        fitness, title = np.ones(len(self.survey)), question.question.title
        for themes in (one for one in self.themes if title in one.questions):
            fitness[_tones(themes)[self.survey.rows] * leaning < 0] = OFF_TONE
            tables = {"praise": themes.praise, "complaint": themes.complaint, "": themes.mentions}
            for mark in (one for one in marks if one.subject.title == " / ".join(themes.questions)):
                fitness[tables[mark.subject.tone][mark.options[0]].to_numpy()[self.survey.rows]] = ON_THEME
        return fitness

    def _text(self, key: QuoteKey) -> str:
        row, title = key
        return "\n".join(self.survey.table[column].iat[row] for column in self._by_title[title].question.columns)

    @cached_property
    def _by_title(self) -> dict[str, OpenQuestion]:
        return {one.question.title: one for one in self.questions}


@stage()
def _tones(themes: Themes) -> np.ndarray:
    """Each response's sentences of praise, less its sentences of complaint."""
    return np.bincount(themes.sentences["response"], tone_signs(themes.sentences["tone"]), len(themes.wrote))
