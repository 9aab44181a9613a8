"""Cells that stand apart from the table, such as a note in C300."""

from dataclasses import replace

import numpy as np

from surveymix.language import Message
from surveymix.reading.files.grid import Grid
from surveymix.reading.files.headers import Header

FAR = 3  # empty rows
FAR_IN_ONE_COLUMN = 20  # where each empty row may be a blank answer
MOST_ROWS = 10


def stray_note(count: int) -> Message:
    return Message("Stray cells outside the table left out: {count}.", count=count)


def without_strays(grid: Grid, header: Header) -> Grid:
    """The grid cut to its table, with a note; the grid itself if there is nothing outside."""
    named = np.array([bool(name.strip()) for name in header.names])
    if grid.is_records or not grid.filled[header.rows.stop :].any():
        return grid
    width = _table_width(grid, header, named)
    height = _table_height(grid.filled[:, :width], header, named[:width])
    count = int(grid.filled.sum() - grid.filled[:height, :width].sum())
    if not count:
        return grid
    return replace(
        grid,
        codes=grid.codes[:height, :width],
        lengths=np.minimum(grid.lengths[:height], width),
        merged=tuple(merge for merge in grid.merged if merge[0] < width),
        notes=(*grid.notes, stray_note(count)),
    )


def _table_width(grid: Grid, header: Header, named: np.ndarray) -> int:
    """Up to the first empty column that has only a few cells, and no question, beyond it."""
    answers = grid.filled[header.rows.stop :].sum(axis=0)
    is_solid = (named & (answers > 0)) | (answers > min(MOST_ROWS, answers.max() / 2))
    is_gap = ~named & (answers == 0) & (np.arange(len(named)) > np.flatnonzero(is_solid).max())
    return int(is_gap.argmax()) if is_gap.any() else len(named)


def _table_height(filled: np.ndarray, header: Header, named: np.ndarray) -> int:
    """Up to the last response. The thin rows after it are strays if they are set off, or answer no question."""
    cells = filled.sum(axis=1)
    rows = header.rows.stop + np.flatnonzero(cells[header.rows.stop :])
    if not len(rows):
        return len(filled)
    gaps = np.diff(rows, prepend=header.rows.stop - 1) - 1
    n_columns = int(filled[: rows[min(len(rows), MOST_ROWS) - 1] + 1].any(axis=0).sum())
    thin = max(1, min(n_columns - 1, n_columns // 3 + 1))
    least = FAR if n_columns > 1 else FAR_IN_ONE_COLUMN
    is_question = named | (filled[header.rows.stop :].sum(axis=0) > 1)
    height = len(filled)
    for place in range(len(rows) - 1, max(len(rows) - 1 - MOST_ROWS, 1), -1):
        row = rows[place]
        if cells[row] > thin:
            break
        usual_gap = np.quantile(gaps[:place], 0.95, method="higher")
        is_far = gaps[place] >= max(least, 3 * usual_gap) and len(rows) - place < place
        answers_nothing = not filled[row:, is_question].any()
        if is_far or answers_nothing:
            height = rows[place - 1] + 1
    return int(height)
