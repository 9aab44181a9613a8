"""How long work reports its progress."""

from collections.abc import Callable

# Gets the share done, from 0 to 1, always on the caller's thread. It may raise, which abandons the work.
Progress = Callable[[float], object]


def unwatched(share: float) -> None:
    """The progress callback for callers who show none."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The callback for one of `count` equal parts of the work."""
    return lambda share: progress((index + share) / count)
