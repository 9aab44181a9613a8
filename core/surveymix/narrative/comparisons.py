"""A whole comparison in plain sentences: its verdict and limits, how the groups stand, and what goes with a rating."""

from collections.abc import Iterable

from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Driver
from surveymix.comparison.findings import leading
from surveymix.comparison.groups import Comparison, Sensitivity
from surveymix.comparison.measures import Subject
from surveymix.comparison.standing import standing_of
from surveymix.language import _
from surveymix.narrative.differences import did, from_level, label, scaled_mean, sentence, share_text
from surveymix.rounding import mean_text
from surveymix.wording import cited, listed, quoted, sentences

MOST_NAMED = 3


def summary(comparison: Comparison) -> list[str]:
    """Return the verdict, the leading differences and those that may be chance, a line each."""
    leads = [*comparison.lead(), *comparison.lead_possible(), *leading(comparison.untested, 3)]
    lines = [verdict(comparison), *(f"- {sentence(one)}" for one in leads)]
    if caveat := make_up(comparison):
        lines.append(caveat)
    if comparison.withheld:
        lines.append(_("Groups of fewer than five are joined with others or left out."))
    return lines


def verdict(comparison: Comparison) -> str:
    """Return how many differences hold. If none does, how large a one could have been missed."""
    if not comparison.n_tests:
        if comparison.untested:
            return _("These groups were formed from these answers, so their differences are described and not tested.")
        return _("There are too few answers in these groups to test for a difference.")
    tests, found = comparison.n_tests, len(comparison.clear)
    if found:
        return _("Clear differences, after correcting for all tests: {found:,} of {tests:,}.", found=found, tests=tests)
    return sentences(
        [
            _("No clear difference was found (tests made: {tests:,}).", tests=tests),
            *map(could_miss, comparison.sensitivity),
        ]
    )


def none_found(comparison: Comparison) -> str:
    """Return that nothing differs, and between what, since another comparison on the same page may find much."""
    if comparison.title:
        return _("No clear difference in the answers was found by {column}.", column=cited(comparison.name))
    return _("No clear change was found from before to after.")


def make_up(comparison: Comparison) -> str:
    """Return a warning where the groups differ both in their answers and in who is in them."""
    profiles = dict.fromkeys(one.subject.name for one in comparison.clear if one.subject.background)
    if not profiles or all(one.subject.background or one.within or one.mix for one in comparison.clear):
        return ""
    questions = listed(map(cited, list(profiles)[:3]))
    return _("The groups also differ in {questions}, which may account for some of this.", questions=questions)


def left_out(comparison: Comparison, least: float = 0) -> str:
    """Return how many responses are in none of the periods, if more than the `least` share."""
    undated = sum(comparison.sizes[comparison.periods :])
    if not comparison.periods or undated <= least * sum(comparison.sizes):
        return ""
    return _(
        "Changes over time leave out {count:,} responses, whose period is unknown or is withheld for privacy.",
        count=undated,
    )


def could_miss(limit: Sensitivity) -> str:
    """Return the size below which a true difference may well go unseen among this many people and tests."""
    if not limit.gap > 0:
        return ""
    if limit.subject.has_mean:
        gap = mean_text(limit.gap) if 0.1 <= limit.gap < 10 else f"{float(f'{limit.gap:.1g}'):,.10g}"
        return _(
            "With this many answers, a gap of up to about {gap} on {question} could have gone unseen.",
            gap=gap,
            question=cited(limit.subject.name),
        )
    if limit.gap >= 1:
        return _("Even the largest gap between shares could have been missed.")
    points = max(100 * limit.gap, 1)
    return _(
        "A gap of up to about {points:.0f} percentage points between shares could have been missed.", points=points
    )


def method_text(comparisons: Iterable[Comparison]) -> str:
    """Return how the comparisons were made, for a report's methods."""
    found = [comparison for comparison in comparisons if comparison.n_tests]
    parts = []
    if any(comparison.title for comparison in found):
        parts.append(
            _(
                "Each group was compared with the rest, and a few conditions with each other. A gap between means had "
                "to pass a permutation test (on ranks for numbers) and Welch's test, the latter also with one "
                "pseudo-observation at each end of the scale, mostly in the smaller group; one between shares, "
                "Fisher's exact test, and for a theme also at equal lengths of answer. Large tables and the "
                "permutation distribution were approximated from three exact moments. Holm's method holds the chance "
                "of any false finding in a comparison to 5%, with the most weight on ratings."
            )
        )
    if any(comparison.title and comparison.periods > 2 for comparison in found):
        parts.append(_("Periods were also tested for a linear trend, and the latest against the one before."))
    if any(not comparison.title for comparison in found):
        parts.append(_("Before and after had to pass Wilcoxon's test and the paired t-test, with Holm's correction."))
    if parts:
        parts.append(_("Intervals are 95% and not corrected: Student's for means, and Wilson's for shares."))
    return sentences(parts)


def standing(comparison: Comparison, counted: Tally) -> str:
    """Return which groups are lowest and highest on a mean, and which cannot be told from the lowest."""
    if (found := standing_of(counted)) is None:
        return ""

    def described(group: int) -> str:
        mean, n = scaled_mean(counted.subject, counted.means[group], 2), counted.bases[group]
        return _("{group} ({mean}, n = {n:,})", group=quoted(comparison.names[group]), mean=mean, n=n)

    ends = {"lowest": described(found.lowest), "highest": described(found.highest)}
    question, close = cited(counted.subject.name), [quoted(comparison.names[group]) for group in found.close]
    parts = [_("On {question}, the lowest is {lowest} and the highest is {highest}.", question=question, **ends)]
    if len(close) > MOST_NAMED:
        parts.append(_("{count:,} others are too close to the lowest to tell apart.", count=len(close)))
    elif close:
        parts.append(_("Too close to the lowest to tell apart: {groups}.", groups=listed(close)))
    if found.has_unranked:
        parts.append(_("Groups with fewer than five answers are not ranked."))
    return sentences(parts)


def trend_sentence(comparison: Comparison, counted: Tally, option: str = "") -> str:
    """Return a sentence on one question's trend or latest change, or on the change that could have been missed."""
    if change := comparison.change_in(counted.subject, option):
        return sentence(change)
    question = cited(label(counted.subject, counted.shown_option(option)))
    if limits := [could_miss(one) for one in comparison.limits if one.subject == counted.subject]:
        return sentences([_("{question} shows no rise or fall beyond what chance allows.", question=question), *limits])
    return _("Too few answered {question} to tell whether it has changed.", question=question)


def driver_sentence(overall: Subject, driver: Driver) -> str:
    """Return a driver's sentence, worded as an association and not as a cause."""
    values = {"overall": cited(overall.name), "r": f"{driver.correlation:+.2f}", "n": driver.n}
    if driver.subject.tone:
        who = did(driver.subject, driver.option)
    elif driver.subject.has_best_in_middle:
        who = _(
            "were nearer to {option} on {question}", option=quoted(driver.option), question=cited(driver.subject.name)
        )
    else:
        who = _("were higher on {question}", question=cited(driver.subject.name))
    if driver.correlation > 0:
        claim = _("Those who {did} tended to be higher on {overall} (r = {r}, n = {n:,}).", did=who, **values)
    else:
        claim = _("Those who {did} tended to be lower on {overall} (r = {r}, n = {n:,}).", did=who, **values)
    return sentences([claim, "" if driver.is_clear else _("This may be chance.")])


def driver_result(driver: Driver) -> str:
    """Return how the rating or the complaint did itself."""
    result = driver.result
    if result.count is None:
        return _("mean {mean} (n = {n:,})", mean=scaled_mean(driver.subject, result.value), n=result.base)
    if driver.subject.tone:
        return _("raised by {part}", part=share_text(result))
    level = driver.option if driver.subject.has_best_in_middle else from_level(driver.subject, driver.option)
    return _("{question}: {option}", question=level, option=share_text(result))
