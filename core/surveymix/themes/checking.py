"""Checking a theme: whom to ask about next, and when its count has settled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import is_bool, is_integer

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.themes.edits import Answer, Check, Keep, Rename, ThemeEdits

LATEST, SURPRISES = 10, 1  # a count has settled once so many answers in a row held no more surprises than this


def most_doubtful(
    margins: np.ndarray, responses: np.ndarray, ids: np.ndarray, is_open: np.ndarray, n: int
) -> list[int]:
    """Return up to `n` of the open responses, those nearest to the threshold first. The first three are by clause."""
    if not is_integer(n) or n < 0:
        raise SurveyError(_("Ask for a whole number of responses, 0 or more."))
    best = pd.DataFrame({"margin": margins, "response": responses, "text": ids})[is_open[responses]]
    best = best.sort_values("margin", kind="stable").drop_duplicates("response", keep="last")
    best = best.sort_values("margin", key=abs, kind="stable")
    # Of those who wrote the same, one answer teaches as much as all.
    return best["response"].iloc[np.argsort(best.duplicated("text").to_numpy(), kind="stable")[:n]].tolist()


def is_settled(answers: Mapping[int, Answer], writers: np.ndarray) -> bool:
    """Return whether all the writers are answered for, or even the most doubtful are now as the coding expects."""
    latest = list(answers.values())[-LATEST:]
    if len(latest) == LATEST and sum(not answer.was_expected for answer in latest) <= SURPRISES:
        return True
    return len(answers) >= len(writers) > 0 and bool(np.isin(writers, list(answers)).all())


def as_answers(
    given: Mapping[int, bool], sentences: pd.DataFrame, rows: np.ndarray, counted: np.ndarray
) -> list[Answer]:
    """Return the records of some answers. `rows` are the responses' own in the whole survey."""
    if not isinstance(given, Mapping | pd.Series) or not all(is_bool(says_it) for _row, says_it in given.items()):
        raise SurveyError(_("Give the answers as a dict from each response to True or False."))
    answers = []
    for response, says_it in given.items():
        if not (is_integer(response) and 0 <= response < len(rows)):
            raise SurveyError(
                _("There is no row {row} to label. Rows count from 0 to {last}.", row=response, last=len(rows) - 1)
            )
        texts = tuple(sentences["text"][sentences["response"] == response])
        answers.append(Answer(int(rows[response]), texts, bool(says_it), bool(says_it) == (response in counted)))
    return answers


def with_answers(edits: ThemeEdits, key: str, answers: Sequence[Answer]) -> ThemeEdits:
    """Return the edits with more answers on a theme. They join the earlier ones, unless clauses have moved since."""
    for place in reversed(range(len(edits.changes))):
        change = edits.changes[place]
        if isinstance(change, Check) and change.theme == key:
            again = {answer.response for answer in answers}
            joined = Check(key, (*(one for one in change.answers if one.response not in again), *answers))
            return replace(edits, changes=(*edits.changes[:place], joined, *edits.changes[place + 1 :]))
        if not isinstance(change, Check | Keep | Rename):
            break
    return edits.then(Check(key, tuple(answers)))
