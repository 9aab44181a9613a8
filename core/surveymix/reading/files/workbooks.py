"""xlsx, xls and ods files: bytes to cells."""

import io
from dataclasses import replace
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.archives import Merges, safe_workbook
from surveymix.reading.files.delimited import NOT_A_TABLE
from surveymix.reading.files.frames import as_shown
from surveymix.reading.files.grid import STRAYS, Grid, grid_of
from surveymix.reading.files.limits import MAX_SHEET_CELLS, check_shape, check_unpacked_size
from surveymix.reading.files.sources import WORKBOOK_PARTS, ZIP

WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")  # how the files start
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def read_workbook(content: bytes) -> dict[str, Grid]:
    """Return the sheets that hold anything; hidden ones only where there are no others."""
    try:
        if ENCRYPTED in content:
            raise PasswordError
        content, n_strays, merges = safe_workbook(_members(content)) if content.startswith(ZIP) else (content, 0, [])
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        merged = dict(zip(workbook.sheet_names, merges, strict=False))
        sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        grids = {sheet.name: _read_sheet(workbook, sheet.name, merged.get(sheet.name)) for sheet in visible or sheets}
    except (SurveyError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise SurveyError(
            _("The workbook is protected by a password. Open it, and save a copy without the password.")
        ) from None
    except BaseException as error:  # a panic in the workbook reader is no Exception
        raise SurveyError(
            _("The workbook is damaged and cannot be opened. Download it again, or save it as CSV.")
        ) from error
    notes = (Message(STRAYS.template, count=n_strays),) if n_strays else ()
    return {name: replace(grid, notes=notes) for name, grid in grids.items() if grid.filled.any()}


def _members(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as archive:
        if WORKBOOK_PARTS.isdisjoint(archive.namelist()):
            raise SurveyError(str(NOT_A_TABLE))
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        members = {member.filename: archive.open(member).read(member.file_size) for member in archive.infolist()}
    if b"encryption-data" in members.get("META-INF/manifest.xml", b""):
        raise PasswordError
    return members


def _read_sheet(workbook: CalamineWorkbook, name: str, merges: Merges | None) -> Grid:
    """The reader finds the merged cells itself, except in an ods file."""
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=merges is None)
    if merges is None:
        merges = [(left, top, end) for (top, left), (end, _right) in sheet.merged_cell_ranges or [] if end > top]
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1, MAX_SHEET_CELLS)
    rows = sheet.to_python(skip_empty_area=False)
    grid = grid_of([cell if type(cell) is str else as_shown(cell) for cell in row] for row in rows)
    return replace(grid, merged=tuple(merges))
