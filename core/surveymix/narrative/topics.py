"""Themes as a report needs them: counts by tone, the reasons behind those, and whom to quote."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from surveymix.cache import stage
from surveymix.narrative.clusters.records import Count
from surveymix.reading.survey import Survey
from surveymix.text.quotes import choose_quotes
from surveymix.themes.records import Theme, Themes

Tone = Literal["", "praise", "complaint"]  # "" counts every mention


@dataclass(frozen=True, eq=False, repr=False)
class Topic:
    """One theme among the responses that the report is on."""

    name: str
    questions: tuple[str, ...]  # titles
    base: int  # how many of these responses wrote an answer
    counts: Mapping[Tone, int]  # people
    sentences: pd.DataFrame  # the most typical first, with each writer's `leaning` on the theme
    is_general: bool  # it makes no one point, and so is no headline

    def count(self, tone: Tone = "") -> Count:
        return Count(self.counts[tone], self.base)

    @stage(2)
    def said(self, tone: Tone = "") -> pd.DataFrame:
        """The sentences behind a count."""
        own = self.sentences
        return own[own["tone"] == tone] if tone else own


@dataclass(frozen=True, eq=False, repr=False)
class Comments:
    """The written answers to one question, or to several that were read together."""

    questions: tuple[str, ...]  # titles
    names: tuple[str, ...]
    base: int
    topics: tuple[Topic, ...]  # the most mentioned first
    unplaced: Topic
    purposes: tuple[str, ...]  # what the questions ask for
    themeless: int  # people none of whose sentences fits a theme
    declined: int = 0  # people who wrote only "No" or the like, and are in no base
    judges: bool = True  # false for answers such as hopes or stories, where a gloomy one is no complaint


@dataclass(frozen=True)
class Quoter:
    """Chooses the sentence that stands for a count."""

    mask: Callable[[str], str]
    unquoted: tuple[str, ...]
    names: Mapping[str, str]  # of the open questions, by title

    def quote(self, topic: Topic, tone: Tone, used: Collection[str] = ()) -> tuple[str, str]:
        """The most typical sentence that needs no masking, and its question; empty if there is none."""
        said = topic.said(tone)
        questions = dict(zip(said["sentence"], said["question"], strict=True))
        text = "".join(choose_quotes(said["sentence"], 1, lambda one: one not in {*self.unquoted, *used}, self.mask))
        title = questions.get(text, "")
        return text, self.names.get(title, "") if len(self.names) > 1 else ""


@stage(16)
def comments_of(survey: Survey, themes: Themes) -> Comments:
    """The themes with what a report needs of each: its counts by tone, and who said what."""

    def topic(theme: Theme) -> Topic:
        counts: dict[Tone, int] = {"": theme.count, "praise": theme.praise, "complaint": theme.complaint}
        return Topic(
            theme.name,
            themes.questions,
            themes.base,
            counts,
            themes.sentences_of(theme),
            theme.is_general,
        )

    topics = sorted((topic(theme) for theme in themes.themes if theme.count), key=lambda one: -one.counts[""])
    names = tuple(question.name for question in survey.questions if question.title in themes.questions)
    themeless = int((themes.wrote & ~themes.mentions.to_numpy().any(axis=1)).sum())
    return Comments(
        themes.questions,
        names,
        themes.base,
        tuple(topics),
        topic(themes.unplaced),
        tuple(themes.purposes.values()),
        themeless,
        themes.declined.count,
        getattr(themes, "judges", True),
    )


def repeats(quote: str, name: str) -> bool:
    """Whether a quote says no more than its theme's name, which may have been taken from it."""
    return quote.rstrip(".!。！").casefold() == name.casefold()
