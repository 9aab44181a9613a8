"""Numbers that stand for no answer, such as 9 beside a scale of 1 to 5, or an age of 999."""

import re
from collections import Counter

from surveymix.reading.answers import Answers, fold, key_of, number_in
from surveymix.reading.columns.numbers import numbers_in, rate_of
from surveymix.reading.columns.scales import scale_of
from surveymix.reading.columns.titles import ASKS_FOR_A_QUANTITY, ASKS_FOR_A_YEAR, legend_of, stated_scale

NINES = re.compile(r"9{2,}|9{2,}[78]|8{3,}|7{3,}")
BESIDE_A_SCALE = {55, 66, 77, 88, 97, 98}
NEGATIVE = re.compile(r"-([1789]|9+[678]|(\d)\2+)")


def no_answer_codes(title: str, answers: Answers) -> frozenset[str]:
    """Return the keys of the codes that the title sets apart, and of usual ones far outside the other numbers."""
    numbers = numbers_in(answers.given)
    counts = Counter[float]()
    for answer, number in numbers.items():
        counts[number] += answers.given[answer]
    points, listed = legend_of(title)
    words = {answer: count for answer, count in answers.given.items() if answer not in numbers}
    is_worded = set(counts) == {0} and not any(map(rate_of, words)) and scale_of(words)
    if is_worded or (points and min(points) == 1 and max(points) in counts):
        listed |= {0}  # what an export fills in for a question that was skipped
    # Beside words, as in a worded scale, only a code is negative or all nines.
    negative, nines = ({n for n in counts if pattern.fullmatch(f"{n:.15g}")} for pattern in (NEGATIVE, NINES))
    codes = negative | nines
    if 2 * counts.total() >= sum(answers.given.values()):
        codes = _negative_codes(negative, counts.keys() - negative)
        codes |= _high_codes(fold(title), Counter({n: counts[n] for n in counts.keys() - codes}), nines)
    codes |= listed & counts.keys()
    return frozenset(key_of(cell) for cell in answers.counts if codes and number_in(fold(cell)) in codes)


def _negative_codes(codes: set[float], others: set[float]) -> set[float]:
    """Return those that lie far below the other numbers. On a short scale around zero, -1 is a point."""
    if min(others, default=0) < 0:
        return {code for code in codes if -code > 2 * max(map(abs, others))}
    return codes - {-1} if not others or (0 in others and max(others) <= 3) else codes


def _high_codes(title: str, counts: Counter[float], nines: set[float]) -> set[float]:
    """Return any usual code beside a scale, and the nines that stand out among amounts."""
    is_year = ASKS_FOR_A_YEAR.search(title) or any(number in counts for number in (95, 96))
    usual = {number for number in nines | (BESIDE_A_SCALE & counts.keys()) if not (is_year and number < 100)}
    if not (others := counts.keys() - usual):
        return set()
    low, high = min(others), max(others)
    if high <= 10 and not ASKS_FOR_A_QUANTITY.search(title):
        return usual | _single_digit_codes(title, Counter({number: counts[number] for number in others}))
    high = max(others | (usual & BESIDE_A_SCALE if high > 10 else set()))
    return {n for n in usual & nines if n - high > max(high - low, high / 2) or (counts[n] > 2 and n > 1.2 * high)}


def _single_digit_codes(title: str, counts: Counter[float]) -> set[float]:
    """Return 8 and 9, where the points stop short of them. On a scale to 10, somebody would have picked between."""
    codes = counts.keys() & {8, 9}
    points = counts.keys() - codes
    if not codes or not points or not all(point.is_integer() for point in points):
        return set()
    if stated := stated_scale(title):
        return {code for code in codes if code > max(stated)}
    on_points = sum(counts[point] for point in points)
    if max(points) <= 5:
        return codes if on_points > counts.total() / 2 and (len(points) > 2 or on_points >= 10) else set()
    return codes if max(points) == 7 and codes == {9} and min(counts[6], counts[7]) >= 5 else set()
