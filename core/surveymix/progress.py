"""Long work: how it is spread over the processors, and how it reports its progress."""

import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# Gets the share done, from 0 to 1, always on the caller's thread. It may raise, which abandons the work.
Progress = Callable[[float], object]

warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning, "joblib")  # its complaint about work that was abandoned


def unwatched(share: float) -> None:
    """The progress callback for callers who show none."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """The callback for one of `count` equal parts of the work."""
    return lambda share: progress((index + share) / count)


def in_parallel(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], progress: Progress = unwatched
) -> list[Outcome]:
    """The outcomes in the tasks' order: from threads, or from the backend that `joblib.parallel_config` names."""
    from joblib import Parallel, delayed  # slow to import, and reading a file does not need it

    outcomes: list[Outcome] = []
    with Parallel(n_jobs=-1, prefer="threads", return_as="generator") as parallel:
        for outcome in parallel(delayed(work)(task) for task in tasks):
            outcomes.append(outcome)
            progress(len(outcomes) / len(tasks))
    return outcomes
