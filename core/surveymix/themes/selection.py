"""The rows of the coding that belong to some open questions and some responses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from surveymix.features.records import WordLists
from surveymix.reading.survey import Survey
from surveymix.text.corpus import Corpus
from surveymix.themes.clauses import FEW_WRITERS
from surveymix.themes.coding import Coding, codings_of
from surveymix.themes.edits import Answer, Keep, Purpose, ThemeEdits
from surveymix.themes.learning import DECIDED
from surveymix.themes.reading import Reading


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """The coding is that of the whole survey, and `survey` may be filtered."""

    survey: Survey
    questions: tuple[str, ...]
    edits: ThemeEdits = field(default_factory=ThemeEdits)
    word_lists: WordLists = field(default_factory=WordLists)
    seed: int = 0
    language: str = "en"  # of the teaching points' names
    codings: tuple[Coding, ...] = field(init=False)  # of the pools that these questions are in

    def __post_init__(self) -> None:
        codings = tuple(codings_of(self.survey, self.questions, self.edits, self.word_lists, self.seed))
        object.__setattr__(self, "codings", codings)

    @property
    def corpus(self) -> Corpus:
        return self.codings[0].clauses.corpus

    @cached_property
    def rows(self) -> np.ndarray:
        """The rows of the survey's corpus that are selected."""
        corpus = self.corpus
        return np.flatnonzero(np.isin(corpus.responses, self.survey.rows) & corpus.asked(self.questions))

    @cached_property
    def responses(self) -> np.ndarray:
        """Who wrote each of `rows`, counted within the filter."""
        return self.survey.rows.searchsorted(self.corpus.responses[self.rows])

    @cached_property
    def margins(self) -> dict[str, np.ndarray]:
        """For each theme's id, a number for each of `rows`: positive where the clause is in the theme."""
        margins: dict[str, np.ndarray] = {}
        for coding in self.codings:
            for key, coded in coding.themes.items():
                if not coded.definition.deleted:
                    margins[key] = np.maximum(margins.get(key, -DECIDED), coded.margins[self.rows])
        return margins

    @cached_property
    def wrote(self) -> np.ndarray:
        """For each response, whether it is in the base of every count."""
        says = self.corpus.is_answer[self.rows]
        return np.bincount(self.responses[says], minlength=len(self.survey)) > 0

    @cached_property
    def base(self) -> int:
        """How many wrote an answer."""
        return int(self.wrote.sum())

    @property
    def purposes(self) -> Mapping[str, Purpose]:
        """What each question asks for: "praise", "complaint", "either", or "neutral" for facts and reasons."""
        return {title: self._reading.purposes[title] for title in self.questions}

    @property
    def judges(self) -> bool:
        """Whether any of the questions asks for a judgement, so that there is praise and complaint."""
        return set(self.purposes.values()) != {"neutral"}

    @property
    def with_model(self) -> bool:
        """False if the themes come from words alone."""
        return self._reading.model is not None

    @property
    def reader(self) -> str:
        """The person or model whose coding this is; "" for Surveymix's own."""
        return next((coding.reader for coding in self.codings if coding.reader), "")

    @property
    def is_small(self) -> bool:
        """Whether so few wrote that their sentences say more than counts do."""
        return self.base < FEW_WRITERS

    def answers(self, key: str) -> dict[int, Answer]:
        """Return the user's answers on the theme with this id, by row of the whole survey and in the order given."""
        return {
            row: one
            for coding in self.codings
            if key in coding.themes
            for row, one in coding.themes[key].answers.items()
        }

    def keeping(self, *keys: str) -> ThemeEdits:
        """Return the edits, with the themes of these ids fixed as they stand, so that they can be changed."""
        return self.edits.then(
            *(
                Keep(key, coding.themes[key].definition, coding.clauses.questions)
                for coding in self.codings
                for key in keys
                if key in coding.themes and coding.themes[key].is_found
            )
        )

    @property
    def _reading(self) -> Reading:
        return self.codings[0].reading

    @cached_property
    def _signs(self) -> np.ndarray:
        return self._reading.signs[self.rows]
