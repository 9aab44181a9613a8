"""Cells that stand apart from the table, such as a note in C300."""

from dataclasses import replace

import numpy as np

from surveymix.language import Message
from surveymix.reading.answers import number_in
from surveymix.reading.files.grid import STRAYS, Grid
from surveymix.reading.files.headers import Header

FAR = 3  # empty rows
FAR_IN_ONE_COLUMN = 20  # where each empty row may be a blank answer
MOST_ROWS = 10


def without_strays(grid: Grid, header: Header) -> Grid:
    """Return the grid cut to its table, with a note; the grid itself if there is nothing outside."""
    named = np.array([bool(name.strip()) for name in header.names])
    if grid.is_records or not grid.filled[header.rows.stop :].any():
        return grid
    width = _table_width(grid, header, named)
    height = _table_height(grid, header, named[:width])
    count = int(grid.filled.sum() - grid.filled[:height, :width].sum())
    if not count:
        return grid
    return replace(
        grid,
        codes=grid.codes[:height, :width],
        lengths=np.minimum(grid.lengths[:height], width),
        notes=(*grid.notes, Message(STRAYS.template, count=count)),
    )


def _table_width(grid: Grid, header: Header, named: np.ndarray) -> int:
    """Return the width up to the first empty column that has only a few cells, and no question, beyond it."""
    answers = grid.filled[header.rows.stop :].sum(axis=0)
    is_solid = (named & (answers > 0)) | (answers > min(MOST_ROWS, answers.max() / 2))
    is_gap = ~named & (answers == 0) & (np.arange(len(named)) > np.flatnonzero(is_solid).max())
    return int(is_gap.argmax()) if is_gap.any() else len(named)


def _table_height(grid: Grid, header: Header, named: np.ndarray) -> int:
    """Return the height up to the last response. Thin rows after it are strays if far off, remarks, or no answers."""
    filled, top = grid.filled[:, : len(named)], header.rows.stop
    rows = top + np.flatnonzero(filled[top:].any(axis=1))
    gaps = np.diff(rows, prepend=top - 1) - 1
    n_columns = int(filled[: rows[:MOST_ROWS].max() + 1].any(axis=0).sum())
    thin = max(1, min(n_columns - 1, n_columns // 3 + 1))
    least = FAR if n_columns > 1 else FAR_IN_ONE_COLUMN
    is_question = named | (filled[top:].sum(axis=0) > 1)
    height = len(filled)
    for place in range(len(rows) - 1, max(len(rows) - 1 - MOST_ROWS, 1), -1):
        row, column = rows[place], int(filled[rows[place]].argmax())
        if filled[row].sum() > thin:
            break
        is_far = gaps[place] >= max(least, 3 * np.quantile(gaps[:place], 0.95, method="higher"))
        is_set_off = n_columns > 2 and filled[row].sum() == 1 and (gaps[place] or grid.lengths[row] == 1)
        *above, own = [number_in(cell) is not None for cell in grid.column(column, rows[: place + 1][-50:]) if cell]
        is_remark = is_set_off and (column == 0 or (above and all(above) and not own))  # or words under numbers
        if (is_far and len(rows) - place < place) or is_remark or not filled[row:, is_question].any():
            height = rows[place - 1] + 1
    return int(height)
