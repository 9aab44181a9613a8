"""A faculty's reports as one zip: a sheet for each course, the departments, the whole, an overview and an index."""

import re
from io import BytesIO
from zipfile import ZipFile

import pandas as pd

from surveymix.comparison.sources import course_column
from surveymix.faculty.courses import COURSE, DEPARTMENT, Unit
from surveymix.language import _
from surveymix.progress import Progress, part, unwatched
from surveymix.reports.course_sheet import course_sheet
from surveymix.reports.report import build_document
from surveymix.reports.sheets import xlsx_bytes
from surveymix.reports.word import blank_file, write_docx
from surveymix.study.faculty import faculty_of
from surveymix.study.overview import Overview
from surveymix.study.reporting import Results
from surveymix.study.study import Study

UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]+|(?<=^(?:con|prn|aux|nul))$', re.IGNORECASE)
LONGEST_NAME = 60


def overview_of(study: Study, progress: Progress = unwatched, *, per_group: bool = False) -> Overview:
    """Return a study's faculty with its written answers read, which is what takes the time."""
    overview = Overview(
        faculty_of(study, per_group=per_group), Results(study, lambda share: progress(min(2 * share, 1)))
    )
    overview.whole.themes  # noqa: B018
    return overview


def write_overview(overview: Overview) -> bytes:
    """Return the overview as a workbook."""
    sheets = {
        _("Courses"): overview.courses(),
        _("Departments"): overview.departments(),
        _("Ratings"): overview.ratings(),
        _("Themes"): overview.points(),
        _("Unmatched"): overview.mismatches(),
    }
    return xlsx_bytes(sheets, wraps=True)


def write_zip(study: Study, progress: Progress = unwatched, *, per_group: bool = False) -> bytes:
    """Return the zip. A report that fails is named in the index and in a note, and stops no other.

    With `per_group`, there is a sheet for each group that the study compares, beside the full report on them all.
    """
    template, content = study.decisions.faculty.template, BytesIO()
    blank_file("en", template)  # refuses a bad one before the work
    overview = overview_of(study, part(progress, 0, 2), per_group=per_group)
    faculty = overview.faculty
    units = [*([] if per_group else [faculty.whole]), *faculty.departments, *faculty.current]
    is_course = not per_group or faculty.column in {course_column(study.survey), study.decisions.faculty.course}
    index, failed = [], []
    with ZipFile(content, "w") as archive:
        if per_group:
            whole = build_document(Results(study, lambda _share: progress(0.5)))
            name = "0" * len(str(len(units))) + " " + _("All groups") + ".docx"
            archive.writestr(name, write_docx(whole, template))
        for place, (unit, path) in enumerate(zip(units, _paths(units, per_group), strict=True), start=1):
            try:
                archive.writestr(path, write_docx(course_sheet(overview, unit, is_course), template))
            except Exception as error:  # one course must not cost an office its whole run
                failed.append(
                    _("No report could be written for {name} ({error}).", name=path, error=type(error).__name__)
                )
                path = ""
            if unit.level == COURSE:
                row = {_("File"): path} | overview.names(unit)
                index.append(row | {header: cell for header, cell in unit.listed.items() if header not in row})
            progress(0.5 + place / len(units) / 2)
        if is_course:  # other groups, such as years or genders, are not to be judged
            archive.writestr(_("Overview") + ".xlsx", write_overview(overview))
        archive.writestr(_("Index") + ".xlsx", xlsx_bytes({_("Index"): pd.DataFrame(index)}))
        if failed:
            archive.writestr(_("Left out") + ".txt", "\r\n".join(failed).encode("utf-8-sig"))
    return content.getvalue()


def safe_name(text: str) -> str:
    """Return a file name that every system takes."""
    return UNFIT_FOR_A_NAME.sub("_", text)[:LONGEST_NAME].strip(" .") or "_"


def _paths(units: list[Unit], are_numbered: bool) -> list[str]:
    """Return a path for each unit's report. No two are the same, even where the case of letters does not count."""
    if are_numbered:
        return [f"{place:0{len(str(len(units)))}} {safe_name(one.name)}.docx" for place, one in enumerate(units, 1)]
    folders, paths = {COURSE: _("Courses") + "/", DEPARTMENT: _("Departments") + "/"}, dict[str, str]()
    for place, unit in enumerate(units):
        stem = folders.get(unit.level, "") + safe_name(unit.name or _("All courses"))
        stem += f" ({place})" * (stem.casefold() in paths)
        paths[stem.casefold()] = stem + ".docx"
    return list(paths.values())
