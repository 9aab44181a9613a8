"""Which writer a file's suffix names."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Protocol

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.gate import gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reports.bundle import safe_name, write_zip
from surveymix.reports.data import write_csv, write_json
from surveymix.reports.report import build_document
from surveymix.reports.script import python_script
from surveymix.reports.web import write_html
from surveymix.reports.word import write_docx
from surveymix.reports.workbook import write_xlsx
from surveymix.study.clusters import clusters_of, with_clusters_saved
from surveymix.study.project_file import write_project
from surveymix.study.reporting import Results
from surveymix.study.study import Study

WRITERS: dict[str, Callable[[Results], bytes]] = {
    ".docx": lambda results: write_docx(build_document(results)),
    ".html": lambda results: write_html(build_document(results)),
    ".zip": lambda results: write_zip(results.study, results.progress, per_group=True),
    ".json": write_json,
    ".xlsx": write_xlsx,
    ".csv": lambda results: write_csv(clusters_of(results.study, results.progress)),
    ".py": lambda results: python_script(results).encode(),
    ".surveymix": lambda results: write_project(with_clusters_saved(results.study)),
}


class Writer(Protocol):
    def __call__(self, study: Study, progress: Progress = unwatched) -> bytes: ...


def writer_for(suffix: str) -> Writer:
    """The function that writes a study in this format, in the current language."""
    if suffix.lower() not in WRITERS:
        known = ", ".join(WRITERS)
        raise SurveyError(
            _("There is no export as “{suffix}”. End the name in one of: {known}.", suffix=suffix, known=known)
        )
    return partial(_write, suffix.lower())


def download_name(study: Study, kind: str, suffix: str) -> str:
    """Such as "answers-CS101-report.docx", with no person's name in it."""
    survey = study.survey
    values = [value for accepted in (survey.filter.conditions if survey.filter else {}).values() for value in accepted]
    gate = gate_of(survey, study.decisions.masking)
    stem = "-".join(map(gate.file_name, [PurePath(survey.sources[0].name).stem, *values]))
    return f"{safe_name(stem)}-{kind}{suffix}"


def _write(suffix: str, study: Study, progress: Progress = unwatched) -> bytes:
    return WRITERS[suffix](Results(study, progress))
