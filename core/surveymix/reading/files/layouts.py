"""Recognise a survey platform by its own block of columns. The platforms are described in layouts.toml.

Authors choose their own question codes, so "status" or "V7" is the platform's only where it stands in that block.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from surveymix.reading.answers import fold
from surveymix.word_lists import load_list

NEVER = r"(?!)"


@dataclass(frozen=True)
class Layout:
    signature: Sequence[str] = ()  # each of these matches a header of the block
    elsewhere: Sequence[str] = ()  # each of these matches some header
    block: str = NEVER  # the other columns that may stand in the block
    background: str = NEVER  # columns of the block that describe the respondent, and so are no bookkeeping
    values: Mapping[str, str] = field(default_factory=dict)  # for a column of the block, what is found under it
    head: str = NEVER  # further bookkeeping, in the first columns
    tail: str = NEVER  # further bookkeeping, in the last columns
    closing: str = NEVER  # a column from which all the rest are bookkeeping
    groups: Sequence[Sequence[str]] = ()  # runs of bookkeeping columns that accompany a question
    prefix: str = NEVER  # what stands before a question's wording
    wording_below: bool = False  # the first row holds ids, and the second the wording
    unanswered: Sequence[str] = ()  # cells that stand for a blank
    trial: Sequence[str] = (NEVER, NEVER)  # a column of the block, and its values in previews and tests
    finished: str = NEVER  # a column of the block that is blank in unfinished responses
    key: str = NEVER  # a column of the block that is blank in rows that are not responses
    side_sheet: bool = False  # belongs to another sheet, which has the responses


PLAIN = Layout()
LAYOUTS = [Layout(**entry) for entry in load_list(__file__).values()]


def find_layout(headers: Sequence[str], samples: Sequence[str]) -> tuple[Layout, dict[int, str], set[int]]:
    """Return the layout, the folded headers of its block by column, and all the columns of bookkeeping.

    `samples` holds, for each column, the first few cells under its header.
    """
    folded = [fold(header) for header in headers]
    for layout in LAYOUTS:
        if (block := _find_block(layout, folded, samples)) and all(_matching(one, folded) for one in layout.elsewhere):
            own = {column for column in block if not re.fullmatch(layout.background, block[column])}
            return layout, block, own | _outside_block(layout, folded)
    return PLAIN, {}, set()


def _matching(pattern: str, headers: Sequence[str]) -> list[int]:
    matches = re.compile(pattern).fullmatch
    return [column for column, header in enumerate(headers) if matches(header)]


def _find_block(layout: Layout, headers: list[str], samples: Sequence[str]) -> dict[int, str]:
    """Return the run of the platform's columns that holds its signature. One put in by hand may interrupt it."""
    known = re.compile("|".join([*layout.signature, layout.block, layout.background])).fullmatch

    def is_own(column: int) -> bool:
        header = headers[column]
        expected = (value for name, value in layout.values.items() if re.fullmatch(name, header))
        is_first = headers.index(header) == column
        return bool(known(header)) and is_first and all(re.search(value, fold(samples[column])) for value in expected)

    anchors = [next(filter(is_own, _matching(pattern, headers)), -1) for pattern in layout.signature]
    first, last = min(anchors), max(anchors)
    if first < 0:
        return {}
    inside = list(filter(is_own, range(first, last + 1)))
    if 2 * len(inside) <= last + 1 - first:
        return {}
    before, after = takewhile(is_own, range(first - 1, -1, -1)), takewhile(is_own, range(last + 1, len(headers)))
    return {column: headers[column] for column in sorted([*before, *inside, *after])}


def _outside_block(layout: Layout, headers: list[str]) -> set[int]:
    named = [column for column, header in enumerate(headers) if header]
    columns = set(takewhile(lambda column: re.fullmatch(layout.head, headers[column]), named))
    columns.update(takewhile(lambda column: re.fullmatch(layout.tail, headers[column]), reversed(named)))
    columns.update(range(min(_matching(layout.closing, headers), default=len(headers)), len(headers)))
    for group in layout.groups:
        for start in _matching(group[0], headers):
            run = headers[start : start + len(group)]
            if len(run) == len(group) and all(map(re.fullmatch, group, run)):
                columns.update(range(start, start + len(group)))
    return columns
