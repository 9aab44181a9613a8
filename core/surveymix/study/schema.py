"""The schema of the project file, format version 3. A new field needs a default; any other change, a new version."""

from collections.abc import Mapping
from io import BytesIO
from typing import Annotated, Any, Literal
from zipfile import ZipFile

import numpy as np
from msgspec import Meta, Struct

from surveymix.language import LANGUAGES, Message, catalogue, current_language, speaking
from surveymix.reading.question import Question
from surveymix.study.decisions import Decisions

Member = str  # the name of a file in the zip
Positive = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Heading(Struct):
    """What every version starts with."""

    format: str
    version: int


class File(Struct):
    """An original file, and the user's corrections to how it is read."""

    name: str
    member: Member
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: Positive | None = None
    repeats: Literal["all", "last"] | None = None


class Column(Struct):
    """A column as it was read."""

    header: str
    cells: list[str]  # the distinct ones
    codes: Member  # each response's place among them


class Clusters(Struct):
    """The arrays have a row for each response that passes the filter."""

    labels: Member
    memberships: Member
    unsure: Member
    verdict: Literal["clear", "weak", "none"]
    is_scale: bool
    stability: tuple[Share, ...]
    evidence: float
    suggested: Positive | None  # S, where it was left open
    separation: dict[int, float]
    versions: dict[str, str]
    gap: float | None = None  # None in a verdict of release 0.1.0, which did not measure it
    gap_needed: float | None = None
    close_call: bool = False
    decisions: Decisions | None = None  # those that formed the clusters; by default the project's


class Project(Heading):
    files: Annotated[list[File], Meta(min_length=1)]
    columns: Annotated[list[Column], Meta(min_length=1)]
    notes: tuple[Message, ...]
    decisions: Decisions
    questions: tuple[Question, ...] = ()  # as they were read, before the decisions; none before version 3
    clusters: Clusters | None = None


class SavedMessage(Message):
    """A message that this release words otherwise, kept as the finished sentences of each language."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        super().__init__("{text}", text=texts["en"])
        self.texts = texts

    def __str__(self) -> str:
        return self.texts.get(current_language.get(), self.texts["en"])


def encode(value: object) -> object:
    """Return the JSON of a value that msgspec does not know."""
    if not isinstance(value, Message):
        return value.item() if isinstance(value, np.generic) else str(value)
    saved: dict[str, object] = {"template": value.template, "values": value.values}
    for language in LANGUAGES:
        with speaking(language):
            saved[language] = str(value)
    return saved


def decode(kind: type, saved: Any) -> Message:
    """Return a saved message. Its template is used only if it is one of ours: a file must not supply one."""
    if saved.get("template") not in catalogue("ja"):
        return SavedMessage({language: str(saved[language]) for language in LANGUAGES})
    values = {name: decode(kind, one) if isinstance(one, dict) else one for name, one in saved["values"].items()}
    message = Message(saved["template"], **values)
    str(message)  # raises if the values do not fit it
    return message


class Members:
    """The files of the zip beside the document."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unread = archive, set(archive.namelist())

    def write(self, content: bytes, suffix: str = "") -> Member:
        name = f"parts/{len(self._archive.filelist)}{suffix}"
        self._archive.writestr(name, content)
        return name

    def write_array(self, array: np.ndarray) -> Member:
        content = BytesIO()
        np.save(content, array, allow_pickle=False)
        return self.write(content.getvalue(), ".npy")

    def read(self, name: Member) -> bytes:
        self._unread.remove(name)  # once only, so that the limit on the unpacked size holds
        return self._archive.read(name)

    def read_array(self, name: Member) -> np.ndarray:
        return np.lib.format.read_array(BytesIO(self.read(name)), allow_pickle=False)
