"""Several files as one table, matched by question."""

import re
from collections import Counter
from collections.abc import Mapping

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import fold, told_apart
from surveymix.reading.files.limits import check_shape
from surveymix.reading.files.tables import Table

FILE_COLUMN = "File"
TRIMMINGS = re.compile(r"^(q|問|設問)?\d+[.):] ?(?=\D)|[ .:?*。]+$")  # a question may have moved, and been renumbered


def merge(tables: Mapping[str, Table]) -> Table:
    """The responses file after file. The last column names each one's file."""
    header_of: dict[str, str] = {}
    frames, bookkeeping, notes = [], set[str](), []
    for name, table in tables.items():
        headers = {}
        for header, key in zip(table.answers.columns, _keys(table), strict=True):
            if key not in header_of:
                header_of[key] = told_apart([*header_of.values(), header])[-1]
            headers[header] = header_of[key]
        frames.append(table.answers.rename(columns=headers))
        bookkeeping.update(headers[header] for header in table.bookkeeping)
        notes += [Message("{name}: {message}", name=name, message=note) for note in table.notes]

    files_with = Counter(header for frame in frames for header in frame.columns)
    for name, frame in zip(tables, frames, strict=True):
        if all(files_with[header] == 1 for header in frame.columns):
            raise SurveyError(
                _("{name} shares no question with the other files. Give the questions the same headers.", name=name)
            )
    if partial := [header for header, count in files_with.items() if count < len(frames) and header not in bookkeeping]:
        notes.append(Message("These columns are missing from some files: {columns}.", columns=", ".join(partial)))

    check_shape(sum(map(len, frames)), len(files_with))
    file_column = told_apart([*files_with, FILE_COLUMN])[-1]
    named = [frame.assign(**{file_column: name}) for name, frame in zip(tables, frames, strict=True)]
    answers = pd.concat(named, ignore_index=True)[[*files_with, file_column]].fillna("")
    return Table(answers, frozenset(bookkeeping), tuple(notes))


def _keys(table: Table) -> list[str]:
    return told_apart(TRIMMINGS.sub("", fold(header)) for header in table.answers.columns)
