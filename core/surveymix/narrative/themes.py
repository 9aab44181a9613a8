"""The sentences for the facts on written answers. A count that nobody has checked is worded as an estimate."""

from collections.abc import Iterator

from surveymix.comparison.findings import stable_key
from surveymix.facts.records import Mood, Point, Requests
from surveymix.facts.themes import PART_OF
from surveymix.language import _
from surveymix.narrative.findings import Finding
from surveymix.themes.theme import Theme
from surveymix.wording import listed, quoted, sentences, with_count

MOODS: dict[str, Mood] = {"praise": "good", "complaint": "bad", "": ""}


def point_finding(fact: Point) -> Finding:
    theme, count = fact.theme, fact.count
    numbers: dict[str, float] = {"count": count.count, "base": count.base}
    who = count.with_percent(_("{count} of the {base:,} who wrote", count=people(theme, count.count), base=count.base))
    claims = {
        "praise": _("Praised by {who}.", who=who),
        "complaint": _("Raised by {who}.", who=who),
        "": _("Mentioned by {who}.", who=who),
    }
    said = [_("Said by {who}.", who=who) if theme.polarity else claims[fact.tone], said_of(theme)]
    numbers |= {f"subject {place}": size for place, size in enumerate(theme.said_of.values(), 1)}
    if fact.opposite:
        numbers["opposite"], others = fact.opposite, people(theme, fact.opposite)
        admirers, critics = _("Praised by {who}.", who=others), _("Criticised by {who}.", who=others)
        said.append(critics if fact.tone == "praise" else admirers)
    return Finding(
        key=fact.id,
        part=PART_OF[fact.tone],
        label=theme.name,
        text=sentences(said),
        figure=count.figure if theme.is_checked else f"≈{count.figure}",
        numbers=numbers,
        subject=(theme.name, *fact.pool.questions),
        mood=MOODS[fact.tone],
        quote="".join(one.text for one in fact.quotes),
        fact=fact,
    )


def request_findings(fact: Requests) -> Iterator[Finding]:
    """Yield a line for each request, in its writer's words."""
    for quote in fact.quotes:
        yield Finding(
            stable_key(fact.id, quote.text), fact.part, "", quoted(quote.text), subject=(quote.question,), fact=fact
        )


def people(theme: Theme, count: int) -> str:
    """Return "30" for a theme whose count has been checked, and otherwise "about 30"."""
    return _("{people:,}", people=count) if theme.is_checked else _("about {count:,}", count=count)


def said_of(theme: Theme) -> str:
    """Return what a general point was said of, or "" if its writers do not agree on that."""
    named = [with_count(word, count) for word, count in theme.said_of.items()]
    return _("Many name {subjects}.", subjects=listed(named)) if named else ""
