"""Which courses need attention, and which stand out for good, once chance is allowed for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.comparison.counting import Item
from surveymix.comparison.significance import ratio, z_beyond
from surveymix.faculty.courses import COURSE, Unit
from surveymix.faculty.figures import Faculty, Result
from surveymix.privacy.small_groups import FEW

LEAST_SPREAD = 0.35  # standard deviations between true means. Among equal courses it is nil, and would hide a weak one
LEAST_PEERS = 3  # courses in a department, for it to be the yardstick
LOW_RATE, SMALL = 0.25, 10  # a response rate, and a number of responses
MOST_TERMS = 3  # earlier ones, that a sheet shows and a fall may run over
CLEAR_FALL = 2  # standard errors, for the fall of a course that is flagged anyway to be told


@dataclass(frozen=True)
class Bar:
    """What a gap must clear to be flagged."""

    gap: float  # the least true gap that matters, in standard deviations of students within a course
    doubt: float  # the chance allowed that the true gap is smaller
    merit: float  # a mean this far up its scale needs no attention, and one below it gets no praise


OVERALL, DETAIL = Bar(0.25, 0.1, 0.75), Bar(0.5, 0.1, 0.65)  # for the overall rating, and for the others beside it


@dataclass(frozen=True, eq=False)
class Flag:
    """A course's result on one rating that lies well apart from its peers', or from its own earlier terms."""

    course: Unit
    item: Item
    is_good: bool
    peers: Unit | None  # None if it is flagged for its fall alone
    fall: tuple[Result, ...]  # from the term in which a clear fall began to this one, or empty


def shortfall(unit: Unit) -> Literal["", "none", "withheld", "thin"]:
    """Return how a class falls short of enough answers to speak for it. Eight of ten do; eight of eighty do not."""
    if unit.responses < FEW:  # `Faculty.groupings` gives it no figure
        return "withheld" if unit.responses else "none"
    is_thin = (unit.responses < SMALL and (unit.rate or 0) < 2 * LOW_RATE) or (unit.rate or 1) < LOW_RATE
    return "thin" if is_thin else ""


def shrunk_scores(gaps: np.ndarray, variances: np.ndarray, least: float) -> np.ndarray:
    """Return how many standard errors each true gap lies beyond the `least`, on its own side, by empirical Bayes.

    Each gap is shrunk towards zero, the more so the fewer answered. Gaps are in standard deviations, NaN for none.
    """
    known = np.isfinite(gaps + variances)
    spread = max(np.mean((gaps**2 - variances)[known]) if known.any() else 0, LEAST_SPREAD**2)
    trust = spread / (spread + variances)
    return (trust * np.abs(gaps) - least) / np.sqrt(trust * variances)


def flags_of(faculty: Faculty, overall: str | None) -> dict[Unit, Flag]:
    """Return the one flag of each course that has any: a worry before praise, and the overall rating first."""
    rated = [one for one in faculty.items if one.has_good_end]
    has_overall = any(one.measure.subject.title == overall for one in rated)
    found = []
    for item in rated:
        is_overall = item.measure.subject.title == overall
        bar = DETAIL if has_overall and not is_overall else OVERALL
        for score, flag in _flags(
            faculty, item, bar if is_overall else replace(bar, doubt=bar.doubt / len(rated)), is_overall
        ):
            if bar is OVERALL or not flag.is_good:
                found.append(((not flag.is_good, is_overall, flag.peers is not None, score), flag))
    return {flag.course: flag for _rank, flag in sorted(found, key=lambda pair: pair[0])}


def _flags(faculty: Faculty, item: Item, bar: Bar, with_fall: bool) -> Iterator[tuple[float, Flag]]:
    levels, scale = faculty.results[item], item.measure.subject.scale
    assert scale is not None
    means, bases = levels[COURSE].means, levels[COURSE].bases
    if np.count_nonzero(bases) < 2:
        return
    deviation = np.sqrt(ratio(np.nansum(levels[COURSE].variances * (bases - 1)), (bases - 1).clip(0).sum()))
    errors = ratio(1, bases)  # of the means, squared
    courses = pd.DataFrame({"mean": means, "error": errors, "department": faculty.department_of[:-1]})
    has_peers = (courses.groupby("department")["mean"].transform("count") >= LEAST_PEERS) & (courses["department"] >= 0)
    peers = [faculty.above(one)[0 if has else -1] for one, has in zip(faculty.courses, has_peers, strict=True)]

    def of_peers(column: str, statistic: str) -> np.ndarray:
        own = courses.groupby("department")[column].transform(statistic)
        return own.where(has_peers, courses[column].agg(statistic)).to_numpy()

    # The peers' median, since their mean would make every neighbour of one very poor course look good.
    median_errors = np.pi / 2 * ratio(of_peers("error", "mean"), of_peers("mean", "count"))
    told = np.array([levels[one.level].means[one.index] for one in peers])
    sign = 1 if scale.best == "high" else -1
    falls: list[tuple[Result, ...]] = [()] * len(means)
    tests = [(of_peers("mean", "median"), median_errors, told, peers, bar.doubt)]
    if with_fall and faculty.past and not faculty.has_full_totals:
        runs = [_run_up(faculty, one, item, sign) for one in faculty.courses]
        n_before, before = np.array([run[0][:2] if run else (np.nan, np.nan) for run in runs]).T
        is_clear = sign * (before - means) > CLEAR_FALL * deviation * np.sqrt(errors + 1 / n_before)
        falls = [run if is_told else () for run, is_told in zip(runs, is_clear, strict=True)]
        tests.append((before, 1 / n_before, before, [], bar.doubt / 4))
    for against, its_errors, told, units, level in tests:
        gaps = ratio(means - against, deviation) * sign
        scores = shrunk_scores(gaps, errors + its_errors, bar.gap)
        for at in np.flatnonzero((scores > z_beyond(level)) & ((means - told) * (means - against) > 0)).tolist():
            is_good = bool(gaps[at] > 0)
            if is_good == ((scale.merit(means[at]) or 0) >= bar.merit) and (units or falls[at]):
                yield scores[at], Flag(faculty.courses[at], item, is_good, units[at] if units else None, falls[at])


def _run_up(faculty: Faculty, course: Unit, item: Item, sign: int) -> tuple[Result, ...]:
    """Return a course's results up to now, from its last term or from the surest start of an unbroken decline."""
    now, earlier = faculty.result(course, item), [one for one in faculty.history(course, item) if one.n]
    if not (now.n and earlier):
        return ()
    run = [earlier.pop(), now]
    while earlier and len(run) <= MOST_TERMS and sign * earlier[-1].value > sign * run[0].value > sign * run[1].value:
        run.insert(0, earlier.pop())
    sureness = [abs(one.value - now.value) / np.sqrt(1 / one.n + 1 / now.n) for one in run[:-1]]
    return tuple(run[np.argmax(sureness) :])
