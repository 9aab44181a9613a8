"""Which of a comparison's differences a reader should be told."""

from collections.abc import Collection
from dataclasses import replace

from surveymix.comparison.findings import Difference, leading
from surveymix.comparison.groups import Comparison
from surveymix.privacy.small_groups import FEW

MOST_HEADLINES, MOST_POSSIBLE = 3, 2


def in_opinion(comparison: Comparison, overall: str | None = None) -> Comparison:
    """Cut to the differences in what people think. Of those that may be chance, only the few worth a mention stay."""
    return replace(
        comparison,
        clear=tuple(one for one in comparison.clear if _is_opinion(comparison, one)),
        possible=tuple(
            one
            for one in comparison.possible
            if _is_opinion(comparison, one) and _is_worth_a_mention(comparison, one, overall)
        ),
    )


def leading_differences(comparison: Comparison, overall: str | None, most: int) -> list[Difference]:
    """The overall rating, even if its gap may be chance; then the largest clear gaps, and a few that may be chance."""
    opinions = in_opinion(comparison, overall)
    on_overall = [one for one in (*opinions.clear, *opinions.possible) if one.subject.title == overall]
    first = sorted(on_overall, key=lambda one: (one.certainty != "clear", one.is_better is not False))[:1]
    # From one term to the next, a shift in a plain choice mostly says who came, and not how it went.
    is_over_time = comparison.periods or len(comparison.names) == 2
    verdicts = (one for one in opinions.clear if not (is_over_time and one.subject.kind in {"choice", "multi"}))
    # Courses are bound to differ in what is written about, or praised. Ratings and complaints come first.
    ahead = [
        one for one in leading(verdicts, 3 * most) if one.subject.kind != "theme" or one.subject.tone == "complaint"
    ]
    possible = opinions.lead_possible(min(most, MOST_POSSIBLE))
    return list(dict.fromkeys([*first, *ahead, *opinions.lead(most), *possible]))[:most]


def headline_differences(
    comparison: Comparison, overall: str | None, complaints: Collection[str], told: Collection[str] | None
) -> list[Difference]:
    """Those for the first page.

    Parameters
    ----------
    complaints : the themes that the page lists as wanting change. If one has faded or grown, that is told early.
    told : if the comparison sets the report's group against the rest, the questions already given beside the whole.
    """
    leads = leading_differences(comparison, overall, 2 * MOST_HEADLINES + len(told or ()))
    over_time = (one for one in comparison.clear if one.contrast in {"trend", "change"})
    moved = [one for one in over_time if one.subject.tone == "complaint" and one.option in complaints]

    def is_news(one: Difference) -> bool:
        if told is not None:
            return one.subject.title not in told and not one.beside_the_whole().is_slight
        # Over many terms, praise of a theme rises as soon as people write more.
        is_praise_trend = one.subject.tone == "praise" and comparison.periods > 2
        return not (one.is_slight or is_praise_trend) and (not one.mix or one.subject.title == overall)

    return list(filter(is_news, dict.fromkeys([*leads[:1], *moved[:1], *leads[1:]])))[:MOST_HEADLINES]


def _is_opinion(comparison: Comparison, difference: Difference) -> bool:
    """Not who is in a group, nor a theme's absence, which only mirrors another group's raising it."""
    subject, is_rest = difference.subject, difference.contrast == "rest"
    if comparison.periods > 1:
        # A group without a date is no change, and bare mentions of every theme rise when people write more.
        return not (subject.background or is_rest or (subject.kind == "theme" and not subject.tone))
    return not (subject.background or (subject.kind == "theme" and is_rest and difference.gap < 0))


def _is_worth_a_mention(comparison: Comparison, difference: Difference, overall: str | None) -> bool:
    """Of a gap that may be chance. Among many groups or themes, some gap always looks large."""
    is_telling = difference.subject.title == overall or (len(comparison.names) == 2 and difference.subject.is_scored)
    return is_telling and min(difference.group.base, difference.other.base) >= 2 * FEW
