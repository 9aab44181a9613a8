"""What python-docx leaves to its user: A4, Japanese fonts, lists, fixed tables, shading and quick pictures."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from itertools import count
from zipfile import BadZipFile

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from surveymix.charts.theme import INK, MUTED, RULE
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.document import TEXT_WIDTH, Picture
from surveymix.reports.pictures import png
from surveymix.reports.web import TEMPLATES

LATIN, JAPANESE = "Calibri", "Yu Gothic"  # both come with Word, on Windows and on macOS
TWIPS = 1440 / 25.4  # a millimetre
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
BASE = re.compile(r"(?<=[(（、])n = ")  # kept on one line with its number
# Size, line height, space before and space after, in points. Lines are exact, or Yu Gothic would double them.
STYLES = {
    "Normal": (10, 13, 0, 4),
    "Title": (22, 27, 0, 1),
    "Subtitle": (9.5, 13, 0, 2),
    "Heading 1": (15, 20, 20, 6),
    "Heading 2": (12, 16, 10, 3),
    "Heading 3": (10, 13, 10, 2),
    "List Bullet": (10, 13, 0, 3),
    "List Number": (10, 13, 0, 2),
    "Quote": (9.5, 12.5, 2, 3),
    "Finding": (10, 13, 1.5, 1.5),
    "Finding Quote": (9.5, 12, 0, 2),
    "Key Figure": (13, 16, 0, 0),
    "Note": (8.5, 11, 1, 3),
    "Legend": (8.5, 11, 8, 1),
    "Small Print": (9, 12, 0, 4),
    "Comment": (9, 11.5, 0, 2),
    "Cell": (9, 11.5, 0, 0),
    "Cell Note": (8.5, 10.5, 0, 0),
    "In Bar": (7.5, 10, 0, 0),
    "Picture": (1, None, 0, 0),
    "Spacer": (1, 1, 0, 0),
}
BOLD = ("Title", "Heading", "Key Figure")
QUIET = ("Subtitle", "Note", "Cell Note", "Legend", "Finding Quote")


class Sheet:
    """A Word file being written from top to bottom."""

    def __init__(self, title: str, language: str, template: bytes = b"") -> None:
        content, self._style_ids = blank_file(language, template)
        self.file = docx.Document(BytesIO(content))
        self.starts_page = False  # whether the next paragraph does
        self._picture_ids = count(1000)  # past any of the template's
        self._end = self.file.element.body.sectPr  # python-docx would search for it at every paragraph
        properties = self.file.core_properties
        properties.title, properties.author, properties.comments = NOT_XML.sub("", title)[:255], "", ""
        properties.last_modified_by = ""
        properties.created = properties.modified = datetime.now(UTC)
        page = self.file.sections[-1]
        self.width = (page.page_width - page.left_margin - page.right_margin) / Mm(1)  # type: ignore[operator]
        if not template:
            add(page.footer.paragraphs[0], f"{title}\t")._p.append(element("fldSimple", instr="PAGE"))

    def to_bytes(self) -> bytes:
        content = BytesIO()
        self.file.save(content)
        return content.getvalue()

    def write(self, text: str, style: str, cell: _Cell | None = None, *, with_next: bool = False) -> Paragraph:
        """A new paragraph at the end of the file or of a cell."""
        paragraph = Paragraph(OxmlElement("w:p"), self.file)
        self._append(paragraph._p, cell)
        paragraph._p.style = self._style_ids[style]  # by id: python-docx finds a name by searching all the styles
        if with_next:
            paragraph.paragraph_format.keep_with_next = paragraph.paragraph_format.keep_together = True
        if self.starts_page:
            paragraph.paragraph_format.page_break_before, self.starts_page = True, False
        return add(paragraph, text)

    def table(
        self, n_rows: int, widths: Sequence[float], cell: _Cell | None = None, padding: tuple[float, float] = (0, 0)
    ) -> tuple[Table, list[list[_Cell]]]:
        """A borderless table with columns of so many millimetres. Each of its cells needs a paragraph written."""
        table = Table(CT_Tbl.new_tbl(n_rows, len(widths), Mm(sum(widths))), self.file)
        self._append(table._tbl, cell)
        table.autofit = False
        across, down = (round(TWIPS * room) for room in padding)
        margins = element("tblCellMar")
        for side, room in {"top": down, "left": 0, "bottom": down, "right": across}.items():
            margins.append(element(side, w=room, type="dxa"))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        for column, width in zip(table._tbl.tblGrid.gridCol_lst, widths, strict=True):
            column.w = Mm(width)
        for row in table._tbl.tr_lst:
            row.get_or_add_trPr().append(element("cantSplit"))
            for tc, width in zip(row.tc_lst, widths, strict=True):
                tc.width = Mm(width)
                tc.clear_content()
        return table, [[_Cell(tc, table) for tc in row.tc_lst] for row in table._tbl.tr_lst]

    def picture(self, picture: Picture, cell: _Cell | None = None, *, with_next: bool = False) -> Paragraph:
        relation, image = self.file.part.get_or_add_image(BytesIO(png(picture)))
        size = Mm(picture.width), Mm(picture.height)
        inline = CT_Inline.new_pic_inline(next(self._picture_ids), relation, image.filename, *size)
        if picture.labels:
            drawn, template = inline.graphic.graphicData, TEMPLATES.get_template("labelled_picture.xml")
            group = template.render(picture=picture, image=drawn.pic.xml, ids=self._picture_ids, next=next)
            inline.graphic.replace(drawn, parse_xml(NOT_XML.sub("", group)))
        inline.docPr.set("descr", NOT_XML.sub("", picture.description))
        for side in "TBLR":
            inline.set(f"dist{side}", "0")
        paragraph = self.write("", "Picture", cell, with_next=with_next)
        paragraph.add_run()._r.add_drawing(inline)
        return paragraph

    def _append(self, part: BaseOxmlElement, cell: _Cell | None) -> None:
        if cell is None:
            self._end.addprevious(part)
        else:
            cell._tc.append(part)


@lru_cache(2)
def blank_file(language: str, template: bytes = b"") -> tuple[bytes, dict[str, str]]:
    """Return a Word file to start from, and its styles' ids. A template keeps its page, letterhead and styles."""
    try:
        file = docx.Document(BytesIO(template) if template else None)
    except (BadZipFile, KeyError, SyntaxError, ValueError):
        raise SurveyError(_("The template cannot be read. Save it from Word as a .docx file.")) from None
    for name, measures in STYLES.items():
        if not template or name not in file.styles:
            _define(file, name, language, bool(template), *measures)
    page = file.sections[-1]
    if not template or None in (page.page_width, page.left_margin, page.right_margin):
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = Mm((210 - TEXT_WIDTH) / 2)
        page.top_margin, page.bottom_margin, page.footer_distance = Mm(15), Mm(17), Mm(8)
    if not template:
        footer = page.footer.paragraphs[0]
        footer.style = file.styles["Note"]
        footer.paragraph_format.tab_stops.add_tab_stop(Mm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        _tidy_default(file)
    content = BytesIO()
    file.save(content)
    return content.getvalue(), {name: file.styles[name].style_id for name in STYLES}


def _tidy_default(file: Document) -> None:
    """Mend python-docx's own template, and drop its hundred table styles, which take most of the time to save."""
    settings = file.settings.element
    (mode,) = settings.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")  # or Word opens it in compatibility mode
    tables = file.styles.element.xpath("w:style[@w:type='table' and not(@w:default)]")
    for unwanted in (*settings.xpath("w:zoom"), *tables):  # its zoom lacks an attribute that the standard requires
        unwanted.getparent().remove(unwanted)
    for rels in (file.part.rels, file.part.package.rels):
        for key in [key for key, one in rels.items() if one.reltype.endswith(("stylesWithEffects", "thumbnail"))]:
            del rels[key]


def _define(
    file: Document,
    name: str,
    language: str,
    inherits: bool,
    size: float,
    line: float | None,
    before: float,
    after: float,
) -> None:
    """Set one paragraph style. In a template, it `inherits` the fonts of the text."""
    style = file.styles[name] if name in file.styles else file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    style.font.size = Pt(size - 0.5 if language == "ja" and size > 1 else size)  # kanji look larger than letters
    style.font.bold = name.startswith(BOLD)
    style.font.color.rgb = RGBColor.from_string((MUTED if name in QUIET else INK)[1:])
    if inherits:
        style.base_style = file.styles.default(WD_STYLE_TYPE.PARAGRAPH)
    else:
        style.font.name = LATIN
        style.element.rPr.rFonts.set(qn("w:eastAsia"), JAPANESE)
        style.element.rPr.append(element("lang", eastAsia="ja-JP"))
    layout = style.paragraph_format
    layout.line_spacing, layout.space_before, layout.space_after = Pt(line) if line else 1, Pt(before), Pt(after)
    if name == "Quote":
        layout.left_indent = Mm(3)
        rule(style.element, "left", RULE, 18)
    elif name == "Comment":
        layout.left_indent, layout.first_line_indent = Mm(4), Mm(-4)
    elif name == "Heading 1":
        rule(style.element, "bottom", INK, 6)
    elif name in {"Title", "Subtitle"} and language == "ja":
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER


def add(paragraph: Paragraph, text: str, colour: str = "", *, bold: bool = False) -> Paragraph:
    if text:
        run = paragraph.add_run(BASE.sub("n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}", NOT_XML.sub("", text)))
        if bold:
            run.bold = True
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour[1:])
    return paragraph


def shade(cell: _Cell, colour: str) -> None:
    fill = element("shd", val="clear", color="auto", fill=colour[1:])
    cell._tc.get_or_add_tcPr().insert_element_before(fill, "w:vAlign")


def rule(owner: BaseOxmlElement, side: str, colour: str, eighths: int) -> None:
    """A line beside a paragraph or a style, so many eighths of a point thick."""
    borders = element("pBdr")
    borders.append(element(side, val="single", sz=eighths, space=5 if side == "left" else 2, color=colour[1:]))
    following = "w:tabs", "w:spacing", "w:ind", "w:jc", "w:outlineLvl"
    owner.get_or_add_pPr().insert_element_before(borders, *following)


def rule_rows(table: Table) -> None:
    borders = element("tblBorders")
    borders.extend(element(side, val="single", sz=4, space=0, color=RULE[1:]) for side in ("bottom", "insideH"))
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblCellMar")


def element(tag: str, **attributes: object) -> BaseOxmlElement:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
