"""The record of one question, and how to find a question by what the user calls it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, get_args

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import fold
from surveymix.reading.columns.corrections import Correction

Role = Literal["choice", "multi", "rating", "number", "text", "profile", "ignore"]
ROLES: tuple[Role, ...] = get_args(Role)
Best = Literal["high", "low", "middle"]


@dataclass(frozen=True)
class Scoring:
    """How a rating's answers are scored."""

    scores: Mapping[str, float] = field(hash=False, repr=False)  # by the answer's key
    low: float | None = None  # the scores of the form's ends; both None where they are unknown
    high: float | None = None
    best: Best | None = None
    middle: float | None = None
    doubt: tuple[Literal["zero", "top", "best"], int] | None = None  # what to ask the user, and about which top point
    affirming: Best | None = None  # where the title alone tells good from bad: the end that agrees with it
    legend: tuple[tuple[float, str], ...] = ()  # the words of the lowest and the highest labelled number


@dataclass(frozen=True)
class Question:
    """One column, or several where the file gives each option a column of its own."""

    title: str  # unique within a survey
    columns: tuple[str, ...]
    role: Role
    reason: Message  # why it has this role
    holds_names: bool = False  # people's names, which reports mask wherever they turn up
    options: tuple[tuple[str, str], ...] = ()  # where each option has a column: the column, and the option's name
    kind: Role | None = None  # what its answers look like, whatever its role
    short_title: str = ""  # the title without its number or instructions; unique too
    correction: Correction = field(default_factory=Correction)
    no_answer: frozenset[str] = frozenset()  # the keys of "Don't know", of codes such as 99, and the like
    scoring: Scoring | None = None
    stem: str = ""  # of an item in a grid: what is asked of every item, and the item itself
    item: str = ""
    is_ranking: bool = False  # a rating's scores are places, 1 first; a choice's options are those put first
    is_recommendation: bool = False  # how likely people are to recommend, from 0 to 10
    is_overall: bool = False  # the verdict on the whole; one rating of a survey at most
    is_personal: bool = False  # asks about disability, health, religion, sexual orientation or the like
    is_of_harm: bool = False  # personal, but about what was done to people, such as bullying, and not who they are

    @property
    def name(self) -> str:
        """What to call the question on screen and in reports."""
        return self.correction.name or self.short_title or self.title

    @property
    def coded_as(self) -> Role:
        """The role by which its answers are counted. A profile may be any kind of fixed-choice question."""
        if self.role != "profile":
            return self.role
        return self.kind if self.kind in ("multi", "rating", "number") else "choice"


def find_question(questions: Sequence[Question], name: str) -> tuple[Question, tuple[str, ...]]:
    """Return the question and the columns that a title, header or short name stands for, in any case or spacing."""
    named = {header: (question, (header,)) for question in questions for header in question.columns}
    known = named | {question.title: (question, question.columns) for question in questions}
    if name in known:
        return known[name]
    alike = {found for text, found in known.items() if fold(text) == fold(str(name))}
    alike = alike or {(question, question.columns) for question in questions if fold(question.name) == fold(str(name))}
    if len(alike) == 1:
        return alike.pop()
    nearest = get_close_matches(str(name), [question.title for question in questions], cutoff=0)
    raise SurveyError(
        _(
            "There is no column “{name}”. Use a header as it is in the file; the nearest are: {nearest}.",
            name=name,
            nearest=", ".join(f"“{title}”" for title in nearest),
        )
    )
