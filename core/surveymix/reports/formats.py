"""Which writer a file's suffix names."""

from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import PurePath

from surveymix.progress import Progress, unwatched
from surveymix.reports.bundle import overview_of, safe_name, write_overview, write_zip
from surveymix.reports.data import write_csv, write_json
from surveymix.reports.report import build_document
from surveymix.reports.script import python_script
from surveymix.reports.web import write_html
from surveymix.reports.word import write_docx
from surveymix.reports.workbook import write_xlsx
from surveymix.study.clusters import clusters_of, with_clusters_saved
from surveymix.study.project_file import write_project
from surveymix.study.reporting import Results
from surveymix.study.saving import checked_suffix
from surveymix.study.study import Study

Writers = Mapping[str, Callable[[Results], bytes]]
WRITERS: Writers = {
    ".docx": lambda results: write_docx(build_document(results)),
    ".html": lambda results: write_html(build_document(results)),
    ".zip": lambda results: write_zip(results.study, results.progress, per_group=True),
    ".json": write_json,
    ".xlsx": write_xlsx,
    ".csv": lambda results: write_csv(clusters_of(results.study, results.progress)),
    ".py": lambda results: python_script(results).encode(),
    ".surveymix": lambda results: write_project(with_clusters_saved(results.study)),
}
FACULTY_WRITERS: Writers = {
    ".zip": lambda results: write_zip(results.study, results.progress),
    ".xlsx": lambda results: write_overview(overview_of(results.study, results.progress)),
    ".surveymix": lambda results: write_project(results.study),
}


def export(study: Study, suffix: str, writers: Writers = WRITERS, progress: Progress = unwatched) -> bytes:
    """Return the content of the file that the suffix names."""
    return writers[checked_suffix(suffix, writers)](Results(study, progress))


def download_name(study: Study, kind: str, suffix: str) -> str:
    """Return a name such as "answers-CS101-report.docx", with no person's name in it."""
    results = Results(study)
    parts = PurePath(study.survey.sources[0].name).stem, *chain(*results.conditions.values())
    stem = "-".join(map(results.gate.file_name, parts))
    return f"{safe_name(stem)}-{safe_name(kind)}{suffix}"
