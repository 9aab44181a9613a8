"""Tables as xlsx and CSV files in which text stays text."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from surveymix.language import _
from surveymix.wording import width

CELL_LIMIT = 32_767  # Excel's, in UTF-16 units
CHUNK_CELLS = 200_000
WIDEST = 60  # letters, of a column
FONT_ORDER = (b"b", b"sz", b"color", b"name", b"family", b"scheme")
# A number that Excel shows again just as it was typed: not 007, not 1.50, not a long id.
PLAIN_NUMBER = re.compile(r"0|-?(?=.{1,11}$)(?:[1-9][0-9]*|(?:0|[1-9][0-9]*)\.[0-9]*[1-9])")
# What XML cannot hold goes in as _x0001_, so an underscore that already starts such a code needs one too.
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def xlsx_bytes(sheets: Mapping[str, pd.DataFrame], *, wraps: bool = False) -> bytes:
    """Return one sheet a table, under a frozen header. Headers may repeat, and a missing value is an empty cell.

    With `wraps`, long text takes several lines, and a sheet prints on the width of a page.
    openpyxl lays out the workbook. The cells are written here, each distinct value once, which is many times faster.
    """
    layout, styles = _layout(sheets, wraps)
    tables = {f"xl/worksheets/sheet{place}.xml": table for place, table in enumerate(sheets.values(), start=1)}
    content = BytesIO()
    with ZipFile(layout) as empty, ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as full:
        for name in empty.namelist():
            if name not in tables:
                full.writestr(name, _fonts_in_order(empty.read(name)) if name == "xl/styles.xml" else empty.read(name))
                continue
            before, after = re.split(r"(?<=<sheetData>).*(?=</sheetData>)", empty.read(name).decode())
            with full.open(name, "w") as part:
                part.write(before.encode())
                part.writelines(map(str.encode, _rows(tables[name], *styles)))
                part.write(after.encode())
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


def _layout(sheets: Mapping[str, pd.DataFrame], wraps: bool) -> tuple[BytesIO, tuple[int, int]]:
    """Return the workbook with no cells to speak of, and the numbers of the headers' style and the text's."""
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = "Surveymix"
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        header = sheet["A1"]
        header.font, header.fill = Font(bold=True), PatternFill("solid", fgColor="E8EDF2")
        header.alignment = Alignment(wrap_text=True, vertical="top")
        last = sheet.cell(len(table) + 1, table.shape[1])  # gives the sheet its declared size
        if wraps:
            last.alignment, sheet.page_setup.orientation = Alignment(wrap_text=True), "landscape"
            sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
        sheet.freeze_panes, sheet.auto_filter.ref = "A2", f"A1:{last.coordinate}"
        for place, (name, column) in enumerate(table.head(50).items(), start=1):
            widest = max([width(str(name)) // 2, *(width(str(value)[:WIDEST]) for value in column)])
            sheet.column_dimensions[get_column_letter(place)].width = min(max(widest + 2, 15), WIDEST)
    content = BytesIO()
    _InMemory(book, ZipFile(content, "w")).save()
    return content, (header.style_id, last.style_id * wraps)


class _InMemory(ExcelWriter):
    """openpyxl's own writer passes each sheet through a file in the temporary folder."""

    def write_worksheet(self, sheet: Worksheet) -> None:
        (writer := WorksheetWriter(sheet, BytesIO())).write()
        self._archive.writestr(sheet.path[1:], writer.read())
        self.manifest.append(sheet)


def _fonts_in_order(styles: bytes) -> bytes:
    """Return the styles with each font's properties in the standard's order, which openpyxl does not keep."""

    def ordered(font: re.Match[bytes]) -> bytes:
        properties = re.findall(rb"(<(\w+)[^>]*/>)", font[0])
        return b"".join(element for element, tag in sorted(properties, key=lambda one: FONT_ORDER.index(one[1])))

    return re.sub(rb"(?<=<font>).*?(?=</font>)", ordered, styles)


def _rows(table: pd.DataFrame, header_style: int, text_style: int) -> Iterator[str]:
    heights = [""] * (len(table) + 1)
    if text_style:  # LibreOffice would not fit the rows to their text
        lines = 3, *(1 + max(map(width, map(str, row))) // (WIDEST - 8) for row in table.to_numpy())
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
