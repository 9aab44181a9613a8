"""From files to a workspace, for the dashboard and the command line alike."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.project import open_project, with_saved_roles
from surveymix.reading.columns.roles import CHOSEN, title_if_there, with_roles
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source, Survey
from surveymix.study.roster import Roster
from surveymix_dashboard.workspace import Workspace

File = Path | Source


def is_project(file: File) -> bool:
    return file.name.lower().endswith(".surveymix")


def open_files(files: Sequence[File], **corrections: str | int | None) -> Workspace:
    """Surveys are merged. A project alone reopens, and beside a survey it lends that survey its settings."""
    projects, surveys = [file for file in files if is_project(file)], [file for file in files if not is_project(file)]
    if len(projects) > 1:
        raise SurveyError(_("Several project files were given. Open one at a time."))
    if not projects:
        return Workspace(read_survey(surveys, **corrections))  # type: ignore[arg-type]
    saved = open_project(projects[0].content if isinstance(projects[0], Source) else projects[0])
    work = Workspace.of(saved)
    if surveys:
        survey = with_saved_roles(open_files(surveys, **corrections).loaded, saved.survey)
        return replace(
            _for_other_rows(work, survey), n_clusters=saved.clustering.n_clusters, n_states=saved.settings.n_states
        )
    if any(value is not None for value in corrections.values()):
        raise SurveyError(
            _("A project holds its survey as already read. Correct how the original file is read instead.")
        )
    return work


def open_example(key: str) -> Workspace:
    example = EXAMPLES[key]
    return Workspace(read_survey(example.path, example.roles), key, known_column=example.known_column)


def read_again(work: Workspace, sources: Sequence[Source]) -> Workspace:
    """The same files under another sheet, encoding or header row, with all the work that still applies."""
    survey, before = read_survey(sources), work.loaded
    for question in before.questions:
        if str(question.reason) == str(CHOSEN):
            with suppress(SurveyError):  # the column is gone, or no longer fits the role
                survey = with_roles(survey, dict.fromkeys(question.columns, question.role))
    same_sheets = [source.sheet for source in sources] == [source.sheet for source in before.sources]
    again = _for_other_rows(work, survey)
    if len(survey) != len(before) or not same_sheets:
        return again
    return replace(again, roster=work.roster, labelling=replace(work.labelling, column=again.labelling.column))


def typed_list(text: str) -> tuple[str, ...]:
    """The entries between commas, each once."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", text)))))


def synonym_groups(entries: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    """Each entry lists the words of one group."""
    return tuple(dict.fromkeys(filter(None, map(typed_list, entries))))


def _for_other_rows(work: Workspace, survey: Survey) -> Workspace:
    """The settings alone: names, quotes and labels belong to the people who were in the rows."""
    labelling = replace(work.labelling, column=title_if_there(survey, work.labelling.column), labels={}, at_random=())
    known = title_if_there(survey, work.known_column)
    return replace(work, survey=survey, known_column=known, roster=Roster(), labelling=labelling, saved={}, caches={})
