"""A cluster's card, as plain numbers and text in the language that was current when it was made."""

from dataclasses import dataclass
from typing import Literal

from surveymix.evaluation.records import STABLE
from surveymix.facts.counts import Count
from surveymix.facts.records import FeatureKind, Keyword, Quote
from surveymix.language import _
from surveymix.text.quotes import QuoteKey

DISSOLVING = 0.6  # a cluster that overlaps its resampled self less than this is not to be trusted


@dataclass(frozen=True, repr=False)
class Trait:
    """Something that is commoner in a cluster than among everyone else."""

    kind: FeatureKind
    question: str  # its short name; empty for "silent"
    options: tuple[str, ...]  # the answers counted: one option, neighbouring levels of a scale, or one theme
    tone: Literal["", "praise", "complaint"]  # of a theme's mentions; "" counts every mention
    label: str  # what is counted, such as "Good or Excellent"
    members: Count  # out of those who answered the question
    others: Count
    note: str  # a scale's means, or a theme's tone; may be empty
    sentence: str  # all of the above, but for the note

    def __repr__(self) -> str:
        return f"<Trait: {self.members.count:,} of {self.members.base:,}>"


@dataclass(frozen=True, repr=False)
class Card:
    """What marks one cluster.

    Attributes
    ----------
    cluster : int
        Its value in the labels.
    number : int
        The number shown, which sets its colour and shape.
    name, suggested_name : str
        `name` is the user's, or else the suggested one.
    size, total : int
        Its members, and everyone who is in a cluster.
    unsure : int
        Members who could as well belong elsewhere.
    summary : str
        A few sentences with their counts. The first ones are the grounds of the suggested name.
    answers, themes, profile : tuple of Trait
        What sets it apart in the fixed-choice, the open and the background questions; the most telling first.
    words : tuple of Keyword
    quotes, candidates : tuple of Quote
        Those shown, and all that there are to choose from.
    stability : float or None
        None until there is a verdict, and where no real groups were found.
    """

    cluster: int
    number: int
    name: str
    suggested_name: str
    size: int
    total: int
    unsure: int
    summary: str
    answers: tuple[Trait, ...]
    themes: tuple[Trait, ...]
    profile: tuple[Trait, ...]
    words: tuple[Keyword, ...]
    quotes: tuple[Quote, ...]
    candidates: tuple[Quote, ...]
    stability: float | None = None

    def __repr__(self) -> str:
        return f"<Card {self.number}: {self.size:,} of {self.total:,} responses>"

    @property
    def share(self) -> float:
        return self.size / self.total

    @property
    def size_text(self) -> str:
        return Count(self.size, self.total).text

    @property
    def sections(self) -> list[tuple[str, tuple[Trait, ...]]]:
        """The traits under their headings. An empty section is left out."""
        headings = _("What they answered"), _("What they wrote about"), _("Who they are")
        return [pair for pair in zip(headings, (self.answers, self.themes, self.profile), strict=True) if pair[1]]

    @property
    def caveat(self) -> str:
        """How far the cluster can be relied on."""
        notes = []
        if self.stability is not None:
            shaky = _("Unstable") if self.stability < DISSOLVING else _("Fairly stable")
            word = _("Stable") if self.stability >= STABLE else shaky
            notes.append(
                _("{word}: {overlap:.0%} overlap when the survey is resampled", word=word, overlap=self.stability)
            )
        if self.unsure:
            notes.append(
                _("{count:,} of its {base:,} could as well belong elsewhere", count=self.unsure, base=self.size)
            )
        return " · ".join(notes)

    def swapped(self, position: int) -> tuple[QuoteKey, ...]:
        """Return the value for `Presentation.quotes` that puts the next unused candidate in one quote's place."""
        shown = [quote.key for quote in self.quotes]
        keys = [quote.key for quote in self.candidates]
        after = keys.index(shown[position]) + 1 if shown[position] in keys else 0
        shown[position] = next((key for key in keys[after:] + keys[:after] if key not in shown), shown[position])
        return tuple(shown)
