"""The comparisons' charts as a report's tables and pictures."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from surveymix.charts.comparison_records import Dot, Dots, Grid
from surveymix.charts.theme import DOT, GREY, RULE, heat, tint
from surveymix.language import _
from surveymix.reports.document import (
    TEXT_WIDTH,
    Block,
    Cell,
    Column,
    Figure,
    Heading,
    Marks,
    Picture,
    Stroke,
    Table,
    Tick,
)
from surveymix.wording import sentences, width

ARROWS = {"": "", "above": "↑", "below": "↓"}  # in a Japanese report, ▲ before a number is a minus sign
STRIP_WIDTH, STRIP_HEIGHT, STRIP_MARGIN = 64, 4.4, 4  # millimetres
TREND_HEIGHT, TREND_INDENT = 34, 10
MOST_PERIODS = 12  # left to right; more are listed downwards
MOST_COLUMNS, MOST_ROWS = 8, 24


def dots_blocks(chart: Dots) -> Iterator[Block]:
    if chart.title:
        yield Heading(chart.title, 3)
    notes = [chart.note, _marks_note() if any(dot.mark for dot in chart.dots) and chart.everyone else ""]
    if chart.is_trend and 1 < len(chart.dots) <= MOST_PERIODS:
        labels = tuple(Cell(dot.label, f"{dot.text}{ARROWS[dot.mark]}\n{dot.base}") for dot in chart.dots)
        yield Figure(_trend(chart), sentences(notes), labels, TREND_INDENT)
        return
    if chart.everyone:
        notes.append(
            _(
                "The upright line is these groups together: {value} ({base}).",
                value=chart.everyone.text,
                base=chart.everyone.base,
            )
        )
    ticks = tuple(Tick(_across(chart, value), STRIP_HEIGHT / 2, text, colour=GREY) for value, text in chart.axis.ticks)
    aside = 46 if any(width(dot.base) > 20 for dot in chart.dots) else 26
    axis = Cell(picture=Picture(STRIP_WIDTH, STRIP_HEIGHT, ticks, _("Scale")))
    columns = (
        Column(Cell(), 92 - aside),
        Column(axis, STRIP_WIDTH + 2),
        Column(Cell(), 16, "right"),
        Column(Cell(), aside, "right"),
    )
    rows = tuple(
        (
            Cell(dot.label),
            Cell(picture=_strip(chart, dot)),
            Cell(dot.text + ARROWS[dot.mark], is_bold=True),
            Cell(note=dot.base),
        )
        for dot in chart.dots
    )
    yield Table(columns, rows, note=sentences(notes))


def grid_blocks(grid: Grid, title: str) -> Iterator[Block]:
    """A wide grid is cut into tables that fit the page. A long one keeps the rows that differ most."""
    if not grid.rows:
        return
    n_tables = ceil(len(grid.columns) / MOST_COLUMNS)
    strengths = [max((bool(cell.mark), abs(cell.gap)) for cell in row.cells) for row in grid.rows]
    strongest = sorted(range(len(strengths)), key=strengths.__getitem__, reverse=True)[: max(MOST_ROWS // n_tables, 4)]
    rows = [grid.rows[place] for place in sorted(strongest)]
    notes = [_("Purple is above the average and grey below; the deeper, the further.")]
    if any(cell.mark for row in rows for cell in row.cells):
        notes.append(_marks_note())
    if any(not cell.text for row in rows for cell in row.cells):
        notes.append(_("A cell is blank where too few answered for it to be shown safely."))
    if len(rows) < len(grid.rows):
        notes.append(
            _("Of {total:,} rows, the {count:,} that differ most are shown.", count=len(rows), total=len(grid.rows))
        )
    yield Heading(title, 3)
    parts = np.array_split(np.arange(len(grid.columns)), n_tables)
    for groups in parts:
        columns = [Column(Cell(), max(2.2, 8 - len(groups)))]
        columns += [Column(Cell(grid.columns[group]), 1 + 2 / len(groups) ** 2, "centre") for group in groups]
        cells = tuple(
            (
                Cell(row.label),
                *(
                    Cell(one.text + ARROWS[one.mark], one.base, is_bold=bool(one.mark), colour=tint(*heat(one.gap)))
                    for one in (row.cells[group] for group in groups)
                ),
            )
            for row in rows
            if any(row.cells[group].text for group in groups)
        )
        yield Table(tuple(columns), cells, note=sentences(notes) if groups is parts[-1] else "")


def _marks_note() -> str:
    return _("↑ and ↓ mark clear differences.")


def _across(chart: Dots, value: float) -> float:
    return STRIP_MARGIN + (STRIP_WIDTH - 2 * STRIP_MARGIN) * chart.axis.place(value)


def _strip(chart: Dots, dot: Dot) -> Picture:
    """One row's dot and interval."""

    def upright(value: float, ink: str, width: float) -> Stroke:
        x = _across(chart, value)
        return Stroke(np.array([[x, 0], [x, STRIP_HEIGHT]]), width, colour=ink)

    parts: list[Stroke | Marks] = [upright(value, RULE, 0.2) for value, _text in chart.axis.ticks]
    if chart.everyone and chart.everyone.value is not None:
        parts.append(upright(chart.everyone.value, GREY, 0.35))
    if dot.interval:
        ends = np.array([[_across(chart, end), STRIP_HEIGHT / 2] for end in dot.interval])
        parts.append(Stroke(ends, 0.6, colour=tint(DOT, 0.5)))
    if dot.value is not None:
        parts.append(Marks(np.array([[_across(chart, dot.value), STRIP_HEIGHT / 2]]), 1.1, colour=DOT))
    return Picture(STRIP_WIDTH, STRIP_HEIGHT, tuple(parts), dot.text)


def _trend(chart: Dots) -> Picture:
    def height(value: float) -> float:
        return TREND_HEIGHT - 2 - (TREND_HEIGHT - 4) * chart.axis.place(value)

    parts: list[Stroke | Marks | Tick] = []
    for value, text in chart.axis.ticks:
        parts.append(Stroke(np.array([[TREND_INDENT, height(value)], [TEXT_WIDTH, height(value)]]), colour=RULE))
        parts.append(Tick(TREND_INDENT / 2, height(value), text, colour=GREY))
    step, points = (TEXT_WIDTH - TREND_INDENT) / len(chart.dots), []
    for place, dot in enumerate(chart.dots):
        x = TREND_INDENT + step * (place + 0.5)
        if dot.interval:
            parts.append(Stroke(np.array([[x, height(end)] for end in dot.interval]), 0.6, colour=tint(DOT, 0.5)))
        if dot.value is not None:
            points.append([x, height(dot.value)])
    joined = np.array(points).reshape(-1, 2)
    parts += [Stroke(joined, 0.35, colour=DOT), Marks(joined, 1.1, colour=DOT)]
    return Picture(TEXT_WIDTH, TREND_HEIGHT, tuple(parts), chart.title)
