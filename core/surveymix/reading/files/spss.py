"""SPSS .sav files: bytes to cells, with the labels of variables and of values."""

import io
import re
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.dictionaries import Variable, labelled
from surveymix.reading.files.frames import as_shown, cells_of
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.limits import MAX_CELLS, MAX_ROWS, check_shape

DURATION = re.compile("[DM]?TIME")


def read_spss(content: bytes) -> Grid:
    """Return the cells, with a variable's label as its header, and blanks for the values declared missing."""
    import pyreadstat  # slow to import

    def read(**options: Any) -> Any:
        return pyreadstat.read_sav(io.BytesIO(content), **options)

    try:
        about = read(metadataonly=True, user_missing=True)[1]
        check_shape(about.number_rows or 0, n_columns := about.number_columns or 1)
        most_rows = min(MAX_ROWS, MAX_CELLS // n_columns) + 1  # the file may not state its length
        frame = read(row_limit=most_rows)[0]
        if durations := [name for name, kind in about.original_variable_types.items() if DURATION.match(kind or "")]:
            # The library turns these into times of day, which start again at 24 hours.
            seconds = read(row_limit=most_rows, usecols=durations, disable_datetime_conversion=True)[0]
            frame[durations] = seconds.apply(pd.to_timedelta, unit="s")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError):
        raise SurveyError(_("The SPSS file is damaged and cannot be opened. Save it again, or as CSV.")) from None

    headers = [about.column_names_to_labels.get(name) or name for name in frame.columns]
    columns, orders = [], []
    for header, (name, values) in zip(headers, frame.items(), strict=True):
        cells, missing = cells_of(values), about.missing_ranges.get(name, ())
        labels = {
            as_shown(value): label
            for value, label in about.variable_value_labels.get(name, {}).items()
            if not any(bounds["lo"] <= value <= bounds["hi"] for bounds in missing)
        }
        texts, order = labelled(set(cells), Variable(header, labels, about.variable_measure.get(name) == "ordinal"))
        columns.append([texts[cell] for cell in cells])
        orders.append(order)
    grid = grid_of(chain([headers], zip(*columns, strict=True)))
    note = Message("Values that the SPSS file declares missing were read as no answer.")
    notes = (note,) if about.missing_ranges else ()
    return replace(grid, is_records=True, variables=tuple(frame.columns), orders=tuple(orders), notes=notes)
