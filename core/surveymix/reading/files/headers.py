"""Where a sheet's header is, and what it calls each column."""

import re
from dataclasses import dataclass, replace

import numpy as np

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import fold, number_in, tidy
from surveymix.reading.files.grid import Grid
from surveymix.reading.files.layouts import PLAIN, Layout, find_layout

TOP_ROWS = 200  # enough to tell a header from a response
KIND_OF_ANSWER = {"response", "open-ended response", "回答", "自由回答形式の回答"}
QUESTION_CODE = re.compile(r"[a-z問設]{1,3}[\d_.-]+[a-z]?")


@dataclass(frozen=True)
class Header:
    rows: range  # empty where the sheet starts with a response
    names: list[str]  # the wording, "" where a column has none
    layout: Layout
    block: dict[int, str]  # the platform's own folded headers, by column
    bookkeeping: set[int]

    def columns(self, pattern: str) -> list[int]:
        """Return the columns of the block whose header matches."""
        return [column for column, header in self.block.items() if re.fullmatch(pattern, header)]


def find_header(grid: Grid, header_row: int | None = None) -> Header:
    if header_row is not None and not (1 <= header_row <= len(grid) and grid.filled[header_row - 1].any()):
        raise SurveyError(_("Row {row} is empty. Choose the row that holds the questions.", row=header_row))
    # A DataFrame's header is its first row, unless pandas took a title for it and left most columns unnamed.
    if header_row is None and grid.is_records and grid.filled[0].mean() > 0.5:
        header_row = 1
    first = _first_row(grid) if header_row is None else header_row - 1
    names, end = grid.row(first), first + 1
    samples = [" ".join(cell[:100] for cell in cells) for cells in grid.texts[grid.codes[end : end + 3].T]]
    header = Header(range(first, end), names, *find_layout(grid.variables or names, samples))
    if header_row is None and header.layout is PLAIN and _is_response(grid, first):
        return replace(header, rows=range(first, first), names=[""] * len(names))
    if not grid.variables and end < len(grid) and _continues_header(grid, first, header):
        names, end = _joined(names, grid.row(end), header.layout), end + 1
    if end < len(grid) and any(re.match(r"\{.ImportId", cell) for cell in grid.row(end)[:2]):
        end += 1
    return replace(header, rows=range(first, end), names=[re.sub(f"^{header.layout.prefix}", "", one) for one in names])


def _first_row(grid: Grid) -> int:
    """Return the first row of the header. Titles and notes above the table fill few of its columns."""
    filled = grid.filled[:TOP_ROWS].sum(axis=1)
    if not filled.any():
        return int(grid.filled.any(axis=1).argmax())
    usual = np.quantile(filled[filled > 0], 0.75, method="lower")
    enough = 1 if usual == 1 else max(2, 0.6 * usual)
    first, *later = np.flatnonzero(filled >= enough).tolist()
    for row in later:
        if not _is_wider_header(grid, row, first):
            break
        first = row
    return first - 1 if first and _spans_columns(grid, first - 1) else first


def _is_wider_header(grid: Grid, row: int, above: int) -> bool:
    """Return whether a row is the header, and the row above only a note as narrow as "Date, 1 April"."""
    beyond = ~np.logical_or.accumulate(grid.filled[above, ::-1])[::-1] & grid.filled[row]
    if not beyond.any() or not _closed(grid, row).any() or _recurring(grid, row).any():
        return False
    return bool(_rows_below(grid, row)[:, beyond].any()) and not any(cell.isdigit() for cell in grid.row(row))


def _continues_header(grid: Grid, row: int, header: Header) -> bool:
    below = [fold(cell) for cell in grid.row(row + 1)]
    if header.layout.wording_below:  # unless the user has deleted that row
        return not any(re.match(r'r_\w|\d|\{"importid', below[column]) for column in header.block)
    if KIND_OF_ANSWER.intersection(below) and not _recurring(grid, row + 1).any():
        return True
    return _spans_columns(grid, row) or _words_the_questions(grid, row + 1)


def _spans_columns(grid: Grid, row: int) -> bool:
    """Return whether questions in this row stand over the first of several columns, which the next row names."""
    upper, lower = grid.filled[row], grid.filled[row + 1]
    continued = ~upper & lower & np.logical_or.accumulate(upper)
    opening = upper & lower & np.append(continued[1:], False)
    alone = upper & ~opening
    if not opening.any() or _recurring(grid, row + 1).any():
        return False
    unnamed = sum(fold(cell) in {"", *KIND_OF_ANSWER} for cell in np.compress(alone, grid.texts[grid.codes[row + 1]]))
    return bool(unnamed > alone.sum() / 2 or opening.sum() >= max(2, alone.sum() / 2))


def _words_the_questions(grid: Grid, row: int) -> bool:
    """Return whether a row holds wording, and never one of the options, in every column of fixed choices."""
    cells = grid.texts[grid.codes[row, _closed(grid, row)]]
    worded = [cell for cell in set(cells) if cell.strip() and number_in(fold(cell)) is None]
    return len(worded) == len(cells) >= 3 and not _recurring(grid, row).any()


def _is_response(grid: Grid, row: int) -> bool:
    recurring = grid.texts[grid.codes[row, _recurring(grid, row)]]
    numbered = len(set(recurring)) == len(recurring) and all(cell.isdigit() for cell in recurring)
    return len(recurring) >= max(3, 0.8 * _closed(grid, row).sum()) and not numbered


def _rows_below(grid: Grid, row: int) -> np.ndarray:
    below = grid.codes[row + 1 : row + TOP_ROWS]
    return below[(below != grid.codes[row]).any(axis=1)]  # a header may be repeated down the sheet


def _distinct(codes: np.ndarray) -> np.ndarray:
    return (np.diff(np.sort(codes, axis=0), axis=0, prepend=0) > 0).sum(axis=0)


def _closed(grid: Grid, row: int) -> np.ndarray:
    """Return the columns that hold a few answers, many times over, below a row."""
    below = _rows_below(grid, row)
    distinct = _distinct(below)
    return (distinct > 1) & (3 * distinct <= (below > 0).sum(axis=0))


def _recurring(grid: Grid, row: int) -> np.ndarray:
    """Return the columns in which this row's cell is one of several answers given below it."""
    below = _rows_below(grid, row)
    return grid.filled[row] & (below == grid.codes[row]).any(axis=0) & (_distinct(below) > 1)


def _joined(upper: list[str], lower: list[str], layout: Layout) -> list[str]:
    """Return two header rows as one: "Question [option]"."""
    names, question = [], ""
    for column, (top, bottom) in enumerate(zip(map(tidy, upper), map(tidy, lower), strict=True)):
        question = top or question
        alone = top and (column + 1 == len(upper) or upper[column + 1].strip() not in {"", top})
        alone = alone and upper.count(upper[column]) == 1
        if not bottom or fold(bottom) in KIND_OF_ANSWER or bottom == top:
            names.append(top)
        elif layout.wording_below or not question:
            names.append(bottom)
        elif alone and QUESTION_CODE.fullmatch(fold(top)):
            names.append(f"{top} {bottom}")
        else:
            names.append(f"{question} [{bottom}]")
    return names
