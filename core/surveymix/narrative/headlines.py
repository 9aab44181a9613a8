"""From any fact to its lines of the first page. The sentences for differences are put together here."""

from collections.abc import Iterable, Iterator

from surveymix.facts.counts import Count
from surveymix.facts.differences import tally_of
from surveymix.facts.records import (
    AllGood,
    Fact,
    Gap,
    NetScore,
    NoGap,
    OffBalance,
    Point,
    Range,
    Ranking,
    Rating,
    Requests,
)
from surveymix.language import _
from surveymix.narrative.differences import could_miss, scaled_mean, sentence
from surveymix.narrative.findings import Finding
from surveymix.narrative.ratings import (
    all_good_finding,
    balance_finding,
    net_score_finding,
    ranking_finding,
    rating_finding,
    span_text,
)
from surveymix.narrative.themes import point_finding, request_findings
from surveymix.rounding import mean_text
from surveymix.wording import cited, quoted, sentences


def findings_of(facts: Iterable[Fact]) -> Iterator[Finding]:
    """Yield the facts in the current language. A cluster's line needs its card: see `cards.cluster_finding`."""
    for fact in facts:
        match fact:
            case Rating():
                yield rating_finding(fact)
            case OffBalance():
                yield balance_finding(fact)
            case NetScore():
                yield net_score_finding(fact)
            case Ranking():
                yield ranking_finding(fact)
            case AllGood():
                yield all_good_finding(fact)
            case Point():
                yield point_finding(fact)
            case Requests():
                yield from request_findings(fact)
            case Gap():
                yield _gap(fact)
            case Range():
                yield _range(fact)
            case NoGap():
                yield _no_gap(fact)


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
        counted, period = tally_of(fact.comparison, difference), quoted(fact.comparison.names[fact.latest])
        mean, base = float(counted.means[fact.latest]), int(counted.bases[fact.latest])
        numbers |= {"latest_mean": mean, "latest_base": base}
        said.append(
            _("In the latest, {period}, it was {mean} (n = {n:,}).", period=period, mean=mean_text(mean), n=base)
        )
    if fact.is_estimate:
        said.append(_("These counts are estimates."))
    figure += "↑" if difference.gap > 0 else "↓"
    subject = difference.subject.title, difference.option, difference.by, group.name, other.name
    return Finding(fact.id, "differences", "", sentences(said), figure, numbers, subject, fact.mood, fact=fact)


def _range(fact: Range) -> Finding:
    question, names, ends = fact.tally.subject, fact.comparison.names, [fact.lowest, fact.highest]
    (low, high), (low_n, high_n) = fact.tally.means[ends].tolist(), fact.tally.bases[ends].tolist()
    text = _(
        "{question} ranged from {low} in {lowest} (n = {low_n:,}) to {high} in {highest} (n = {high_n:,}).",
        question=cited(question.name),
        low=scaled_mean(question, low),
        lowest=quoted(names[fact.lowest]),
        low_n=low_n,
        high=mean_text(high),
        highest=quoted(names[fact.highest]),
        high_n=high_n,
    )
    numbers = {"value": high, "base": high_n, "other_value": low, "other_base": low_n}
    subject = question.title, "", fact.comparison.title, names[fact.highest], names[fact.lowest]
    return Finding(fact.id, "differences", "", text, span_text(low, high), numbers, subject, fact=fact)


def _no_gap(fact: NoGap) -> Finding:
    comparison = fact.comparison
    column = cited(comparison.title or _("Before and after"))
    if fact.mix:
        text = _(
            "No clear change was found by {column}, beyond what comes from a different mix of {question}.",
            column=column,
            question=cited(fact.mix),
        )
    elif fact.are_slight:
        text = _("The differences by {column} are slight.", column=column)
    elif comparison.title:
        text = _("No clear difference in opinion was found by {column}.", column=column)
    else:
        text = _("No clear change was found from before to after.")
    text = sentences([text, *map(could_miss, () if fact.are_slight else comparison.sensitivity[:1])])
    return Finding(fact.id, "differences", "", text, subject=(comparison.title,), fact=fact)
