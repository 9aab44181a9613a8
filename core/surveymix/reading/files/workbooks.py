"""xlsx, xls and ods files: bytes to cells.

The workbook reader allocates a sheet's whole rectangle, and a copy of each cell's text, before it can be asked their
size. One cell in a far corner would end the process, so a sheet is measured first, and loses such cells.
"""

import io
import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import itemgetter
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.delimited import NOT_A_TABLE
from surveymix.reading.files.frames import as_shown
from surveymix.reading.files.grid import STRAYS, Grid, grid_of
from surveymix.reading.files.limits import MAX_COLUMNS, MAX_SHEET_CELLS, check_shape, check_unpacked_size
from surveymix.reading.files.sources import WORKBOOK_PARTS, ZIP

WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")  # how the files start
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")

Merges = list[tuple[int, int, int]]  # as in Grid

FILLED_CELL = re.compile(rb' r="([A-Z]{1,5})(\d{1,10})"[^>/]*>')
WHOLE_CELL = re.compile(rb"<((?:\w+:)?c)(?: [^<>]*?)?" + FILLED_CELL.pattern + rb".*?</\1>", re.DOTALL)
SHARED_TEXT = re.compile(rb' t="s"[^>/]*><(?:\w+:)?v>(\d{1,10})')
LONG_ODS_GAP = re.compile(  # of empty rows, or of more empty columns than a table may have
    rb'(?<=rows-repeated=")\d{4,}(?="[^>]*>(<table:table-cell(?![^>]*value)[^>]*/>)*</table:)'
    rb'|(?<=<table:table-cell table:number-columns-repeated=")([5-9]|\d{2,})\d{3}(?="/>)'
)

ROOMY = 1_000_000  # a sheet that spans fewer cells is read whole, and its strays are found later
FAR = 50  # empty rows or columns
MOST_STRAYS = 50


def read_workbook(content: bytes) -> dict[str, Grid]:
    """Return the sheets that hold anything; hidden ones only where there are no others."""
    try:
        if ENCRYPTED in content:
            raise PasswordError
        content, n_strays, merges = _measured(content) if content.startswith(ZIP) else (content, 0, [])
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


def _read_sheet(workbook: CalamineWorkbook, name: str, merges: Merges | None) -> Grid:
    """Return a sheet's cells. The reader finds the merged ones itself, except in an ods file."""
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=merges is None)
    if merges is None:
        merges = [(left, top, end) for (top, left), (end, _right) in sheet.merged_cell_ranges or [] if end > top]
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1, MAX_SHEET_CELLS)
    rows = sheet.to_python(skip_empty_area=False)
    grid = grid_of([cell if type(cell) is str else as_shown(cell) for cell in row] for row in rows)
    return replace(grid, merged=tuple(merges))


def _measured(content: bytes) -> tuple[bytes, int, list[Merges]]:
    """Return a zipped workbook that is safe to open, the stray cells it lost, and an ods file's merges by sheet."""
    with ZipFile(io.BytesIO(content)) as archive:
        if WORKBOOK_PARTS.isdisjoint(archive.namelist()):
            raise SurveyError(str(NOT_A_TABLE))
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        members = {member.filename: archive.open(member).read(member.file_size) for member in archive.infolist()}
    if b"encryption-data" in members.get("META-INF/manifest.xml", b""):
        raise PasswordError
    n_strays, merges = 0, []
    if "content.xml" in members:
        members["content.xml"] = LONG_ODS_GAP.sub(b"999", members["content.xml"])
        merges = [_ods_merges(sheet) for sheet in re.split(rb"<table:table[ >]", members["content.xml"])[1:]]
    shared = next((xml for name, xml in members.items() if name.lower() == "xl/sharedstrings.xml"), b"")
    text_sizes, unpacked = [len(text) for text in re.split(rb"</(?:\w+:)?si>", shared)], 0
    for name in (name for name in members if name.startswith("xl/worksheets/")):
        unpacked += sum(text_sizes[int(cell[1])] for cell in SHARED_TEXT.finditer(members[name]))
        check_unpacked_size(unpacked)
        members[name], count = _without_far_cells(members[name])
        n_strays += count
    with ZipFile(safe := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return safe.getvalue(), n_strays, merges


def _without_far_cells(xml: bytes) -> tuple[bytes, int]:
    """Return an xlsx sheet that is small enough to open, and the number of cells that were taken out."""
    rows, columns = before = _filled_cells(xml)
    if max(rows, default=0) * max(columns, default=0) > ROOMY or max(columns, default=0) > MAX_COLUMNS:
        height, width = _last_before_strays(rows), _last_before_strays(columns)
        if (height, width) != (max(rows), max(columns)):
            xml = WHOLE_CELL.sub(lambda one: b"" if int(one[3]) > height or _column(one[2]) > width else one[0], xml)
            rows, columns = _filled_cells(xml)
    check_shape(max(rows, default=0), max(columns, default=0), MAX_SHEET_CELLS)
    return xml, before[0].total() - rows.total()


def _filled_cells(xml: bytes) -> tuple[Counter[int], Counter[int]]:
    """Return the number of filled cells in each row, and in each column."""
    rows, columns = (Counter(map(itemgetter(part), FILLED_CELL.finditer(xml))) for part in (2, 1))
    return Counter({int(row): n for row, n in rows.items()}), Counter({_column(name): n for name, n in columns.items()})


def _last_before_strays(cells: Counter[int]) -> int:
    """Return the last row or column before a wide gap that has only a few cells beyond it."""
    places, least = sorted(cells), max(cells.total() - MOST_STRAYS, cells.total() / 2)
    gaps = zip(pairwise(places), accumulate(cells[place] for place in places), strict=False)
    return next((last for (last, later), kept in gaps if later - last > FAR and kept >= least), places[-1])


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_merges(sheet: bytes) -> Merges:
    """Check the size of an ods sheet, whose rows and cells say how often they repeat, and return its merged cells."""

    def count(attribute: bytes, element: bytes) -> int:
        return int(found[1]) if (found := re.match(rb'[^>]*number-%b="(\d+)"' % attribute, element)) else 1

    merges, row, width, unpacked = [], 0, 0, 0
    for line in re.split(rb"<table:table-row(?=[ />])", sheet)[1:]:
        row, column = row + (n_rows := count(b"rows-repeated", line)), 0
        for cell in re.split(rb"<table:(?:covered-)?table-cell", line)[1:]:
            column += (n_columns := count(b"columns-repeated", cell))
            if b"office:value-type" in cell:
                check_shape(row, width := max(width, column), MAX_SHEET_CELLS)
                unpacked += n_rows * n_columns * len(cell)
                if (spanned := count(b"rows-spanned", cell)) > 1:
                    merges.append((column - 1, row - 1, row + spanned - 2))
    check_unpacked_size(unpacked)
    return merges
