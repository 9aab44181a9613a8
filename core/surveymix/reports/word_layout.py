"""What python-docx leaves to its user: A4, Japanese fonts, shaded cells, and bars made of them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_ROW_HEIGHT_RULE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from surveymix.language import current_language

Place = Document | _Cell

LATIN, JAPANESE = "Calibri", "Yu Gothic"  # both come with Word, on Windows and on macOS
INK, MUTED = "#1c232b", "#5f6770"
TEXT_WIDTH = Mm(174)
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Size, line height, space before and space after, in points. Lines are exact, or Yu Gothic would double them.
STYLES = {
    "Normal": (10, 13.5, 0, 3),
    "Title": (22, 28, 0, 0),
    "Heading 1": (15, 20, 16, 6),
    "Heading 2": (12.5, 17, 12, 2),
    "Heading 3": (10, 13.5, 9, 2),
    "Quote": (9.5, 12.5, 2, 3),
    "Note": (8.5, 11, 2, 1),
    "Cell": (9, 11.5, 0.5, 0.5),
    "Spacer": (1, 1, 0, 0),
}


def new_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = NOT_XML.sub("", title), "", ""
    properties.created = properties.modified = datetime.now(UTC)
    (mode,) = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")  # or Word opens it in compatibility mode
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(18)
    page.top_margin, page.footer_distance = Mm(16), Mm(8)
    for name, measures in STYLES.items():
        _define(document, name, *measures)
    document.styles["Quote"].paragraph_format.left_indent = Mm(4)
    footer = page.footer.paragraphs[0]
    footer.style, footer.alignment = document.styles["Note"], WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(element("fldSimple", instr="PAGE"))
    return document


def write(place: Place, text: str = "", style: str = "Normal", *, with_next: bool = False) -> Paragraph:
    """A new paragraph; in a cell, the empty one that it was born with."""
    is_fresh = isinstance(place, _Cell) and len(place._tc) == 2 and not place.text
    paragraph = place.paragraphs[0] if is_fresh else place.add_paragraph()
    paragraph._p.style = style.replace(" ", "")  # by id: python-docx finds a name by searching all the styles
    if with_next:
        paragraph.paragraph_format.keep_with_next = True
    return add(paragraph, text)


def add(paragraph: Paragraph, text: str, colour: str | None = None, *, bold: bool | None = None) -> Paragraph:
    if text:
        run = paragraph.add_run(NOT_XML.sub("", text))
        if bold:
            run.bold = True
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour[1:])
    return paragraph


def grid(
    place: Place, rows: int, shares: Sequence[float], padding: int = 40, indent: int = 0, *, whole_rows: bool = True
) -> tuple[Table, list[list[_Cell]]]:
    """A borderless table as wide as its place, and its cells. Word clips a whole row that is taller than a page."""
    full = (place.width if isinstance(place, _Cell) else None) or TEXT_WIDTH
    widths = [Emu(int(full * share / sum(shares))) for share in shares]
    table = place.add_table(rows, len(shares))
    if isinstance(place, _Cell):  # a cell must end in a paragraph, but need not begin with one
        place.paragraphs[-1]._p.style = "Spacer"
        if len(place._tc) == 4 and not place.paragraphs[0].text:
            place._tc.remove(place.paragraphs[0]._p)
    table.autofit = False
    margins = element("tblCellMar")
    margins.extend([element("left", w=indent, type="dxa"), element("right", w=padding, type="dxa")])
    table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    cells = [[_Cell(tc, table) for tc in tr.tc_lst] for tr in table._tbl.tr_lst]
    for tr, row in zip(table._tbl.tr_lst, cells, strict=True):
        tr.get_or_add_trPr().append(element("cantSplit", val=int(whole_rows)))
        for cell, width in zip(row, widths, strict=True):
            cell.width = width
            cell.paragraphs[0]._p.style = "Spacer"
    return table, cells


def bar(place: Place, parts: Sequence[tuple[float, str]], height: float = 6) -> None:
    """Shaded cells side by side, from (share, colour) pairs, `height` points high."""
    parts = [(share, colour) for share, colour in parts if share >= 0.004]
    table, (cells,) = grid(place, 1, [share for share, _colour in parts], padding=0)
    table.rows[0].height, table.rows[0].height_rule = Pt(height), WD_ROW_HEIGHT_RULE.EXACTLY
    for cell, (_share, colour) in zip(cells, parts, strict=True):
        shade(cell, colour)
    if isinstance(place, _Cell):
        place.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER


def shade(cell: _Cell, colour: str) -> None:
    fill = element("shd", val="clear", color="auto", fill=colour[1:])
    cell._tc.get_or_add_tcPr().insert_element_before(fill, "w:vAlign")


def rule(paragraph: Paragraph, side: str, colour: str) -> None:
    borders = element("pBdr")
    borders.append(element(side, val="single", sz=14, space=5 if side == "left" else 1, color=colour[1:]))
    paragraph._p.get_or_add_pPr().insert_element_before(borders, "w:tabs", "w:spacing", "w:ind", "w:jc")


def tint(colour: str, opacity: float) -> str:
    """The colour as it looks on white paper at this opacity."""
    return "#" + bytes(round(255 - opacity * (255 - part)) for part in bytes.fromhex(colour[1:])).hex()


def element(tag: str, **attributes: object) -> BaseOxmlElement:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def _define(document: Document, name: str, size: float, line: float, before: float, after: float) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
        inherited.getparent().remove(inherited)
    is_japanese = current_language.get() == "ja"
    style.font.size = Pt(size - 0.5 * (is_japanese and size > 1))  # kanji look larger than letters of their size
    style.font.bold, style.font.name = name.startswith(("Title", "Heading")), LATIN
    style.font.color.rgb = RGBColor.from_string((MUTED if name == "Note" else INK)[1:])
    style.element.rPr.rFonts.set(qn("w:eastAsia"), JAPANESE)
    style.element.rPr.append(element("lang", eastAsia="ja-JP"))
    spacing = style.paragraph_format
    spacing.line_spacing, spacing.space_before, spacing.space_after = Pt(line), Pt(before), Pt(after)
