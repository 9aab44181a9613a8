"""The one cache. A result is kept on the object it was computed from, and so is freed with it."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_ATTRIBUTE = "_stages"
_lock = threading.Lock()
_MISSING = object()


class _Results(dict[object, list[tuple[tuple, Any]]]):
    """For each stage, its arguments and results, the most recently used first."""

    def __reduce__(self) -> tuple:
        return _Results, ()  # a pickled or copied object starts with none


def stage(size: int = 1) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's last `size` results on its first argument.

    The other arguments are compared with ==, so they need not be hashable, and records with `eq=False` count by
    identity. `progress` is no part of the key, and must be passed by name.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            result = _look_up(cached, args, kwargs)
            if result is _MISSING:
                result = function(*args, **kwargs)
                with _lock:
                    entries = _entries(cached, args[0])
                    entries.insert(0, (_key(args, kwargs), result))
                    del entries[size:]
            return result

        return cached

    return decorate


def if_computed(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """A stage's result if it is at hand, and None if the caller would have to wait for it."""
    result = _look_up(function, args, kwargs)
    return None if result is _MISSING else result


def forget(owner: object) -> None:
    """Drop all that was computed from an object."""
    vars(owner).pop(_ATTRIBUTE, None)


def _look_up(function: object, args: tuple, kwargs: dict[str, Any]) -> Any:
    key = _key(args, kwargs)
    with _lock:
        entries = _entries(function, args[0])
        for place, (known, result) in enumerate(entries):
            if _equal(known, key):
                entries.insert(0, entries.pop(place))
                return result
    return _MISSING


def _entries(function: object, owner: object) -> list[tuple[tuple, Any]]:
    return vars(owner).setdefault(_ATTRIBUTE, _Results()).setdefault(function, [])


def _key(args: tuple, kwargs: dict[str, Any]) -> tuple:
    return *args[1:], *(part for name in sorted(kwargs.keys() - {"progress"}) for part in (name, kwargs[name]))


def _equal(first: tuple, second: tuple) -> bool:
    return len(first) == len(second) and all(
        a is b or (np.array_equal(a, b) if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else a == b)
        for a, b in zip(first, second, strict=True)
    )
