"""A report as plain blocks. It passes the gate once, and Word and HTML then draw the very same content."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from surveymix.privacy.gate import Verbatim

Align = Literal["left", "right", "centre"]
TEXT_WIDTH = 174  # millimetres, on A4


@dataclass(frozen=True, kw_only=True)
class Coloured:
    colour: str = ""  # as #rrggbb

    def __post_init__(self) -> None:
        object.__setattr__(self, "colour", Verbatim(self.colour))  # or the gate might take it for a student number


@dataclass(frozen=True, eq=False)
class Stroke(Coloured):
    """A line through some points."""

    points: np.ndarray  # n x 2, in millimetres from the top left
    width: float = 0.2


@dataclass(frozen=True, eq=False)
class Marks(Coloured):
    """The same mark at each of some points."""

    points: np.ndarray
    radius: float
    shape: int = 1  # as for the cluster of this number
    opacity: float = 1


@dataclass(frozen=True)
class Tick(Coloured):
    """Text in a picture, centred on its point. Only numbers are drawn into the image itself."""

    x: float
    y: float
    text: str


@dataclass(frozen=True)
class Picture:
    width: float  # millimetres
    height: float
    parts: tuple[Stroke | Marks | Tick, ...]
    description: str = ""  # for those who cannot see it
    labels: tuple[Tick, ...] = ()  # words, which Word and the browser set in their own fonts


@dataclass(frozen=True)
class Segment(Coloured):
    """A part of a bar, or an entry of its legend."""

    share: float
    text: str = ""


@dataclass(frozen=True)
class Cell(Coloured):
    """Text with a smaller note under it, a bar, or a picture. The colour is its background."""

    text: str = ""
    note: str = ""
    bar: tuple[Segment, ...] = ()  # the shares add up to at most 1
    picture: Picture | None = None
    is_bold: bool = False


@dataclass(frozen=True)
class Column:
    header: Cell
    width: float  # relative to the others
    align: Align = "left"


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    legend: tuple[Segment, ...] = ()
    note: str = ""  # under the table

    @property
    def has_header(self) -> bool:
        return any(column.header != Cell() for column in self.columns)


@dataclass(frozen=True)
class Heading(Coloured):
    """Level 1 starts a section. With a colour, its mark is drawn in it."""

    text: str
    level: Literal[1, 2, 3] = 1
    mark: str = ""


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["body", "note", "bullet", "numbered", "reference", "comment", "small_print"] = "body"
    lead: str = ""  # in bold, before the text
    keeps_with_next: bool = False


@dataclass(frozen=True)
class Quotation:
    text: str
    source: str = ""


@dataclass(frozen=True)
class Figure:
    """A picture, over a row of labels that share its width equally after `indent` millimetres."""

    picture: Picture
    caption: str = ""
    labels: tuple[Cell, ...] = ()
    indent: float = 0


@dataclass(frozen=True)
class Line(Coloured):
    """A finding: one large number in the colour, and beside it the sentence."""

    figure: str
    label: str
    text: str
    quotation: Quotation | None = None


@dataclass(frozen=True)
class Lines:
    lines: tuple[Line, ...]
    beside: Figure | None = None


Block = Heading | Text | Quotation | Table | Figure | Lines


@dataclass(frozen=True, repr=False)
class Document:
    title: str
    subtitle: str
    language: str
    first_page: tuple[Block, ...]
    sections: tuple[tuple[Block, ...], ...]  # each starts with its heading
