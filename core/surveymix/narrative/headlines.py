"""What differs, what has changed and what kinds of respondent there are, as lines of the first page."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from surveymix.comparison.findings import Difference, stable_key
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.clusters.records import Card, Count
from surveymix.narrative.differences import could_miss, scaled_mean, sentence
from surveymix.narrative.findings import Finding, Mood
from surveymix.narrative.leads import headline_differences, in_opinion
from surveymix.narrative.ratings import GOOD, span_text
from surveymix.privacy.small_groups import FEW
from surveymix.rounding import mean_text
from surveymix.wording import cited, quoted, sentences

MOST_DIFFERENCES = 4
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
    complaints : the themes that the page lists as wanting change.
    """
    tested = [comparison for comparison in comparisons if comparison.n_tests]
    leads = [headline_differences(one, overall, complaints, told if one is own else None) for one in tested]
    # The comparisons take turns, so that one with little to say leaves its room to the others.
    turns = [one for row in zip_longest(*leads) for one in row if one][: max(MOST_DIFFERENCES, len(tested))]
    found = []
    for comparison, its_leads in zip(tested, leads, strict=True):
        is_own = comparison is own
        lines = [] if its_leads or is_own else list(_nothing_found(comparison))
        for one in (one for one in its_leads if one in turns):
            lines.append((None if is_own else _range(comparison, one, overall)) or _finding(comparison, one, is_own))
        shown = {line.key for line in lines}
        others = (one for one in (*comparison.clear, *comparison.possible) if one.key not in shown)
        found += [*lines, *(replace(_finding(comparison, one, is_own), is_notable=False) for one in others)]
    return found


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
        names = "before", "after", "others_before", "others_after"
        for name, side in zip(names, (*origin.own, *origin.others), strict=True):
            numbers |= {f"{name}_value": side.value, f"{name}_base": side.base}
            numbers |= {} if side.count is None else {f"{name}_count": side.count}
    latest = _latest(comparison, difference, numbers)
    return Finding(
        key=difference.key,
        part="differences",
        label="",
        text=sentences([sentence(told), latest]),
        figure=figure + ("↑" if difference.gap > 0 else "↓"),
        numbers=numbers,
        subject=(difference.subject.title, difference.option, difference.by, group.name, other.name),
        mood=_mood(difference),
        evidence=(comparison, difference),
    )


def _latest(comparison: Comparison, difference: Difference, numbers: dict[str, float]) -> str:
    """A trend ends on a mean over several periods, which can hide the latest. Its numbers are added to `numbers`."""
    if difference.contrast != "trend" or not difference.subject.has_mean:
        return ""
    counted = next(one for one in comparison.tallies if one.subject == difference.subject)
    mean, base = float(counted.means[difference.index]), int(counted.bases[difference.index])
    if base == difference.group.base:
        return ""
    numbers |= {"latest_mean": mean, "latest_base": base}
    period = quoted(comparison.names[difference.index])
    return _("In the latest, {period}, it was {mean} (n = {n:,}).", period=period, mean=mean_text(mean), n=base)


def _nothing_found(comparison: Comparison) -> Iterator[Finding]:
    """No line at all if there are differences that are merely no headline."""
    clear, column = in_opinion(comparison).clear, cited(comparison.title or _("Before and after"))
    if any(not (one.mix or one.is_slight) for one in clear):
        return
    if mix := next((one.mix for one in clear if one.mix), ""):
        text = _(
            "No clear change was found by {column}, beyond what comes from a different mix of {question}.",
            column=column,
            question=cited(mix),
        )
    elif clear:
        text = _("The differences by {column} are slight.", column=column)
    elif comparison.title:
        text = _("No clear difference in opinion was found by {column}.", column=column)
    else:
        text = _("No clear change was found from before to after.")
    text = sentences([text, *map(could_miss, () if clear else comparison.sensitivity[:1])])
    key = stable_key("no difference", comparison.title)
    yield Finding(key, "differences", "", text, subject=(comparison.title,), evidence=(comparison, None))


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
