"""Columns to questions with roles, and the user's corrections to them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, answers_in, fold, key_of, level_of, number_in, tidy, told_apart
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.identifiers import NAMES, identify
from surveymix.reading.columns.kinds import RANKED, RECURRING, UNANIMOUS, WORDED, kind_of
from surveymix.reading.columns.scales import amounts_in, worded_scale
from surveymix.reading.columns.scoring import with_questions
from surveymix.reading.columns.spread import TICKED, UNTICKED, spread_questions, ticks
from surveymix.reading.columns.titles import is_background, names_a_unit
from surveymix.reading.question import ROLES, Question, Role, find_question
from surveymix.reading.survey import Survey

MAX_CATEGORIES = 30
AGE = re.compile(r"\b(age|old|alter|âge|edad|idade|età|income)\b|年齢|年龄|歳|年収|年数")
CHOSEN = Message("You chose this role.")
CORRECTED = Message("It follows from the order or the labels given for it.")
BACKGROUND = Message("It says who answered, or about which course. It describes the clusters but does not shape them.")


def find_questions(table: pd.DataFrame, bookkeeping: Collection[str]) -> tuple[Question, ...]:
    """Group a table's columns into questions, and give each a role. `with_questions` adds what follows from those."""
    columns = {header: answers_in(table, header) for header in table.columns}
    questions = list(_spread({header: columns[header] for header in columns if header not in bookkeeping}))
    grouped = {header for question in questions for header in question.columns}
    questions += [
        _single(header, columns[header], header in bookkeeping) for header in columns if header not in grouped
    ]
    questions = [_as_background(q, columns[q.columns[0]]) for q in _with_shared_scales(questions, columns)]
    return _in_file_order(questions, table)


def revised(
    survey: Survey, roles: Mapping[str, str], corrections: Mapping[str, Correction], *, lenient: bool = False
) -> Survey:
    """Return the survey with the user's roles and corrections. A key is a question's title or a column's header.

    `lenient` is for saved decisions: absent columns are skipped, and nothing is refused.
    """
    if not isinstance(corrections, Mapping) or not all(isinstance(one, Correction) for one in corrections.values()):
        raise SurveyError(_('Give the corrections as a dict, such as {{"Q3": Correction(name="Pace")}}.'))
    table, wanted = survey.whole.table, dict[str, Role]()
    for name, role in roles.items():
        if role not in ROLES and not lenient:
            raise SurveyError(_("“{role}” is not a role. Use one of: {roles}.", role=role, roles=", ".join(ROLES)))
        if role in ROLES and (title_if_there(survey, name) or not lenient):
            wanted |= dict.fromkeys(columns_named(survey, name), cast(Role, role))
    # A role may part a question into new ones, which a correction may name.
    parted = replace(survey, questions=_in_file_order([p for q in survey.questions for p in _recast(q, wanted)], table))
    given = {(title_if_there if lenient else title_of)(parted, name): one for name, one in corrections.items()}
    questions = [_corrected(q, given[q.title], table) if q.title in given else q for q in parted.questions]
    changed, before = with_questions(survey, [p for q in questions for p in _recast(q, wanted)]), survey.roles
    for question in () if lenient else changed.questions:
        if question.title in given:
            _check_correction(question, changed.questions, table)
        if question.role in ("number", "rating") and question.role != before[question.columns[0]]:
            _check_fits(question, answers_in(table, question.columns[0]))
    return changed


def with_roles(survey: Survey, roles: Mapping[str, str], *, lenient: bool = False) -> Survey:
    return revised(survey, roles, {}, lenient=lenient)


def with_corrections(survey: Survey, corrections: Mapping[str, Correction], *, lenient: bool = False) -> Survey:
    return revised(survey, {}, corrections, lenient=lenient)


def columns_named(survey: Survey, name: str) -> tuple[str, ...]:
    """Return the columns that a title, a short name or a header stands for."""
    return find_question(survey.questions, name)[1]


def title_of(survey: Survey, name: str) -> str:
    """Return the title of the question that a title, a short name or a header stands for."""
    return find_question(survey.questions, name)[0].title


def title_if_there(survey: Survey, name: str | None) -> str | None:
    """Return what `title_of` does, or None if the survey lacks the question."""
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
    kind, reason = kind_of(header, answers)
    return Question(title, (header,), kind, reason, kind=kind, is_ranking=reason is RANKED)


def _spread(columns: Mapping[str, Answers]) -> Iterator[Question]:
    for title, options in spread_questions(columns).items():
        ticked = {option: ticks(columns[header]) for header, option in options.items()}
        # KoboToolbox gives the ticked options once more, joined in one cell.
        listing = columns.get(title)
        repeats = listing and all(o in listing.cells[at] for o in ticked for at in set(listing.codes[ticked[o]]))
        joined, several = [title] if repeats else [], np.sum([*ticked.values()], axis=0) > 1
        yield Question(
            title,
            (*joined, *options),
            "multi" if several.any() else "choice",
            Message("Each of its options has a column of ticks."),
            options=tuple(options.items()),
        )


def _with_shared_scales(questions: list[Question], columns: Mapping[str, Answers]) -> Iterator[Question]:
    """Yield the questions, as ratings where their answers are all levels of another question's scale."""
    levels = {level for q in questions if q.reason is WORDED for level in worded_scale(columns[q.columns[0]])}
    levels = {level for level in levels if not (TICKED.fullmatch(level) or UNTICKED.fullmatch(level))}
    for question in questions:
        given = columns[question.columns[0]].given if question.reason in (RECURRING, UNANIMOUS) else {}
        is_rating = given and levels.issuperset(map(level_of, given))
        yield replace(question, role="rating", kind="rating", reason=WORDED) if is_rating else question


def _as_background(question: Question, answers: Answers) -> Question:
    if question.role in ("ignore", "text") or question.reason is WORDED:
        return question
    if not is_background(question.title, answers, could_be_rating=question.role == "rating"):
        return question
    # A year of study or a course's number is a category, though it looks like a rating or an amount.
    is_varied = len(answers.given) > MAX_CATEGORIES and not names_a_unit(question.title)
    is_amount = question.role == "number" and (is_varied or AGE.search(fold(question.title)))
    kind = question.role if is_amount or question.role == "multi" else "choice"
    return replace(question, role="profile", kind=kind, reason=BACKGROUND)


def _corrected(question: Question, correction: Correction, table: pd.DataFrame) -> Question:
    """Return the corrected question. Unless the user chose its role, an order or labels may make it a rating."""
    question = replace(question, correction=correction)
    is_chosen = str(question.reason) == str(CHOSEN)  # a project file gives its reasons back as text
    if question.options or is_chosen or question.role not in ("choice", "rating", "number"):
        return question
    answers = answers_in(table, question.columns[0])
    labels, no_answer = correction.label_by_key, correction.no_answer_keys

    def relabelled(cell: str) -> str:
        key = key_of(cell)
        if key in no_answer:
            return ""
        return cell if key not in labels else labels[key] if number_in(key) is None else f"{key}: {labels[key]}"

    role: Role = question.role
    if _is_ordered(question, answers) or (correction.best and role == "rating"):
        role = "rating"
    elif labels or no_answer:
        role = kind_of(question.title, answers.replaced(relabelled))[0]
        role = role if role in ("rating", "number") else "choice"
    return question if role == question.role else replace(question, role=role, reason=CORRECTED)


def _is_ordered(question: Question, answers: Answers) -> bool:
    """Return whether the user's order names any of the answers, as typed or as labelled."""
    keys = {*answers.by_key, *question.correction.keys_of(answers.by_key).values()}
    return not keys.isdisjoint(map(key_of, question.correction.order))


def _check_correction(question: Question, questions: Collection[Question], table: pd.DataFrame) -> None:
    name = question.correction.name
    if name and any(other is not question and fold(other.name) == fold(name) for other in questions):
        raise SurveyError(_("Another question is already called “{name}”. Choose another name.", name=name))
    if question.correction.order and not question.options and question.coded_as != "multi":
        answers = Answers.of(table[question.columns[0]])
        if answers.counts and not _is_ordered(question, answers):
            raise SurveyError(
                _(
                    "No answer to “{title}” is in the order given. List the answers as they stand in the file.",
                    title=question.title,
                )
            )


def _recast(question: Question, wanted: Mapping[str, Role]) -> Iterator[Question]:
    """Yield the question in its new role; in parts, where its columns no longer share one."""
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
            yield replace(question, title=title, columns=(header,), role=role, reason=reason, options=())


def _check_fits(question: Question, answers: Answers) -> None:
    """Refuse to make a number or a rating of answers that mostly get no value, unless the user gives them one."""
    scored = question.scoring.scores if question.role == "rating" and question.scoring else amounts_in(answers.by_key)
    is_corrected, title = question.correction.order or question.correction.labels, question.title
    if is_corrected or not answers.given or answers.share(lambda answer: key_of(answer) in scored) >= 0.5:
        return
    if question.role == "number":
        raise SurveyError(_("Most answers to “{title}” are not numbers. Make it a choice or free text.", title=title))
    raise SurveyError(_("The answers to “{title}” have no known order. Make it a choice, or give one.", title=title))


def _in_file_order(questions: list[Question], table: pd.DataFrame) -> tuple[Question, ...]:
    position = {header: place for place, header in enumerate(table.columns)}
    questions = sorted(questions, key=lambda question: position[question.columns[0]])
    titles = told_apart(question.title for question in questions)
    return tuple(q if q.title == title else replace(q, title=title) for q, title in zip(questions, titles, strict=True))
