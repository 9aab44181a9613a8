"""Themes as a report needs them: counts by tone, the reasons behind those, and whom to quote."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import regex

from surveymix.cache import stage
from surveymix.narrative.clusters.records import Count
from surveymix.reading.survey import Survey
from surveymix.themes.edits import Purpose
from surveymix.themes.records import SIGNS, TONES, Theme, Themes, leanings_of, tone_signs
from surveymix.themes.verdicts import Verdict, verdicts_in
from surveymix.wording import width

Tone = Literal["", "praise", "complaint"]  # "" counts every mention
WIDEST_QUOTE = 300
SHORTLIST = 30
MOST_VERDICTS, MOST_SUBJECTS, FEWEST_VOICES = 3, 2, 4
LEAST_SHARE = 0.06  # of those who took a side must give a verdict for it to be told
LEAST_TOLD = {"praise": 0.35, "complaint": 0.18}  # and must give one of those told. Praise needs less explaining


@dataclass(frozen=True, eq=False, repr=False)
class Topic:
    """One theme among the responses that the report is on."""

    name: str
    questions: tuple[str, ...]  # titles
    base: int  # how many of these responses wrote an answer
    counts: Mapping[Tone, int]  # people
    sentences: pd.DataFrame  # the most typical first, with each writer's `leaning` on the theme
    words: tuple[str, ...]  # the most telling first
    is_general: bool  # it makes no one point, and so is no headline
    subjects: tuple[str, ...] = ()  # of a theme such as "Too hard"

    def count(self, tone: Tone = "") -> Count:
        return Count(self.counts[tone], self.base)

    @stage(2)
    def said(self, tone: Tone = "") -> pd.DataFrame:
        """The sentences behind a count."""
        own = self.sentences
        return own[(own["leaning"] == tone) & (own["tone"] == tone)] if tone else own

    def verdicts(self, tone: Tone) -> dict[Verdict, pd.DataFrame]:
        """What most often lies behind the praise or the complaints, with its sentences. Empty if the name says it."""
        return self._verdicts[tone] if tone else {}

    @stage(2)
    def said_of(self, tone: Tone) -> dict[str, int]:
        """For a theme such as "Too hard", how many of those counted name each of its commonest subjects."""
        said, people = self.said(tone), {}
        for subject in self.subjects:
            word = rf"(?i)(?<![a-z]){regex.escape(subject.removesuffix('s'))}s?(?![a-z])"
            uses = regex.compile(word, cache_pattern=False).search  # it holds a respondent's word
            people[subject] = len({who for who, text in zip(said["response"], said["text"], strict=True) if uses(text)})
        least = max(FEWEST_VOICES, 2 * LEAST_SHARE * self.counts[tone])
        return {subject: count for subject, count in Counter(people).most_common(MOST_SUBJECTS) if count >= least}

    @cached_property
    def _verdicts(self) -> dict[Tone, dict[Verdict, pd.DataFrame]]:
        return {tone: self._commonest_verdicts(tone) for tone in ("praise", "complaint")}

    def _commonest_verdicts(self, tone: Literal["praise", "complaint"]) -> dict[Verdict, pd.DataFrame]:
        said = self.said(tone)
        ids, texts = pd.factorize(said["text"])
        found = verdicts_in(texts.tolist(), SIGNS[tone])
        rows = {
            verdict: said[np.array([verdict in own for own in found])[ids]]
            for verdict in sorted(set().union(*found))
            if not verdict.is_loose
        }
        if any(verdict.is_told_by(self.name) for verdict in rows):
            return {}
        people = {verdict: own["response"].nunique() for verdict, own in rows.items()}
        least = max(FEWEST_VOICES, LEAST_SHARE * self.counts[tone])
        ranked = sorted((verdict for verdict in rows if people[verdict] >= least), key=lambda one: -people[one])
        told = {verdict: rows[verdict] for verdict in ranked[:MOST_VERDICTS]}
        n_told = len({response for own in told.values() for response in own["response"]})
        return told if n_told >= LEAST_TOLD[tone] * self.counts[tone] else {}


@dataclass(frozen=True, eq=False, repr=False)
class Comments:
    """The written answers to one question, or to several that were read together."""

    questions: tuple[str, ...]  # titles
    names: tuple[str, ...]
    base: int
    topics: tuple[Topic, ...]  # the most mentioned first
    unplaced: Topic
    purposes: tuple[Purpose, ...]  # what the questions ask for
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
        # Of the more typical half, one that gives the commonest reason says what the count is made of.
        for own in list(topic.verdicts(tone).values())[:1]:
            said = pd.concat([own[own.index.isin(said.index[: (len(said) + 1) // 2])], said])
        said = said[~said["sentence"].isin([*self.unquoted, *used])].drop_duplicates("sentence").head(SHORTLIST)
        found = [(text, title) for text, title in zip(said["sentence"], said["question"], strict=True)]
        found = [pair for pair in found if width(pair[0]) < WIDEST_QUOTE]
        found.sort(key=lambda pair: repeats(pair[0], topic.name))
        text, title = next((pair for pair in found if self.mask(pair[0]) == pair[0]), found[0] if found else ("", ""))
        return text, self.names.get(title, "") if len(self.names) > 1 else ""


@stage(16)
def comments_of(survey: Survey, themes: Themes) -> Comments:
    """The themes with what a report needs of each: its counts by tone, and who said what."""

    def topic(theme: Theme) -> Topic:
        own = themes.sentences.iloc[theme.sentence_ids]
        people, leanings = leanings_of(own["response"].to_numpy(), tone_signs(own["tone"]))
        leaning = np.array(TONES)[leanings.astype(int)][people.searchsorted(own["response"])]
        counts: dict[Tone, int] = {"": theme.count, "praise": theme.praise, "complaint": theme.complaint}
        return Topic(
            theme.name,
            themes.questions,
            themes.base,
            counts,
            own.assign(leaning=leaning),
            theme.words,
            theme.is_general or theme.is_remainder,
            theme.subjects,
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
    )


def repeats(quote: str, name: str) -> bool:
    """Whether a quote says no more than its theme's name, which may have been taken from it."""
    return quote.rstrip(".!。！").casefold() == name.casefold()
