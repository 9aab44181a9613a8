"""Several files as one table, matched by question."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from surveymix.language import Message
from surveymix.reading.answers import Answers, fold, row_codes, told_apart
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
    frames, bookkeeping, orders = [], set[str](), dict[str, tuple[str, ...]]()
    noted = defaultdict[str, dict[str, Message]](dict)
    for name, table in tables.items():
        headers = {}
        for key, header in _by_key(table).items():
            headers[header] = header_of[key] = header_of.get(key) or told_apart([*header_of.values(), header])[-1]
        frames.append(table.answers.rename(columns=headers))
        bookkeeping.update(headers[header] for header in table.bookkeeping)
        orders |= {headers[header]: order for header, order in table.orders.items()}
        for note in table.notes:
            noted[str(note)][name] = note
    notes = [_of_files(list(same), next(iter(same.values()))) for same in noted.values()]

    check_shape(sum(map(len, frames)), len(header_of))
    answers = pd.concat(frames, ignore_index=True)
    files, is_shared = np.repeat(range(len(frames)), list(map(len, frames))), answers.notna().all()
    if partial := [header for header in answers.columns[~is_shared] if header not in bookkeeping]:
        notes.append(Message("These columns are missing from some files: {columns}.", columns=", ".join(partial)))
    # A response that two files hold stays in the one with more columns, or else in the first.
    order = np.argsort(-answers.notna().sum(axis=1).to_numpy(), kind="stable")
    copies = repeated_rows(answers.loc[order, is_shared], files[order])[np.argsort(order)]
    contents: dict[bytes, str] = {}
    codes = row_codes(answers.loc[:, is_shared])
    for file, name in enumerate(tables):
        first = contents.setdefault(codes[files == file].tobytes(), name)
        if count := int(copies[files == file].sum()):
            notes.append(_of_files([name], Message("Responses that came twice, and count once: {count}.", count=count)))
        elif first != name and len(frames[file]) > np.log10(len(tables)) * 2:  # among many, tiny files agree by chance
            notes.append(Message("{first} and {second} hold the same answers. Both count.", first=first, second=name))
    answers[told_apart([*answers.columns, FILE_COLUMN])[-1]] = np.array(_labels(list(tables)))[files]
    answers = answers[~copies].reset_index(drop=True)
    return Table(answers.astype("str").fillna(""), frozenset(bookkeeping), tuple(notes), orders)


def strangers(tables: Mapping[str, Table]) -> list[str]:
    """Return the names of the files that share no question with any other."""
    files_with = Counter(key for table in tables.values() for key in _by_key(table))

    def shares_a_question(table: Table) -> bool:
        shared = [header for key, header in _by_key(table).items() if files_with[key] > 1]
        asked = (header for header in reversed(shared) if header not in table.bookkeeping)
        return any(not identify(header, Answers.of(table.answers[header])) for header in asked)

    return [name for name, table in tables.items() if len(tables) > 1 and not shares_a_question(table)]


def _of_files(names: list[str], note: Message) -> Message:
    name = ", ".join(names) if len(names) < 4 else Message("{count:,} files", count=len(names))
    return Message("{name}: {message}", name=name, message=note)


def _labels(names: list[str]) -> list[str]:
    """Return the files' names as a report should cite them: without extensions, or the parts that all paths share."""
    paths = [EXTENSION.sub("", name).split("/") for name in names]
    common = set(paths[0]).intersection(*paths)
    stems = ["/".join(part for part in path if part not in common) for path in paths]
    return stems if all(stems) and len(set(map(fold, stems))) == len(names) else names


def _by_key(table: Table) -> dict[str, str]:
    """Return each header under the key that it shares with the same question in other files."""
    headers = table.answers.columns
    return dict(zip(told_apart(TRIMMINGS.sub("", fold(header)) for header in headers), headers, strict=True))
