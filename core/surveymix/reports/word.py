"""The report as a Word file that stays editable: text in styles, and bars as table cells."""

import re
from itertools import chain

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_ROW_HEIGHT_RULE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt
from docx.table import _Cell

from surveymix.charts.theme import INK, MUTED, ink_on
from surveymix.reports.document import (
    Align,
    Block,
    Cell,
    Document,
    Figure,
    Heading,
    Lines,
    Quotation,
    Segment,
    Table,
    Text,
)
from surveymix.reports.word_layout import Sheet, add, element, rule_rows, shade
from surveymix.wording import quoted
from surveymix.wording import width as letters

STYLES = {
    "body": "Normal",
    "note": "Note",
    "bullet": "List Bullet",
    "numbered": "List Number",
    "reference": "Note",
    "comment": "Comment",
    "small_print": "Small Print",
}
ALIGNMENTS = {"left": WD_ALIGN_PARAGRAPH.LEFT, "right": WD_ALIGN_PARAGRAPH.RIGHT, "centre": WD_ALIGN_PARAGRAPH.CENTER}
FIGURE_WIDTH, GUTTER = 19, 2  # millimetres
FIGURE_LETTER, HEADER_LETTER = 3.2, 2  # millimetres, in the widest font that may stand in for Calibri
THINNEST = 0.5  # of a bar's segment. LibreOffice draws a table of under 0.41 mm at full width
UNBROKEN_ROWS, UNBROKEN_CHART_ROWS = 6, 13  # a longer table may run over the foot of a page
GAP = "\N{EN SPACE}"


def write_docx(document: Document, template: bytes = b"") -> bytes:
    """Return the file's content. `template` is a Word file whose letterhead and styles it takes."""
    sheet = Sheet(document.title, document.language, template)
    sheet.write(document.title, "Title")
    sheet.write(document.subtitle, "Subtitle")
    for block in document.first_page:
        _draw(sheet, block)
    sheet.starts_page = document.breaks_after_first_page
    for block in chain(*document.sections):
        _draw(sheet, block)
    return sheet.to_bytes()


def _draw(sheet: Sheet, block: Block) -> None:
    match block:
        case Heading():
            heading = sheet.write("", f"Heading {block.level}")
            add(add(heading, block.mark and block.mark + GAP, block.colour), block.text)
        case Text():
            paragraph = sheet.write("", STYLES[block.style], with_next=block.keeps_with_next)
            add(add(paragraph, block.lead and block.lead + GAP, bold=True), block.text)
        case Quotation():
            _quote(sheet, block, "Quote")
        case Lines():
            _lines(sheet, block)
        case Table():
            _table(sheet, block)
        case Figure():
            _figure(sheet, block)


def _quote(sheet: Sheet, quotation: Quotation, style: str, cell: _Cell | None = None) -> None:
    add(sheet.write(quoted(quotation.text), style, cell), quotation.source and f" — {quotation.source}", MUTED)


def _lines(sheet: Sheet, block: Lines) -> None:
    place, width = None, sheet.width
    if block.beside:
        width -= block.beside.picture.width + GUTTER
        _table, ((place, side),) = sheet.table(1, [width + GUTTER, block.beside.picture.width])
        sheet.picture(block.beside.picture, side)
        sheet.write(block.beside.caption, "Cell Note", side).alignment = ALIGNMENTS["centre"]
    margin = max([FIGURE_WIDTH, *(FIGURE_LETTER * letters(line.figure) + GUTTER for line in block.lines)])
    _table, rows = sheet.table(len(block.lines), [margin, width - margin], place)
    for (figure, words), line in zip(rows, block.lines, strict=True):
        add(sheet.write("", "Key Figure", figure), line.figure, line.colour)
        add(add(sheet.write("", "Finding", words), line.label and line.label + GAP, bold=True), line.text)
        if line.quotation:
            _quote(sheet, line.quotation, "Finding Quote", words)
    sheet.write("", "Spacer", place)  # a cell must end in a paragraph, and two tables in a row would merge


def _table(sheet: Sheet, block: Table) -> None:
    if block.legend:
        legend = sheet.write("", "Legend", with_next=True)
        for entry in block.legend:
            add(add(legend, "■\N{NO-BREAK SPACE}", entry.colour), entry.text + 2 * GAP)
    widths = _widths(block, sheet.width)
    rows = [tuple(column.header for column in block.columns), *block.rows] if block.has_header else list(block.rows)
    table, places = sheet.table(len(rows), widths, padding=(GUTTER, 0.5))
    rule_rows(table)
    if block.has_header:
        table._tbl.tr_lst[0].get_or_add_trPr().append(element("tblHeader"))
    is_unbroken = len(rows) <= (UNBROKEN_CHART_ROWS if any(cell.picture for cell in rows[0]) else UNBROKEN_ROWS)
    for index, (cells, row) in enumerate(zip(places, rows, strict=True)):
        left = len(rows) - index - 1
        # A table that breaks still leaves two rows on either page, and its note stays with it.
        with_next = (is_unbroken or index < 2 or left < 2) and bool(left or block.note)
        style = "Cell Note" if block.has_header and not index else "Cell"
        for place, cell, column, width in zip(cells, row, block.columns, widths, strict=True):
            place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            _cell(sheet, place, cell, column.align, width - GUTTER, style)
            if with_next:
                for paragraph in place.paragraphs:
                    paragraph.paragraph_format.keep_with_next = True
    sheet.write(block.note, "Note" if block.note else "Spacer").paragraph_format.space_after = Pt(4)


def _widths(block: Table, room: float) -> list[float]:
    """Share out the room. A column too narrow for a word of its header takes what it lacks from the widest text."""
    whole = sum(column.width for column in block.columns)
    widths = [room * column.width / whole for column in block.columns]
    widest = max(range(len(widths)), key=lambda at: (not block.columns[at].header.picture, widths[at]))
    for at, column in enumerate(block.columns):
        longest = max(map(len, re.findall(r"[A-Za-z]+", column.header.text)), default=0)
        lack = min(max(HEADER_LETTER * longest + GUTTER - widths[at], 0), widths[widest] / 10)
        widths[at] += lack
        widths[widest] -= lack
    return widths


def _cell(sheet: Sheet, place: _Cell, cell: Cell, align: Align, width: float, style: str = "Cell") -> None:
    if cell.colour:
        shade(place, cell.colour)
    if cell.picture:
        sheet.picture(cell.picture, place)
    elif cell.bar:
        _bar(sheet, place, cell.bar, width)
    else:
        if cell.text or not cell.note:
            add(sheet.write("", style, place), cell.text, bold=cell.is_bold).alignment = ALIGNMENTS[align]
        if cell.note:
            add(sheet.write("", "Cell Note", place), cell.note, INK if cell.colour else "").alignment = ALIGNMENTS[
                align
            ]


def _bar(sheet: Sheet, place: _Cell, bar: tuple[Segment, ...], width: float) -> None:
    if segments := [segment for segment in bar if segment.share * width >= THINNEST]:
        table, (cells,) = sheet.table(1, [segment.share * width for segment in segments], place)
        height = 11 if any(segment.text for segment in segments) else 7
        table.rows[0].height, table.rows[0].height_rule = Pt(height), WD_ROW_HEIGHT_RULE.EXACTLY
        for cell, segment in zip(cells, segments, strict=True):
            shade(cell, segment.colour)
            label = sheet.write("", "In Bar" if segment.text else "Spacer", cell)
            add(label, segment.text, ink_on(segment.colour)).alignment = ALIGNMENTS["centre"]
    sheet.write("", "Spacer", place)


def _figure(sheet: Sheet, block: Figure) -> None:
    sheet.picture(block.picture, with_next=True).alignment = ALIGNMENTS["centre"]
    if block.labels:
        width = (block.picture.width - block.indent) / len(block.labels)
        _table, (cells,) = sheet.table(1, [block.indent, *[width] * len(block.labels)])
        for place, cell in zip(cells, (Cell(), *block.labels), strict=True):
            _cell(sheet, place, cell, "centre", width)
            place.paragraphs[0].paragraph_format.keep_with_next = True
    sheet.write(block.caption, "Note").alignment = ALIGNMENTS["left" if block.labels else "centre"]
