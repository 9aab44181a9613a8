"""What an office chose for its run over a faculty's courses."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class PastTerm:
    """An earlier term's figures that passed the rule of five. It holds no response."""

    name: str
    figures: Mapping[str, Mapping[str, tuple[int, float]]]  # n and mean, by `Item.key` and then by `Unit.key`


@dataclass(frozen=True, repr=False)
class FacultyChoices:
    course: str | None = None  # the column that names the courses; None takes the likeliest
    term: str | None = None  # the term to report on; None takes the latest
    course_list: tuple[tuple[str, ...], ...] = ()  # the office's table, with its headers first
    template: bytes = b""  # a Word file with the office's letterhead and styles
    past: tuple[PastTerm, ...] = ()  # from earlier projects, the earliest first
