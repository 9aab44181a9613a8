"""Responses that are there twice, as after two overlapping downloads.

Two people may well give the same answers, even in the same minute, and two classes may both be numbered from 1. So
identical rows are copies only where sharing a timestamp or an id goes with being identical far beyond chance.
"""

import re

import numpy as np
import pandas as pd

from surveymix.reading.answers import Answers
from surveymix.reading.columns.identifiers import identify

AGREEMENT = 0.8  # Cohen's kappa between "has the key of an earlier row" and "has its answers too"
BEYOND_CHANCE = 20  # times as many identical rows as a coarse timestamp would give by chance
TIMESTAMP = re.compile(r"\d[-/.月]\d.*\d[:時]\d\d")


def repeated_rows(table: pd.DataFrame, n_earlier: int | None = None) -> np.ndarray:
    """Mask of the rows that are copies of an earlier row.

    With `n_earlier`, the table is two files stacked, and only copies of the first file's rows in the second count.
    """
    nothing = np.zeros(len(table), dtype=bool)
    whole = _row_codes(table)
    identical = _seen_before(whole, n_earlier)
    if not identical.any():
        return nothing
    keys = _key_columns(table.iloc[:n_earlier] if n_earlier else table[~identical])
    if not keys:
        return nothing
    has_key = (table[keys] != "").any(axis=1).to_numpy()
    identical &= has_key
    if not identical.any():
        return nothing

    key, answers = _row_codes(table[keys]), _row_codes(table.drop(columns=keys))
    n_distinct = int((~identical).sum())
    chance = _pairs(answers[~identical]) / max(n_distinct * (n_distinct - 1) / 2, 1)  # that two people answer alike
    observed = identical.sum() / (_seen_before(key, n_earlier) & has_key).sum()
    if observed - chance >= AGREEMENT * (1 - chance) and chance < 1:
        return identical
    is_timed = any(TIMESTAMP.search(cell[:40]) for cell in table[keys].iloc[identical.argmax()])
    return identical if is_timed and identical.sum() > BEYOND_CHANCE * chance * _pairs(key[has_key]) else nothing


def _key_columns(table: pd.DataFrame) -> list[str]:
    columns = {header: Answers.of(table[header]) for header in table.columns}
    return [header for header, answers in columns.items() if len(answers.counts) > 1 and identify(header, answers)]


def _row_codes(table: pd.DataFrame) -> np.ndarray:
    """A number for each row, the same for identical rows."""
    codes = np.zeros(len(table), dtype=np.int64)
    for _header, column in table.items():
        cells, distinct = column.array.factorize()
        codes, rows = pd.factorize(codes * len(distinct) + cells)
        if len(rows) == len(table):
            break
    return codes


def _seen_before(codes: np.ndarray, n_earlier: int | None) -> np.ndarray:
    if n_earlier is None:
        return pd.Index(codes).duplicated()
    return np.isin(codes, codes[:n_earlier]) & (np.arange(len(codes)) >= n_earlier)


def _pairs(codes: np.ndarray) -> float:
    counts = np.bincount(codes)
    return float((counts * (counts - 1) / 2).sum())
