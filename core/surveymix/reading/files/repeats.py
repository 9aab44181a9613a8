"""Responses that are there twice, as after two overlapping downloads.

Two people may well give the same answers, even in the same minute, and two classes may both be numbered from 1. So
identical rows are copies only where sharing a timestamp or an id goes with being identical far beyond chance.
"""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.reading.answers import Answers
from surveymix.reading.columns.identifiers import EMAILS, IDS, identify
from surveymix.reading.question import Question

AGREEMENT = 0.8  # Cohen's kappa between "has the key of an earlier row" and "has its answers too"
BEYOND_CHANCE = 10  # times as many identical rows as a coarse timestamp would give by chance
BY_CHANCE = 0.15  # the highest chance of one identical row at which it is still taken for a copy
MOST_COPIES = 4  # of a row, on average
MANY_ROWS, TELLING_SHARE, ONCE_SHARE = 3, 0.02, 0.85  # from one sender; of all the rows; of the senders
SAMPLE_ROWS = 2000
TIMESTAMP = re.compile(r"\d[-/.月]\d.*\d[:時]\d\d")


def repeated_rows(table: pd.DataFrame, n_earlier: int | None = None) -> np.ndarray:
    """Mask of the rows that are copies of an earlier row.

    With `n_earlier`, the table is two files stacked, and only copies of the first file's rows in the second count.
    """
    nothing = np.zeros(len(table), dtype=bool)
    whole = _row_codes(table)
    identical = _n_before(whole, n_earlier) > 0
    if not identical.any():
        return nothing
    keys = _key_columns(table.iloc[np.flatnonzero(~identical[:n_earlier])[:SAMPLE_ROWS]])
    identical &= (table[keys] != "").any(axis=1).to_numpy()
    if not identical.any() or not _are_copies(table, keys, identical, n_earlier):
        return nothing
    if n_earlier is not None:  # a row of the first file accounts for one copy, not for two people who answered alike
        identical &= _n_before(whole, None) < 2 * _n_before(whole, n_earlier)
    return identical


def overlapping(frames: Sequence[pd.DataFrame]) -> list[tuple[int, int]]:
    """Return the pairs of tables that may hold the same responses, so that 500 files need no 125,000 comparisons."""
    table, starts = pd.concat(frames, ignore_index=True), np.cumsum([len(frame) for frame in frames])[:-1]
    keys = _key_columns(max(frames, key=len).iloc[:SAMPLE_ROWS])
    rows, ids = (
        [frozenset(own.tolist()) for own in np.split(_row_codes(part), starts)] for part in (table, table[keys])
    )
    is_timed = table[keys].head(SAMPLE_ROWS).map(TIMESTAMP.search).notna().to_numpy().any()
    pairs = list(combinations(range(len(frames)), 2))
    by_chance = max(0, 2 * np.log10(len(pairs)) - 2)  # among many pairs of files, some share a few rows by chance
    return [
        (a, b)
        for a, b in pairs
        if (same := len(rows[a] & rows[b])) > by_chance
        and (rows[a] == rows[b] or (keys and (is_timed or 2 * same >= len(ids[a] & ids[b]))))
    ]


@stage()
def further_rows(table: pd.DataFrame, questions: Sequence[Question]) -> tuple[np.ndarray, int]:
    """Return a mask of all but the last of many rows from one address or id, and the most that one of them sent.

    Somebody who answers for several courses or terms is no repeat, nor is anybody where many answered more than once.
    """
    groups = [question.columns[0] for question in questions if question.role == "profile" and not question.options]
    for column in (one.columns[0] for one in questions if str(one.reason) in (str(EMAILS.reason), str(IDS.reason))):
        is_given = table[column].str.contains(r"@|\d.*\d.*[1-9]|[1-9].*\d.*\d").to_numpy()  # not "anonymous", or 0
        senders = table[[column, *groups]].assign(**{column: table[column].str.strip().str.lower()})
        codes = _row_codes(senders)
        sent = np.bincount(codes)[codes] * is_given
        further = (sent >= MANY_ROWS) & senders.duplicated(keep="last").to_numpy()
        if further.mean() >= TELLING_SHARE and (senders[column][is_given].value_counts() == 1).mean() >= ONCE_SHARE:
            return further, int(sent.max())
    return np.zeros(len(table), bool), 0


def _are_copies(table: pd.DataFrame, keys: list[str], identical: np.ndarray, n_earlier: int | None) -> bool:
    """Compare the identical rows with those that chance would give among the rows that share a key."""
    key, answers = _row_codes(table[keys]), _row_codes(table.drop(columns=keys))
    whole = pd.factorize(key * len(table) + answers)[0]
    partners = np.where((table[keys] != "").any(axis=1), _n_before(key, n_earlier), 0)
    # How common a row's answers are among the rows with other keys, and so how likely a partner is to share them.
    others = len(table) - np.bincount(key)[key]
    common = (np.bincount(answers)[answers] - np.bincount(whole)[whole] + 0.5) / (others + 1)
    chance = 1 - (1 - common) ** partners
    observed, expected, possible = identical.sum(), chance.sum(), np.count_nonzero(partners)
    if np.log(chance[identical]).sum() > np.log(BY_CHANCE) * np.sqrt(observed):
        return False
    is_timed = any(TIMESTAMP.search(cell[:40]) for cell in table[keys].iloc[identical.argmax()])
    if is_timed and observed > max(BEYOND_CHANCE * expected, 1):
        return True
    is_personal = is_timed or MOST_COPIES * (key.max() + 1) >= len(table)  # unlike a teacher's name or a date
    return bool(is_personal and observed - expected > AGREEMENT * (possible - expected))


def _key_columns(table: pd.DataFrame) -> list[str]:
    columns = {header: Answers.of(table[header]) for header in table.columns}
    return [header for header, answers in columns.items() if len(answers.counts) > 1 and identify(header, answers)]


def _row_codes(table: pd.DataFrame) -> np.ndarray:
    """A number for each row, the same for identical rows."""
    codes, alike = np.zeros(len(table), dtype=np.int64), np.arange(len(table))
    for _header, column in table.items():
        cells, distinct = column.array.take(alike).factorize()
        parts = pd.factorize(codes[alike] * len(distinct) + cells)[0]
        codes[alike] = codes.max(initial=0) + 1 + parts
        alike = alike[np.bincount(parts)[parts] > 1]  # a row that stands alone needs no more comparing
    return pd.factorize(codes)[0]


def _n_before(codes: np.ndarray, n_earlier: int | None) -> np.ndarray:
    """For each row, how many earlier rows have its code; with two files, how many of the first file's."""
    if n_earlier is None:
        return pd.Series(codes).groupby(codes).cumcount().to_numpy()
    counts = np.bincount(codes[:n_earlier], minlength=len(codes))[codes]
    counts[:n_earlier] = 0
    return counts
