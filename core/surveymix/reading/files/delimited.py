"""CSV and TSV files: bytes to cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.files.grid import Grid, grid_of
from surveymix.reading.files.limits import MAX_BYTES, MAX_LINE, checked_line

DELIMITERS = ("\t", ";", ",", "|")  # the first wins a tie: text and decimals hold commas far more often than tabs
ONE_COLUMN = "\x1f"  # a delimiter that nobody types, since a lone column's commas and tabs are part of its answers
SAMPLE_BYTES = 20_000
SAMPLE_ROWS = 60
OTHER_FORMATS = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|\x1f\x8b|PK\x03\x04|\{\\rtf")
MARKUP = re.compile(r'\s*(<(!doctype|html|\?xml|table)\b|(\[\s*)?\{\s*"[^"\n]*"\s*:)', re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
NOT_A_TABLE = Message(
    "This is not a spreadsheet, whatever its name says: it may be a PDF, a picture or a web page. "
    "Export the responses as CSV or xlsx."
)

csv.field_size_limit(MAX_BYTES)


class EncodingError(SurveyError):
    """A refusal that another encoding may lift."""


def read_delimited(content: bytes, encoding: str, delimiter: str | None) -> tuple[Grid, str]:
    """Return the cells and their delimiter, by default the one that gives the most rows of one length.

    General sniffers take a multi-select's semicolons, or the commas of a lone column of comments, for the delimiter.
    """
    try:
        top = content[:SAMPLE_BYTES].decode(encoding, errors="replace")
    except (LookupError, ValueError):
        raise SurveyError(_("“{encoding}” is not a known encoding. Try utf-8 or cp932.", encoding=encoding)) from None
    if OTHER_FORMATS.match(content) or MARKUP.match(top) or len(CONTROL.findall(top)) > 3 + len(top) / 20:
        raise SurveyError(str(NOT_A_TABLE))
    if not delimiter:
        scores = {ONE_COLUMN: (0.0, 0)} | {mark: _regularity(content, encoding, mark) for mark in DELIMITERS}
        delimiter = max(scores, key=scores.__getitem__)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise SurveyError(_("The delimiter must be one character, such as a comma, a semicolon or a tab."))
    return grid_of(_rows(content, encoding, delimiter)), delimiter


def _regularity(content: bytes, encoding: str, delimiter: str) -> tuple[float, int]:
    rows: list[list[str]] = []
    try:
        rows.extend(row for row in islice(_rows(content, encoding, delimiter), SAMPLE_ROWS) if row)
    except SurveyError:
        rows.extend([[""]] * 3)  # counts against it, without ruling out a file with one bad row
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0, 0
    usual = max(sorted(lengths, reverse=True), key=lengths.__getitem__)
    share = lengths[usual] / len(rows)
    if len(rows[0]) > 1:
        return 1 + round(share, 1), usual
    # A first row of one cell is a title only if a header follows, whose cells are not answers further down.
    header = next((row for row in rows if len(row) == usual and any(row)), [])
    answers = {cell for row in rows if row != header for cell in row}
    is_header = sum(bool(cell) and cell not in answers for cell in header) > sum(map(bool, header)) / 2
    return (round(share, 1), usual) if share >= 0.6 and is_header else (0, 0)


def _rows(content: bytes, encoding: str, delimiter: str) -> Iterator[list[str]]:
    text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    lines = map(checked_line, iter(partial(text.readline, MAX_LINE + 1), ""))
    # Strict, because a quotation mark left open would silently swallow the responses after it.
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    line = 0
    try:
        if text.read(1) != "\ufeff":
            text.seek(0)
        for row in reader:
            yield row
            line = reader.line_num
    except UnicodeError:
        raise EncodingError(
            _(
                "The text cannot be read as {encoding}. Choose another encoding, or save the file as CSV UTF-8.",
                encoding=encoding,
            )
        ) from None
    except csv.Error:
        raise SurveyError(
            _(
                "A quotation mark in the row at line {line} is not closed where its cell ends. "
                "Correct it, or open the file in a spreadsheet and save it as xlsx.",
                line=line + 1,
            )
        ) from None
