"""From files to a study, for the dashboard and the command line alike."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.faculty.choices import FacultyChoices
from surveymix.faculty.courses import read_course_list
from surveymix.language import _
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source
from surveymix.study.carrying import next_term
from surveymix.study.project_file import load_project
from surveymix.study.study import Study

File = Path | Source


def is_project(file: File) -> bool:
    return file.name.lower().endswith(".surveymix")


def open_files(files: Sequence[File], **corrections: Any) -> Study:
    """Return the study of some files. Surveys are merged, and a project beside them lends them its settings."""
    projects, surveys = [file for file in files if is_project(file)], [file for file in files if not is_project(file)]
    if len(projects) > 1:
        raise SurveyError(_("Several project files were given. Open one at a time."))
    if not projects:
        return Study(read_survey(surveys, **corrections))
    study = load_project(projects[0].content if isinstance(projects[0], Source) else projects[0])
    if surveys:
        return next_term(study, read_survey(surveys, **corrections))
    if corrections:
        raise SurveyError(
            _("A project holds its survey as already read. Correct how the original file is read instead.")
        )
    return study


def open_example(key: str) -> Study:
    example = EXAMPLES[key]
    listed = FacultyChoices(course_list=read_course_list(example.course_list) if example.course_list else ())
    study = Study(read_survey(example.path)).with_roles(example.roles)
    return study.decide(known_column=example.known_column, faculty=listed)


def typed_list(text: str) -> tuple[str, ...]:
    """Return the entries between commas, each once."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", text)))))


def synonym_groups(entries: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    """Return the groups of synonyms, given each as a list between commas."""
    return tuple(dict.fromkeys(filter(None, map(typed_list, entries))))
