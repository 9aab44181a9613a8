"""One theme, counted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from surveymix.language import _
from surveymix.privacy.gate import gate_of
from surveymix.rounding import percent_text
from surveymix.text.quotes import choose_quotes
from surveymix.themes.clauses import FEW_WRITERS
from surveymix.themes.edits import Polarity
from surveymix.themes.naming import said_of
from surveymix.themes.reading import SIGNS
from surveymix.themes.selection import Selection
from surveymix.themes.statements import as_name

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
        The user has checked the count until it settled, or a person coded every answer. Otherwise it is an estimate.
    """

    source: Selection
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
        said = self.source.corpus.table["sentence"].iloc[self.source.rows[rows[:100]]]
        gate = gate_of(self.source.survey)
        chosen = choose_quotes(said, 2, gate.may_feature, gate.text)
        return tuple(sorted(chosen, key=self.is_named_after))

    def is_named_after(self, sentence: str) -> bool:
        """Whether a sentence only repeats the statement that this theme was found as, whatever it is called now."""
        return as_name(sentence) in self._leads

    @cached_property
    def _leads(self) -> set[str]:
        definitions = (one.themes[self.id].definition for one in self.source.codings if self.id in one.themes)
        return {as_name(one.members[0]) for one in definitions if one.members}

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


def tone_name(tone: str) -> str:
    """Return a tone in the current language."""
    return {"praise": _("Praise"), "complaint": _("Complaint"), "neutral": _("Neither")}[tone]
