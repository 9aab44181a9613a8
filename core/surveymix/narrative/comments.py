"""What they value and what they would change: the themes of the written answers, each with a quote."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import pandas as pd

from surveymix.comparison.findings import stable_key
from surveymix.language import _, current_language
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding, Mood
from surveymix.narrative.topics import Comments, Quoter, Tone, Topic
from surveymix.themes.records import FEW_WRITERS
from surveymix.themes.verdicts import Verdict, narrows, quality_named
from surveymix.wording import sentences

LEAST_OF_THE_TOP = 0.2  # a theme with fewer voices than this, beside the first, is no headline
ASIDE = 0.5  # the weight of praise, or of a complaint, in a question that did not ask for it
MOST_UNASKED = 3  # complaints. Further down, those that nobody asked for are mostly remarks of doubtful tone
SHARPER = 0.6  # of a subject's complaints, for one point on it to speak for it
COUNTED: Mapping[Part, tuple[Tone, Mood]] = {
    "praise": ("praise", "good"),
    "complaints": ("complaint", "bad"),
    "topics": ("", ""),
}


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
    if tone == "complaint":
        is_outvoted = 2 * complaint < praise and not topic.verdicts(tone)
    else:
        is_outvoted = tone == "praise" and praise < complaint
    return not topic.is_general and not is_outvoted and topic.counts[tone] >= least


def _is_told_better(topic: Topic, comments: Comments) -> bool:
    """Of "Assignments" and "Assignments too hard", one is told: both would read as one complaint counted twice."""
    for other in comments.topics:
        broad, sharp = sorted([topic, other], key=lambda one: len(one.name))
        if other is not topic and not other.is_general and narrows(sharp.name, broad.name):
            better = sharp if sharp.counts["complaint"] >= SHARPER * broad.counts["complaint"] else broad
            if better is other:
                return True
    return False


def _gist(topic: Topic) -> set[str]:
    return {topic.name.casefold(), *topic.words[:2]}


def _verdicts_text(verdicts: Mapping[Verdict, pd.DataFrame]) -> str:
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
        parts.append(_("Reasons given: {verdicts}.", verdicts=_verdicts_text(verdicts)))
    # A theme can stand in both lists, and each line must then own up to the other.
    opposite = topic.counts["complaint" if tone == "praise" else "praise"]
    if tone and (is_in_both_lists or opposite >= max(2, count.count / 4)):
        numbers["opposite"] = opposite
        others = _("Another {count:,} had a complaint about it.", count=opposite)
        parts.append(others if tone == "praise" else _("Another {count:,} praised it.", count=opposite))
    return sentences(parts), numbers
