"""What they value and what they would change: the themes of the written answers, each with a quote."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from surveymix.comparison.findings import Difference, stable_key
from surveymix.comparison.measures import Subject
from surveymix.language import _
from surveymix.narrative.edits import Part
from surveymix.narrative.findings import Finding, Mood
from surveymix.narrative.topics import Comments, Quoter, Tone, Topic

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
    ranked = sorted((one for one in topics if one.counts[tone] > 2), key=lambda one: -one.counts[tone])
    leading = ranked[:most] if takes_sides == bool(tone) else []
    quotes: list[str] = []
    for topic in [*leading, *(one for one in topics if one.counts[tone] and one not in leading)]:
        count, key = topic.count(tone), stable_key(part, *sorted(topic.questions), topic.name)
        is_shown = topic in leading or key in reworded
        text, numbers = _described(topic, tone)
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


def _described(topic: Topic, tone: Tone) -> tuple[str, dict[str, float]]:
    count = topic.count(tone)
    numbers: dict[str, float] = {"count": count.count, "base": count.base}
    who = count.with_percent(_("{count:,} of the {base:,} who wrote", count=count.count, base=count.base))
    claims = {
        "praise": _("Praised by {who}.", who=who),
        "complaint": _("Raised by {who}.", who=who),
        "": _("Mentioned by {who}.", who=who),
    }
    return claims[tone], numbers
