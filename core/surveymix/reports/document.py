"""A report as plain blocks. It passes the gate once, and Word and HTML then draw the very same content."""

from dataclasses import dataclass
from math import ceil
from typing import Literal

import numpy as np

from surveymix.privacy.gate import Verbatim
from surveymix.wording import width

Align = Literal["left", "right", "centre"]
TEXT_WIDTH = 174  # millimetres, on A4
LINE_WIDTH = 115  # Latin letters
PAGE_HEIGHT, TITLE_HEIGHT, HEADING_HEIGHT, PICTURE_HEIGHT = 57, 3.3, 2.2, 7  # lines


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
    language: Literal["en", "ja"]
    first_page: tuple[Block, ...]
    sections: tuple[tuple[Block, ...], ...]  # each starts with its heading

    @property
    def breaks_after_first_page(self) -> bool:
        """A short summary would leave its page half blank, and a long one might put its last line on a new page."""
        return 0.7 < (TITLE_HEIGHT + sum(map(_height, self.first_page))) / PAGE_HEIGHT < 0.95


def _height(block: Block) -> float:
    """About how many lines a block of the first page takes."""
    if isinstance(block, Text):
        return ceil(width(block.text) / LINE_WIDTH) + 0.2
    if not isinstance(block, Lines):
        return HEADING_HEIGHT
    room = LINE_WIDTH * (0.6 if block.beside else 0.9)
    texts = [f"{line.label} {line.text}" for line in block.lines]
    texts += [f"{line.quotation.text} {line.quotation.source}" for line in block.lines if line.quotation]
    return max(sum(ceil(width(text) / room) + 0.15 for text in texts), PICTURE_HEIGHT if block.beside else 0)
