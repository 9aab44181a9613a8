"""The themes of some open questions among some responses: a selection of the coding's rows, counted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.privacy.gate import gate_of
from surveymix.reading.answers import told_apart
from surveymix.reading.survey import Survey
from surveymix.rounding import percent_text
from surveymix.text.corpus import corpus_of
from surveymix.text.quotes import choose_quotes
from surveymix.themes import checking
from surveymix.themes.clauses import FEW_WRITERS
from surveymix.themes.codebooks import codebook_from
from surveymix.themes.coding import Coding, codings_of
from surveymix.themes.edits import Answer, Codebook, Keep, Polarity, Purpose, ThemeEdits
from surveymix.themes.learning import DECIDED, undecided
from surveymix.themes.naming import name_of, said_of, subject_of
from surveymix.themes.reading import SIGNS, Reading

Tone = Literal["praise", "complaint", "neutral"]
TONES: tuple[Tone, ...] = ("neutral", "praise", "complaint")  # indexed by 0, 1 and -1


@dataclass(frozen=True, eq=False, repr=False)
class Theme:
    """One thing that people said. Counts are of people, each of whom counts once.

    Attributes
    ----------
    id : str
        The same under any name, filter and language.
    name, subject : str
        Such as "Assignments take too long" and "Assignments". Only teaching points have a subject.
    polarity : {"praise", "complaint", ""}
        The tone of everyone in a point; "" for a neutral statement, or a topic with people on both sides.
    sentence_ids : ndarray
        Rows of `Themes.sentences`, the surest first.
    signs : ndarray
        Their tones: 1 for praise, -1 for a complaint and 0 for neither.
    is_new : bool
        Found beside a codebook that does not have it.
    is_checked : bool
        The user has checked the count until it settled. Otherwise it is an estimate.
    """

    source: "Themes"
    sentence_ids: np.ndarray
    signs: np.ndarray
    id: str = ""
    name: str = ""
    subject: str = ""
    polarity: Polarity = ""
    is_new: bool = False
    is_checked: bool = False

    def __repr__(self) -> str:
        return f"<Theme: {self.count:,} of {self.base:,}>"

    @cached_property
    def leanings(self) -> tuple[np.ndarray, np.ndarray]:
        """The responses that are counted, and the sign of each one's sentences taken together."""
        people, person = np.unique(self.source.responses[self.sentence_ids], return_inverse=True)
        return people, np.sign(np.bincount(person, self.signs, minlength=len(people))).astype(int)

    @property
    def count(self) -> int:
        return len(self.leanings[0])

    @property
    def base(self) -> int:
        """How many wrote an answer."""
        return self.source.base

    @property
    def praise(self) -> int:
        return int((self.leanings[1] > 0).sum())

    @property
    def complaint(self) -> int:
        """Nobody is counted as both; the rest of `count` are neutral or of two minds."""
        return int((self.leanings[1] < 0).sum())

    @property
    def tone(self) -> Tone:
        """The tone of more than half of those counted, or else "neutral"."""
        if 2 * self.complaint > self.count:
            return "complaint"
        return "praise" if 2 * self.praise > self.count else "neutral"

    @cached_property
    def quotes(self) -> tuple[str, ...]:
        """Up to two whole sentences, as typed, in the theme's `tone` if it has one."""
        rows = self.sentence_ids[np.logical_or(self.signs == SIGNS.get(self.tone), self.tone == "neutral")]
        gate = gate_of(self.source.survey)
        return tuple(choose_quotes(self.source.sentences["sentence"].iloc[rows[:100]], 2, gate.may_quote, gate.text))

    @cached_property
    def said_of(self) -> dict[str, int]:
        """What a teaching point was said of, where many agree: words, each with its number of people."""
        coding = next((one for one in self.source.codings if self.id in one.themes), None)
        rows = self.source.rows[self.sentence_ids]
        return said_of(coding.clauses, coding.themes[self.id].definition, rows) if coding else {}

    def describe_tones(self) -> str:
        """Such as "praise 3, complaint 24"."""
        return _("praise {praise:,}, complaint {complaint:,}", praise=self.praise, complaint=self.complaint)

    def describe_count(self) -> str:
        """Such as "27 of 145, 19%". A small class gets no percentage."""
        if self.base < FEW_WRITERS:
            return _("{count:,} of {base:,}", count=self.count, base=self.base)
        percent = percent_text(self.count / self.base)
        return _("{count:,} of {base:,}, {percent}", count=self.count, base=self.base, percent=percent)


@dataclass(frozen=True, eq=False, repr=False)
class Themes:
    """What people said in answer to one open question or several. `find_themes` makes one.

    Attributes
    ----------
    questions : tuple of str
        The questions' titles.
    themes : tuple of Theme
        The most mentioned first. Beside a codebook, new themes follow the codebook's.
    sentences : DataFrame
        One row a clause, in the order written: `response` (from 0), `question`, `text`, the whole `sentence`, `tone`,
        `is_request`, and for the theme that it fits best, its name `theme` or "", `confidence` and `decided_by`.
    mentions, praise, complaint : DataFrame of bool
        Responses x themes. The columns are the themes' names.
    codebook : Codebook
        These very themes, to pass to `find_themes` with another survey.
    """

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

    def __repr__(self) -> str:
        return f"<Themes: {len(self.themes):,} in {len(self.rows):,} sentences from {self.base:,} responses>"

    @cached_property
    def rows(self) -> np.ndarray:
        """The rows of the survey's corpus that are selected."""
        corpus = corpus_of(self.survey)
        return np.flatnonzero(np.isin(corpus.responses, self.survey.rows) & corpus.asked(self.questions))

    @cached_property
    def responses(self) -> np.ndarray:
        """Who wrote each of `rows`, counted within the filter."""
        return self.survey.rows.searchsorted(corpus_of(self.survey).responses[self.rows])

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
    def themes(self) -> tuple[Theme, ...]:
        coded = {key: one for coding in reversed(self.codings) for key, one in coding.themes.items()}
        # Under a filter every theme stays, so that all groups have the same ones.
        corpus = corpus_of(self.survey)
        is_asked = corpus.asked(self.questions)
        shown = {
            key
            for coding in self.codings
            for key, one in coding.themes.items()
            if key in self.margins and (not one.is_found or (one.margins[is_asked] > 0).any())
        }
        keys, themes = sorted(shown, key=lambda key: (coded[key].is_found, key)), []
        for key, name in zip(
            keys, told_apart([name_of(coded[key].definition, self.language) for key in keys]), strict=True
        ):
            definition, margins = coded[key].definition, self.margins[key]
            own = np.flatnonzero(margins > 0)
            # A statement's own sentence comes last, since as a quote it would only repeat the name.
            is_lead = np.isin(corpus.texts_by_row[self.rows[own]], definition.members[:1])
            own = own[np.lexsort((corpus.ids[self.rows[own]], -undecided(margins[own]), is_lead))]
            signs = np.full(len(own), SIGNS[definition.polarity]) if definition.polarity else self._signs[own]
            is_checked = checking.is_settled(self.answers(key), self.survey.rows[self.wrote])
            about = key, name, subject_of(definition, self.language), definition.polarity
            themes.append(Theme(self, own, signs, *about, coded[key].is_new, is_checked))
        return tuple(sorted(themes, key=lambda theme: (theme.is_new, -theme.count, theme.id)))

    @cached_property
    def sentences(self) -> pd.DataFrame:
        best, margin, signs = np.full(len(self.rows), -1), np.zeros(len(self.rows)), self._signs.copy()
        for place, theme in enumerate(self.themes):
            own = self.margins[theme.id][theme.sentence_ids]
            wins = own > margin[theme.sentence_ids]
            rows = theme.sentence_ids[wins]
            best[rows], margin[rows], signs[rows] = place, own[wins], theme.signs[wins]
        table = corpus_of(self.survey).table.iloc[self.rows][["question", "text", "sentence"]].reset_index(drop=True)
        return table.assign(
            response=self.responses,
            tone=pd.array(TONES, "str").take(signs),
            theme=pd.array([*(theme.name for theme in self.themes), ""], "str").take(best),
            confidence=np.where(best < 0, np.nan, np.minimum(0.5 + margin, 1)).round(2),
            decided_by=np.where(margin >= DECIDED, self.reader or "user", "program"),
            is_request=self._reading.is_request[self.rows],
        )[["response", "question", "text", "tone", "theme", "sentence", "confidence", "decided_by", "is_request"]]

    @cached_property
    def wrote(self) -> np.ndarray:
        """For each response, whether it is in the base of every count."""
        says = corpus_of(self.survey).is_answer[self.rows]
        return np.bincount(self.responses[says], minlength=len(self.survey)) > 0

    @cached_property
    def base(self) -> int:
        """How many wrote an answer."""
        return int(self.wrote.sum())

    @cached_property
    def unplaced(self) -> Theme:
        """The clauses that fit no theme, complaints first."""
        is_left = corpus_of(self.survey).ids[self.rows] >= 0
        for theme in self.themes:
            is_left[theme.sentence_ids] = False
        rows = np.flatnonzero(is_left)
        rows = rows[np.argsort(self._signs[rows], kind="stable")]
        return Theme(self, rows, self._signs[rows])

    @cached_property
    def declined(self) -> Theme:
        """Answers such as "Nothing" and "n/a", whose writers are in no base."""
        rows = np.flatnonzero(~self.wrote[self.responses])
        return Theme(self, rows, self._signs[rows])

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

    @property
    def without_theme(self) -> int:
        """How many of those who wrote have no theme at all."""
        return int((self.wrote & ~self.mentions.any(axis=1).to_numpy()).sum())

    @cached_property
    def mentions(self) -> pd.DataFrame:
        return self._by_response((-1, 0, 1))

    @cached_property
    def praise(self) -> pd.DataFrame:
        return self._by_response((1,))

    @cached_property
    def complaint(self) -> pd.DataFrame:
        return self._by_response((-1,))

    @cached_property
    def codebook(self) -> Codebook:
        return codebook_from(self.codings, self.questions)

    def theme(self, name: str) -> Theme:
        """Return the theme with this name or id."""
        for theme in self.themes:
            if name in (theme.name, theme.id):
                return theme
        raise SurveyError(_("There is no theme called “{name}”.", name=name))

    def sentences_of(self, theme: Theme) -> pd.DataFrame:
        """Return the sentences behind a theme's count, the surest first.

        Beside the columns of `sentences`, `leaning` is the tone under which the sentence's writer is counted.
        """
        own, (people, leanings), tones = self.sentences.iloc[theme.sentence_ids], theme.leanings, np.array(TONES)
        own = own.assign(tone=tones[theme.signs], leaning=tones[leanings[people.searchsorted(own["response"])]])
        return own.drop_duplicates(["response", "question", "sentence"])

    def to_frame(self) -> pd.DataFrame:
        """Return the ranked table, one row a theme, with names and quotes as typed."""
        columns = ["name", "count", "base", "praise", "complaint", "quotes", "is_new", "subject", "id"]
        return pd.DataFrame([[getattr(theme, name) for name in columns] for theme in self.themes], columns=columns)

    def to_check(self, name: str, n: int = 5) -> list[int]:
        """Return up to `n` responses whose yes or no on a theme would teach most. None is answered already."""
        key = self.theme(name).id
        is_open = self.wrote & ~np.isin(self.survey.rows, list(self.answers(key)))
        return checking.most_doubtful(
            self.margins[key], self.responses, corpus_of(self.survey).ids[self.rows], is_open, n
        )

    def checked(self, name: str, answers: Mapping[int, bool]) -> "Themes":
        """Return these themes once it is known whether some responses make a theme's point.

        The answers are final, and the other responses are judged again in their light.
        """
        theme = self.theme(name)
        given = checking.as_answers(answers, self.sentences, self.survey.rows, theme.leanings[0])
        return replace(self, edits=checking.with_answers(self.keeping(theme.id), theme.id, given))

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

    def _by_response(self, signs: tuple[int, ...]) -> pd.DataFrame:
        table = np.zeros((len(self.survey), len(self.themes)), bool)
        for column, theme in enumerate(self.themes):
            people, leanings = theme.leanings
            table[people[np.isin(leanings, signs)], column] = True
        return pd.DataFrame(table, columns=pd.Index([theme.name for theme in self.themes], dtype="str"))

    @property
    def _reading(self) -> Reading:
        return self.codings[0].reading

    @cached_property
    def _signs(self) -> np.ndarray:
        return self._reading.signs[self.rows]


def tone_name(tone: str) -> str:
    """Return a tone in the current language."""
    return {"praise": _("Praise"), "complaint": _("Complaint"), "neutral": _("Neither")}[tone]
