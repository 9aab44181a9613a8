"""The record of the themes in a survey's open answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.language import _
from surveymix.rounding import percent_text
from surveymix.themes.edits import Codebook, Purpose

Tone = Literal["praise", "complaint", "neutral"]
TONES: tuple[Tone, ...] = ("neutral", "praise", "complaint")  # indexed by 0, 1 and -1
SIGNS: dict[Tone, int] = {"praise": 1, "complaint": -1, "neutral": 0}
FEW_WRITERS = 20  # with fewer, a percentage claims more than is known


@dataclass(frozen=True, eq=False, repr=False)
class Theme:
    """One thing that people said. Counts are of people, each of whom counts once."""

    name: str
    count: int
    base: int  # how many wrote an answer
    praise: int
    complaint: int  # nobody is counted as both; the rest of `count` are neutral or of two minds
    quotes: tuple[str, ...]  # up to two whole sentences, as typed, in the tone of most of those counted
    sentence_ids: np.ndarray  # rows of Themes.sentences, the most typical first
    dissent: str = ""  # a sentence in the opposite tone, if anyone counted plainly took that
    quoted_tone: Tone = "neutral"  # the tone of the quotes
    words: tuple[str, ...] = ()  # its most telling words
    subjects: tuple[str, ...] = ()  # if it is a verdict such as "Too hard", the nouns of which that is most said
    is_new: bool = False  # found beside a codebook that does not have it
    is_general: bool = False  # a verdict on the whole, such as "Great course", with no subject
    is_remainder: bool = False  # what is left of a subject, beside a theme such as "Assignments too hard"

    def __repr__(self) -> str:
        return f"<Theme: {self.count:,} of {self.base:,}>"

    @property
    def tone(self) -> Tone:
        """The tone of more than half of those counted, or else "neutral"."""
        if 2 * self.complaint > self.count:
            return "complaint"
        return "praise" if 2 * self.praise > self.count else "neutral"

    @property
    def is_divided(self) -> bool:
        """Whether the lesser tone has a tenth of those counted, and more than one person."""
        return min(self.praise, self.complaint) >= max(2, self.count / 10)

    @property
    def voices(self) -> list[tuple[Tone, str]]:
        """Two quotes, each with its tone: one from either side if people disagree."""
        voices = [(self.quoted_tone, quote) for quote in self.quotes]
        if self.dissent and self.is_divided:
            return [*voices[:1], (TONES[-SIGNS[self.quoted_tone]], self.dissent)]
        return voices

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
    unplaced : Theme
        The sentences that fit no theme, and how many people wrote one.
    declined : Theme
        Answers such as "Nothing" and "n/a", whose writers are in no base.
    sentences : DataFrame
        One row a sentence, in the order written: `response` (from 0), `question`, `text`, `tone` and `theme`, the
        name of the theme that it fits best or "". A sentence that turns at a "but" has a row for each clause, and
        the column `sentence` has the whole of it.
    wrote : ndarray of bool, shape (n_responses,)
        Who is in the base of every count.
    purposes : dict
        Whether each question asks for "praise", "complaint" or "either".
    suggested : int
        The number of themes that is looked for unless the user chooses another.
    with_model : bool
        False if the themes come from words alone.
    codebook : Codebook
        These very themes, to pass to `find_themes` with another survey.
    """

    questions: tuple[str, ...]
    themes: tuple[Theme, ...]
    unplaced: Theme
    declined: Theme
    sentences: pd.DataFrame
    wrote: np.ndarray
    purposes: Mapping[str, Purpose]
    suggested: int
    with_model: bool
    codebook: Codebook

    def __repr__(self) -> str:
        return f"<Themes: {len(self.themes):,} in {len(self.sentences):,} sentences from {self.base:,} responses>"

    @property
    def base(self) -> int:
        """How many wrote an answer."""
        return int(self.wrote.sum())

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
        """Responses x themes, bool. The columns are the themes' names."""
        return self._by_response(None)

    @cached_property
    def praise(self) -> pd.DataFrame:
        """As `mentions`, for those who mention the theme as praise."""
        return self._by_response(1)

    @cached_property
    def complaint(self) -> pd.DataFrame:
        """As `mentions`, for those who mention the theme as a complaint."""
        return self._by_response(-1)

    def sentences_of(self, theme: Theme) -> pd.DataFrame:
        """The sentences behind a theme's count, the most typical first.

        Beside the columns of `sentences`, `leaning` is the tone under which the sentence's writer is counted.
        """
        own = self.sentences.iloc[theme.sentence_ids]
        people, leanings = leanings_of(own["response"].to_numpy(), tone_signs(own["tone"]))
        leaning = np.array(TONES)[leanings.astype(int)[np.searchsorted(people, own["response"])]]
        return own.assign(leaning=leaning).drop_duplicates(["response", "question", "sentence"])

    def to_frame(self) -> pd.DataFrame:
        """The ranked table, one row a theme, with names and quotes as typed."""
        columns = ["name", "count", "base", "praise", "complaint", "quotes", "is_new"]
        return pd.DataFrame([[getattr(theme, name) for name in columns] for theme in self.themes], columns=columns)

    def _by_response(self, sign: int | None) -> pd.DataFrame:
        response = self.sentences["response"].to_numpy()
        signs = tone_signs(self.sentences["tone"])
        table = np.zeros((len(self.wrote), len(self.themes)), bool)
        for column, theme in enumerate(self.themes):
            people, leanings = leanings_of(response[theme.sentence_ids], signs[theme.sentence_ids])
            table[people if sign is None else people[leanings == sign], column] = True
        return pd.DataFrame(table, columns=pd.Index([theme.name for theme in self.themes], dtype="str"))


def tone_signs(tones: pd.Series) -> np.ndarray:
    """1 for praise, -1 for a complaint and 0 for neither."""
    return (tones == "praise").to_numpy(np.int8) - (tones == "complaint").to_numpy(np.int8)


def leanings_of(responses: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct writers of some sentences, and the sign of each one's sentences taken together."""
    people, person = np.unique(responses, return_inverse=True)
    return people, np.sign(np.bincount(person, signs, minlength=len(people)))


def tone_name(tone: str) -> str:
    """A tone in the current language."""
    return {"praise": _("Praise"), "complaint": _("Complaint"), "neutral": _("Neither")}[tone]
