"""The records of what a class and its clusters are like.

Their text is in the language that was current when they were made, and is already masked. Shares run from 0 to 1.
"""

from dataclasses import dataclass

from surveymix.comparison.presentation import QuoteKey
from surveymix.evaluation.verdict import STABLE
from surveymix.features.records import RowAccount
from surveymix.language import _
from surveymix.reading.survey import Role
from surveymix.wording import mean_basis, quoted, score

DISSOLVING = 0.6  # a cluster that overlaps its resampled self less than this is not to be trusted


@dataclass(frozen=True)
class Bar:
    label: str  # an option or a word
    count: int  # respondents
    share: float  # of those who answered the question


@dataclass(frozen=True)
class Totals:
    """One question's answers from the whole class."""

    question: str
    role: Role
    answered: int
    response_rate: float
    bars: tuple[Bar, ...]  # an open question's are its commonest words
    mean: float | None = None
    scored: int = 0  # those behind the mean: an answer off the scale has no score
    scale: str = ""  # what a worded scale's mean is counted in, such as "“Excellent” counts as 5"
    non_answers: int = 0  # wrote only "n/a" or the like

    @property
    def caption(self) -> str:
        parts = [_("{count:,} answered ({share:.0%})", count=self.answered, share=self.response_rate)]
        if self.non_answers:
            parts.append(_("{count:,} more wrote only “nothing” or the like", count=self.non_answers))
        if self.mean is not None:
            parts.append(_("mean {mean}", mean=score(self.mean)) + mean_basis(self.scored, self.scale))
        if self.role == "text" and self.bars:
            parts.append(_("commonest words"))
        return " · ".join(parts)


@dataclass(frozen=True)
class Overview:
    account: RowAccount
    questions: tuple[Totals, ...]


@dataclass(frozen=True)
class Highlight:
    """One rating of the whole class that stands out."""

    kind: str  # highest, lowest or off balance
    question: str
    text: str


@dataclass(frozen=True)
class Wish:
    example: str  # a sentence that asks for something, or complains
    word: str = ""  # in it, and in other answers to the question; empty for a single voice
    count: int = 0  # respondents who used that word there

    @property
    def note(self) -> str:
        return _("{word} is in {count:,} answers", word=quoted(self.word), count=self.count) if self.word else ""


@dataclass(frozen=True)
class Contrast:
    """An answer that a cluster gives more often, or less often, than everyone else."""

    question: str
    answer: str  # one option in quotation marks, or a stretch of a scale
    share: float  # of the members who answered the question
    others: float
    label: str  # a few words that can name a cluster; empty unless they are true of a clear majority


@dataclass(frozen=True)
class Rating:
    question: str
    options: tuple[str, ...]  # low to high
    shares: tuple[float, ...]
    scored: int  # members behind the mean
    mean: float
    others_mean: float | None
    gap: float  # between the two means, in standard deviations of the class

    @property
    def differs(self) -> bool:
        """As shown. A lone cluster's ratings count too."""
        return self.others_mean is None or score(self.mean) != score(self.others_mean)


@dataclass(frozen=True)
class Keyword:
    word: str
    count: int  # members who used it
    others: int  # everyone else who did
    keyness: float  # the log-likelihood ratio G²


@dataclass(frozen=True)
class Wording:
    """The words that mark a cluster's answers to one open question."""

    question: str
    writers: int
    keywords: tuple[Keyword, ...]


@dataclass(frozen=True)
class Quote:
    row: int
    question: str
    text: str  # a long answer is cut to its most telling sentences

    @property
    def key(self) -> QuoteKey:
        return self.row, self.question


@dataclass(frozen=True)
class Card:
    cluster: int  # its value in Clustering.labels
    number: int  # as shown
    name: str  # the user's, or else the suggested one
    suggested_name: str
    size: int
    share: float  # of all responses that have a cluster
    unsure: int
    summary: str
    contrasts: tuple[Contrast, ...]
    profile: tuple[Contrast, ...]  # from the profile columns; none for a cluster of fewer than five
    ratings: tuple[Rating, ...]
    wordings: tuple[Wording, ...]
    quotes: tuple[Quote, ...]
    candidates: tuple[Quote, ...]  # the quotes to choose from, best first
    stability: float | None  # None until the clustering has been assessed, and where no real groups were found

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
            notes.append(_("{count:,} could as well belong elsewhere", count=self.unsure))
        return " · ".join(notes)

    @property
    def telling_ratings(self) -> tuple[Rating, ...]:
        """As many as a card has room for: those furthest from everyone else's, in the questionnaire's order."""
        furthest = sorted((one for one in self.ratings if one.differs), key=lambda one: -abs(one.gap))[:6]
        return tuple(rating for rating in self.ratings if rating in furthest)

    def swapped(self, position: int) -> tuple[QuoteKey, ...]:
        """The value for Presentation.quotes that puts the next unused candidate in one quote's place."""
        shown = [quote.key for quote in self.quotes]
        keys = [quote.key for quote in self.candidates]
        after = keys.index(shown[position]) + 1 if shown[position] in keys else 0
        shown[position] = next((key for key in keys[after:] + keys[:after] if key not in shown), shown[position])
        return tuple(shown)


@dataclass(frozen=True)
class ComparisonRow:
    """One question across the clusters. It shaped them, so it has an effect size and no p-value."""

    question: str
    measure: str  # what the values are: a mean, or the share who gave one answer
    values: tuple[float | None, ...]  # a cluster; None where none of it answered
    texts: tuple[str, ...]  # the values as shown
    gaps: tuple[float, ...]  # from the class, in its standard deviations
    effect: float  # the correlation ratio η, from 0 to 1


@dataclass(frozen=True)
class Comparison:
    """The heat map: clusters in the order of their numbers, and the most telling question first."""

    numbers: tuple[int, ...]
    rows: tuple[ComparisonRow, ...]

    @property
    def legend(self) -> str:
        return _(
            "Purple is above the average of all respondents and grey below; the deeper, the further. The effect runs"
            " from 0 (the clusters answer alike) to 1. These questions formed the clusters, so they get no p-value."
        )


@dataclass(frozen=True)
class Cross:
    """The clusters of five or more against one profile question."""

    question: str
    options: tuple[str, ...]
    numbers: tuple[int, ...]
    answered: tuple[int, ...]  # a cluster
    counts: tuple[tuple[int, ...], ...]  # options x clusters
    effect: float | None  # Cramér's V; None where there is nothing to compare
    p_value: float | None  # after Holm's correction
    exact: bool  # by Fisher's test, and not by χ²
    finding: str  # in plain words

    @property
    def evidence(self) -> str:
        if self.p_value is None:
            return ""
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        test = _("Fisher's exact test") if self.exact else _("χ² test")
        return _("Cramér's V = {effect:.2f}, {p} ({test}, Holm-corrected)", effect=self.effect, p=p, test=test)
