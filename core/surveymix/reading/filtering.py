"""The responses that meet some conditions."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import fold, name_key, number_in
from surveymix.reading.columns.options import Coding, answers_to, coding_of
from surveymix.reading.question import Question, find_question
from surveymix.wording import listed, quoted

BOUND = re.compile(r"([<>]=?) ?(.+)")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def rows_where(
    table: pd.DataFrame, questions: Sequence[Question], conditions: Iterable[tuple[str, Any]]
) -> tuple[np.ndarray, dict[str, tuple[str, ...]]]:
    """Return the rows that meet every condition, and the accepted answers by title. See `Survey.where`."""
    kept, stated = np.ones(len(table), bool), dict[str, tuple[str, ...]]()
    for name, values in conditions:
        question = find_question(questions, name)[0]
        if (title := question.title) in stated:
            raise SurveyError(_("{question} is filtered twice. Give its values in one list.", question=quoted(title)))
        stated[title] = tuple(map(str, values)) if is_list_like(values) else (str(values),)
        kept &= np.any([np.zeros_like(kept), *(_matching(table, question, value) for value in stated[title])], axis=0)
    if not kept.any():
        raise SurveyError(_("No response meets all of this filter: {filter}. Loosen it.", filter=in_words(stated)))
    return np.flatnonzero(kept), stated


def in_words(conditions: Mapping[str, tuple[str, ...]]) -> str:
    """Return a filter as text, such as "Course: CS101 / CS102; Overall: <=2"."""
    parts = (
        _("{question}: {option}", question=title.rstrip(":："), option=" / ".join(values))
        for title, values in conditions.items()
    )
    return "; ".join(parts)


def _matching(table: pd.DataFrame, question: Question, value: str) -> np.ndarray:
    """Return who gave a value, which is an option, a cell as typed, a score, or a bound on the scores."""
    answers, wanted = answers_to(table, question), name_key(value)
    is_coded = question.options or question.role not in {"text", "ignore"}
    coding = coding_of(answers, question) if is_coded else Coding([], {})
    same = {option for option in coding.options if name_key(option) == wanted}
    hits = answers.each(lambda cell: name_key(cell) == wanted or not same.isdisjoint(coding.chosen.get(cell, ())))
    if hits.any() or same:
        return hits
    bound = BOUND.fullmatch(fold(value).replace("≤", "<=").replace("≥", ">="))
    if coding.values is not None and (number := number_in(bound[2] if bound else fold(value))) is not None:
        scores = answers.looked_up(coding.values)
        return COMPARISONS[bound[1]](scores, number) if bound else scores == number
    nearest = get_close_matches(value, coding.options, n=5, cutoff=0)
    message = _("Nobody answered {value} to {question}.", value=quoted(value), question=quoted(question.title))
    hint = _("The nearest answers are {nearest}.", nearest=listed(map(quoted, nearest))) if nearest else ""
    raise SurveyError(f"{message} {hint}".strip())
