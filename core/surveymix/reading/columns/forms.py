"""Where the levels that people picked stand on the form that they saw.

A file holds only the levels that somebody picked. The others are inferred from the usual forms of a scale, or from
its symmetry, so that a level's score does not depend on who answered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

MANY = 20  # among this many answers, a level between two picked ones would most likely have been picked too
BOTTOM = -2.0
ONE_SIDED_FORMS = [  # by strength, from "not at all"
    [BOTTOM, 0.3, 0.7, 2, 3],
    [BOTTOM, 0.3, 0.5, 2, 3],
    [BOTTOM, -0.5, 0.5, 2, 3],
    [BOTTOM, 0.3, 0.7, 1, 2],
    [BOTTOM, -0.5, 0.5, 2],
    [BOTTOM, -0.5, 0.8, 2],
    [BOTTOM, -0.5, 1, 2],
    [BOTTOM, 0.3, 1.5, 2],
    [BOTTOM, 0.3, 0.8, 2],
    [BOTTOM, 0.3, 1, 2],
    [BOTTOM, 0.5, 1, 2],
    [BOTTOM, 0.3, 0.7, 3],
    [BOTTOM, 0.5, 2],
    [BOTTOM, 1, 2],
    [BOTTOM, 0.5, 1],
]


@dataclass(frozen=True)
class Levels:
    """The answers that form a worded scale."""

    scores: Mapping[str, int]  # from 1 at the form's low end, whether or not that was picked
    length: int | None = None  # of the whole form; None where the answers do not show it
    sense: str | None = None  # whether more is "good" or "bad", as the "title" or the "word" says, or the "middle" best
    middle: int | None = None


def ranked(positions: Mapping[str, Any], is_whole: bool = False) -> Levels:
    """Return answers scored by the order of their positions, as a whole form or as a part of one."""
    order = sorted(set(positions.values()))
    return Levels({answer: order.index(at) + 1 for answer, at in positions.items()}, len(order) if is_whole else None)


def on_usual_form(positions: Mapping[str, float], forms: Sequence[Sequence[float]], total: int) -> Levels:
    """Return the levels picked in `total` answers, scored on the likeliest form. The first form is the commonest."""
    picked = set(positions.values())
    low, high = min(picked), max(picked)

    def gaps(form: Sequence[float]) -> int:
        return sum(low < level < high and level not in picked for level in form)

    fitting = sorted((form for form in forms if picked <= set(form) and (gaps(form) < 2 or total < MANY)), key=len)
    if not fitting:
        spans = low <= max(form[0] for form in forms) and high >= min(form[-1] for form in forms)
        return ranked(positions, spans and len(picked) > 2)
    shortest, commonest = fitting[0], forms[0]
    if len(shortest) == len(picked):
        # The level that most often goes unpicked is the lowest, and "Unsatisfactory" may have had one below it.
        may_go_lower = low > commonest[0] and any(list(form[1:]) == list(shortest) for form in fitting)
        return ranked(positions, not may_go_lower)
    if commonest in fitting and not gaps(commonest) and len(picked) > 2:
        likely = [form for form in fitting if len(form) == len(commonest) and not gaps(form)]
    else:
        only_a_gap = len(shortest) == len(picked) + gaps(shortest) and len(picked) > 2
        likely = [form for form in fitting if len(form) <= len(shortest) + (not only_a_gap)]
    rivals = [Levels({answer: form.index(at) + 1 for answer, at in positions.items()}, len(form)) for form in likely]
    return rivals[0] if all(rival == rivals[0] for rival in rivals) else Levels(rivals[0].scores)


def on_one_side(strengths: Mapping[str, float], total: int) -> Levels:
    """Return a scale from "not at all" upwards. A plain "not" is its bottom too."""
    lowest = min(strengths.values())
    positions = {answer: BOTTOM if strength == lowest <= -1 else strength for answer, strength in strengths.items()}
    return on_usual_form(positions, ONE_SIDED_FORMS, total)


def on_two_sides(strengths: Mapping[str, float], total: int, excess: bool) -> Levels:
    """Return a symmetric scale: beside "Neutral" and "Agree" there was a "Disagree", picked or not."""
    picked = set(strengths.values())
    sides = {sign: sorted(abs(value) for value in picked if value * sign > 0) for sign in (-1, 1)}
    steps = max(sides.values(), key=lambda side: (len(side), side))
    weakest, is_shown = min(map(abs, picked - {0})), all(sides.values()) and total >= MANY
    known = True
    if len(steps) == 1 and not (excess and steps[0] > 1) and min(1, weakest) < steps[0] >= 1:
        steps = [min(1, weakest), *steps]
    elif steps[-1] < 1 or (steps == [1] and not is_shown):
        steps, known = [*steps, 2], False

    has_middle = 0 in picked or excess or not (is_shown or all(len(side) == len(steps) for side in sides.values()))
    scores = {0.0: len(steps) + 1} if has_middle else {}
    for sign, side in sides.items():
        for strength, step in zip(side, _steps_of(side, steps), strict=True):
            scores[sign * strength] = len(steps) - step if sign < 0 else len(steps) + has_middle + step + 1
    length = 2 * len(steps) + has_middle if known and (0 in picked or excess or not has_middle) else None
    return Levels({answer: scores[strength] for answer, strength in strengths.items()}, length, middle=scores.get(0))


def _steps_of(side: Sequence[float], steps: Sequence[float]) -> tuple[int, ...]:
    """Return the steps out from the middle that best match one side's strengths."""

    def grade(strength: float) -> int:
        return (strength > 1) - (strength < 1)

    def mismatch(places: tuple[int, ...]) -> tuple[int, int, int]:
        pairs = [(strength, steps[place]) for strength, place in zip(side, places, strict=True)]
        return sum(abs(grade(a) - grade(b)) for a, b in pairs), sum(a != b for a, b in pairs), -sum(places)

    return min(combinations(range(len(steps)), len(side)), key=mismatch)
