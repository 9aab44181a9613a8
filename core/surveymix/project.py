"""Reopening a saved analysis, and repeating it on another file."""

from dataclasses import replace
from io import BytesIO
from os import PathLike
from pathlib import Path

from surveymix.analysis import cluster
from surveymix.errors import SurveyError
from surveymix.features.build import build_features
from surveymix.language import _
from surveymix.progress import Progress, unwatched
from surveymix.reading.columns.roles import title_if_there, with_roles
from surveymix.reading.survey import Survey
from surveymix.reports.project_file import read_project
from surveymix.result import Result


def open_project(file: str | PathLike[str] | bytes) -> Result:
    """The result as it was saved. Nothing is detected or fitted again; only the index for search is built anew."""
    try:
        with BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb") as stream:
            result = read_project(stream, Result)
    except OSError as error:
        raise SurveyError(_("{path} cannot be opened. Check its name and its folder.", path=file)) from error
    glossary = build_features(result.survey, result.features.word_lists).glossary
    return replace(result, features=replace(result.features, glossary=glossary))


def with_saved_roles(survey: Survey, saved: Survey) -> Survey:
    """Next term's survey, with the saved roles for the columns that both have."""
    shared = {
        header: role
        for header, role in saved.roles.items()
        if header in survey.table and saved.table[header].ne("").any()  # an empty column's role was no decision
    }
    if set(shared.values()) <= {"ignore", "profile"}:
        raise SurveyError(
            _("This file has none of the project's questions. Choose a file from the same questionnaire.")
        )
    return with_roles(survey, shared)


def repeat_project(saved: Result, survey: Survey, progress: Progress = unwatched) -> Result:
    """The saved analysis of another file. Names and quotes stay behind: they belong to other people."""
    survey = with_saved_roles(survey, saved.survey)
    result = cluster(
        survey, saved.clustering.n_clusters, **vars(saved.settings), words=saved.features.word_lists, progress=progress
    )
    return replace(
        result,
        presentation=replace(result.presentation, masked=saved.presentation.masked),
        known_column=title_if_there(survey, saved.known_column),
    )
