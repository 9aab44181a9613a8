"""How large a file may be. Each limit is checked before the memory it guards is taken."""

from surveymix.errors import SurveyError
from surveymix.language import _

MEGABYTE = 2**20
MAX_BYTES = 250 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_ROWS = 1_048_576  # as in Excel
MAX_COLUMNS = 5_000
MAX_LINE = 10_000_000  # characters
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 30_000_000  # the workbook reader takes 32 bytes a cell, empty or not


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SurveyError(
            _("The file is larger than {limit} MB. Remove some rows or columns.", limit=MAX_BYTES // MEGABYTE)
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise SurveyError(
            _(
                "The workbook unpacks to more than {limit:,} MB. Save the sheet with the responses as CSV.",
                limit=MAX_UNPACKED_BYTES // MEGABYTE,
            )
        )


def checked_line(line: str) -> str:
    if len(line) > MAX_LINE:
        raise SurveyError(
            _("A line is longer than {limit:,} characters. Export the responses again, one a row.", limit=MAX_LINE)
        )
    return line


def check_shape(rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    if rows > MAX_ROWS:
        raise SurveyError(_("There are more than {limit:,} rows. Use a sample of the responses.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise SurveyError(_("There are more than {limit:,} columns. Remove those you do not need.", limit=MAX_COLUMNS))
    if rows * columns > max_cells:
        raise SurveyError(
            _(
                "The table spans more than {limit:,} cells. Remove some rows or columns, and any stray cell far from "
                "the table.",
                limit=max_cells,
            )
        )
