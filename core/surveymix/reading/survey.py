"""The record of a survey as read."""

from dataclasses import dataclass
from typing import Literal, get_args

import pandas as pd

from surveymix.language import Message

Role = Literal["choice", "multi", "rating", "number", "text", "profile", "ignore"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Source:
    """A file's content, with the user's corrections to how it is read; None leaves a setting to detection."""

    name: str
    content: bytes
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet shows it


@dataclass(frozen=True, eq=False)
class Preview:
    """The top of a file as it stands, and the settings it is read with, whether detected or corrected."""

    sheets: tuple[str, ...]  # empty for a text file
    sheet: str | None
    encoding: str | None  # None for a workbook, as is the delimiter
    delimiter: str | None
    header_row: int
    rows: pd.DataFrame  # strings; rows and columns are numbered from 1


@dataclass(frozen=True)
class Question:
    """One column, or several where the file gives each option a column of its own."""

    title: str  # unique within a survey
    columns: tuple[str, ...]
    role: Role
    reason: Message  # why it has this role
    holds_names: bool = False  # people's names, which reports mask wherever they turn up
    options: tuple[tuple[str, str], ...] = ()  # where each option has a column: the column, and the option's name
    scale: tuple[str, ...] = ()  # a worded rating's levels, low to high; "" for one that nobody picked


@dataclass(frozen=True, eq=False)
class Survey:
    table: pd.DataFrame  # responses x columns: strings as typed, "" for a blank
    questions: tuple[Question, ...]
    sources: tuple[Source, ...]
    notes: tuple[Message, ...] = ()  # what the user should know about how the file was read

    def __len__(self) -> int:
        return len(self.table)

    @property
    def roles(self) -> dict[str, Role]:
        role_of = {column: question.role for question in self.questions for column in question.columns}
        return {column: role_of[column] for column in self.table.columns}
