"""xlsx, xls and ods files: bytes to cells."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, PasswordError, SheetTypeEnum, SheetVisibleEnum

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.archives import Archive, checked_archive
from surveymix.reading.files.delimited import not_a_table
from surveymix.reading.files.frames import as_shown
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.limits import MAX_SHEET_CELLS, MEGABYTE, check_shape
from surveymix.reading.files.strays import stray_note
from surveymix.reading.files.zips import WORKBOOK_PARTS, ZIP

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
MANIFEST = "META-INF/manifest.xml"
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def read_workbook(content: bytes) -> dict[str, Grid]:
    """The sheets that hold anything; hidden ones only where there are no others."""
    with _plain_refusals():
        if content.startswith(ZIP):
            _check_is_open_workbook(content)
        elif ENCRYPTED in content:
            raise PasswordError
        archive = checked_archive(content) if content.startswith(ZIP) else Archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(archive.content))
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        grids = {sheet.name: _read_sheet(workbook, sheet.name, archive) for sheet in visible or sheets}
    return {name: grid for name, grid in grids.items() if grid.filled.any()}


@contextmanager
def _plain_refusals() -> Iterator[None]:
    try:
        yield
    except SurveyError:
        raise
    except PasswordError:
        raise SurveyError(
            _("The workbook is protected by a password. Open it, and save a copy without the password.")
        ) from None
    except BaseException as error:
        # A panic in the workbook reader is no Exception, and its class cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise SurveyError(
            _("The workbook is damaged and cannot be opened. Download it again, or save it as CSV.")
        ) from error


def _check_is_open_workbook(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = set(archive.namelist())
        if MANIFEST in names and b"encryption-data" in archive.open(MANIFEST).read(MEGABYTE):
            raise PasswordError
        if not WORKBOOK_PARTS & names:
            raise not_a_table()


def _read_sheet(workbook: CalamineWorkbook, name: str, archive: Archive) -> Grid:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        ranges = sheet.merged_cell_ranges or []
        merged = [(left, top, bottom) for (top, left), (bottom, _right) in ranges if bottom > top]
    except MergedCellsNotSupported:  # ods
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), archive.merged.get(name, [])
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1, MAX_SHEET_CELLS)
    rows = sheet.to_python(skip_empty_area=False)
    grid = grid_of([cell if type(cell) is str else as_shown(cell) for cell in row] for row in rows)
    notes = (stray_note(archive.n_strays),) if archive.n_strays else ()
    return replace(grid, merged=tuple(merge for merge in merged if merge[0] <= last_column), notes=notes)
