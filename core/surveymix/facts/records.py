"""The kinds of fact. Each has an `id` that stays the same in any language, under any settings and after a rename."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import Difference
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Subject, Tone
from surveymix.facts.counts import Answers, Count
from surveymix.text.quotes import QuoteKey
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme

# The parts of the first page, in order.
Part = Literal["ratings", "praise", "complaints", "requests", "topics", "differences", "clusters"]
Mood = Literal["", "good", "bad"]
# "skipped" counts those who left a question blank, and "silent" those who wrote no comment at all.
FeatureKind = Literal["answer", "theme", "skipped", "silent"]


@dataclass(frozen=True, repr=False)
class Quote:
    """One sentence of an answer."""

    row: int  # tells who wrote it, so it must stay out of anything that is handed out
    question: str  # its title
    source: str  # its short name
    text: str

    @property
    def key(self) -> QuoteKey:
        return self.row, self.question


@dataclass(frozen=True, eq=False, repr=False)
class Rating:
    """The result of one fixed-choice question: its mean if it has one, and how many gave the answers in `levels`."""

    id: str
    answers: Answers
    levels: tuple[int, ...]
    role: Literal["", "overall", "strong", "weak", "off balance"] = ""  # the last: "Too much" outweighs "Too little"
    mood: Mood = ""
    opposite: tuple[int, ...] = ()  # if it is off balance, the levels on the other side


@dataclass(frozen=True, eq=False, repr=False)
class NetScore:
    """A recommendation from 0 to 10: those who gave 9 or 10, 7 or 8, and 0 to 6."""

    id: str
    answers: Answers
    promoters: int
    passives: int
    detractors: int


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Items that people put in order, from the first by mean place to the last."""

    id: str
    items: tuple[Answers, ...]


@dataclass(frozen=True, eq=False, repr=False)
class AllGood:
    """Ratings on one scale whose means are all good."""

    id: str
    ratings: tuple[Answers, ...]
    n_asked: int  # with those that have no known good end


@dataclass(frozen=True, eq=False, repr=False)
class Point:
    """How many people raised a theme in one tone. The tone "" counts every mention."""

    id: str
    pool: Themes
    theme: Theme
    tone: Tone
    count: Count
    opposite: int = 0  # people on the other side, if people disagree
    quotes: tuple[Quote, ...] = ()  # only the privacy pass gives it any

    @property
    def said(self) -> pd.DataFrame:
        """The sentences behind the count, the best to quote first."""
        own = self.pool.sentences_of(self.theme)
        return own[(own["leaning"] == self.tone) & (own["tone"] == self.tone)] if self.tone else own


@dataclass(frozen=True, eq=False, repr=False)
class Requests:
    """Sentences that no count covers, such as requests, of which up to `most` are to be quoted."""

    id: str
    said: pd.DataFrame
    most: int
    part: Part = "requests"
    quotes: tuple[Quote, ...] = ()  # only the privacy pass gives it any


@dataclass(frozen=True, eq=False, repr=False)
class Gap:
    """A difference between groups, or a change."""

    id: str
    comparison: Comparison
    difference: Difference
    mood: Mood = ""
    latest: int | None = None  # a trend ends on a mean over several periods, which can hide this last one
    is_estimate: bool = False  # it counts a theme that nobody has checked


@dataclass(frozen=True, eq=False, repr=False)
class NoGap:
    """A comparison that found no clear difference, only slight ones, or only those that a `mix` of people explains."""

    id: str
    comparison: Comparison
    are_slight: bool
    mix: str


@dataclass(frozen=True, eq=False, repr=False)
class Feature:
    """Some neighbouring options of one tally that are commoner in a cluster than among everyone else."""

    kind: FeatureKind
    tally: Tally  # by cluster
    span: range  # of the tally's options
    cluster: int
    size: int  # of the cluster
    is_estimate: bool = False  # it counts a theme that nobody has checked

    @property
    def subject(self) -> Subject:
        return self.tally.subject

    @property
    def options(self) -> tuple[str, ...]:
        return self.tally.options[self.span.start : self.span.stop]

    @property
    def option_id(self) -> str:
        return self.tally.option_ids[self.span.start]

    @property
    def counts(self) -> np.ndarray:
        """In each cluster."""
        return self.tally.counts[:, self.span].sum(axis=1)

    @property
    def members(self) -> Count:
        return Count(int(self.counts[self.cluster]), int(self.tally.bases[self.cluster]))

    @property
    def others(self) -> Count:
        everyone, own = self.tally.everyone, self.members
        return Count(int(everyone.counts[0, self.span].sum()) - own.count, int(everyone.bases[0]) - own.base)

    @property
    def gap(self) -> float:
        return self.members.share - self.others.share

    @property
    def reach(self) -> float:
        """The share of the whole cluster, those who gave no answer included."""
        return self.members.count / self.size

    @property
    def strength(self) -> float:
        """The gap, less for a question that few of the members answered."""
        return round(self.gap * float(np.sqrt(self.members.base / self.size)), 9)


@dataclass(frozen=True)
class Keyword:
    """A word that marks a cluster. Both counts are out of those who wrote any answer."""

    word: str
    members: Count
    others: Count


@dataclass(frozen=True, eq=False, repr=False)
class Cluster:
    """What sets one cluster apart. Features come strongest first."""

    id: str
    index: int  # its value in the labels
    size: Count
    unsure: int
    is_withheld: bool = False  # by the privacy pass, which leaves only its size
    grounds: tuple[Feature, ...] = ()  # of its name
    answers: tuple[Feature, ...] = ()
    themes: tuple[Feature, ...] = ()
    profile: tuple[Feature, ...] = ()
    mostly: Feature | None = None  # the one course, or other background group, that most of its members are in
    leaning: int = 0  # 1 if it is clearly more satisfied than the rest, and -1 if clearly less
    leaning_ratings: Count | None = None  # the ratings on which it leans that way, of those with a good end
    is_by_blanks: bool = False  # which questions its members answered sets it apart more than their answers do
    words: tuple[Keyword, ...] = ()
    quotes: tuple[Quote, ...] = ()  # the best first


Fact = Rating | NetScore | Ranking | AllGood | Point | Requests | Gap | NoGap | Cluster
