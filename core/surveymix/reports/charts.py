"""The kinds of chart, as blocks that the pages, the web report and Word all draw: dots, a trend, a grid and bars."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.charts.theme import DOT, GREY, RULE, heat, level_colour, tint
from surveymix.facts.counts import Count
from surveymix.features.records import Scale
from surveymix.language import _
from surveymix.reports.document import TEXT_WIDTH, Cell, Column, Figure, Marks, Picture, Segment, Stroke, Table, Tick
from surveymix.rounding import percent_text
from surveymix.wording import sentences, width

STRIP_WIDTH, STRIP_HEIGHT, STRIP_MARGIN = 64, 4.4, 4  # millimetres
TREND_HEIGHT, TREND_INDENT = 34, 10
MOST_TICKS, MOST_COLUMNS = 5, 8
MOST_SHADES, MOST_LEVELS = 7, 11  # that can be matched to a legend, and that fit across a page in figures
LEAST_LABELLED = 0.085  # a narrower part of a bar has no room for its figure
INTERVAL = tint(DOT, 0.5)

Axis = Mapping[float, str]  # each tick's label, from the low end to the high


@dataclass(frozen=True)
class Dot:
    """One mean or share. The numbers are NaN where nobody answered, and where they are withheld."""

    label: str
    value: float
    interval: tuple[float, float]  # 95%
    text: str  # "4.2" or "82%"
    base: str  # "n = 75" or "9 of 11"
    arrow: str = ""  # marks a clear difference from the rest, or from the period before
    gap: float = 0  # from everyone, in standard deviations, which shades a grid


def dot_table(dots: Sequence[Dot], axis: Axis, note: str, everyone: Dot | None = None) -> Table:
    """Return a row for each dot and its interval, with a line at `everyone`."""
    low, high, middle = min(axis), max(axis), STRIP_HEIGHT / 2

    def points(*values: float, heights: Sequence[float] = (middle,)) -> np.ndarray:
        across = np.interp(values, [low, high], [STRIP_MARGIN, STRIP_WIDTH - STRIP_MARGIN])
        return np.array([(x, y) for x in across[~np.isnan(across)] for y in heights]).reshape(-1, 2)

    def strip(description: str, *parts: Stroke | Marks | Tick) -> Cell:
        return Cell(picture=Picture(STRIP_WIDTH, STRIP_HEIGHT, parts, description))

    rules = [Stroke(points(value, heights=(0, STRIP_HEIGHT)), colour=RULE) for value in axis]
    notes = [note, _arrows_note(dots)]
    if everyone:
        rules.append(Stroke(points(everyone.value, heights=(0, STRIP_HEIGHT)), 0.35, colour=GREY))
        line = _(
            "The upright line is these groups together: {value} ({base}).", value=everyone.text, base=everyone.base
        )
        notes.append(line)
    ticks = (Tick(points(value)[0, 0], middle, text, colour=GREY) for value, text in axis.items())
    aside = 46 if any(width(dot.base) > 20 for dot in dots) else 26
    columns = Column(Cell(), 92 - aside), Column(strip(_("Scale"), *ticks), STRIP_WIDTH + 2)
    rows = []
    for dot in dots:
        marks = Stroke(points(*dot.interval), 0.6, colour=INTERVAL), Marks(points(dot.value), 1.1, colour=DOT)
        figure = Cell(dot.text + dot.arrow, is_bold=True)
        rows.append((Cell(dot.label), strip(dot.text, *rules, *marks), figure, Cell(note=dot.base)))
    return Table(
        (*columns, Column(Cell(), 16, "right"), Column(Cell(), aside, "right")), tuple(rows), note=sentences(notes)
    )


def trend_figure(dots: Sequence[Dot], axis: Axis, note: str, title: str) -> Figure:
    """Return the dots from left to right, joined, each over its label."""

    def points(across: Sequence[float] | np.ndarray, values: Sequence[float]) -> np.ndarray:
        heights = np.interp(values, [min(axis), max(axis)], [TREND_HEIGHT - 2, 2])
        return np.column_stack([across, heights])[~np.isnan(heights)]

    parts: list[Stroke | Marks | Tick] = []
    for value, text in axis.items():
        rule = points([TREND_INDENT, TEXT_WIDTH], [value, value])
        parts += [Stroke(rule, colour=RULE), Tick(TREND_INDENT / 2, rule[0, 1], text, colour=GREY)]
    across = np.linspace(TREND_INDENT, TEXT_WIDTH, 2 * len(dots) + 1)[1::2]
    parts += [Stroke(points([x, x], dot.interval), 0.6, colour=INTERVAL) for x, dot in zip(across, dots, strict=True)]
    joined = points(across, [dot.value for dot in dots])
    parts += [Stroke(joined, 0.35, colour=DOT), Marks(joined, 1.1, colour=DOT)]
    labels = tuple(Cell(dot.label, f"{dot.text}{dot.arrow}\n{dot.base}") for dot in dots)
    picture = Picture(TEXT_WIDTH, TREND_HEIGHT, tuple(parts), title)
    return Figure(picture, sentences([note, _arrows_note(dots)]), labels, TREND_INDENT)


def grid_tables(rows: Sequence[tuple[str, Sequence[Dot]]], most_rows: int | None = None) -> Iterator[Table]:
    """Yield shaded rows of dots, cut into tables that fit a page. Past `most_rows` in all, those that differ most."""
    n_columns, n_rows = len(rows[0][1]), len(rows)
    parts = np.array_split(np.arange(n_columns), math.ceil(n_columns / MOST_COLUMNS))
    strongest = sorted(rows, key=lambda row: max((bool(dot.arrow), abs(dot.gap)) for dot in row[1]), reverse=True)
    rows = sorted(strongest[: most_rows and max(most_rows // len(parts), 4)], key=rows.index)
    dots = [dot for _label, row in rows for dot in row]
    notes = [_("Purple is above the average and grey below; the deeper, the further."), _arrows_note(dots)]
    if not all(dot.base for dot in dots):
        notes.append(_("A dash means that too few answered for a figure to be shown."))
    if len(rows) < n_rows:
        notes.append(_("Of {total:,} rows, the {count:,} that differ most are shown.", count=len(rows), total=n_rows))
    for part in parts:
        columns = [Column(Cell(), max(2.2, 8 - len(part)))]
        columns += [Column(Cell(dots[at].label), 1 + 2 / len(part) ** 2, "centre") for at in part]
        cells = tuple((Cell(label), *(_shaded(row[at]) for at in part)) for label, row in rows)
        yield Table(tuple(columns), cells, note=sentences(notes) if part is parts[-1] else "")


def level_legend(*scales: Scale) -> dict[float, Segment]:
    """Return the name and the colour of each score of some like scales, from low to high."""
    levels = dict(sorted(pair for scale in scales for pair in zip(scale.scores, scale.levels, strict=True)))
    return {
        score: Segment(
            0,
            f"{score:g} {level}" if scales[0].has_ends and not level[:1].isdigit() else level,
            colour=level_colour(scales[0], score, list(levels)),
        )
        for score, level in levels.items()
    }


def level_bar(scale: Scale, counts: np.ndarray, legend: Mapping[float, Segment], is_wide: bool = True) -> Cell:
    """Return a bar with a part for each level that was given. In a wide bar, the parts bear their figures."""
    parts = zip(scale.scores, (Count(count, int(counts.sum())) for count in counts.tolist()), strict=True)
    return Cell(
        bar=tuple(
            Segment(
                part.share, part.figure if is_wide and part.share >= LEAST_LABELLED else "", colour=legend[score].colour
            )
            for score, part in parts
            if part.count
        )
    )


def level_table(rows: Sequence[tuple[Cell, Scale, np.ndarray]], corner: Cell) -> Table:
    """Return each row's counts on some like scales: as a bar, or with too many levels for that, as a figure each."""
    legend, first = level_legend(*(scale for _name, scale, _counts in rows)), Column(corner, 44)
    if len(legend) <= MOST_SHADES:
        bars = tuple((name, level_bar(scale, counts, legend)) for name, scale, counts in rows)
        return Table((first, Column(Cell(), 36)), bars, tuple(legend.values()))
    cells = []
    for name, scale, counts in rows:
        shares = dict(zip(scale.scores, (counts / max(counts.sum(), 1)).tolist(), strict=True))
        cells.append((name, *(_share_cell(shares.get(score, 0)) for score in legend)))
    columns = (Column(Cell(level.text), 9, "centre") for level in legend.values())
    return Table((first, *columns), tuple(cells), note=_("Under each answer is the percentage who gave it."))


def _share_cell(share: float) -> Cell:
    return Cell(percent_text(share).rstrip("%"), colour=tint(DOT, 0.6 * share)) if share else Cell()


def round_axis(low: float, high: float, are_shares: bool) -> Axis:
    """Return a few round ticks that hold both ends."""
    rough = ((high - low) or 1) / MOST_TICKS
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    ticks = (np.arange(first, max(math.ceil(high / step - 1e-9), first + 1) + 1) * step).tolist()
    return {tick: f"{100 * tick:.3g}%" if are_shares else f"{tick:,.10g}" for tick in ticks}


def _shaded(dot: Dot) -> Cell:
    return Cell(dot.text + dot.arrow, dot.base, is_bold=bool(dot.arrow), colour=tint(*heat(dot.gap)))


def _arrows_note(dots: Sequence[Dot]) -> str:
    return _("↑ and ↓ mark clear differences.") if any(dot.arrow for dot in dots) else ""
