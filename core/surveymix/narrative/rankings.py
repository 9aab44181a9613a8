"""Rankings in plain sentences: of groups on one rating, and of what goes with the overall rating."""

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Driver
from surveymix.comparison.groups import Comparison, Sensitivity
from surveymix.comparison.measures import Subject
from surveymix.comparison.series import series
from surveymix.comparison.significance import ALPHA, detectable, welch_p
from surveymix.language import _
from surveymix.narrative.differences import could_miss, did, from_level, label, scaled_mean, sentence, share_text
from surveymix.privacy.small_groups import FEW
from surveymix.wording import cited, listed, quoted, sentences

MOST_NAMED = 3


def standing(comparison: Comparison, counted: Tally) -> str:
    """Which of three or more groups are lowest and highest on a mean, and which cannot be told from the lowest."""
    ranked = [group for group in np.argsort(counted.means).tolist() if counted.bases[group] >= FEW]
    if len(ranked) < 3 or not counted.subject.has_mean:
        return ""

    def described(group: int) -> str:
        mean, n = scaled_mean(counted.subject, counted.means[group], 2), counted.bases[group]
        return _("{group} ({mean}, n = {n:,})", group=quoted(comparison.names[group]), mean=mean, n=n)

    lowest, question = ranked[0], cited(counted.subject.name)
    ends = {"lowest": described(lowest), "highest": described(ranked[-1])}
    parts = [_("On {question}, the lowest is {lowest} and the highest is {highest}.", question=question, **ends)]
    pairs = np.array([[lowest] * (len(ranked) - 1), ranked[1:]])
    gaps = counted.means[pairs[1]] - counted.means[lowest]
    close = [
        quoted(comparison.names[group])
        for group in pairs[1][~(welch_p(gaps, counted.variances[pairs], counted.bases[pairs]) <= ALPHA)]
    ]
    if len(close) > MOST_NAMED:
        parts.append(_("{count:,} others are too close to the lowest to tell apart.", count=len(close)))
    elif close:
        parts.append(_("Too close to the lowest to tell apart: {groups}.", groups=listed(close)))
    if len(ranked) < np.count_nonzero(counted.bases):
        parts.append(_("Groups with fewer than five answers are not ranked."))
    return sentences(parts)


def weakest(comparison: Comparison, counted: Tally) -> int:
    """The group to look at first: the latest period, or the one that does worst on a rating, or else the largest."""
    if comparison.periods:
        return max(range(comparison.periods), key=lambda period: (comparison.sizes[period] >= FEW, period))
    means = np.where(counted.bases >= FEW, counted.means, np.nan)
    if np.isnan(means).all():
        return int(np.argmax(comparison.sizes))
    scale = counted.subject.scale
    return int(np.nanargmax(means) if scale and scale.best == "low" else np.nanargmin(means))


def trend_sentence(comparison: Comparison, counted: Tally, option: str = "") -> str:
    """Whether one question has changed over the periods: the trend if there is one, or else the latest change."""
    changes = [
        one
        for one in comparison.differences_on(counted.subject)
        if one.contrast in {"trend", "change"} and (counted.subject.is_scored or one.option == option)
    ]
    if changes:
        return sentence(min(changes, key=lambda one: (one.certainty != "clear", one.contrast != "trend")))
    numbers = series(counted, option)
    question = cited(label(counted.subject, numbers.option))
    bases = counted.bases[: comparison.periods]
    if np.count_nonzero(bases) < 2 or bases.sum() < 2 * FEW:
        return _("Too few answered {question} to tell whether it has changed.", question=question)
    # A trend is told as the last third of the answers against the first.
    sides = np.full(2, bases.sum() / 3) if np.count_nonzero(bases) > 2 else bases[bases > 0]
    gap = float(detectable(numbers.deviation * np.sqrt((1 / sides).sum()), ALPHA))
    claim = _("{question} shows no rise or fall beyond what chance allows.", question=question)
    return sentences([claim, could_miss(Sensitivity(counted.subject, gap))])


def driver_sentence(overall: Subject, driver: Driver) -> str:
    """Worded as association: nothing here shows that one causes the other."""
    values = {"overall": cited(overall.name), "r": f"{driver.correlation:+.2f}", "n": driver.n}
    scale = driver.subject.scale
    if driver.subject.tone:
        who = did(driver.subject, driver.option)
    elif scale and scale.middle in scale.scores:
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
    """How the rating or the complaint did itself."""
    result, scale = driver.result, driver.subject.scale
    if result.count is None:
        return _("mean {mean} (n = {n:,})", mean=scaled_mean(driver.subject, result.value), n=result.base)
    if driver.subject.tone:
        return _("raised by {part}", part=share_text(result))
    level = driver.option if scale and scale.middle in scale.scores else from_level(driver.subject, driver.option)
    return _("{question}: {option}", question=level, option=share_text(result))
