"""Several files as one table, matched by question."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from surveymix.language import Message
from surveymix.reading.answers import Answers, fold, told_apart
from surveymix.reading.columns.identifiers import identify
from surveymix.reading.files.limits import check_shape
from surveymix.reading.files.repeats import overlapping, repeated_rows
from surveymix.reading.files.tables import Table

FILE_COLUMN = "File"
EXTENSION = re.compile(r"(?<=\S)(\.(?:[ct]sv|txt|xls[xmb]?|ods|sav|zip|gz))+$", re.IGNORECASE)
TRIMMINGS = re.compile(r"^(q|問|設問)?\d+[.):] ?(?=\D)|[ .:?*。]+$")  # a question may have moved, and been renumbered


def merge(tables: Mapping[str, Table]) -> Table:
    """Stack the responses file after file. The last column names each one's file."""
    header_of: dict[str, str] = {}
    frames, bookkeeping, orders = {}, set[str](), dict[str, tuple[str, ...]]()
    noted = defaultdict[str, dict[str, Message]](dict)
    for name, table in tables.items():
        headers = {}
        for header, key in zip(table.answers.columns, _keys(table), strict=True):
            if key not in header_of:
                header_of[key] = told_apart([*header_of.values(), header])[-1]
            headers[header] = header_of[key]
        frames[name] = table.answers.rename(columns=headers)
        bookkeeping.update(headers[header] for header in table.bookkeeping)
        orders |= {headers[header]: order for header, order in table.orders.items()}
        for note in table.notes:
            noted[str(note)][name] = note
    notes = [_of_files(list(same), next(iter(same.values()))) for same in noted.values()]

    files_with = Counter(header for frame in frames.values() for header in frame.columns)
    if partial := [header for header, count in files_with.items() if count < len(frames) and header not in bookkeeping]:
        notes.append(Message("These columns are missing from some files: {columns}.", columns=", ".join(partial)))

    check_shape(sum(map(len, frames.values())), len(files_with))
    notes += _drop_overlaps(frames, [header for header, count in files_with.items() if count == len(frames)])
    answers = pd.concat(frames.values(), ignore_index=True).reindex(columns=list(files_with))
    sizes = [len(frame) for frame in frames.values()]
    answers[told_apart([*files_with, FILE_COLUMN])[-1]] = np.repeat(_labels(list(frames)), sizes)
    return Table(answers.astype("str").fillna(""), frozenset(bookkeeping), tuple(notes), orders)


def strangers(tables: Mapping[str, Table]) -> list[str]:
    """Return the names of the files that share no question with any other."""
    keys = {name: dict(zip(_keys(table), table.answers.columns, strict=True)) for name, table in tables.items()}
    files_with = Counter(key for own in keys.values() for key in own)

    def shares_a_question(table: Table, own: Mapping[str, str]) -> bool:
        shared = (own[key] for key in reversed([*own]) if files_with[key] > 1 and own[key] not in table.bookkeeping)
        return any(not identify(header, Answers.of(table.answers[header])) for header in shared)

    return [name for name, table in tables.items() if len(tables) > 1 and not shares_a_question(table, keys[name])]


def _of_files(names: list[str], note: Message) -> Message:
    name = ", ".join(names) if len(names) < 4 else Message("{count:,} files", count=len(names))
    return Message("{name}: {message}", name=name, message=note)


def _labels(names: list[str]) -> list[str]:
    """Return the files' names as a report should cite them: without extensions, or the parts that all paths share."""
    paths = [EXTENSION.sub("", name).split("/") for name in names]
    common = set(paths[0]).intersection(*paths)
    stems = ["/".join(part for part in path if part not in common) for path in paths]
    return stems if all(stems) and len(set(map(fold, stems))) == len(names) else names


def _keys(table: Table) -> list[str]:
    return told_apart(TRIMMINGS.sub("", fold(header)) for header in table.answers.columns)


def _drop_overlaps(frames: dict[str, pd.DataFrame], shared: list[str]) -> list[Message]:
    """Keep a response that two files hold in the one with more columns, or else in the first. Works in place."""
    notes = []
    names = sorted(frames, key=lambda name: -frames[name].shape[1])
    for first, second in overlapping([frames[name][shared] for name in names]):
        kept, other = names[first], names[second]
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
