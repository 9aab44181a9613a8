"""SPSS .sav files: bytes to cells, with the labels of variables and of values."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.frames import as_shown, cells_of
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.limits import MAX_CELLS, MAX_ROWS, check_shape

SCALE_POINTS = {str(point) for point in range(-5, 11)}


def is_spss(content: bytes) -> bool:
    return content.startswith((b"$FL2", b"$FL3"))


def read_spss(content: bytes) -> Grid:
    """A variable's label is its header, and a value that the file declares missing is a blank."""
    import pyreadstat  # slow to import

    try:
        _nothing, about = pyreadstat.read_sav(io.BytesIO(content), metadataonly=True)
        n_columns = about.number_columns or 1
        check_shape(about.number_rows or 0, n_columns)
        most_rows = min(MAX_ROWS, MAX_CELLS // n_columns) + 1  # the file may not state its length
        frame, about = pyreadstat.read_sav(io.BytesIO(content), user_missing=True, row_limit=most_rows)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError):
        raise SurveyError(_("The SPSS file is damaged and cannot be opened. Save it again, or as CSV.")) from None

    columns, n_missing = [], 0
    for name, values in frame.items():
        missing = _declared_missing(values, about.missing_ranges.get(name, ()))
        n_missing += int(missing.sum())
        columns.append(_labelled(cells_of(values.mask(missing)), about.variable_value_labels.get(name, {})))
    headers = [about.column_names_to_labels.get(name) or name for name in frame.columns]
    note = Message("Values that the SPSS file declares missing, read as no answer: {count}.", count=n_missing)
    grid = grid_of(chain([headers], zip(*columns, strict=True)))
    return replace(grid, is_records=True, variables=tuple(frame.columns), notes=(note,) if n_missing else ())


def _declared_missing(values: pd.Series, ranges: Sequence[Any]) -> np.ndarray:
    missing = np.zeros(len(values), dtype=bool)
    for bounds in ranges:
        is_single = bounds["lo"] == bounds["hi"]
        missing |= (values == bounds["lo"] if is_single else values.between(bounds["lo"], bounds["hi"])).to_numpy()
    return missing


def _labelled(cells: np.ndarray, value_labels: Mapping[Any, str]) -> list[str]:
    """A scale that is labelled only at some points keeps its numbers: "1 Not at all", "2", "3"."""
    labels = {as_shown(value): label for value, label in value_labels.items() if label.strip()}
    if (set(cells) - set(labels)) & SCALE_POINTS:
        labels = {
            code: f"{code} {label}" if code in SCALE_POINTS and not label.startswith(code) else label
            for code, label in labels.items()
        }
    return [labels.get(cell, cell) for cell in map(str, cells)]
