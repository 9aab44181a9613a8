"""From any fact to its lines of the first page. The sentences for differences are put together here."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from surveymix.facts.counts import Count
from surveymix.facts.records import AllGood, Fact, Gap, NetScore, NoGap, Point, Ranking, Rating, Requests
from surveymix.language import _
from surveymix.narrative.comparisons import could_miss, none_found
from surveymix.narrative.differences import sentence
from surveymix.narrative.findings import Finding
from surveymix.narrative.ratings import all_good_finding, net_score_finding, ranking_finding, rating_finding
from surveymix.narrative.themes import point_finding, request_findings
from surveymix.rounding import mean_text
from surveymix.wording import cited, quoted, sentences


def findings_of(facts: Iterable[Fact]) -> Iterator[Finding]:
    """Yield the facts in the current language. A cluster's line needs its card: see `cards.cluster_finding`."""
    for fact in facts:
        yield from request_findings(fact) if isinstance(fact, Requests) else [WORDING[type(fact)](fact)]


def _gap(fact: Gap) -> Finding:
    difference, said = fact.difference, [sentence(fact.difference)]
    group, other = difference.group, difference.other
    numbers = {"value": group.value, "base": group.base, "other_value": other.value, "other_base": other.base}
    figure = mean_text(group.value) if group.count is None else Count(group.count, group.base).figure
    if group.count is not None:
        numbers |= {"count": group.count, "other_count": other.count or 0}
    if origin := difference.origin:
        names = "before", "after", "others_before", "others_after"
        for name, side in zip(names, (*origin.own, *origin.others), strict=True):
            numbers |= {f"{name}_value": side.value, f"{name}_base": side.base}
            numbers |= {} if side.count is None else {f"{name}_count": side.count}
    if fact.latest is not None:
        counted, period = fact.comparison.tally_of(difference.subject), quoted(fact.comparison.names[fact.latest])
        mean, base = float(counted.means[fact.latest]), int(counted.bases[fact.latest])
        numbers |= {"latest_mean": mean, "latest_base": base}
        said.append(
            _("In the latest, {period}, it was {mean} (n = {n:,}).", period=period, mean=mean_text(mean), n=base)
        )
    if fact.is_estimate:
        said.append(_("These counts are estimates."))
    figure += "↑" if difference.gap > 0 else "↓"
    subject = difference.subject.title, difference.option, fact.comparison.title, group.name, other.name
    return Finding(fact.id, "differences", "", sentences(said), figure, numbers, subject, fact.mood, fact=fact)


def _no_gap(fact: NoGap) -> Finding:
    comparison = fact.comparison
    column = cited(comparison.name or _("Before and after"))
    if fact.mix:
        text = _(
            "No clear change was found by {column}, beyond what comes from a different mix of {question}.",
            column=column,
            question=cited(fact.mix),
        )
    elif fact.are_slight:
        text = _("The differences by {column} are slight.", column=column)
    else:
        text = none_found(comparison)
    # A gap in a plain number has no unit, and so tells the reader nothing.
    limits = [one for one in comparison.sensitivity if one.subject.kind != "number" and not fact.are_slight]
    text = sentences([text, *map(could_miss, limits[:1])])
    return Finding(fact.id, "differences", "", text, subject=(comparison.title,), fact=fact)


WORDING: dict[type, Callable[[Any], Finding]] = {
    Rating: rating_finding,
    NetScore: net_score_finding,
    Ranking: ranking_finding,
    AllGood: all_good_finding,
    Point: point_finding,
    Gap: _gap,
    NoGap: _no_gap,
}
