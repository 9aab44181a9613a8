"""A DataFrame as the CSV file that a spreadsheet would save."""

import datetime
import math
import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from surveymix.reading.survey import Source

UNNAMED = re.compile(r"Unnamed: \d+(_level_\d+)?")  # what pandas' readers call a column with no header


class FrameSource(Source):
    """A DataFrame's content. Unlike a file, it has no padding: an empty row is a response too."""


def frame_source(frame: pd.DataFrame) -> Source:
    """Return a DataFrame as a source. A named index is kept as a column; an unnamed one only numbers the rows."""
    levels = [(name, frame.index.get_level_values(level)) for level, name in enumerate(frame.index.names)]
    labelled = [(name, values) for name, values in levels if name is not None and name not in frame.columns]
    labelled += frame.items()
    cells = pd.DataFrame({place: cells_of(values) for place, (_label, values) in enumerate(labelled)}, dtype=object)
    text = cells.to_csv(header=[_header(label) for label, _values in labelled], index=False, lineterminator="\r\n")
    return FrameSource("DataFrame", text.encode(errors="replace"), encoding="utf-8", delimiter=",")


def cells_of(values: pd.Series | pd.Index) -> np.ndarray:
    """Return a column as strings, with "" for a missing value."""
    if values.dtype == object:  # may hold lists, which cannot be factorised, or True beside 1
        return np.array([as_shown(value) for value in values], dtype=object)
    codes, distinct = pd.factorize(values.array)
    return np.array([*map(as_shown, distinct), ""], dtype=object)[codes]


def as_shown(cell: object) -> str:
    """Return a value as a spreadsheet shows it: 3.0 as 3, and a date without its midnight."""
    match cell:
        case str():
            return cell
        case float():
            return "" if math.isnan(cell) else f"{cell:.15g}" if abs(cell) < 1e15 else f"{cell:.0f}"
        case list() | tuple() | np.ndarray():
            return ";".join(map(as_shown, cell))
        case set() | frozenset():
            return ";".join(sorted(map(as_shown, cell)))
        case _ if pd.isna(cell) is True:
            return ""
        case bool() | np.bool_():
            return str(cell).upper()
        case np.floating():
            return as_shown(float(str(cell)))  # by its own digits: a float32 0.1 is not 0.100000001
        case datetime.datetime():
            return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            return f"{'-' * (cell.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def _header(label: Hashable) -> str:
    """Return a column's header. A MultiIndex is joined as two header rows are: "Question [option]"."""
    parts = [as_shown(part) for part in (label if isinstance(label, tuple) else [label])]
    first, *rest = [part for part in parts if part and not UNNAMED.fullmatch(part)] or [""]
    return " ".join([first, *(f"[{part}]" for part in rest)])
