"""How it went: the few fixed-choice answers that a reader should see first."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import stable_key
from surveymix.comparison.measures import Measure
from surveymix.language import _, catalogue
from surveymix.narrative.clusters.records import Count
from surveymix.narrative.differences import scaled_mean
from surveymix.narrative.findings import Finding, Mood
from surveymix.privacy.small_groups import FEW
from surveymix.reading.answers import key_of
from surveymix.reading.columns.levels import sides_of
from surveymix.rounding import mean_text
from surveymix.wording import cited, either, is_number, quoted, sentences

GOOD, POOR = 0.7, 0.65  # a mean's merit, from 0 to 1: a strength from the first, and no worry from the second
UNHAPPY = 0.2  # the share on a scale's bad side that calls for attention
HAPPY = 0.75  # the share on the good side that makes a strength, where there is no mean to go by
LOPSIDED = 0.25  # the share on one side of "about right" that calls for a change, if it is twice the other side's
LONG, LONG_GOOD = 7, 0.75  # on a scale of so many steps, only the top quarter is good: 8 to 10, and not 6
APART = 3  # times as many zeros as there are of the next number
POOL = "Other (rare answers)"
MOST_OF_A_KIND, FEWEST_LINES = 2, 3


@dataclass(frozen=True, eq=False)
class Answers:
    """Everyone's answers to one question."""

    tally: Tally  # with one row
    whole: Tally | None = None  # where the report is on one group, the same question among all groups
    stands_out: bool = False  # and whether this group clearly differs from the others on it

    @property
    def base(self) -> int:
        return int(self.tally.bases[0])

    @property
    def mean(self) -> float:
        return float(self.tally.means[0])

    @property
    def merit(self) -> float | None:
        scale = self.tally.subject.scale
        return scale.merit(self.mean) if scale else None

    @property
    def has_good_end(self) -> bool:
        scale = self.tally.subject.scale
        return scale is not None and scale.best in ("high", "low")

    def share(self, is_good: bool) -> float:
        return self.count(self.side(is_good)).share

    def count(self, levels: np.ndarray) -> Count:
        return Count(int(self.tally.counts[0, levels].sum()), self.base)

    def side(self, is_good: bool) -> np.ndarray:
        """The levels on the good or on the bad side of the scale's midpoint; without ends, as their words say."""
        scale = self.tally.subject.scale
        if scale and not scale.has_ends:
            wanted = 1 if is_good == (scale.best == "high") else -1
            return np.flatnonzero(np.array(sides_of([key_of(level) for level in scale.levels])) == wanted)
        merits = np.array([scale.merit(score) for score in scale.scores] if scale else [], float)
        least = LONG_GOOD if scale and (scale.high or 0) - (scale.low or 0) >= LONG else 0.5
        return np.flatnonzero(merits > least if is_good else merits < 0.5)


def rating_findings(
    totals: Sequence[Tally], overall: str | None, wholes: Mapping[str, Tally], differing: Collection[str]
) -> list[Finding]:
    """The overall rating, strengths, weaknesses and what is off balance. Every other question is kept in reserve.

    Parameters
    ----------
    totals : a tally with one row for each fixed-choice question.
    overall : the title of the overall rating, if there is one.
    wholes : by title, the totals of the whole that these responses are one group of. May be empty.
    differing : titles of the questions on which this group clearly differs from the others.
    """
    asked = [Answers(one, wholes.get(one.subject.title), one.subject.title in differing) for one in totals]
    asked = [one for one in asked if one.base >= FEW and not one.tally.subject.background]
    lead = [one for one in asked if one.tally.subject.title == overall and one.has_good_end]
    judged = sorted((one for one in asked if one.merit is not None and one not in lead), key=lambda one: -_merit(one))
    # A scale without known ends has no mean, so it is not ranked among the others, but follows them.
    endless = [one for one in asked if one.has_good_end and one.merit is None and one not in lead]
    endless.sort(key=lambda one: one.share(is_good=False) - one.share(is_good=True))
    strong = list(filter(_is_strong, judged + endless))[: 1 if lead or len(judged + endless) < 6 else MOST_OF_A_KIND]
    weak = [one for one in (*reversed(judged), *reversed(endless)) if _is_weak(one) and _concerns_many(one)]
    worries = [
        *(_judged(one, _("Needs attention")) for one in weak[: MOST_OF_A_KIND + 1]),
        *sorted(filter(None, map(_off_balance, asked)), key=_by_share)[: MOST_OF_A_KIND + 1],
    ]
    found = [
        *(_judged(one, _("Overall")) for one in lead),
        *_across_the_board([one for one in asked if not _has_middle(one) and one.tally.subject.kind == "rating"]),
        *(_judged(one, _("Rated well")) for one in strong),
        *sorted(worries, key=lambda finding: -finding.numbers["count"]),
    ]
    told = {finding.key for finding in found}
    has_ratings = any(one.tally.subject.is_scored for one in asked)
    for one in sorted(asked, key=lambda one: one.tally.subject.kind != "rating"):
        if (plain := _plain(one)).key not in told:
            is_telling = one.tally.subject.is_scored and (one.merit is None or len(judged) < FEWEST_LINES or not told)
            fills_in = len(found) < FEWEST_LINES and (is_telling or not has_ratings)
            found.append(replace(plain, is_notable=fills_in))
    return found


def zeros_note(measure: Measure) -> str:
    """Zeros that stand apart from a question's other numbers may mean "no answer". Only the reader can tell."""
    if measure.subject.kind != "number" or measure.values is None:
        return ""
    values, counts = np.unique(measure.values[measure.base], return_counts=True)
    if len(values) < 2 or values[0] != 0 or counts[0] < max(FEW, APART * counts[1]) or 2 * counts[0] > counts.sum():
        return ""
    return _(
        "The means of {question} include {count:,} answers of 0.", question=cited(measure.subject.name), count=counts[0]
    )


def span_text(low: float, high: float) -> str:
    """Such as "4.4–4.7"."""
    return "–".join(dict.fromkeys([mean_text(low), mean_text(high)]))


def ranked_options(counted: Tally) -> np.ndarray:
    """Commonest first. The option that pools rare answers comes last, since nobody chose it."""
    is_pool = [option in {POOL, catalogue("ja").get(POOL)} for option in counted.options]
    return np.lexsort([-counted.counts[0], is_pool])


def _merit(answers: Answers) -> float:
    return answers.merit or 0.0


def _by_share(finding: Finding) -> float:
    return -finding.numbers["count"] / finding.numbers["base"]


def _is_strong(answers: Answers) -> bool:
    return answers.share(is_good=True) >= HAPPY if answers.merit is None else answers.merit >= GOOD


def _is_weak(answers: Answers) -> bool:
    is_poor = not _is_strong(answers) if answers.merit is None else answers.merit < POOR
    return is_poor and answers.share(is_good=False) >= UNHAPPY


def _concerns_many(answers: Answers) -> bool:
    """Not so for a textbook that half of its few readers disliked, where most answered "No textbook"."""
    asked = answers.base + answers.tally.declined[0].sum()
    return answers.count(answers.side(is_good=False)).count >= UNHAPPY * asked


def _has_middle(answers: Answers) -> bool:
    scale = answers.tally.subject.scale
    return scale is not None and scale.middle is not None


def _finding(answers: Answers, label: str, text: str, figure: str, levels: np.ndarray, **numbers: float) -> Finding:
    tally = answers.tally
    subject = tally.subject.title, *(tally.options[level] for level in levels)
    key = stable_key("answers", tally.subject.title)
    return Finding(key, "ratings", label, text, figure, {**numbers, "base": answers.base}, subject, evidence=answers)


def _levels(answers: Answers, levels: np.ndarray) -> str:
    options = [answers.tally.options[level] for level in levels]
    if len(options) > 2 and all(map(is_number, options)):
        return _("{first} to {last}", first=options[0], last=options[-1])
    return either(option if is_number(option) else quoted(option) for option in options)


def _judged(answers: Answers, label: str) -> Finding:
    """A mean, if the scale has one, and how many were on the side that tells the most."""
    subject, is_weak = answers.tally.subject, _is_weak(answers)
    levels = answers.side(is_good=not is_weak)
    mood: Mood = "bad" if is_weak else "good" if _is_strong(answers) else ""
    if answers.merit is None:
        return replace(_share(answers, label, levels), mood=mood)
    count, mean, numbers = answers.count(levels), scaled_mean(subject, answers.mean), {"mean": answers.mean}
    if count.count:
        text = _(
            "{question} averaged {mean}; {count} answered {levels}.",
            question=cited(subject.name),
            mean=mean,
            count=count.text,
            levels=_levels(answers, levels),
        )
    else:
        text = _("{question} averaged {mean} (n = {n:,}).", question=cited(subject.name), mean=mean, n=answers.base)
    text = _beside_the_whole(answers, text, numbers)
    finding = _finding(answers, label, text, mean_text(answers.mean), levels, **numbers, count=count.count)
    return replace(finding, mood=mood)


def _beside_the_whole(answers: Answers, text: str, numbers: dict[str, float]) -> str:
    """Add the whole's mean to a group's sentence, and to its `numbers`."""
    if answers.whole is None or not answers.whole.bases[0]:
        return text
    numbers["whole_mean"] = float(answers.whole.means[0])
    return sentences([text, _all_groups(answers, mean_text(numbers["whole_mean"]))])


def _all_groups(answers: Answers, value: str) -> str:
    if answers.stands_out:
        return _("All groups: {value}, a clear difference.", value=value)
    return _("All groups: {value}.", value=value)


def _across_the_board(asked: Sequence[Answers]) -> Iterator[Finding]:
    """Where the ratings are all good and on one scale, that says more than which of them came last."""
    ratings = [one for one in asked if one.merit is not None]
    ends = {(scale.low, scale.high, scale.best) for one in ratings if (scale := one.tally.subject.scale)}
    if len(ratings) < max(3, 0.75 * len(asked)) or len(ends) > 1 or any(_merit(one) < GOOD for one in ratings):
        return
    low, high = min(one.mean for one in ratings), max(one.mean for one in ratings)
    ((bottom, top, _best),) = ends
    means = mean_text(high)
    if mean_text(low) != means:
        means = _("between {low} and {high}", low=mean_text(low), high=means)
    values = {"count": len(ratings), "means": means, "bottom": bottom, "top": top}
    if len(ratings) == len(asked):
        text = _("All {count:,} ratings averaged {means}, on a scale of {bottom:g} to {top:g}.", **values)
    else:
        text = _("{count:,} of the ratings averaged {means}, on a scale of {bottom:g} to {top:g}.", **values)
    yield Finding(
        stable_key("all ratings"),
        "ratings",
        _("Good throughout"),
        text,
        figure=span_text(low, high),
        numbers={"questions": len(ratings), "lowest_mean": low, "highest_mean": high},
        subject=tuple(one.tally.subject.title for one in ratings),
        mood="good",
        evidence=tuple(ratings),
    )


def _off_balance(answers: Answers) -> Finding | None:
    scale = answers.tally.subject.scale
    if scale is None or scale.middle is None:
        return None
    scores = np.array(scale.scores)
    sides = np.flatnonzero(scores < scale.middle), np.flatnonzero(scores > scale.middle)
    opposite, levels = sorted(sides, key=lambda side: answers.count(side).count)
    more, less = answers.count(levels), answers.count(opposite)
    if more.share < max(LOPSIDED, 2 * less.share):
        return None
    values = {"question": cited(answers.tally.subject.name), "count": more.text, "levels": _levels(answers, levels)}
    if less.count:
        text = _("On {question}, {count} answered {levels}, and {less:,} the opposite.", less=less.count, **values)
    else:
        text = _("On {question}, {count} answered {levels}, and nobody the opposite.", **values)
    numbers: dict[str, float] = {"count": more.count, "opposite": less.count}
    if answers.whole is not None and answers.whole.bases[0]:
        whole = Answers(answers.whole).count(levels)
        numbers |= {"whole_count": whole.count, "whole_base": whole.base}
        text = sentences([text, _all_groups(answers, whole.percent or whole.text)])
    finding = _finding(answers, _("Off balance"), text, more.percent or f"{more.count:,}", levels, **numbers)
    return replace(finding, mood="bad")


def _plain(answers: Answers) -> Finding:
    """A question's result, with no word on whether it is good."""
    tally, label = answers.tally, ""
    question = cited(tally.subject.name)
    if answers.has_good_end:
        return _judged(answers, label)
    if tally.subject.has_mean and not _has_middle(answers):
        mean, numbers = scaled_mean(tally.subject, answers.mean), {"mean": answers.mean}
        text = _("{question} averaged {mean} (n = {n:,}).", question=question, mean=mean, n=answers.base)
        text = _beside_the_whole(answers, text, numbers)
        return _finding(answers, label, text, mean_text(answers.mean), np.empty(0, int), **numbers)
    return _share(answers, label, np.empty(0, int))


def _share(answers: Answers, label: str, levels: np.ndarray) -> Finding:
    """How many gave one of some answers, or the commonest answer if nobody did."""
    if not answers.count(levels).count:
        levels = ranked_options(answers.tally)[:1]
    count, question = answers.count(levels), cited(answers.tally.subject.name)
    text = _(
        "On {question}, {count} answered {levels}.",
        question=question,
        count=count.text,
        levels=_levels(answers, levels),
    )
    return _finding(answers, label, text, count.percent or f"{count.count:,}", levels, count=count.count)
