"""The public call that reports on every course of a faculty."""

from dataclasses import dataclass, replace
from os import PathLike

import pandas as pd

from surveymix.api.exporting import Exportable
from surveymix.comparison.sources import typed_grouping
from surveymix.faculty.courses import read_course_list
from surveymix.privacy.concerns import confidential_list
from surveymix.progress import Progress, unwatched
from surveymix.reading.files.sources import File, sources_of
from surveymix.reading.survey import Survey
from surveymix.reports.bundle import overview_of
from surveymix.reports.formats import FACULTY_WRITERS, export
from surveymix.reports.word import blank_file
from surveymix.study.carrying import next_term
from surveymix.study.faculty import faculty_of
from surveymix.study.project_file import load_project
from surveymix.study.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class FacultyReport(Exportable):
    """One term of a faculty. `faculty_report` makes one, and the work is done when it is first read or saved.

    `save` and `export` write all the reports (.zip), the overview (.xlsx) or the project for next term (.surveymix).
    """

    study: Study
    progress: Progress = unwatched

    def __repr__(self) -> str:
        return f"<FacultyReport: {len(faculty_of(self.study).current):,} courses>"

    def overview(self) -> pd.DataFrame:
        """Return a row for each course: whether it needs attention and why, and its response rate."""
        return overview_of(self.study, self.progress).courses()

    def unmatched(self) -> pd.DataFrame:
        """Return the courses and the responses that match nothing."""
        return overview_of(self.study, self.progress).mismatches()

    def confidential(self) -> pd.DataFrame:
        """Return the sentences that no report quotes, each with its course and with no name masked."""
        return confidential_list(self.study.survey, faculty_of(self.study).question, self.study.decisions.masking)

    @property
    def survey(self) -> Survey:
        return self.study.survey

    def _write(self, suffix: str) -> bytes:
        return export(self.study, suffix, FACULTY_WRITERS, self.progress)


def faculty_report(
    survey: Survey,
    course: str | None = None,
    *,
    course_list: File | None = None,
    term: str | None = None,
    template: File | None = None,
    last_term: str | PathLike[str] | None = None,
    progress: Progress = unwatched,
) -> FacultyReport:
    """Report on each course, each department and the whole, and say which courses need attention.

    Parameters
    ----------
    survey : Survey
    course : str, optional
        The column that names the courses. By default the likeliest, or else each file is a course.
    course_list : path or DataFrame, optional
        A row for each course, with its enrolment, teacher and department.
    term : str, optional
        By default the latest.
    template : path, optional
        A Word file with the office's letterhead and styles.
    last_term : path, optional
        A project file, whose corrections, themes and template are used, and whose figures give the trends.
    progress : callable, optional
        Called with the share done. It may raise to stop the work.

    Examples
    --------
    >>> faculty_report(read_survey("answers.xlsx"), course_list="courses.xlsx").save("term.zip")
    """
    study = Study.of(survey)
    study = next_term(load_project(last_term), survey) if last_term else study
    return FacultyReport(for_faculty(study, course, course_list, term, template), progress)


def for_faculty(
    study: Study,
    course: str | None = None,
    course_list: File | None = None,
    term: str | None = None,
    template: File | None = None,
) -> Study:
    """Return the study with those of the choices that are given. One that does not fit is refused."""
    choices = study.decisions.faculty
    if course is not None:
        choices = replace(choices, course=typed_grouping(study.survey, course).title, term=None)
    if course_list is not None:
        choices = replace(choices, course_list=read_course_list(course_list))
    if term is not None:
        choices = replace(choices, term=str(term))
    if template is not None:
        choices = replace(choices, template=sources_of(template)[0].content)
        blank_file("en", choices.template)
    study = study.decide(faculty=choices)
    faculty_of(study)
    return study
