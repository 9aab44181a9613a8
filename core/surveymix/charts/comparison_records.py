"""Charts of a comparison as plain numbers and text, from which the page, the HTML report and Word all draw."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal["", "above", "below"]  # a clear difference from the rest, or from the period before


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    def place(self, value: float) -> float:
        """From 0 at the low end to 1 at the high end."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


@dataclass(frozen=True)
class Dot:
    label: str
    value: float | None  # None where nobody answered, or where it is withheld
    interval: tuple[float, float] | None  # 95%
    text: str  # "4.2" or "82%"
    base: str  # "n = 75" or "9 of 11"
    mark: Mark = ""
    is_few: bool = False  # under five answers: drawn hollow, and left out of a trend's line


@dataclass(frozen=True)
class Dots:
    """Dots with intervals, one a row. A trend is drawn left to right, and its dots are joined."""

    title: str
    note: str  # what the dots and the axis stand for
    axis: Axis
    dots: tuple[Dot, ...]
    everyone: Dot | None = None  # drawn as a line
    is_trend: bool = False


@dataclass(frozen=True)
class Bar:
    label: str
    shares: tuple[float, ...]  # of each level; they add up to 1
    base: str


@dataclass(frozen=True)
class Bars:
    """Diverging bars: a scale's lower levels run left from a common line, and its higher ones right."""

    title: str
    levels: tuple[str, ...]
    colours: tuple[str, ...]  # of each level, as #rrggbb
    sides: tuple[float, ...]  # of each level, the part that lies left of the line: 1, 0.5 or 0
    bars: tuple[Bar, ...]

    def left(self, bar: Bar) -> float:
        """The share of a bar that lies left of the line."""
        return sum(share * side for share, side in zip(bar.shares, self.sides, strict=True))


@dataclass(frozen=True)
class Cell:
    text: str  # "" where there is nothing to show
    base: str
    gap: float = 0  # from everyone, in standard deviations, for the shade
    mark: Mark = ""


@dataclass(frozen=True)
class Row:
    label: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    """A shaded table: questions by groups, or groups by periods."""

    title: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


Chart = Dots | Bars | Grid
