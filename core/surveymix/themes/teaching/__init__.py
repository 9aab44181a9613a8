"""The teaching codebook: the points that students make in most courses, and the examples they are learnt from."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from surveymix.word_lists import load_list

EXAMPLES = tuple(sorted(Path(__file__).parent.glob("??-*.toml")))


@dataclass(frozen=True)
class Point:
    """A claim about a course, such as "Assignments take too long"."""

    subject: str  # its id
    tone: Literal["praise", "complaint"]
    name: dict[str, str]  # by language
    covers: str
    general: bool = False
    has_object: bool = False
    rival: str = ""


@cache
def points() -> dict[str, Point]:
    """Return the points by id."""
    return {key: Point(**entry) for key, entry in load_list(__file__, "codebook.toml")["points"].items()}


def subjects() -> dict[str, dict[str, str]]:
    """Return each subject's name by language."""
    return load_list(__file__, "codebook.toml")["subjects"]
