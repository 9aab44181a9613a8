"""Columns to questions with roles, and the user's corrections to them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import cast

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, fold, level_of, tidy, told_apart
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.identifiers import NAMES, identify
from surveymix.reading.columns.kinds import kind_of, points_of
from surveymix.reading.columns.numbers import band_of, numbers_in, point_in
from surveymix.reading.columns.scales import ordered, scale_of, with_gaps
from surveymix.reading.columns.spread import spread_questions, ticks
from surveymix.reading.survey import ROLES, Question, Role, Survey

CHOSEN = Message("You chose this role.")


def find_questions(table: pd.DataFrame, bookkeeping: Collection[str]) -> tuple[Question, ...]:
    columns = {header: Answers.of(column) for header, column in table.items()}
    questions = list(_spread({header: columns[header] for header in columns if header not in bookkeeping}))
    grouped = {header for question in questions for header in question.columns}
    questions += [
        _single(header, columns[header], header in bookkeeping) for header in columns if header not in grouped
    ]
    return _in_file_order(_with_scales(questions, columns), table)


def revised(
    survey: Survey, roles: Mapping[str, str], corrections: Mapping[str, Correction], *, lenient: bool = False
) -> Survey:
    """A survey as first read, with the user's roles and corrections."""
    # An order must be known before a role is checked against it, and a role may part a question into new ones.
    ordered_first = with_corrections(survey, corrections, lenient=True)
    return with_corrections(with_roles(ordered_first, roles, lenient=lenient), corrections, lenient=lenient)


def with_roles(survey: Survey, roles: Mapping[str, str], *, lenient: bool = False) -> Survey:
    """The survey with some roles changed. A key is a question's title or a column's header.

    `lenient` is for saved decisions: absent columns are skipped, and no role is refused.
    """
    wanted: dict[str, Role] = {}
    for name, role in roles.items():
        if lenient and (role not in ROLES or title_if_there(survey, name) is None):
            continue
        if role not in ROLES:
            raise SurveyError(_("“{role}” is not a role. Use one of: {roles}.", role=role, roles=", ".join(ROLES)))
        wanted |= dict.fromkeys(columns_named(survey, name), cast(Role, role))
    table = survey.whole.table
    questions = [part for question in survey.questions for part in _recast(question, wanted, table, lenient)]
    return replace(survey, questions=_in_file_order(questions, table))


def with_corrections(survey: Survey, corrections: Mapping[str, Correction], *, lenient: bool = False) -> Survey:
    """The survey with some questions corrected. `lenient` skips the questions that it lacks."""
    find = title_if_there if lenient else title_of
    wanted = {find(survey, name): correction for name, correction in corrections.items()}
    questions = tuple(replace(q, correction=wanted[q.title]) if q.title in wanted else q for q in survey.questions)
    return replace(survey, questions=questions)


def columns_named(survey: Survey, name: str) -> tuple[str, ...]:
    """The columns that a title or a header stands for, however it is spaced or capitalised."""
    named: dict[str, tuple[str, ...]] = {header: (header,) for header in survey.table.columns}
    named |= {question.title: question.columns for question in survey.questions}
    if name in named:
        return named[name]
    alike = {columns for known, columns in named.items() if fold(known) == fold(str(name))}
    if len(alike) == 1:
        return alike.pop()
    nearest = get_close_matches(str(name), [question.title for question in survey.questions], cutoff=0)
    raise SurveyError(
        _(
            "There is no column “{name}”. Use a header as it is in the file; the nearest are: {nearest}.",
            name=name,
            nearest=", ".join(f"“{title}”" for title in nearest),
        )
    )


def title_of(survey: Survey, name: str) -> str:
    """The title of the question that a title or a header stands for."""
    columns = set(columns_named(survey, name))
    return next(question.title for question in survey.questions if columns & set(question.columns))


def title_if_there(survey: Survey, name: str | None) -> str | None:
    """As `title_of`, in a survey that may lack the question."""
    try:
        return None if name is None else title_of(survey, name)
    except SurveyError:
        return None


def _single(header: str, answers: Answers, is_bookkeeping: bool) -> Question:
    title = tidy(header)
    if identifier := identify(header, answers):
        return Question(title, (header,), "ignore", identifier.reason, holds_names=identifier is NAMES)
    if is_bookkeeping:
        return Question(title, (header,), "ignore", Message("The survey platform added it; it is not an answer."))
    return Question(title, (header,), *kind_of(header, answers))


def _spread(columns: Mapping[str, Answers]) -> Iterator[Question]:
    for title, options in spread_questions(columns).items():
        joined = [title] if title in columns and _repeats(columns[title], options, columns) else []
        several = np.sum([ticks(columns[header]) for header in options], axis=0) > 1
        yield Question(
            title,
            (*joined, *options),
            "multi" if several.any() else "choice",
            Message("Each of its options has a column of ticks."),
            options=tuple(options.items()),
        )


def _repeats(answers: Answers, options: Mapping[str, str], columns: Mapping[str, Answers]) -> bool:
    """KoboToolbox gives the ticked options once more, joined in one cell."""
    return all(
        option in answers.cells[code]
        for header, option in options.items()
        for code in set(answers.codes[ticks(columns[header])].tolist())
    )


def _with_scales(questions: list[Question], columns: Mapping[str, Answers]) -> list[Question]:
    """In a small class some levels go unused. Questions on one scale pool theirs, so that their scores compare."""
    scales = {q.columns: scale_of(columns[q.columns[0]].given) for q in questions if q.role == "rating"}
    distinct = sorted({tuple(scale) for scale in scales.values() if scale}, key=lambda scale: (-len(scale), scale))

    def widest(scale: list[str]) -> tuple[str, ...]:
        return next((with_gaps(other) for other in distinct if scale and set(scale) <= set(other)), ())

    return [replace(q, scale=widest(scales[q.columns])) if q.columns in scales else q for q in questions]


def _recast(question: Question, wanted: Mapping[str, Role], table: pd.DataFrame, lenient: bool) -> Iterator[Question]:
    """The question in its new role; in parts, where its columns no longer share one."""
    parts = defaultdict[Role, list[str]](list)
    for header in question.columns:
        parts[wanted.get(header, question.role)].append(header)
    for role, headers in parts.items():
        reason = question.reason if role == question.role else CHOSEN
        options = tuple(option for option in question.options if option[0] in headers)
        if len(options) > 1 and role not in {"text", "rating", "number"}:
            yield replace(question, columns=tuple(headers), role=role, reason=reason, options=options)
            continue
        for header in headers:
            title = tidy(header) if question.options else question.title
            if role != question.role and not lenient and not question.correction.order:
                _check_fits(title, table[header], role)
            yield replace(question, title=title, columns=(header,), role=role, reason=reason, options=())


def _check_fits(title: str, column: pd.Series, role: Role) -> None:
    if role not in {"number", "rating"} or not (answers := Answers.of(column)).given:
        return
    scored = {*numbers_in(answers.given), *points_of(answers)}
    if role == "number" and answers.share(scored.__contains__) < 0.5:
        raise SurveyError(_("Most answers to “{title}” are not numbers. Make it a choice or free text.", title=title))
    levels = ordered(answers.given)
    scored.update(answer for answer in answers.given if level_of(answer) in levels)
    if role == "rating" and answers.share(lambda answer: answer in scored or point_in(answer) or band_of(answer)) < 0.5:
        raise SurveyError(
            _(
                "The answers to “{title}” have no order that is known. Make it a choice, or number its answers "
                "in the file, as in “1 Low”.",
                title=title,
            )
        )


def _in_file_order(questions: list[Question], table: pd.DataFrame) -> tuple[Question, ...]:
    position = {header: place for place, header in enumerate(table.columns)}
    questions = sorted(questions, key=lambda question: position[question.columns[0]])
    titles = told_apart(question.title for question in questions)
    return tuple(q if q.title == title else replace(q, title=title) for q, title in zip(questions, titles, strict=True))
