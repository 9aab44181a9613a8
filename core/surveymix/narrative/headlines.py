"""What differs, what has changed and what kinds of respondent there are, as lines of the first page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from surveymix.comparison.findings import Difference, stable_key
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.clusters.records import Card, Count
from surveymix.narrative.differences import could_miss, mean_text, sentence
from surveymix.narrative.findings import Finding, Mood
from surveymix.wording import cited, sentences

MOST_DIFFERENCES = 4
MOODS: dict[bool | None, Mood] = {True: "good", False: "bad", None: ""}


def difference_findings(comparisons: Sequence[Comparison], overall: str | None) -> list[Finding]:
    """The leading differences of each comparison. The others are kept in reserve."""
    tested = [comparison for comparison in comparisons if comparison.n_tests]
    room = max(MOST_DIFFERENCES // max(len(tested), 1), 1)
    found = []
    for comparison in tested:
        leads = leading_differences(comparison, overall, room)
        found += [_finding(comparison, one) for one in leads] or [_nothing_found(comparison)]
        others = (one for one in (*comparison.clear, *comparison.possible) if not any(one is lead for lead in leads))
        found += [replace(_finding(comparison, one), is_notable=False) for one in others]
    return found


def leading_differences(comparison: Comparison, overall: str | None, most: int) -> list[Difference]:
    """What a chair asks first comes first: the overall rating, even if its gap may be chance; then the largest gaps.

    Those that may be chance fill what room is left, up to two. Who is in a group is no opinion, and is left out.
    """
    opinions = replace(
        comparison,
        clear=tuple(one for one in comparison.clear if not one.subject.background),
        possible=tuple(one for one in comparison.possible if not one.subject.background),
    )
    on_overall = [one for one in (*opinions.clear, *opinions.possible) if one.subject.title == overall]
    first = sorted(on_overall, key=lambda one: (one.certainty != "clear", one.is_better is not False))[:1]
    rest = [*opinions.lead(most), *opinions.lead_possible(min(most, 2))]
    return [*first, *(one for one in rest if one not in first)][:most]


def _finding(comparison: Comparison, difference: Difference) -> Finding:
    group, other = difference.group, difference.other
    numbers = {"value": group.value, "base": group.base, "other_value": other.value, "other_base": other.base}
    if group.count is None:
        figure = mean_text(group.value)
    else:
        numbers |= {"count": group.count, "other_count": other.count or 0}
        figure = Count(group.count, group.base).percent or f"{group.count:,}"
    return Finding(
        key=difference.key,
        part="differences",
        label="",
        text=sentence(difference),
        figure=("▲" if difference.gap > 0 else "▼") + figure,
        numbers=numbers,
        subject=(difference.subject.title, difference.option, difference.by, group.name, other.name),
        mood=MOODS[difference.is_better] if difference.certainty == "clear" else "",
        evidence=(comparison, difference),
    )


def _nothing_found(comparison: Comparison) -> Finding:
    if comparison.title:
        text = _("No clear difference in opinion was found by {column}.", column=cited(comparison.title))
    else:
        text = _("No clear change was found from before to after.")
    key, text = stable_key("no difference", comparison.title), sentences([text, *map(could_miss, comparison.sensitivity[:1])])
    return Finding(key, "differences", "", text, subject=(comparison.title,), evidence=(comparison, None))


def cluster_findings(cards: Sequence[Card]) -> Iterator[Finding]:
    """Each cluster's name, its size, and the one thing that most sets it apart."""
    for card in cards:
        size, numbers = Count(card.size, card.total), {"count": card.size, "base": card.total}
        text = _("{count:,} of {base:,} respondents.", count=card.size, base=card.total)
        yield Finding(
            key=stable_key("cluster", str(card.number)),
            part="clusters",
            label=card.name,
            text=text,
            figure=size.percent or f"{card.size:,}",
            numbers=numbers,
            subject=(str(card.number),),
            evidence=card,
        )
