"""The responses that meet some conditions."""

import operator
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import numpy as np
from pandas.api.types import is_list_like

from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.language import _
from surveymix.reading.answers import Answers, fold, level_of, number_in
from surveymix.reading.columns.roles import title_of
from surveymix.reading.survey import Filter, Question, Survey
from surveymix.wording import listed, quoted

BOUND = re.compile(r"([<>]=?) ?(.+)")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def filtered(survey: Survey, conditions: Mapping[str, Any]) -> Survey:
    """See `Survey.where`."""
    if not isinstance(conditions, Mapping):
        raise SurveyError(_('Give the filter as a dict, such as {{"Course": "CS101"}}.'))
    if not conditions:
        return survey
    whole, rows = survey.whole, survey.rows
    questions = {question.title: question for question in whole.questions}
    stated = dict(survey.filter.conditions) if survey.filter else {}
    for name, values in conditions.items():
        title = title_of(whole, name)
        if title in stated:
            raise SurveyError(_("{question} is filtered twice. Give its values in one list.", question=quoted(title)))
        stated[title] = tuple(map(str, values)) if is_list_like(values) else (str(values),)
        rows = rows[_matching(whole, questions[title], stated[title])[rows]]
    if not len(rows):
        raise SurveyError(_("No response meets all of this filter: {filter}. Loosen it.", filter=in_words(stated)))
    return replace(survey, table=whole.table.iloc[rows].reset_index(drop=True), filter=Filter(whole, rows, stated))


def in_words(conditions: Mapping[str, tuple[str, ...]]) -> str:
    """Such as "Course: CS101 / CS102; Overall: <=2"."""
    parts = (
        _("{question}: {option}", question=title.rstrip(":："), option=" / ".join(values))
        for title, values in conditions.items()
    )
    return "; ".join(parts)


def _matching(survey: Survey, question: Question, values: tuple[str, ...]) -> np.ndarray:
    """A value is an option, a cell as typed, a score, or a bound on the scores."""
    cells = Answers.of(survey.table[question.columns[0]])
    coded = None if question.role in {"text", "ignore"} else code_question(survey, question)
    options = coded.options if coded else ()
    typed = np.array([_plain(cell) for cell in cells.cells], object)
    found = np.zeros(len(survey), bool)
    for value in values:
        wanted = _plain(value)
        hits = (typed == wanted)[cells.codes]
        if coded and (same := [place for place, option in enumerate(options) if _plain(option) == wanted]):
            hits |= coded.chosen[:, same].sum(axis=1) > 0
        elif not hits.any() and (scored := _scored(coded.values if coded else None, wanted)) is not None:
            hits = scored
        elif not hits.any():
            nearest = get_close_matches(value, list(options), n=5, cutoff=0)
            message = _("Nobody answered {value} to {question}.", value=quoted(value), question=quoted(question.title))
            hint = _("The nearest answers are {nearest}.", nearest=listed(map(quoted, nearest))) if nearest else ""
            raise SurveyError(f"{message} {hint}".strip())
        found |= hits
    return found


def _scored(scores: np.ndarray | None, wanted: str) -> np.ndarray | None:
    bound = BOUND.fullmatch(wanted.replace("≤", "<=").replace("≥", ">="))
    number = number_in(bound[2] if bound else wanted)
    if scores is None or number is None:
        return None
    return COMPARISONS[bound[1]](scores, number) if bound else scores == number


def _plain(answer: str) -> str:
    return level_of(fold(answer)).removesuffix(".0")
