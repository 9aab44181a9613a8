"""What differs, what has changed and what kinds of respondent there are, as lines of the first page."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from surveymix.comparison.findings import Difference, leading, stable_key
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.clusters.records import Card, Count
from surveymix.narrative.differences import could_miss, scaled_mean, sentence
from surveymix.narrative.findings import Finding, Mood
from surveymix.narrative.ratings import GOOD, span_text
from surveymix.privacy.small_groups import FEW
from surveymix.rounding import mean_text
from surveymix.wording import cited, quoted, sentences

MOST_DIFFERENCES, MOST_OF_ONE, MOST_POSSIBLE = 4, 3, 2
MOST_DESCRIBED = 2  # clusters
MOODS: dict[bool | None, Mood] = {True: "good", False: "bad", None: ""}


def difference_findings(
    comparisons: Sequence[Comparison],
    overall: str | None,
    own: Comparison | None,
    told: Collection[str],
    complaints: Collection[str],
) -> list[Finding]:
    """The leading differences of each comparison, with the others in reserve.

    Parameters
    ----------
    comparisons : those to draw on.
    overall : the title of the overall rating.
    own : the one among them that sets the report's group against the rest, if any.
    told : titles of the questions that the page already gives beside the whole, which `own` need not repeat.
    complaints : the themes that the page lists as wanting change. If one has faded or grown, that is told first.
    """
    tested = [comparison for comparison in comparisons if comparison.n_tests]
    room = min(max(MOST_DIFFERENCES // max(len(tested), 1), 1), MOST_OF_ONE)
    found = []
    for comparison in tested:
        passed_over = told if comparison is own else ()
        leads = leading_differences(comparison, overall, room + len(passed_over))
        leads = list(dict.fromkeys([*leads[:1], *_moved(comparison, complaints)[:1], *leads[1:]]))
        leads = [one for one in leads if not one.mix or one.subject.title == overall]
        leads = [one for one in leads if one.certainty == "clear" or _is_worth_a_mention(comparison, one, overall)]
        lines = [] if leads or comparison is own else [_nothing_found(comparison)]
        for one in [one for one in leads if one.subject.title not in passed_over][:room]:
            ranged = None if comparison is own else _range(comparison, one, overall)
            lines.append(ranged or _finding(comparison, one, comparison is own))
        shown = {line.key for line in lines}
        others = (one for one in (*comparison.clear, *comparison.possible) if one.key not in shown)
        found += [*lines, *(replace(_finding(comparison, one, comparison is own), is_notable=False) for one in others)]
    return found


def leading_differences(comparison: Comparison, overall: str | None, most: int) -> list[Difference]:
    """The overall rating, even if its gap may be chance; then the largest clear gaps, and a few that may be chance."""

    def telling(differences: Sequence[Difference]) -> tuple[Difference, ...]:
        kept = [one for one in differences if not one.subject.background]  # who is in a group is no opinion
        if comparison.periods > 1:
            # A group without a date is no change, and bare mentions of every theme rise when people write more.
            kept = [one for one in kept if one.contrast != "rest" and (one.subject.kind != "theme" or one.subject.tone)]
        return tuple(kept)

    opinions = replace(comparison, clear=telling(comparison.clear), possible=telling(comparison.possible))
    on_overall = [one for one in (*opinions.clear, *opinions.possible) if one.subject.title == overall]
    first = sorted(on_overall, key=lambda one: (one.certainty != "clear", one.is_better is not False))[:1]
    # From one term to the next, a shift in a plain choice mostly says who came, and not how it went.
    is_over_time = comparison.periods or len(comparison.names) == 2
    verdicts = (one for one in opinions.clear if not (is_over_time and one.subject.kind in {"choice", "multi"}))
    # Courses are bound to differ in what is written about. How they were judged comes first.
    ahead = [one for one in leading(verdicts, 3 * most) if one.subject.kind != "theme" or one.subject.tone]
    clear = [*ahead, *(one for one in opinions.lead(most) if one not in ahead)]
    rest = [*clear, *opinions.lead_possible(min(most, MOST_POSSIBLE))]
    return [*first, *(one for one in rest if one not in first)][:most]


def _moved(comparison: Comparison, complaints: Collection[str]) -> list[Difference]:
    over_time = (one for one in comparison.clear if one.contrast in {"trend", "change"})
    return [one for one in over_time if one.subject.tone == "complaint" and one.option in complaints]


def _is_worth_a_mention(comparison: Comparison, difference: Difference, overall: str | None) -> bool:
    """Of a gap that may be chance. Among many groups or themes, some gap always looks large."""
    is_telling = difference.subject.title == overall or (len(comparison.names) == 2 and difference.subject.is_scored)
    return is_telling and min(difference.group.base, difference.other.base) >= 2 * FEW


def _range(comparison: Comparison, difference: Difference, overall: str | None) -> Finding | None:
    """That one group is clearly better overall leaves open how the others did, so both ends are given."""
    subject = difference.subject
    if subject.title != overall or not subject.has_mean or difference.contrast != "rest":
        return None
    counted = next(one for one in comparison.tallies if one.subject == subject)
    ranked = [group for group in np.argsort(counted.means, kind="stable").tolist() if counted.bases[group] >= FEW]
    if difference.certainty != "clear" or not difference.is_better or len(ranked) < 3:
        return None
    low, high = ranked[0], ranked[-1]
    numbers = {"value": counted.means[high], "base": counted.bases[high]}
    numbers |= {"other_value": counted.means[low], "other_base": counted.bases[low]}
    text = _(
        "{question} ranged from {low} in {lowest} (n = {low_n:,}) to {high} in {highest} (n = {high_n:,}).",
        question=cited(subject.name),
        low=scaled_mean(subject, counted.means[low]),
        lowest=quoted(comparison.names[low]),
        low_n=counted.bases[low],
        high=mean_text(counted.means[high]),
        highest=quoted(comparison.names[high]),
        high_n=counted.bases[high],
    )
    return Finding(
        key=stable_key("range", comparison.title, subject.title),
        part="differences",
        label="",
        text=text,
        figure=span_text(counted.means[low], counted.means[high]),
        numbers={name: number.item() for name, number in numbers.items()},
        subject=(subject.title, "", comparison.title, comparison.names[high], comparison.names[low]),
        evidence=(comparison, difference),
    )


def _mood(difference: Difference) -> Mood:
    """A good rating is not shown as bad for being a little behind the rest."""
    scale, value = difference.subject.scale, difference.group.value
    is_good = scale is not None and difference.group.count is None and (scale.merit(value) or 0) >= GOOD
    if difference.certainty != "clear" or difference.mix or (is_good and not difference.is_better):
        return ""
    return MOODS[difference.is_better]


def _finding(comparison: Comparison, difference: Difference, is_own: bool) -> Finding:
    told = difference.beside_the_whole() if is_own else difference
    group, other = told.group, told.other
    numbers = {"value": group.value, "base": group.base, "other_value": other.value, "other_base": other.base}
    if group.count is None:
        figure = mean_text(group.value)
    else:
        numbers |= {"count": group.count, "other_count": other.count or 0}
        figure = Count(group.count, group.base).percent or f"{group.count:,}"
    if origin := difference.origin:
        for name, side in zip(
            ("before", "after", "others_before", "others_after"), (*origin.own, *origin.others), strict=True
        ):
            numbers |= {f"{name}_mean": side.value, f"{name}_base": side.base}
    return Finding(
        key=difference.key,
        part="differences",
        label="",
        text=sentence(told),
        figure=figure + ("↑" if difference.gap > 0 else "↓"),
        numbers=numbers,
        subject=(difference.subject.title, difference.option, difference.by, group.name, other.name),
        mood=_mood(difference),
        evidence=(comparison, difference),
    )


def _nothing_found(comparison: Comparison) -> Finding:
    if mix := next((one.mix for one in comparison.clear if one.mix), ""):
        text = _(
            "No clear change was found by {column}, beyond what comes from a different mix of {question}.",
            column=cited(comparison.title),
            question=cited(mix),
        )
    elif comparison.title:
        text = _("No clear difference in opinion was found by {column}.", column=cited(comparison.title))
    else:
        text = _("No clear change was found from before to after.")
    key, text = (
        stable_key("no difference", comparison.title),
        sentences([text, *map(could_miss, comparison.sensitivity[:1])]),
    )
    return Finding(key, "differences", "", text, subject=(comparison.title,), evidence=(comparison, None))


def cluster_findings(cards: Sequence[Card]) -> Iterator[Finding]:
    """Each cluster's name and size, and where there is room, the one thing that most sets it apart."""
    for card in cards:
        size, numbers = Count(card.size, card.total), {"count": card.size, "base": card.total}
        text = _("{count:,} of {base:,} respondents.", count=card.size, base=card.total)
        subject: tuple[str, ...] = (str(card.number),)
        # The summary opens with the grounds of the name.
        grounds = (
            one for one in (*card.answers, *card.themes) if one.options and card.summary.startswith(one.sentence)
        )
        if len(cards) <= MOST_DESCRIBED and (trait := next(grounds, None)):
            text, subject = sentences([text, trait.sentence]), (*subject, trait.question, *trait.options)
            numbers |= {"members": trait.members.count, "members_base": trait.members.base}
            numbers |= {"others": trait.others.count, "others_base": trait.others.base}
        yield Finding(
            key=stable_key("cluster", str(card.number)),
            part="clusters",
            label=card.name,
            text=text,
            figure=size.percent or f"{card.size:,}",
            numbers=numbers,
            subject=subject,
            evidence=card,
        )
