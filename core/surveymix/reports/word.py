"""The report as a Word file that stays editable: text in styles, and bars as table cells.

python-docx keeps the package and its pictures. The text and the styles come from templates, as the web page's do.
"""

import re
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from itertools import count
from zipfile import BadZipFile

import docx
import numpy as np
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm
from markupsafe import Markup, escape

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.document import TEXT_WIDTH, Document, Table
from surveymix.reports.pictures import png
from surveymix.reports.web import TEMPLATES
from surveymix.wording import width

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
BASE = re.compile(r"(?<=[(（、])n = ")  # kept on one line with its number
UNBROKEN = re.compile(r"^\w{1,4}$|[A-Za-z0-9-]+")  # in a header: a short Japanese word, or any Latin one
HEADER_LETTER = 2  # millimetres, in the widest font that may stand in for Calibri


def write_docx(document: Document, template: bytes = b"") -> bytes:
    """Return the file's content. `template` is a Word file whose letterhead and styles it takes."""
    blank, style_ids = blank_file(document.language, template)
    file, title = docx.Document(BytesIO(blank)), NOT_XML.sub("", document.title)
    page, properties = file.sections[-1], file.core_properties
    properties.title, properties.author, properties.comments, properties.last_modified_by = title[:255], "", "", ""
    properties.created = properties.modified = datetime.now(UTC)
    if not template:
        page.footer.paragraphs[0].add_run(f"{title}\t")._r.addnext(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    file.element.body[-1:-1] = _rendered(
        "word.xml",
        document=document,
        style_ids=style_ids,
        room=(page.page_width - page.left_margin - page.right_margin) / Mm(1),  # type: ignore[operator]
        embed=lambda picture: file.part.get_or_add_image(BytesIO(png(picture)))[0],
        next_id=count(1000).__next__,  # past any of the template's pictures
        column_widths=_column_widths,
    )
    return _content(file)


@lru_cache(2)
def blank_file(language: str, template: bytes = b"") -> tuple[bytes, dict[str, str]]:
    """Return a Word file to start from, and its styles' ids. A template keeps its page, letterhead and styles."""
    try:
        file = docx.Document(BytesIO(template) if template else None)
    except (BadZipFile, KeyError, SyntaxError, ValueError):
        raise SurveyError(_("The template cannot be read. Save it from Word as a .docx file.")) from None
    styles, page = file.styles.element, file.sections[-1]
    base = getattr(file.styles.default(WD_STYLE_TYPE.PARAGRAPH), "style_id", "Normal")
    for style in _rendered("word_styles.xml", language=language, in_template=bool(template), base=base):
        if (own := styles.get_by_name(style.name_val)) is None:
            styles.append(style)
        elif not template:
            styles.replace(own, style)
    if not template or None in (page.page_width, page.left_margin, page.right_margin):
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = Mm((210 - TEXT_WIDTH) / 2)
        page.top_margin, page.bottom_margin, page.footer_distance = Mm(15), Mm(17), Mm(8)
    if not template:
        footer = page.footer.paragraphs[0]
        footer.style = file.styles["Note"]
        footer.paragraph_format.tab_stops.add_tab_stop(Mm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        _tidy_default(file)
    return _content(file), {style.name_val: style.styleId for style in styles.style_lst}


def _rendered(name: str, **values: object) -> list[BaseOxmlElement]:
    return list(parse_xml(NOT_XML.sub("", TEMPLATES.get_template(name).render(values))))


def _content(file: WordFile) -> bytes:
    file.save(content := BytesIO())
    return content.getvalue()


def _tidy_default(file: WordFile) -> None:
    """Mend python-docx's own template, and drop its hundred table styles, which take most of the time to save."""
    settings = file.settings.element
    (mode,) = settings.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")  # or Word opens it in compatibility mode
    unused = file.styles.element.xpath(
        "w:style[(@w:type='table' or @w:type='character') and not(@w:default)] | //w:link"
    )
    for unwanted in (*settings.xpath("w:zoom"), *unused):  # its zoom lacks an attribute that the standard requires
        unwanted.getparent().remove(unwanted)
    for rels in (file.part.rels, file.part.package.rels):
        for key in [key for key, one in rels.items() if one.reltype.endswith(("stylesWithEffects", "thumbnail"))]:
            del rels[key]


def _column_widths(table: Table, room: float) -> list[float]:
    """Share out the room. A column too narrow for a word of its header takes what it lacks from the widest text."""
    whole = sum(column.width for column in table.columns)
    widths = [room * column.width / whole for column in table.columns]
    widest = max(range(len(widths)), key=lambda at: (not table.columns[at].header.picture, widths[at]))
    for at, column in enumerate(table.columns):
        longest = max(map(width, UNBROKEN.findall(column.header.text)), default=0)
        lack = min(max(HEADER_LETTER * (longest + 1) - widths[at], 0), widths[widest] / 10)
        widths[at] += lack
        widths[widest] -= lack
    return widths


def _run_text(text: str) -> Markup:
    """Return text for the inside of a run, with its line breaks."""
    lines = escape(BASE.sub("n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}", text)).split("\n")
    return Markup('</w:t><w:br/><w:t xml:space="preserve">').join(lines)


TEMPLATES.filters.update(run_text=_run_text, twips=lambda length: Mm(length).twips, letters=width, times=np.multiply)
