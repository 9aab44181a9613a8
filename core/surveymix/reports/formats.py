"""Which writer a file's suffix names."""

from collections.abc import Callable

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.data import write_csv, write_json, write_xlsx
from surveymix.reports.project_file import write_project
from surveymix.reports.report import build_report
from surveymix.reports.script import python_script
from surveymix.reports.web import write_html
from surveymix.reports.word import write_docx
from surveymix.study.findings import Findings

WRITERS: dict[str, Callable[[Findings], bytes]] = {
    ".html": lambda result: write_html(build_report(result)),
    ".docx": lambda result: write_docx(build_report(result)),
    ".xlsx": write_xlsx,
    ".csv": write_csv,
    ".json": write_json,
    ".surveymix": write_project,
    ".py": lambda result: python_script(result).encode(),
}


def writer_for(suffix: str) -> Callable[[Findings], bytes]:
    if writer := WRITERS.get(suffix.lower()):
        return writer
    raise SurveyError(
        _("There is no export as “{suffix}”. End the name in one of: {known}.", suffix=suffix, known=", ".join(WRITERS))
    )
