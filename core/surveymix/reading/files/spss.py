"""SPSS .sav files: bytes to cells, with the labels of variables and of values."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.dictionaries import Variable, labelled
from surveymix.reading.files.frames import as_shown, cells_of
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.limits import MAX_CELLS, MAX_ROWS, check_shape

DURATION = re.compile("[DM]?TIME")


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
        if durations := [name for name, kind in about.original_variable_types.items() if DURATION.match(kind or "")]:
            # The library turns these into times of day, which start again at 24 hours.
            plain: dict[str, Any] = {"usecols": durations, "disable_datetime_conversion": True, "row_limit": most_rows}
            for name, seconds in pyreadstat.read_sav(io.BytesIO(content), **plain)[0].items():
                frame[name] = pd.to_timedelta(seconds, unit="s")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError):
        raise SurveyError(_("The SPSS file is damaged and cannot be opened. Save it again, or as CSV.")) from None

    headers = [about.column_names_to_labels.get(name) or name for name in frame.columns]
    columns, orders, n_missing = [], [], 0
    for header, (name, values) in zip(headers, frame.items(), strict=True):
        missing = _declared_missing(values, about.missing_ranges.get(name, ()))
        n_missing += int(missing.sum())
        cells = cells_of(values.mask(missing))
        kept = pd.Series(about.variable_value_labels.get(name, {}), dtype=object)
        kept = kept[~_declared_missing(kept.index.to_series(), about.missing_ranges.get(name, ()))]
        labels = {as_shown(value): label for value, label in kept.items()}
        texts, order = labelled(set(cells), Variable(header, labels, about.variable_measure.get(name) == "ordinal"))
        columns.append([texts[cell] for cell in cells])
        orders.append(order)
    note = Message("Values that the SPSS file declares missing, read as no answer: {count}.", count=n_missing)
    grid = grid_of(chain([headers], zip(*columns, strict=True)))
    notes = (note,) if n_missing else ()
    return replace(grid, is_records=True, variables=tuple(frame.columns), orders=tuple(orders), notes=notes)


def _declared_missing(values: pd.Series, ranges: Sequence[Any]) -> np.ndarray:
    missing = np.zeros(len(values), dtype=bool)
    for bounds in ranges:
        is_single = bounds["lo"] == bounds["hi"]
        missing |= (values == bounds["lo"] if is_single else values.between(bounds["lo"], bounds["hi"])).to_numpy()
    return missing
