"""The report as a Word file that stays editable: text in styles, and bars as table cells."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.shared import Pt
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from surveymix.charts.theme import GREY, colour, glyph, heat, level_strength
from surveymix.comparison.records import Card, Comparison, Contrast, Cross, Quote, Totals
from surveymix.language import _
from surveymix.reports.report import Report
from surveymix.reports.word_layout import (
    MUTED,
    TEXT_WIDTH,
    Place,
    add,
    bar,
    element,
    grid,
    new_document,
    rule,
    shade,
    tint,
    write,
)
from surveymix.wording import score, shortened

TRACK, NEUTRAL = "#eceef0", "#6b8299"
BARS_ON_A_PAGE = 25  # even if each label takes two lines


def write_docx(report: Report) -> bytes:
    document = new_document(report.title)
    _first_page(document, report)
    _section(document, _("The respondents as a whole"), new_page=report.has_groups)
    _overview(document, report.overview.questions)
    _section(document, report.cards_heading)
    for card in report.cards:
        _card(document, card)
    _section(document, _("The clusters side by side"))
    names = write(document, with_next=True)
    for card in report.cards:
        add(_badge(names, card.number), f" {card.name}    ")
    _heat_map(document, report.comparison)
    if report.crosses or report.profile_note:
        _section(document, _("Who is in each cluster"))
        for cross in report.crosses:
            _cross(document, cross)
        write(document, report.profile_note, "Note")
    _section(document, _("Methods"))
    write(document, report.methods.paragraph, with_next=True)
    for reference in report.methods.references:
        write(document, reference, "Note")
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def _first_page(document: Document, report: Report) -> None:
    write(document, report.title, "Title")
    add(write(document), report.subtitle, MUTED).paragraph_format.space_after = Pt(9)
    _table, ((box,),) = grid(document, 1, [1], padding=120, indent=120)
    shade(box, "#eef3f7" if report.has_groups else "#fdf0dc")
    write(box, report.assessment.headline, "Heading 3").paragraph_format.keep_with_next = False
    write(box, report.assessment.explanation).paragraph_format.space_after = Pt(8)
    write(document, style="Cell")
    if report.highlights:
        write(document, _("How everyone rated"), "Heading 3")
        for (kind, said), item in zip(
            grid(document, len(report.highlights), [13, 87])[1], report.highlights, strict=True
        ):
            add(write(kind, style="Cell"), item.kind, bold=True)
            add(write(said, style="Cell"), item.question, MUTED)
            write(said, item.text, "Cell").paragraph_format.space_after = Pt(3)
        write(document, style="Cell")
    if report.has_groups:
        bar(document, [(card.share, colour(card.number)) for card in report.cards], height=11)
    for card, quotes in report.first_page.clusters:
        _name(document, card)
        write(document, card.summary)
        for quote in quotes:
            _quote(document, quote, card.number)
    if report.first_page.wishes:
        write(document, _("Examples of what they would change"), "Heading 3")
    for question, wishes in report.first_page.wishes.items():
        write(document, question, "Note")
        for wish in wishes:
            _aside(write(document, wish.example, "Cell"), f"  {wish.note}")
    write(document, style="Cell")
    write(document, f"{report.accounting} {report.agreement or ''}", "Note")


def _section(document: Document, heading: str, *, new_page: bool = False) -> None:
    write(document, heading, "Heading 1").paragraph_format.page_break_before = new_page


def _overview(document: Document, questions: Sequence[Totals]) -> None:
    """Two abreast, each in a cell of its own: text columns would part a heading from its table."""
    fits = all(len(totals.bars) <= BARS_ON_A_PAGE for totals in questions)
    _table, rows = grid(document, ceil(len(questions) / 2), [47, 6, 47], padding=0, whole_rows=fits)
    for cell, totals in zip((cell for row in rows for cell in row[::2]), questions, strict=False):
        _totals(cell, totals)


def _totals(cell: _Cell, totals: Totals) -> None:
    write(cell, totals.question, "Heading 3").paragraph_format.keep_with_next = False
    write(cell, totals.caption, "Note")
    if not totals.bars:
        return
    _table, rows = grid(cell, len(totals.bars), [54, 20, 13, 13])
    for (label, drawn, count, share), item in zip(rows, totals.bars, strict=True):
        write(label, item.label, "Cell")
        bar(drawn, [(item.share, NEUTRAL), (1 - item.share, TRACK)])
        _figure(count, f"{item.count:,}")
        add(_figure(share), f"{item.share:.0%}", MUTED)


def _card(document: Document, card: Card) -> None:
    rule(_name(document, card), "bottom", colour(card.number))
    write(document, card.summary, with_next=True)
    write(document, card.caveat, "Note", with_next=True)
    _contrasts(document, _("What sets them apart"), card.contrasts, card.number)
    _contrasts(document, _("Who they are"), card.profile, card.number)
    if card.telling_ratings:
        _ratings(document, card)
    if card.wordings:
        _title(document, _("Words that mark them"), _("and how many used each"))
    for wording in card.wordings:
        write(document, wording.question, "Note", with_next=True)
        line = write(document, style="Cell")
        for keyword in wording.keywords:
            add(add(line, keyword.word, bold=True), f"\N{NO-BREAK SPACE}{keyword.count:,}    ", MUTED)
    if card.quotes:
        write(document, _("In their own words"), "Heading 3")
    for quote in card.quotes:
        _quote(document, quote, card.number)


def _name(document: Document, card: Card) -> Paragraph:
    heading = _badge(write(document, style="Heading 2"), card.number)
    heading.paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
    add(heading, f"  {card.name}\t{card.share:.0%}  ")
    return _aside(heading, _("n = {size:,}", size=card.size))


def _title(document: Document, title: str, key: str) -> None:
    _aside(write(document, title + "   ", "Heading 3"), key)


def _aside(paragraph: Paragraph, text: str) -> Paragraph:
    run = add(paragraph, text, MUTED).runs[-1]
    run.bold, run.font.size = False, Pt(8)
    return paragraph


def _badge(paragraph: Paragraph, number: int) -> Paragraph:
    return add(add(paragraph, glyph(number), colour(number)), f" {number}", bold=True)


def _figure(cell: _Cell, text: str = "", alignment: WD_ALIGN_PARAGRAPH = WD_ALIGN_PARAGRAPH.RIGHT) -> Paragraph:
    paragraph = write(cell, text, "Cell")
    paragraph.alignment, cell.vertical_alignment = alignment, WD_CELL_VERTICAL_ALIGNMENT.CENTER
    return paragraph


def _quote(place: Place, quote: Quote, number: int) -> None:
    paragraph = write(place, quote.text, "Quote")
    rule(_aside(paragraph, f"  — {shortened(quote.question, 50)}"), "left", colour(number))


def _contrasts(document: Document, title: str, contrasts: Sequence[Contrast], number: int) -> None:
    if not contrasts:
        return
    _title(document, title, _("this cluster") + " / " + _("everyone else"))
    _table, rows = grid(document, len(contrasts), [62, 25, 13])
    for (label, drawn, shares), item in zip(rows, contrasts, strict=True):
        write(label, item.question, "Note").paragraph_format.space_after = 0
        add(write(label, style="Cell"), item.answer, bold=True).paragraph_format.space_after = Pt(3)
        bar(drawn, [(item.share, colour(number)), (1 - item.share, TRACK)])
        bar(drawn, [(item.others, tint(GREY, 0.8)), (1 - item.others, TRACK)], height=3.5)
        add(add(_figure(shares), f"{item.share:.0%}", bold=True), f" / {item.others:.0%}", MUTED)


def _ratings(document: Document, card: Card) -> None:
    _title(document, _("Their ratings"), _("their mean / everyone else's"))
    _table, rows = grid(document, len(card.telling_ratings), [62, 25, 13])
    for (label, drawn, means), item in zip(rows, card.telling_ratings, strict=True):
        shades = [tint(colour(card.number), level_strength(at, len(item.shares))) for at in range(len(item.shares))]
        write(label, item.question, "Cell")
        key = write(label, style="Note")
        for option, share, hue in zip(item.options, item.shares, shades, strict=True):
            if share:
                add(add(key, "■\N{NO-BREAK SPACE}", hue), f"{option}\N{NO-BREAK SPACE}({share:.0%})   ")
        add(key, _("n = {size:,}", size=item.scored))
        bar(drawn, list(zip(item.shares, shades, strict=True)), height=7)
        figures = add(_figure(means), score(item.mean), bold=True)
        add(figures, "" if item.others_mean is None else f" / {score(item.others_mean)}", MUTED)


def _by_cluster(document: Document, rows: int, numbers: Sequence[int], extra: int = 0) -> list[list[_Cell]]:
    """A table with a column for each cluster, whose header comes again on each page."""
    columns = len(numbers) + extra
    table, cells = grid(document, rows + 1, [max(9 - columns, columns / 2), *[1] * columns])
    table.rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
    for cell, number in zip(cells[0][1:], numbers, strict=False):
        _badge(_figure(cell, alignment=WD_ALIGN_PARAGRAPH.CENTER), number).paragraph_format.keep_with_next = True
    return cells


def _heat_map(document: Document, comparison: Comparison) -> None:
    write(document, comparison.legend, "Note", with_next=True)
    header, *rows = _by_cluster(document, len(comparison.rows), comparison.numbers, extra=1)
    _figure(header[-1], _("Effect (η)"))
    for (label, *cells, effect), row in zip(rows, comparison.rows, strict=True):
        write(label, row.question, "Cell")
        write(label, row.measure, "Note")
        for cell, text, gap in zip(cells, row.texts, row.gaps, strict=True):
            _figure(cell, text, WD_ALIGN_PARAGRAPH.CENTER)
            shade(cell, tint(*heat(gap)))
        add(_figure(effect), f"{row.effect:.2f}", MUTED)


def _cross(document: Document, cross: Cross) -> None:
    write(document, cross.question, "Heading 3")
    add(write(document, cross.finding + " ", with_next=True), cross.evidence, MUTED)
    _header, *rows = _by_cluster(document, len(cross.options), cross.numbers)
    for (label, *cells), option, counts in zip(rows, cross.options, cross.counts, strict=True):
        write(label, option, "Cell", with_next=label is not rows[-1][0])
        for cell, number, count, answered in zip(cells, cross.numbers, counts, cross.answered, strict=True):
            share = count / max(answered, 1)
            add(_figure(cell, f"{share:.0%}", WD_ALIGN_PARAGRAPH.CENTER), f" ({count:,})", MUTED)
            shade(cell, tint(colour(number), 0.55 * share))
