"""Where the levels that people picked stand on the form that they saw.

A file holds only the levels that somebody picked. The others are inferred from the usual forms of a scale, or from
its symmetry, so that a level's score does not depend on who answered.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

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
class Places:
    scores: Mapping[float, int]  # of each picked position, from 1
    length: int | None  # None where forms of several lengths fit


def ranks(positions: Collection[float]) -> dict[float, int]:
    return {position: rank for rank, position in enumerate(sorted(positions), start=1)}


def on_usual_form(picked: Collection[float], forms: Sequence[Sequence[float]], total: int) -> Places:
    """The places of the levels picked in `total` answers, on the likeliest form. The first is the commonest."""
    low, high = min(picked), max(picked)

    def gaps(form: Sequence[float]) -> int:
        return sum(low < level < high and level not in picked for level in form)

    def places_on(form: Sequence[float]) -> Places:
        return Places({level: form.index(level) + 1 for level in picked}, len(form))

    fitting = sorted((form for form in forms if set(picked) <= set(form) and (gaps(form) < 2 or total < MANY)), key=len)
    if not fitting:
        whole = low <= max(form[0] for form in forms) and high >= min(form[-1] for form in forms)
        return Places(ranks(picked), len(picked) if whole and len(picked) > 2 else None)
    shortest, commonest = fitting[0], forms[0]
    if len(shortest) == len(picked):
        # The level that most often goes unpicked is the lowest, and "Unsatisfactory" may have had one below it.
        may_go_lower = low > commonest[0] and any(list(form[1:]) == list(shortest) for form in fitting)
        return Places(ranks(picked), None) if may_go_lower else places_on(shortest)
    if commonest in fitting and not gaps(commonest) and len(picked) > 2:
        likely = [form for form in fitting if len(form) == len(commonest) and not gaps(form)]
    else:
        only_a_gap = len(shortest) == len(picked) + gaps(shortest) and len(picked) > 2
        likely = [form for form in fitting if len(form) <= len(shortest) + (not only_a_gap)]
    rivals = [places_on(form) for form in likely]
    return rivals[0] if all(rival == rivals[0] for rival in rivals) else Places(rivals[0].scores, None)


def on_one_side(picked: Collection[float], total: int) -> Places:
    """A scale from "not at all" upwards. A plain "not" is its bottom too."""
    lowest = min(picked)
    on_form = {strength: BOTTOM if strength == lowest <= -1 else strength for strength in picked}
    places = on_usual_form(set(on_form.values()), ONE_SIDED_FORMS, total)
    return Places({strength: places.scores[on_form[strength]] for strength in picked}, places.length)


def on_two_sides(picked: Collection[float], total: int, excess: bool) -> Places:
    """A symmetric scale: beside "Neutral" and "Agree" there was a "Disagree", picked or not."""
    sides = {sign: sorted(abs(value) for value in picked if value * sign > 0) for sign in (-1, 1)}
    steps = max(sides.values(), key=lambda side: (len(side), side))
    both_sides = all(sides.values())
    known = True
    if len(steps) == 1 and not (excess and steps[0] > 1):
        if steps[0] > 1:
            steps = [min(1, *(side[0] for side in sides.values() if side)), *steps]
        elif steps[0] == 1 and min(side[0] for side in sides.values() if side) < 1:
            steps = [0.5, 1]
        elif steps[0] < 1 or not both_sides or total < MANY:
            steps, known = [*steps, 2], False
    elif steps[-1] < 1:
        steps, known = [*steps, 2], False

    all_picked = all(len(side) == len(steps) for side in sides.values())
    has_middle = 0 in picked or excess or not (all_picked or (both_sides and total >= MANY))
    known = known and (0 in picked or excess or not has_middle)
    scores = {0.0: len(steps) + 1} if has_middle else {}
    for sign, side in sides.items():
        for strength, step in zip(side, _steps_of(side, steps), strict=True):
            scores[sign * strength] = len(steps) - step if sign < 0 else len(steps) + has_middle + step + 1
    return Places(scores, 2 * len(steps) + has_middle if known else None)


def _steps_of(side: Sequence[float], steps: Sequence[float]) -> tuple[int, ...]:
    """The steps out from the middle that best match one side's strengths, which may be worded unlike the other's."""

    def grade(strength: float) -> int:
        return (strength > 1) - (strength < 1)

    def mismatch(places: tuple[int, ...]) -> tuple[int, int, int]:
        pairs = [(strength, steps[place]) for strength, place in zip(side, places, strict=True)]
        return sum(abs(grade(a) - grade(b)) for a, b in pairs), sum(a != b for a, b in pairs), -sum(places)

    return min(combinations(range(len(steps)), len(side)), key=mismatch)
