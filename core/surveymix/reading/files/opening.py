"""Open a source of any format as a grid of cells."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.delimited import read_delimited
from surveymix.reading.files.dictionaries import dictionary_in
from surveymix.reading.files.encodings import detect_encoding
from surveymix.reading.files.frames import FrameSource
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.headers import find_header
from surveymix.reading.files.layouts import PLAIN
from surveymix.reading.files.limits import check_size
from surveymix.reading.files.sources import unzipped
from surveymix.reading.files.spss import read_spss
from surveymix.reading.files.workbooks import WORKBOOKS, read_workbook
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
    header_row: int = 1

    @property
    def rows(self) -> pd.DataFrame:
        """The top of the sheet as it stands, with rows and columns numbered from 1."""
        rows = pd.DataFrame(self.grid.texts[self.grid.codes[: max(self.header_row, 1) + PREVIEW_ROWS]], dtype="str")
        return rows.set_axis(rows.index + 1).set_axis(rows.columns + 1, axis=1)


def open_source(source: Source) -> Opened:
    """Return a source's cells. A wrong header row is no error here, so that the user can see which is right."""
    check_size(len(source.content))
    content = unzipped(source)[0].content
    if content.startswith(WORKBOOKS):
        opened = _open_workbook(read_workbook(content), source.sheet)
    elif content.startswith((b"$FL2", b"$FL3")):
        opened = Opened(read_spss(content))
    else:
        encoding, notes = (source.encoding, ()) if source.encoding else detect_encoding(content)
        grid, delimiter = read_delimited(content, encoding, source.delimiter)
        grid = replace(grid, is_records=isinstance(source, FrameSource), notes=notes)
        opened = Opened(grid, encoding=encoding, delimiter=delimiter)
    if not opened.grid.filled.any():
        raise SurveyError(_("The file is empty. Export the responses again."))
    return replace(opened, header_row=source.header_row or find_header(opened.grid).rows.start + 1)


def _open_workbook(sheets: Mapping[str, Grid], sheet: str | None) -> Opened:
    if not sheets:
        return Opened(grid_of([[""]]))
    sheet = sheet or max(sheets, key=lambda name: _sheet_rank(sheets[name], sheets.values()))
    if sheet not in sheets:
        raise SurveyError(
            _("There is no sheet “{sheet}”. Choose one of: {sheets}.", sheet=sheet, sheets=", ".join(sheets))
        )
    notes = [Message("The workbook has several sheets. “{sheet}” was read.", sheet=sheet)] if len(sheets) > 1 else []
    return Opened(replace(sheets[sheet], notes=(*notes, *sheets[sheet].notes)), sheets, sheet)


def _sheet_rank(grid: Grid, sheets: Collection[Grid]) -> tuple[bool, bool, int]:
    """Return a key that is highest for the sheet that a platform wrote, or else for the fullest."""
    header = find_header(grid)
    has_responses = len(grid) >= header.rows.stop + 2 and not header.layout.side_sheet
    has_responses &= not any(dictionary_in(grid, find_header(other).names) for other in sheets if other is not grid)
    return has_responses, header.layout is not PLAIN, int(grid.filled.sum())
