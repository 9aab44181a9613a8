"""A workbook's sheets, widths, styles and frozen headers, from openpyxl."""

import re
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from surveymix.wording import width

WIDEST = 60  # letters, of a column
FONT_ORDER = (b"b", b"sz", b"color", b"name", b"family", b"scheme")


def empty_workbook(sheets: Mapping[str, pd.DataFrame], wraps: bool) -> tuple[dict[str, bytes], tuple[int, int]]:
    """Return the files of a workbook with no cells to speak of, and the numbers of the header style and text style."""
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
    with ZipFile(content) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["xl/styles.xml"] = _fonts_in_order(files["xl/styles.xml"])
    return files, (header.style_id, last.style_id * wraps)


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
