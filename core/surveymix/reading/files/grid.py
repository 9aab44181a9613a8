"""The cells of a sheet, before anything is known about headers."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from surveymix.language import Message
from surveymix.reading.files.limits import check_shape

STRAYS = Message("Stray cells outside the table left out: {count}.")


@dataclass(frozen=True, eq=False)
class Grid:
    """Each distinct text is held once, so that a million rows of ticked boxes take little memory."""

    texts: np.ndarray  # the distinct cells; the first is ""
    codes: np.ndarray  # rows x columns, positions in texts
    lengths: np.ndarray  # rows: how many cells the file wrote, 0 for an empty line
    merged: tuple[tuple[int, int, int], ...] = ()  # cells merged downwards: column, first row, last row
    is_records: bool = False  # written by a program, one row a case, with no padding or notes
    variables: tuple[str, ...] = ()  # the columns' own names, where the first row holds their labels
    orders: tuple[tuple[str, ...], ...] = ()  # by column: the levels of its scale, where the file declares them
    notes: tuple[Message, ...] = ()  # on how it was opened

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def filled(self) -> np.ndarray:
        """Rows x columns: holds more than white space."""
        return np.array([bool(text) and not text.isspace() for text in self.texts])[self.codes]

    def row(self, number: int) -> list[str]:
        return list(self.texts[self.codes[number]])

    def column(self, number: int, rows: np.ndarray | slice = slice(None)) -> list[str]:
        return list(self.texts[self.codes[rows, number]])


def grid_of(rows: Iterable[Sequence[str]]) -> Grid:
    code_of: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    lengths: list[int] = []
    cells, width = array("i"), 0
    for row in rows:
        lengths.append(len(row))
        if len(row) > width or len(lengths) % 64 == 0:
            width = max(width, len(row))
            check_shape(len(lengths), width)
        cells.extend(map(code_of.__getitem__, row))
    check_shape(len(lengths), width)
    written = np.arange(max(lengths, default=0)) < np.array(lengths)[:, None]
    codes = np.zeros(written.shape, dtype=np.int32)
    codes[written] = np.asarray(cells)
    return Grid(np.array(list(code_of), dtype=object), codes, np.array(lengths))
