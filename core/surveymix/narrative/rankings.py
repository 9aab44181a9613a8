"""Rankings in plain sentences: of groups on one rating, and of what goes with the overall rating."""

from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Driver
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Subject
from surveymix.comparison.standing import standing_of
from surveymix.language import _
from surveymix.narrative.differences import could_miss, did, from_level, label, scaled_mean, sentence, share_text
from surveymix.wording import cited, listed, quoted, sentences

MOST_NAMED = 3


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
