"""From a study to its faculty: the courses of one term, with their departments and earlier terms."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from surveymix.cache import stage
from surveymix.comparison.counting import Item
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.comparison.periods import periods_of, says_time
from surveymix.comparison.sharing import pooled
from surveymix.comparison.sources import (
    column_grouping,
    course_column,
    grouping_by,
    is_column,
    time_column,
    typed_grouping,
)
from surveymix.errors import SurveyError
from surveymix.faculty.choices import FacultyChoices
from surveymix.faculty.courses import courses_of
from surveymix.faculty.figures import Faculty
from surveymix.language import _
from surveymix.privacy.small_groups import check_filter
from surveymix.reading.answers import key_of
from surveymix.reading.read import file_question
from surveymix.reading.survey import Survey
from surveymix.study.comparing import column_of, measures_of
from surveymix.study.study import Study
from surveymix.wording import listed, quoted

MOST_KEPT = 6  # earlier terms in a project


def course_column_of(study: Study) -> str | None:
    """Return the column that names the courses: the user's, if this survey has it, or else the likeliest."""
    chosen = study.decisions.faculty.course
    return chosen if chosen and is_column(study.survey, chosen) else course_column(study.survey)


def terms_of(survey: Survey, course: str) -> Grouping | None:
    """Return the responses by term, if there are several terms."""
    column = time_column(survey)
    terms = column_grouping(survey, column) if column and column != course else None
    return terms and terms.select(range(terms.periods))


def faculty_of(study: Study, *, per_group: bool = False) -> Faculty:
    """Return one term's courses. With `per_group`, the groups that the study compares, over all its responses."""
    column = column_of(study) if per_group else course_column_of(study)
    if column is None:
        raise SurveyError(
            _("No column divides these responses into groups. Name the one to write a report for each of.")
        )
    check_filter(study.survey)
    measures = measures_of(study, themes=False, shareable=True)
    return _faculty(study.survey, column, measures, study.decisions.faculty, per_group)


def for_next_term(study: Study) -> FacultyChoices:
    """Return the choices that carry over, with this term's figures. Enrolments change, so the list goes."""
    choices = replace(study.decisions.faculty, term=None, course_list=())
    with suppress(SurveyError):  # a survey of one class
        faculty = faculty_of(study.decide(where={}, faculty=replace(study.decisions.faculty, term=None)))
        choices = replace(choices, past=(*faculty.past, faculty.as_past(faculty.term_name))[-MOST_KEPT:])
    return choices


@stage(2)
def _faculty(
    survey: Survey, column: str, measures: tuple[Measure, ...], choices: FacultyChoices, per_group: bool
) -> Faculty:
    # Beside the full report, groups are joined just as in its totals, or one could be subtracted from the other.
    grouping = pooled(grouping_by(survey, column, shareable=True)) if per_group else typed_grouping(survey, column)
    if grouping.overlaps or not grouping.names:
        raise SurveyError(
            _("{column} does not put each response in one group. Choose another column.", column=quoted(column))
        )
    if not per_group and (files := file_question(survey)) and files.title == grouping.title:
        grouping = replace(grouping, names=_undated(grouping.names))
    terms = terms_of(survey, grouping.title)
    term = None if per_group or terms is None else _place(terms, choices.term)
    now = grouping if terms is None or term is None else grouping.among(terms.rows(term))
    name = _only_term(survey) if terms is None or term is None else terms.names[term]
    apart = {grouping.title, terms.title if terms else ""}
    asked = [one for one in measures if not (one.subject.background or one.subject.title in apart) and one.base.any()]
    courses = courses_of(survey, now, () if per_group else choices.course_list, name)
    earlier = [one for one in choices.past if not (per_group or (name and one.name == name))]
    question, items = min(grouping.formed_from, default=grouping.title), list(map(Item.of, asked))
    return Faculty(grouping.title, question, name, courses, grouping.labels, items, terms, term, earlier, per_group)


def _undated(files: tuple[str, ...]) -> tuple[str, ...]:
    """Return the files' names less their term, so that "Optics Fall 2025" is last term's "Optics Spring 2025"."""
    names = tuple((period and period.rest) or name for name, period in zip(files, periods_of(files), strict=True))
    return names if len(set(names)) == len(names) else files


def _place(terms: Grouping, name: str | None) -> int:
    if name is None:  # a stray date is no term
        return int(np.flatnonzero(terms.sizes >= np.median(terms.sizes) / 10)[-1])
    keys = list(map(key_of, terms.names))
    if key_of(name) not in keys:
        raise SurveyError(
            _("There is no term “{name}”. Choose from {known}.", name=name, known=listed(map(quoted, terms.names)))
        )
    return keys.index(key_of(name))


def _only_term(survey: Survey) -> str:
    """Return the one term that a column or the files' names give, or ""."""
    cells = (survey.table[header].unique().tolist() for header in survey.table if says_time(header))
    periods = periods_of([one.name for one in survey.sources])
    files = list({one.text for one in periods if one and any(one.when[:-1])})  # "survey_final" names no term
    return next((names[0] for names in (*cells, files) if len(names) == 1), "")
