"""Responses that are there twice, as after two overlapping downloads, and many rows from one sender.

Two people may well give the same answers, even in the same minute, and two classes may both be numbered from 1. So
identical rows are copies only where sharing a timestamp or an id goes with being identical far beyond chance.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.reading.answers import Answers, row_codes
from surveymix.reading.columns.identifiers import EMAILS, IDS, identify
from surveymix.reading.question import Question

AGREEMENT = 0.8  # Cohen's kappa between "has the key of an earlier row" and "has its answers too"
BEYOND_CHANCE = 10  # times as many identical rows as a coarse timestamp would give by chance
BY_CHANCE = 0.15  # the highest chance of one identical row at which it is still taken for a copy
MOST_COPIES = 4  # of a row, on average
MANY_ROWS, TELLING_SHARE, ONCE_SHARE = 3, 0.02, 0.85  # from one sender; of all the rows; of the senders
SAMPLE_ROWS = 2000
TIMESTAMP = re.compile(r"\d[-/.月]\d.*\d[:時]\d\d")


def repeated_rows(table: pd.DataFrame, files: np.ndarray | None = None) -> np.ndarray:
    """Return a mask of the rows that are copies of an earlier row or, given each row's file, of an earlier file's."""
    whole = row_codes(table)
    in_own_file, before = _n_before(whole, files)
    copies = in_own_file < before  # a row accounts for one copy, not for two people who answered alike
    if not copies.any():
        return copies
    sample = table.iloc[np.flatnonzero(~copies)[:SAMPLE_ROWS]]
    keys = [name for name, cells in sample.items() if cells.nunique() > 1 and identify(name, Answers.of(cells))]
    key, answers, has_key = row_codes(table[keys]), row_codes(table.drop(columns=keys)), (table[keys] != "").any(axis=1)
    partners = np.where(has_key, _n_before(key, files)[1], 0)
    copies &= partners > 0
    # How common a row's answers are among the rows with other keys, and so how likely a partner is to share them.
    common = (np.bincount(answers)[answers] - np.bincount(whole)[whole] + 0.5) / (len(key) - np.bincount(key)[key] + 1)
    chance = 1 - (1 - common) ** partners
    files = np.zeros(len(table), int) if files is None else files
    for own in (files == file for file in np.unique(files[copies])):
        observed, expected, possible = copies[own].sum(), chance[own].sum(), np.count_nonzero(partners[own])
        is_unlikely = np.log(chance[own & copies]).sum() <= np.log(BY_CHANCE / max(files.max(), 1)) * np.sqrt(observed)
        is_timed = any(TIMESTAMP.search(cell[:40]) for cell in table[keys].iloc[(own & copies).argmax()])
        is_personal = is_timed or MOST_COPIES * (key.max() + 1) >= len(table)  # unlike a teacher's name or a date
        agree = is_personal and observed - expected > AGREEMENT * (possible - expected)
        copies[own] &= bool(is_unlikely and (agree or (is_timed and observed > max(BEYOND_CHANCE * expected, 1))))
    return copies


@stage()
def further_rows(table: pd.DataFrame, questions: Sequence[Question]) -> tuple[np.ndarray, int]:
    """Return a mask of all but the last of many rows from one address or id, and the most that one of them sent.

    Somebody who answers for several courses or terms is no repeat, nor is anybody where many answered more than once.
    """
    groups = [question.columns[0] for question in questions if question.role == "profile" and not question.options]
    for column in (one.columns[0] for one in questions if str(one.reason) in (str(EMAILS.reason), str(IDS.reason))):
        is_given = table[column].str.contains(r"@|\d.*\d.*[1-9]|[1-9].*\d.*\d").to_numpy()  # not "anonymous", or 0
        senders = table[[column, *groups]].assign(**{column: table[column].str.strip().str.lower()})
        codes = row_codes(senders)
        sent = np.bincount(codes)[codes] * is_given
        further = (sent >= MANY_ROWS) & senders.duplicated(keep="last").to_numpy()
        if further.mean() >= TELLING_SHARE and (senders[column][is_given].value_counts() == 1).mean() >= ONCE_SHARE:
            return further, int(sent.max())
    return np.zeros(len(table), bool), 0


def _n_before(codes: np.ndarray, files: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """Return how many earlier rows have each row's code, in its own file and in others. By default each is a file."""
    rows = pd.Series(codes)
    in_own = np.zeros_like(codes) if files is None else rows.groupby([files, codes]).cumcount().to_numpy()
    return in_own, rows.groupby(codes).cumcount().to_numpy() - in_own
