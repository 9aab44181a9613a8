"""Options that have an order but no scale: bands, ordinals, grades and years of study."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from surveymix.reading.columns.numbers import band_of, point_in
from surveymix.reading.columns.titles import asks_for_a_degree, names_a_unit
from surveymix.word_lists import load_list

MOSTLY = 0.6
GRADE = re.compile("grade|mark|result|成績|評[価定語]", re.IGNORECASE)  # under other titles, A to D only name options
SEQUENCES = [[re.compile(step) for step in steps] for steps in load_list(__file__).values()]


def in_order(options: Mapping[str, str], title: str) -> tuple[list[str], bool]:
    """Return the options that have a place, low to high, and whether a later one stands for more of something.

    `options` gives their folded texts. Class 2 follows class 1, and "2. Law" follows "1. Arts", but neither is more.
    """
    readers: list[Callable] = [*(partial(_step_of, steps) for steps in SEQUENCES), band_of]
    readings = [{name: place for name, text in options.items() if (place := read(text[:60]))} for read in readers]
    places = max(readings, key=len)
    are_letters = all(re.fullmatch("[a-z]", options[name]) for name in places) and not GRADE.search(title)
    if are_letters or len(places) < max(2, MOSTLY * len(options)):
        return [], False
    ordered = sorted(places, key=lambda name: (places[name], name))
    if places is not readings[-1]:
        return ordered, len(set(places.values())) == len(places) and not names_a_unit(title)
    labels = {point[1] for name in places if (point := point_in(options[name])) and not band_of(point[1])} - {""}
    is_list = len(labels) == len(places) and not asks_for_a_degree(title)
    return ordered, not is_list and not names_a_unit(title) and len({size for size, _side in places.values()}) > 1


def _step_of(steps: list[re.Pattern[str]], text: str) -> int | None:
    return next((place for place, step in enumerate(steps, start=1) if step.fullmatch(text)), None)
