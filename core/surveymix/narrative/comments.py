"""What they value and what they would change: the themes of the written answers, each with a quote."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.comparison.findings import stable_key
from surveymix.language import _, current_language
from surveymix.narrative.clusters.records import Count
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding, Mood
from surveymix.reading.survey import Survey
from surveymix.themes.edits import Purpose
from surveymix.themes.records import FEW_WRITERS, SIGNS, TONES, Theme, Themes, leanings_of, tone_signs
from surveymix.themes.verdicts import Verdict, quality_named, verdicts_in
from surveymix.wording import sentences, width

Tone = Literal["", "praise", "complaint"]  # "" counts every mention
WIDEST_QUOTE = 300
SHORTLIST = 30
LEAST_OF_THE_TOP = 0.2  # a theme with fewer voices than this, beside the first, is no headline
ASIDE = 0.5  # the weight of praise, or of a complaint, in a question that did not ask for it
MOST_VERDICTS, FEWEST_VOICES = 3, 4
LEAST_SHARE = 0.06  # of those who took a side must give a verdict for it to be told
LEAST_TOLD = {"praise": 0.35, "complaint": 0.18}  # and must give one of those told. Praise needs less explaining
MOST_UNASKED = 3  # complaints. Further down, those that nobody asked for are mostly remarks of doubtful tone
SHARPER = 0.6  # of a subject's complaints, for one point on it to speak for it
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
    is_general: bool  # it makes no one point, and so is no headline

    def count(self, tone: Tone = "") -> Count:
        return Count(self.counts[tone], self.base)

    def said(self, tone: Tone = "") -> pd.DataFrame:
        """The sentences behind a count."""
        own = self.sentences
        return own[(own["leaning"] == tone) & (own["tone"] == tone)] if tone else own

    def verdicts(self, tone: Tone) -> dict[Verdict, pd.DataFrame]:
        """What most often lies behind the praise or the complaints, with its sentences. Empty if the name says it."""
        return self._verdicts[tone] if tone else {}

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


def comment_findings(
    part: Part, comments: Sequence[Comments], quoter: Quoter, most: int, reworded: Collection[str]
) -> Iterator[Finding]:
    """The themes with the most praise, or complaints; or the most mentions, where few people take sides."""
    comments = [one for one in comments if one.judges] or comments
    tone, mood = COUNTED[part]
    topics = [topic for one in comments for topic in one.topics if not topic.is_general]
    sided = sum(one.counts["praise"] + one.counts["complaint"] for one in topics)
    takes_sides = all(one.judges for one in comments) and 2 * sided >= sum(one.counts[""] for one in topics)
    leading = _leading(comments, tone, most) if takes_sides == bool(tone) else []
    contested = _leading(comments, "complaint" if tone == "praise" else "praise", most)
    quotes: list[str] = []
    for topic in [*leading, *(one for one in topics if one.counts[tone] and one not in leading)]:
        count, key = topic.count(tone), stable_key(part, *sorted(topic.questions), topic.name)
        is_shown = topic in leading or key in reworded
        text, numbers = _described(topic, tone, topic in contested, topic.verdicts(tone) if is_shown else {})
        quote, source = quoter.quote(topic, tone, quotes) if is_shown else ("", "")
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
        topic: topic.counts[tone] * (1 if tone in one.purposes else _weight_unasked(topic))
        for one in comments
        for topic in one.topics
        if _stands_out(topic, tone, least) and not (tone == "complaint" and _is_told_better(topic, one))
    }
    if tone == "complaint" and not any(tone in one.purposes for one in comments):
        most = min(most, MOST_UNASKED)
    chosen: list[Topic] = []
    for topic in sorted(weights, key=weights.__getitem__, reverse=True):
        elsewhere = {word for one in chosen if one.questions != topic.questions for word in _gist(one)}
        is_new = elsewhere.isdisjoint(_gist(topic))
        if weights[topic] >= LEAST_OF_THE_TOP * max(weights.values()) and len(chosen) < most and is_new:
            chosen.append(topic)
    return sorted(chosen, key=lambda topic: -topic.count(tone).share)


def _weight_unasked(topic: Topic) -> float:
    """A theme such as "Difficulty", with no subject and with people on both sides, mostly describes."""
    sides = topic.counts["praise"], topic.counts["complaint"]
    return ASIDE**2 if quality_named(topic.name) and 4 * min(sides) >= max(sides) else ASIDE


def _stands_out(topic: Topic, tone: Tone, least: int) -> bool:
    """What most complain of is not valued. A small minority's complaint is worth hearing if they give one reason."""
    praise, complaint = topic.counts["praise"], topic.counts["complaint"]
    is_outvoted = (
        praise < complaint if tone == "praise" else bool(tone) and 2 * complaint < praise and not topic.verdicts(tone)
    )
    return not topic.is_general and not is_outvoted and topic.counts[tone] >= least


def _is_told_better(topic: Topic, comments: Comments) -> bool:
    """Of "Assignments" and "Assignments too hard", one is told: both would read as one complaint counted twice."""
    for other in comments.topics:
        broad, sharp = sorted([topic, other], key=lambda one: len(one.name))
        if (
            other is not topic
            and not other.is_general
            and broad.name.casefold().removesuffix("s") in sharp.name.casefold()
        ):
            better = sharp if sharp.counts["complaint"] >= SHARPER * broad.counts["complaint"] else broad
            if better is other:
                return True
    return False


def _gist(topic: Topic) -> set[str]:
    return {topic.name.casefold(), *topic.words[:2]}


def repeats(quote: str, name: str) -> bool:
    """Whether a quote says no more than its theme's name, which may have been taken from it."""
    return quote.rstrip(".!。！").casefold() == name.casefold()


def verdicts_text(verdicts: Mapping[Verdict, pd.DataFrame]) -> str:
    """Such as "unclear (12), too long (7)"."""
    language = current_language.get()
    return _(", ").join(
        _("{verdict} ({count:,})", verdict=verdict.name(language), count=own["response"].nunique())
        for verdict, own in verdicts.items()
    )


def _described(
    topic: Topic, tone: Tone, is_in_both_lists: bool, verdicts: Mapping[Verdict, pd.DataFrame]
) -> tuple[str, dict[str, float]]:
    count = topic.count(tone)
    numbers: dict[str, float] = {"count": count.count, "base": count.base}
    who = count.with_percent(_("{count:,} of the {base:,} who wrote", count=count.count, base=count.base))
    claims = {
        "praise": _("Praised by {who}.", who=who),
        "complaint": _("Raised by {who}.", who=who),
        "": _("Mentioned by {who}.", who=who),
    }
    parts = [claims[tone]]
    if verdicts:
        numbers |= {f"{one.name('en')} voices": own["response"].nunique() for one, own in verdicts.items()}
        parts.append(_("Reasons given: {verdicts}.", verdicts=verdicts_text(verdicts)))
    # A theme can stand in both lists, and each line must then own up to the other.
    opposite = topic.counts["complaint" if tone == "praise" else "praise"]
    if tone and (is_in_both_lists or opposite >= max(2, count.count / 4)):
        numbers["opposite"] = opposite
        others = _("Another {count:,} had a complaint about it.", count=opposite)
        parts.append(others if tone == "praise" else _("Another {count:,} praised it.", count=opposite))
    return sentences(parts), numbers
