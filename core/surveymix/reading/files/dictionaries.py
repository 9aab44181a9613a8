"""Question wording and value labels for a coded file: from a data dictionary, or from SPSS's own."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from surveymix.reading.answers import fold, key_of, level_of, tidy
from surveymix.reading.columns.scales import scale_of
from surveymix.reading.columns.titles import asks_for_a_degree
from surveymix.reading.files.grid import Grid
from surveymix.reading.non_answers import is_blank, is_declined

FILE_NAME = re.compile(r"code.?book|dictionary|variables|コードブック|コード表|符号表|変数|設問一覧", re.IGNORECASE)
WORDING = re.compile(r"question|wording|label|text|frage|質問|設問|ラベル", re.IGNORECASE)
CODE = re.compile(
    r"(?:^|[;|,、/\s]+)(-?\d{1,3}) ?[=:,.)](?!\d{3})\s*"
)  # in "1 = Poor; 2 = Fair" and "1, Poor | 2, Fair"
POINTS = {str(point): point for point in range(-5, 11)}
MOST_ROWS = 20_000


@dataclass(frozen=True)
class Variable:
    wording: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # by code
    is_ordinal: bool = False  # declared so


def dictionary_in(grid: Grid, headers: Iterable[str]) -> dict[str, Variable]:
    """Return what a sheet says of each of another's headers, folded; nothing unless one of its columns lists them."""
    if len(grid) > MOST_ROWS or grid.codes.shape[1] < 2:
        return {}
    known = set(map(fold, headers)) - {"", *map(fold, grid.row(0)[1:])}
    listed = [{fold(cell[:100]) for cell in set(grid.column(at))} for at in range(len(grid.codes[0, :4]))]
    column = max(range(len(listed)), key=lambda at: len(listed[at] & known))
    if len(listed[column] & known) < max(2, min(len(listed[column]), len(known)) / 2):
        return {}
    rows, name = defaultdict[str, list[list[str]]](list), ""
    for row in map(grid.row, range(len(grid))):
        name = fold(row[column]) or name  # a row for each value may name its variable once
        rows[name].append([*row[:column], *row[column + 1 :]])
    heading = grid.row(int(grid.filled[:, column].argmax()))
    rows_of = {name: rows[name] for name in rows.keys() & known}
    at = _wording_column([*heading[:column], *heading[column + 1 :]], rows_of.values())
    return {name: Variable("" if at is None else tidy(own[0][at]), _labels(own)) for name, own in rows_of.items()}


def labelled(cells: Collection[str], variable: Variable) -> tuple[dict[str, str], tuple[str, ...]]:
    """Return the text for each of a column's distinct cells, and the levels, low to high, if they are a scale.

    A scale that is labelled only at some points keeps its numbers: "1 Not at all", "2", "3".
    """
    labels = {code: tidy(label) for code, label in variable.labels.items() if label.strip(" .-_…")}
    apart = {code for code, label in labels.items() if is_declined(fold(label)) or is_blank(fold(label))}
    codes = sorted(POINTS[code] for code in (variable.labels.keys() - apart) & POINTS.keys())
    unlabelled = ({*map(key_of, cells), *variable.labels} - labels.keys()) & POINTS.keys()
    if unlabelled:
        bare = [code for code in labels.keys() & POINTS.keys() - apart if not labels[code].startswith(code)]
        labels |= {code: f"{code} {labels[code]}" for code in bare}
    points = range(codes[0], codes[-1] + 1) if codes else range(0)
    levels = [labels.get(str(point), str(point)) for point in points if str(point) not in apart]
    worded = {level_of(fold(level)): level for level in levels}
    if scale := scale_of(dict.fromkeys(worded, 1)):  # its words say which way it runs, whatever its codes do
        levels = [worded[level] for level in scale]
    is_scale = scale or unlabelled or variable.is_ordinal or asks_for_a_degree(variable.wording)
    is_whole = len(set(map(key_of, levels))) == len(levels) > 2 and all(POINTS[code] in points for code in unlabelled)
    return {cell: labels.get(key_of(cell), cell) for cell in cells}, tuple(levels) if is_scale and is_whole else ()


def _wording_column(heading: list[str], variables: Collection[list[list[str]]]) -> int | None:
    """Return the fullest column with one text for each variable; one headed "Question" or the like comes first."""
    sizes = {
        at: sum(len(text) for text in {rows[0][at] for rows in variables} if not text.isdecimal())
        for at in range(len(heading))
        if all(len({row[at] for row in rows} - {""}) < 2 and len(_pairs(rows[0][at])) < 2 for rows in variables)
    }
    return max(filter(sizes.get, sizes), key=lambda at: (bool(WORDING.search(heading[at])), sizes[at]), default=None)


def _labels(rows: list[list[str]]) -> dict[str, str]:
    """Return the labels that a variable's rows list in one cell, or give a row each."""
    listed = {code: label for row in rows for cell in row for code, label in _pairs(cell).items()}
    beside = {
        key_of(a): b for row in rows for a, b in pairwise(row) if re.fullmatch(r"-?\d+", a) and re.search(r"\D", b)
    }
    return labels if len(labels := max(listed, beside, key=len)) > 1 else {}


def _pairs(cell: str) -> dict[str, str]:
    before, *parts = CODE.split(unicodedata.normalize("NFKC", cell[:5000]).strip())
    return {} if before else {code: label.strip(" \"'") for code, label in zip(parts[::2], parts[1::2], strict=True)}
