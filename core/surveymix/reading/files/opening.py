"""Open a source of any format as a grid of cells."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.delimited import check_is_text, detect_delimiter, read_delimited
from surveymix.reading.files.dictionaries import dictionary_in
from surveymix.reading.files.encodings import detect_encoding, is_undecided
from surveymix.reading.files.frames import FrameSource
from surveymix.reading.files.grid import Grid
from surveymix.reading.files.headers import find_header
from surveymix.reading.files.layouts import PLAIN
from surveymix.reading.files.limits import check_size
from surveymix.reading.files.sources import naming
from surveymix.reading.files.spss import is_spss, read_spss
from surveymix.reading.files.workbooks import is_workbook, read_workbook
from surveymix.reading.files.zips import unzipped
from surveymix.reading.survey import Source

PREVIEW_ROWS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Opened:
    """A source's cells, and the settings they were read with, whether detected or given."""

    grid: Grid
    sheets: Mapping[str, Grid] = field(default_factory=dict)  # a workbook's
    sheet: str | None = None
    encoding: str | None = None  # a text file's, as is the delimiter
    delimiter: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Preview:
    """The top of a file as it stands, and the settings it is read with."""

    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    delimiter: str | None
    header_row: int
    rows: pd.DataFrame  # strings; rows and columns are numbered from 1
    is_undecided: bool  # the encoding is a guess


def open_source(source: Source) -> Opened:
    check_size(len(source.content))
    content = unzipped(source)[0].content
    if is_workbook(content):
        opened = _open_workbook(content, source.sheet)
    elif is_spss(content):
        opened = Opened(read_spss(content))
    else:
        opened = _open_text(content, source)
    if not opened.grid.filled.any():
        raise _empty()
    return opened


def preview(source: Source) -> Preview:
    """Works where the header row is wrong too, so that the user can see which is right."""
    with naming(source.name):
        opened = open_source(source)
        grid = opened.grid
        header_row = source.header_row or find_header(grid).rows.start + 1
    rows = pd.DataFrame(grid.texts[grid.codes[: max(header_row, 1) + PREVIEW_ROWS]], dtype="str")
    rows.index, rows.columns = rows.index + 1, rows.columns + 1
    return Preview(
        tuple(opened.sheets),
        opened.sheet,
        opened.encoding,
        opened.delimiter,
        header_row,
        rows,
        is_undecided(grid.notes),
    )


def _empty() -> SurveyError:
    return SurveyError(_("The file is empty. Export the responses again."))


def _open_workbook(content: bytes, sheet: str | None) -> Opened:
    sheets = read_workbook(content)
    if not sheets:
        raise _empty()
    sheet = sheet or max(sheets, key=lambda name: _sheet_rank(sheets[name], sheets.values()))
    if sheet not in sheets:
        raise SurveyError(
            _("There is no sheet “{sheet}”. Choose one of: {sheets}.", sheet=sheet, sheets=", ".join(sheets))
        )
    grid = sheets[sheet]
    if len(sheets) > 1:
        note = Message("The workbook has several sheets. “{sheet}” was read.", sheet=sheet)
        grid = replace(grid, notes=(note, *grid.notes))
    return Opened(grid, sheets, sheet)


def _sheet_rank(grid: Grid, sheets: Collection[Grid]) -> tuple[bool, bool, int]:
    """The responses are on the sheet that a platform wrote, or else on the fullest."""
    header = find_header(grid)
    has_responses = len(grid) >= header.rows.stop + 2 and not header.layout.side_sheet
    has_responses &= not any(dictionary_in(grid, find_header(other).names) for other in sheets if other is not grid)
    return has_responses, header.layout is not PLAIN, int(grid.filled.sum())


def _open_text(content: bytes, source: Source) -> Opened:
    encoding, notes = (source.encoding, ()) if source.encoding else detect_encoding(content)
    check_is_text(content, encoding)
    delimiter = source.delimiter or detect_delimiter(content, encoding)
    grid = read_delimited(content, encoding, delimiter)
    grid = replace(grid, is_records=isinstance(source, FrameSource), notes=notes)
    return Opened(grid, encoding=encoding, delimiter=delimiter)
