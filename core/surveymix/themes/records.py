"""The themes of some open questions among some responses, counted and ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import told_apart
from surveymix.themes import checking
from surveymix.themes.codebooks import codebook_from
from surveymix.themes.edits import Codebook
from surveymix.themes.learning import DECIDED, undecided
from surveymix.themes.naming import name_of, subject_of
from surveymix.themes.reading import SIGNS
from surveymix.themes.selection import Selection
from surveymix.themes.teaching import points
from surveymix.themes.theme import TONES, Theme


@dataclass(frozen=True, eq=False, repr=False)
class Themes(Selection):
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

    def __repr__(self) -> str:
        return f"<Themes: {len(self.themes):,} in {len(self.rows):,} sentences from {self.base:,} responses>"

    @cached_property
    def themes(self) -> tuple[Theme, ...]:
        coded = {key: one for coding in reversed(self.codings) for key, one in coding.themes.items()}
        # Under a filter every theme stays, so that all groups have the same ones.
        corpus = self.corpus
        is_asked = corpus.asked(self.questions)
        shown = {
            key
            for coding in self.codings
            for key, one in coding.themes.items()
            if key in self.margins and (not one.is_found or (one.margins[is_asked] > 0).any())
        }
        complete = (one.codebook for one in self.codings if one.reader and one.codebook.is_complete)
        counted = {theme.id for codebook in complete for theme in codebook.themes}
        keys, themes = sorted(shown, key=lambda key: (coded[key].is_found, key)), []
        names = told_apart([name_of(coded[key].definition, self.language) for key in keys])
        for key, name in zip(keys, names, strict=True):
            definition, margins = coded[key].definition, self.margins[key]
            own = np.flatnonzero(margins > 0)
            # A statement's own sentence comes last, since as a quote it would only repeat the name.
            is_lead = np.isin(corpus.texts_by_row[self.rows[own]], definition.members[:1])
            own = own[np.lexsort((corpus.ids[self.rows[own]], -undecided(margins[own]), is_lead))]
            signs = np.full(len(own), SIGNS[definition.polarity]) if definition.polarity else self._signs[own]
            is_checked = key in counted or checking.is_settled(self.answers(key), self.survey.rows[self.wrote])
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
        table = self.corpus.table.iloc[self.rows][["question", "text", "sentence"]].reset_index(drop=True)
        return table.assign(
            response=self.responses,
            tone=pd.array(TONES, "str").take(signs),
            theme=pd.array([*(theme.name for theme in self.themes), ""], "str").take(best),
            confidence=np.where(best < 0, np.nan, np.minimum(0.5 + margin, 1)).round(2),
            decided_by=np.where(margin >= DECIDED, self.reader or "user", "program"),
            is_request=self._reading.is_request[self.rows],
        )[["response", "question", "text", "tone", "theme", "sentence", "confidence", "decided_by", "is_request"]]

    @cached_property
    def unplaced(self) -> Theme:
        """The clauses that fit no theme, complaints first."""
        is_left = self.corpus.ids[self.rows] >= 0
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
        """Return the theme with this id or name, which for a teaching point may be in either language."""
        keys = [key for key, point in points().items() if name in point.name.values()]
        for theme in sorted(self.themes, key=lambda one: one.name != name):
            if name in (theme.name, theme.id) or theme.id in keys:
                return theme
        raise SurveyError(_("There is no theme called “{name}”.", name=name))

    def sentences_of(self, theme: Theme) -> pd.DataFrame:
        """Return the sentences behind a theme's count, the surest first.

        Beside the columns of `sentences`, `leaning` is the tone under which the sentence's writer is counted.
        """
        firsts = np.sort(np.unique(self._sentence_numbers[theme.sentence_ids], return_index=True)[1])
        rows, (people, leanings), tones = theme.sentence_ids[firsts], theme.leanings, np.array(TONES)
        leaning = leanings[people.searchsorted(self.responses[rows])]
        return self.sentences.take(rows).assign(tone=tones[theme.signs[firsts]], leaning=tones[leaning])

    @cached_property
    def _sentence_numbers(self) -> np.ndarray:
        """The same number for the clauses of one sentence in one answer."""
        return self.sentences.groupby(["response", "question", "sentence"], sort=False).ngroup().to_numpy()

    def to_frame(self) -> pd.DataFrame:
        """Return the ranked table, one row a theme, with names and quotes as typed."""
        columns = ["name", "count", "base", "praise", "complaint", "quotes", "is_new", "subject", "id"]
        return pd.DataFrame([[getattr(theme, name) for name in columns] for theme in self.themes], columns=columns)

    def to_check(self, name: str, n: int = 5) -> list[int]:
        """Return up to `n` responses whose yes or no on a theme would teach most. None is answered already."""
        key = self.theme(name).id
        is_open = self.wrote & ~np.isin(self.survey.rows, list(self.answers(key)))
        return checking.most_doubtful(self.margins[key], self.responses, self.corpus.ids[self.rows], is_open, n)

    def checked(self, name: str, answers: Mapping[int, bool]) -> "Themes":
        """Return these themes once it is known whether some responses make a theme's point.

        The answers are final, and the other responses are judged again in their light.
        """
        theme = self.theme(name)
        given = checking.as_answers(answers, self.sentences, self.survey.rows, theme.leanings[0])
        return replace(self, edits=checking.with_answers(self.keeping(theme.id), theme.id, given))

    def _by_response(self, signs: tuple[int, ...]) -> pd.DataFrame:
        table = np.zeros((len(self.survey), len(self.themes)), bool)
        for column, theme in enumerate(self.themes):
            people, leanings = theme.leanings
            table[people[np.isin(leanings, signs)], column] = True
        return pd.DataFrame(table, columns=pd.Index([theme.name for theme in self.themes], dtype="str"))
