"""Which writer a file's suffix names."""

from collections.abc import Callable

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.data import write_csv, write_json, write_xlsx
from surveymix.reports.report import build_report
from surveymix.reports.script import python_script
from surveymix.reports.web import write_html
from surveymix.reports.word import write_docx
from surveymix.study.clusters import clusters_of, with_clusters_saved
from surveymix.study.project_file import write_project
from surveymix.study.study import Study

WRITERS: dict[str, Callable[[Study], bytes]] = {
    ".html": lambda study: write_html(build_report(clusters_of(study))),
    ".docx": lambda study: write_docx(build_report(clusters_of(study))),
    ".xlsx": lambda study: write_xlsx(clusters_of(study)),
    ".csv": lambda study: write_csv(clusters_of(study)),
    ".json": lambda study: write_json(clusters_of(study)),
    ".surveymix": lambda study: write_project(with_clusters_saved(study)),
    ".py": lambda study: python_script(clusters_of(study)).encode(),
}


def writer_for(suffix: str) -> Callable[[Study], bytes]:
    if writer := WRITERS.get(suffix.lower()):
        return writer
    raise SurveyError(
        _("There is no export as “{suffix}”. End the name in one of: {known}.", suffix=suffix, known=", ".join(WRITERS))
    )
