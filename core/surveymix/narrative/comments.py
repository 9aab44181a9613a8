"""What they value and what they would change: the themes of the written answers, each with a quote."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from surveymix.comparison.findings import Difference, stable_key
from surveymix.comparison.measures import Subject
from surveymix.language import _, current_language
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding, Mood
from surveymix.narrative.leading_topics import is_runner_up, leading_topics
from surveymix.narrative.topics import Comments, Quoter, Tone, Topic
from surveymix.themes.verdicts import Verdict
from surveymix.wording import sentences

MOST_RUNNERS_UP = 3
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
    leading = leading_topics(comments, tone, most) if takes_sides == bool(tone) else []
    contested = leading_topics(comments, "complaint" if tone == "praise" else "praise", most)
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
    for one in comments:
        if tone and leading and set(leading) <= set(one.topics):
            yield from _runners_up(part, one, leading)


def with_quotes(
    differences: Sequence[Finding], comments: Sequence[Comments], quoter: Quoter, told: Collection[str]
) -> list[Finding]:
    """Add a quote to each difference in a complaint that is not among those `told`, and so has none on the page."""
    topics = {(" / ".join(one.questions), topic.name): topic for one in comments for topic in one.topics}
    found = []
    for finding in differences:
        match finding.evidence:
            case (_, Difference(subject=Subject(tone="complaint", title=title), option=name)) if (
                finding.is_notable and name not in told and (title, name) in topics
            ):
                finding = replace(finding, quote=quoter.quote(topics[title, name], "complaint")[0])
        found.append(finding)
    return found


def _runners_up(part: Part, comments: Comments, leading: Sequence[Topic]) -> Iterator[Finding]:
    """One line for the themes that just missed the list, so that the page passes over no large count in silence."""
    tone = COUNTED[part][0]
    close = [topic for topic in comments.topics if is_runner_up(topic, leading, tone)]
    if named := sorted(close, key=lambda topic: -topic.counts[tone])[:MOST_RUNNERS_UP]:
        numbers, counts = {"base": comments.base}, []
        for at, topic in enumerate(named, 1):
            numbers[f"theme {at}"] = count = topic.counts[tone]
            # Its many admirers are why it follows a theme with fewer voices.
            if tone == "complaint" and count > min(one.counts[tone] for one in leading):
                numbers[f"opposite {at}"] = praise = topic.counts["praise"]
                counts.append(
                    _("{name} ({count:,}; praised by {praise:,})", name=topic.name, count=count, praise=praise)
                )
            else:
                counts.append(_counted({topic.name: count}))
        yield Finding(
            key=stable_key(part, "runners-up"),
            part=part,
            label=_("Also praised") if tone == "praise" else _("Also raised"),
            text=_("{themes}, of the {base:,} who wrote.", themes=_(", ").join(counts), base=comments.base),
            numbers=numbers,
            subject=(*(topic.name for topic in named), *comments.questions),
            evidence=tuple(named),
        )


def _counted(counts: Mapping[str, int]) -> str:
    """Such as "unclear (12), too long (7)"."""
    return _(", ").join(_("{name} ({count:,})", name=name, count=count) for name, count in counts.items())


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
        voices = {verdict: own["response"].nunique() for verdict, own in verdicts.items()}
        numbers |= {f"{verdict.name('en')} voices": people for verdict, people in voices.items()}
        reasons = _counted({verdict.name(current_language.get()): people for verdict, people in voices.items()})
        parts.append(_("Reasons given: {verdicts}.", verdicts=reasons))
    if subjects := topic.said_of(tone):
        numbers |= {f"subject {at}": people for at, people in enumerate(subjects.values(), 1)}
        parts.append(_("Said of {subjects}.", subjects=_counted(subjects)))
    # A theme can stand in both lists, and each line must then own up to the other.
    opposite = topic.counts["complaint" if tone == "praise" else "praise"]
    if tone and (is_in_both_lists or opposite >= max(2, count.count / 4)):
        numbers["opposite"] = opposite
        others = _("Another {count:,} had a complaint about it.", count=opposite)
        parts.append(others if tone == "praise" else _("Another {count:,} praised it.", count=opposite))
    return sentences(parts), numbers
