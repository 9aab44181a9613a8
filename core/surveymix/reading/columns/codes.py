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
    if 2 * counts.total() < sum(answers.given.values()):
        # Beside words, as in a worded scale, only a code is negative or all nines.
        codes = {number for number in counts if _looks(NEGATIVE, number) or _looks(NINES, number)}
    else:
        codes = _negative_codes(counts)
        codes |= _high_codes(fold(title), Counter({number: n for number, n in counts.items() if number not in codes}))
    codes |= listed & counts.keys()
    return (
        frozenset(key_of(cell) for cell in answers.counts if number_in(fold(cell)) in codes) if codes else frozenset()
    )


def _looks(pattern: re.Pattern[str], number: float) -> bool:
    return number.is_integer() and bool(pattern.fullmatch(str(int(number))))


def _negative_codes(counts: Counter[float]) -> set[float]:
    codes = {number for number in counts if _looks(NEGATIVE, number)}
    others = counts.keys() - codes
    if not others:
        return codes - {-1}
    if min(others) < 0:
        return {code for code in codes if -code > 2 * max(map(abs, others))}
    on_a_scale_around_zero = 0 in others and max(others) <= 3
    return codes - {-1} if on_a_scale_around_zero else codes


def _high_codes(title: str, counts: Counter[float]) -> set[float]:
    is_year = ASKS_FOR_A_YEAR.search(title) or any(number in counts for number in (95, 96))
    usual = {n for n in counts if (_looks(NINES, n) or n in BESIDE_A_SCALE) and not (is_year and n < 100)}
    others = counts.keys() - usual
    if not others:
        return set()
    low, high = min(others), max(others)
    is_quantity = ASKS_FOR_A_QUANTITY.search(title)
    if high <= 10 and not is_quantity:
        return usual | _single_digit_codes(title, Counter({number: counts[number] for number in others}))
    high = max(others | (usual & BESIDE_A_SCALE if high > 10 else set()))

    def stands_out(code: float) -> bool:
        return code - high > max(high - low, high / 2) or (counts[code] > 2 and code > 1.2 * high)

    return {code for code in usual if _looks(NINES, code) and stands_out(code)}


def _single_digit_codes(title: str, counts: Counter[float]) -> set[float]:
    """8 and 9, where the points stop short of them. On a scale to 10, somebody would have picked those between."""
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
