"""Several files as one table, matched by question."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import combinations

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, fold, told_apart
from surveymix.reading.columns.identifiers import identify
from surveymix.reading.files.limits import check_shape
from surveymix.reading.files.repeats import repeated_rows
from surveymix.reading.files.tables import Table

FILE_COLUMN = "File"
EXTENSION = re.compile(r"(?<=\S)(\.(?:[ct]sv|txt|xls[xmb]?|ods|sav|zip|gz))+$", re.IGNORECASE)
TRIMMINGS = re.compile(r"^(q|問|設問)?\d+[.):] ?(?=\D)|[ .:?*。]+$")  # a question may have moved, and been renumbered


def merge(tables: Mapping[str, Table]) -> Table:
    """Stack the responses file after file. The last column names each one's file."""
    header_of: dict[str, str] = {}
    frames, bookkeeping, notes = {}, set[str](), []
    for name, table in tables.items():
        headers = {}
        for header, key in zip(table.answers.columns, _keys(table), strict=True):
            if key not in header_of:
                header_of[key] = told_apart([*header_of.values(), header])[-1]
            headers[header] = header_of[key]
        frames[name] = table.answers.rename(columns=headers)
        bookkeeping.update(headers[header] for header in table.bookkeeping)
        notes += [Message("{name}: {message}", name=name, message=note) for note in table.notes]

    files_with = Counter(header for frame in frames.values() for header in frame.columns)
    for name, frame in frames.items():
        if not _has_question(frame, [header for header in frame.columns if files_with[header] > 1], bookkeeping):
            raise SurveyError(
                _("{name} shares no question with the other files. Give the questions the same headers.", name=name)
            )
    if partial := [header for header, count in files_with.items() if count < len(frames) and header not in bookkeeping]:
        notes.append(Message("These columns are missing from some files: {columns}.", columns=", ".join(partial)))

    check_shape(sum(map(len, frames.values())), len(files_with))
    notes += _drop_overlaps(frames)
    file_column = told_apart([*files_with, FILE_COLUMN])[-1]
    labels = zip(_labels(list(frames)), frames.values(), strict=True)
    named = [frame.assign(**{file_column: label}) for label, frame in labels if len(frame)]
    answers = pd.concat(named, ignore_index=True).reindex(columns=[*files_with, file_column]).astype("str").fillna("")
    return Table(answers, frozenset(bookkeeping), tuple(notes))


def _labels(names: list[str]) -> list[str]:
    """The files' names as a report should cite them: without extensions, unless only those tell them apart."""
    stems = [EXTENSION.sub("", name) for name in names]
    return stems if len(set(map(fold, stems))) == len(names) else names


def _keys(table: Table) -> list[str]:
    return told_apart(TRIMMINGS.sub("", fold(header)) for header in table.answers.columns)


def _has_question(frame: pd.DataFrame, headers: list[str], bookkeeping: Collection[str]) -> bool:
    return any(header not in bookkeeping and not identify(header, Answers.of(frame[header])) for header in headers)


def _drop_overlaps(frames: dict[str, pd.DataFrame]) -> list[Message]:
    """Keep a response that two files hold in the one with more columns, or else in the first. Works in place."""
    notes = []
    for kept, other in combinations(sorted(frames, key=lambda name: -frames[name].shape[1]), 2):
        both = pd.concat([frames[kept], frames[other]], join="inner", ignore_index=True)
        n_kept = len(frames[kept])
        if n_kept and (copies := repeated_rows(both, n_kept)[n_kept:]).any():
            frames[other] = frames[other][~copies]
            notes.append(
                Message(
                    "Responses that came twice, in {first} and in {second}, and count once: {count}.",
                    first=kept,
                    second=other,
                    count=int(copies.sum()),
                )
            )
        elif frames[kept].equals(frames[other]):  # with no timestamp or id, which is left to the user
            notes.append(Message("{first} and {second} hold the same answers. Both count.", first=kept, second=other))
    return notes
