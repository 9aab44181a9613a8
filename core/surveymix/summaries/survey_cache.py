"""Work that depends on the survey alone is done once, however often the sliders move."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from surveymix.reading.survey import Survey

T = TypeVar("T")


def remembered(work: Callable[[Survey], T]) -> Callable[[Survey], T]:
    """Unlike functools.cache, this lets go of a survey's private data as soon as its owner does."""
    done: WeakKeyDictionary[Survey, T] = WeakKeyDictionary()

    @wraps(work)
    def recall(survey: Survey) -> T:
        if survey not in done:
            done[survey] = work(survey)
        return done[survey]

    return recall
