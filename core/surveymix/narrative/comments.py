"""What they value and what they would change: the themes of the written answers, each with a quote."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.comparison.findings import stable_key
from surveymix.language import _
from surveymix.narrative.clusters.records import Count
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding, Mood
from surveymix.reading.survey import Survey
from surveymix.themes.edits import Purpose
from surveymix.themes.records import FEW_WRITERS, TONES, Theme, Themes, leanings_of, tone_signs
from surveymix.wording import sentences, width

Tone = Literal["", "praise", "complaint"]  # "" counts every mention
QUOTE_WIDTHS = range(30, 150)  # long enough to say something, and short enough to show whole
SHORTLIST = 30
LEAST_OF_THE_TOP = 0.25  # a theme with fewer voices than this, beside the first, is no headline
ASIDE = 0.5  # the weight of praise, or of a complaint, in a question that did not ask for it
COUNTED: Mapping[Part, tuple[Tone, Mood]] = {
    "praise": ("praise", "good"),
    "complaints": ("complaint", "bad"),
    "topics": ("", ""),
}


@dataclass(frozen=True, eq=False, repr=False)
class Topic:
    """One theme among the responses that the report is on."""

    name: str
    questions: tuple[str, ...]  # titles
    base: int  # how many of these responses wrote an answer
    counts: Mapping[Tone, int]  # people
    sentences: pd.DataFrame  # the most typical first, with each writer's `leaning` on the theme
    words: tuple[str, ...]  # the most telling first
    is_general: bool

    def count(self, tone: Tone = "") -> Count:
        return Count(self.counts[tone], self.base)

    def said(self, tone: Tone = "") -> pd.DataFrame:
        """The sentences behind a count."""
        own = self.sentences
        return own[(own["leaning"] == tone) & (own["tone"] == tone)] if tone else own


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


@dataclass(frozen=True)
class Quoter:
    """Chooses the sentence that stands for a count."""

    mask: Callable[[str], str]
    unquoted: tuple[str, ...]
    names: Mapping[str, str]  # of the open questions, by title

    def quote(self, topic: Topic, tone: Tone, used: Collection[str] = ()) -> tuple[str, str]:
        """The most typical sentence that fits and needs no masking, and its question; empty if there is none."""
        said = topic.said(tone)
        said = said[~said["sentence"].isin([*self.unquoted, *used])].drop_duplicates("sentence").head(SHORTLIST)
        found = [(text, title) for text, title in zip(said["sentence"], said["question"], strict=True)]
        found = [pair for pair in found if width(pair[0]) < 2 * QUOTE_WIDTHS.stop]
        found.sort(key=lambda pair: (repeats(pair[0], topic.name), width(pair[0]) not in QUOTE_WIDTHS))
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
    )


def comment_findings(
    part: Part, comments: Sequence[Comments], quoter: Quoter, most: int, reworded: Collection[str]
) -> Iterator[Finding]:
    """The themes with the most praise, or complaints; or the most mentions, where few people take sides."""
    tone, mood = COUNTED[part]
    topics = [topic for one in comments for topic in one.topics if not topic.is_general]
    sided = sum(one.counts["praise"] + one.counts["complaint"] for one in topics)
    takes_sides = 2 * sided >= sum(one.counts[""] for one in topics)
    leading = _leading(comments, tone, most) if takes_sides == bool(tone) else []
    contested = _leading(comments, "complaint" if tone == "praise" else "praise", most)
    quotes: list[str] = []
    for topic in [*leading, *(one for one in topics if one.counts[tone] and one not in leading)]:
        count, key = topic.count(tone), stable_key(part, *sorted(topic.questions), topic.name)
        text, numbers = _described(topic, tone, topic in contested)
        quote, source = quoter.quote(topic, tone, quotes) if topic in leading or key in reworded else ("", "")
        quotes.append(quote)
        yield Finding(
            key=key,
            part=part,
            label=topic.name,
            text=text,
            figure=count.percent or f"{count.count:,}",
            numbers=numbers,
            subject=(topic.name, *topic.questions),
            mood=mood,
            quote=quote,
            source=source,
            evidence=topic,
            is_notable=topic in leading,
        )


def _leading(comments: Sequence[Comments], tone: Tone, most: int) -> list[Topic]:
    """The themes with the most voices, by share. One that came up under two questions is told once."""
    # Where one question drew many writers, two voices under another are no headline.
    least = 2 if all(one.base < 2 * FEW_WRITERS for one in comments) else 3
    weights = {
        topic: topic.counts[tone] * (1 if tone in one.purposes else ASIDE)
        for one in comments
        for topic in one.topics
        if _stands_out(topic, tone, least)
    }
    chosen: list[Topic] = []
    for topic in sorted(weights, key=weights.__getitem__, reverse=True):
        elsewhere = {word for one in chosen if one.questions != topic.questions for word in _gist(one)}
        if weights[topic] >= LEAST_OF_THE_TOP * max(weights.values()) and elsewhere.isdisjoint(_gist(topic)):
            chosen.append(topic)
    return sorted(chosen[:most], key=lambda topic: -topic.count(tone).share)


def _stands_out(topic: Topic, tone: Tone, least: int) -> bool:
    """A complaint is worth hearing even from a minority, but what most complain of is not valued."""
    is_outvoted = tone == "praise" and topic.counts["praise"] < topic.counts["complaint"]
    return not topic.is_general and not is_outvoted and topic.counts[tone] >= least


def _gist(topic: Topic) -> set[str]:
    return {topic.name.casefold(), *topic.words[:2]}


def repeats(quote: str, name: str) -> bool:
    """Whether a quote says no more than its theme's name, which may have been taken from it."""
    return quote.rstrip(".!。！").casefold() == name.casefold()


def _described(topic: Topic, tone: Tone, is_in_both_lists: bool) -> tuple[str, dict[str, float]]:
    count = topic.count(tone)
    numbers: dict[str, float] = {"count": count.count, "base": count.base}
    who = count.with_percent(_("{count:,} of the {base:,} who wrote", count=count.count, base=count.base))
    claims = {
        "praise": _("Praised by {who}.", who=who),
        "complaint": _("Raised by {who}.", who=who),
        "": _("Mentioned by {who}.", who=who),
    }
    parts = [claims[tone]]
    # A theme can stand in both lists, and each line must then own up to the other.
    opposite = topic.counts["complaint" if tone == "praise" else "praise"]
    if tone and (is_in_both_lists or opposite >= max(2, LEAST_OF_THE_TOP * count.count)):
        numbers["opposite"] = opposite
        others = _("Another {count:,} had a complaint about it.", count=opposite)
        parts.append(others if tone == "praise" else _("Another {count:,} praised it.", count=opposite))
    return sentences(parts), numbers
