"""Tables as xlsx and CSV files in which text stays text."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import chain
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd

from surveymix.language import _
from surveymix.study.saving import checked_suffix
from surveymix.wording import width

TABLES = ".xlsx", ".csv"
CELL_LIMIT = 32_767  # Excel's, in UTF-16 units
CHUNK_CELLS = 200_000
LINE = 52  # letters, in the widest column
# A number that Excel shows again just as it was typed: not 007, not 1.50, not a long id.
PLAIN_NUMBER = re.compile(r"0|-?(?=.{1,11}$)(?:[1-9][0-9]*|(?:0|[1-9][0-9]*)\.[0-9]*[1-9])")
# What XML cannot hold goes in as _x0001_, so an underscore that already starts such a code needs one too.
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def table_file(suffix: str, sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """Return a workbook of the tables, or a CSV file of the first."""
    return csv_bytes(next(iter(sheets.values()))) if checked_suffix(suffix, TABLES) == ".csv" else xlsx_bytes(sheets)


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame], *, wraps: bool = False) -> bytes:
    """Return one sheet a table, under a frozen header. Headers may repeat, and a missing value is an empty cell.

    An empty table after the first is left out. With `wraps`, long text takes several lines, and a sheet prints on the
    width of a page. The cells are written here, each distinct value once: many times faster than through openpyxl.
    """
    from surveymix.reports.sheet_layout import empty_workbook  # openpyxl is slow to import

    sheets = {name: table for place, (name, table) in enumerate(sheets.items()) if len(table) or not place}
    files, styles = empty_workbook(sheets, wraps)
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for place, table in enumerate(sheets.values(), start=1):
            name = f"xl/worksheets/sheet{place}.xml"
            before, after = re.split(r"(?<=<sheetData>).*(?=</sheetData>)", files.pop(name).decode())
            with archive.open(name, "w") as part:
                part.writelines(text.encode() for text in chain([before], _rows(table, *styles), [after]))
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def csv_bytes(table: pd.DataFrame) -> bytes:
    """Return UTF-8 with the mark that Excel looks for. Text that would run as a formula gets a ' in front."""

    def disarmed(value: object) -> object:
        is_formula = (
            isinstance(value, str) and re.match(r"\s*[=+@＝＋＠－-]", value) and not PLAIN_NUMBER.fullmatch(value)
        )
        return f"'{value}" if is_formula else value

    safe = table.apply(lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(disarmed))
    return safe.rename(columns=disarmed).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig", "replace")


def _rows(table: pd.DataFrame, header_style: int, text_style: int) -> Iterator[str]:
    """Yield the rows' XML in pieces. Each distinct value is worded once."""
    heights = [""] * (len(table) + 1)
    if text_style:  # LibreOffice would not fit the rows to their text
        lines = 3, *(1 + max(map(width, map(str, row))) // LINE for row in table.to_numpy())
        heights = [f' ht="{15 * count}" customHeight="1"' for count in lines]
    yield f'<row r="1"{heights[0]}>{"".join(_text(str(name), header_style) for name in table.columns)}</row>'
    columns = []
    for _name, column in table.items():
        codes, distinct = pd.factorize(column)  # a missing value is -1
        columns.append((codes, np.array([*(_cell(one, text_style) for one in distinct.tolist()), "<c/>"], object)))
    step = max(1, CHUNK_CELLS // len(columns))
    for start in range(0, len(table), step):
        rows = zip(*(cells[codes[start : start + step]] for codes, cells in columns), strict=True)
        yield "".join(f'<row r="{at + 1}"{heights[at]}>{"".join(row)}</row>' for at, row in enumerate(rows, start + 1))


def _cell(value: object, style: int) -> str:
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float) or PLAIN_NUMBER.fullmatch(str(value)):
        return f"<c><v>{value}</v></c>"
    return _text(str(value), style) if value != "" else "<c/>"


def _text(text: str, style: int) -> str:
    if len(text) > CELL_LIMIT // 2 and len(units := text.encode("utf-16-le", "replace")) > 2 * CELL_LIMIT:
        note = _("[Cut here to fit a cell. The whole answer has {count:,} characters.]", count=len(text))
        text = f"{units[: 2 * (CELL_LIMIT - len(note) - 1)].decode('utf-16-le', 'ignore')} {note}"
    text = UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(text))
    return f'<c t="inlineStr" s="{style}"><is><t xml:space="preserve">{text}</t></is></c>'
