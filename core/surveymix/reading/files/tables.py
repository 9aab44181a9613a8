"""A sheet's cells to a table of responses: which rows count, and which columns are the platform's own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, fold, number_in, told_apart
from surveymix.reading.columns.identifiers import identify
from surveymix.reading.files.grid import Grid
from surveymix.reading.files.headers import Header, find_header
from surveymix.reading.files.lookalikes import check_not_notes, check_not_totals
from surveymix.reading.files.markup import without_markup, without_text_mark
from surveymix.reading.files.repeats import repeated_rows
from surveymix.reading.files.strays import FAR, without_strays

PLACEHOLDERS = ("－", "＊")
UNIT = re.compile(r"[-%歳円人回分点]|時間|[a-z]|[ck]m|kg|min|hours|days|years|points|[(\[]\D{1,12}[)\]]")
TOTALS = re.compile(
    r"((grand )?totals?|sum|averages?|avg|mean|median|standard deviation|st(d|d?\.? ?dev)|summe|mittelwert|promedio"
    r"|[合総小]?計|合计|平均[値点]?|中央値|標準偏差|最[大小]値|回答者?数)[.:]?"
)
UNDER_TOTALS = re.compile(r"(sd|n|count|mode|variance|(max|min)(imum)?|%|最[大小]|分散|割合)[.:]?")  # or else answers
MAX_TOTALS = 10


@dataclass(frozen=True, eq=False)
class Table:
    answers: pd.DataFrame
    bookkeeping: frozenset[str]  # headers
    notes: tuple[Message, ...]
    orders: Mapping[str, tuple[str, ...]]  # by header: the levels of a scale, where the file declares them


def table_of(grid: Grid, header_row: int | None, fewest: int = 2) -> Table:
    """A header row that the user gives also vouches that the file holds responses."""
    header = find_header(grid, header_row)
    if header_row is None and not grid.is_records:
        check_not_notes(grid)
    if (trimmed := without_strays(grid, header)) is not grid:
        grid, header = trimmed, find_header(trimmed, header_row)
    rows, notes = _responses(grid, header)
    if len(rows) < fewest:
        raise SurveyError(
            _("There are fewer than two responses. The file needs a row of questions, then a row for each response.")
        )
    texts, text_notes = _cleaned(grid.texts, header)
    codes, strings = _unmerged(grid, header, rows)[rows], pd.array(texts, dtype="str")
    names = _column_names(header, used=grid.filled[rows].any(axis=0))
    answers = pd.DataFrame({name: strings.take(codes[:, column]) for column, name in names.items()})
    if header_row is None:
        check_not_totals(answers)
    if (copies := repeated_rows(answers)).any():
        answers, rows = answers[~copies].reset_index(drop=True), rows[~copies]
        notes.append(Message("Repeated rows with the same timestamp or id left out: {count}.", count=int(copies.sum())))
    bookkeeping = frozenset(name for column, name in names.items() if column in header.platform.bookkeeping)
    notes = [*grid.notes, *_header_notes(header), *notes, *text_notes, *_incomplete_notes(grid, header, rows)]
    orders = {names[column]: order for column, order in enumerate(grid.orders) if order and column in names}
    return Table(answers, bookkeeping, tuple(notes), orders)


def _column_names(header: Header, used: np.ndarray) -> dict[int, str]:
    """By column, for those that have a header or an answer."""
    names = {
        column: without_markup(without_text_mark(name))
        for column, name in enumerate(header.names)
        if name.strip() or used[column]
    }
    unique = told_apart(name if name.strip() else f"Column {column + 1}" for column, name in names.items())
    return dict(zip(names, unique, strict=True))


def _cleaned(texts: np.ndarray, header: Header) -> tuple[np.ndarray, list[Message]]:
    """The distinct cells without HTML, Excel's mark for text, or the platform's codes for a blank."""
    texts = np.array([without_text_mark(text) for text in texts], dtype=object)
    plain, notes = np.array([without_markup(text) for text in texts], dtype=object), []
    if (plain != texts).any():
        notes.append(Message("HTML tags and entities were turned into plain text."))
    for code in header.layout.unanswered:
        if (unanswered := plain == code).any():
            plain[unanswered] = ""
            notes.append(Message("The code {code} was read as no answer.", code=code))
    return plain, notes


def _incomplete_notes(grid: Grid, header: Header, rows: np.ndarray) -> Iterator[Message]:
    for column in header.platform.columns(header.layout.finished):
        if 0 < (unfinished := int((~grid.filled[rows, column]).sum())) < len(rows):
            yield Message("Unfinished responses, kept with the answers they have: {count}.", count=unfinished)
    if len(short := rows[(grid.lengths[rows] > 0) & (grid.lengths[rows] < _last_named(header))]):
        yield Message(
            "Rows with fewer cells than the header: {count}, starting at row {row}. Check that none is cut off.",
            count=len(short),
            row=int(short[0]) + 1,
        )


def _unmerged(grid: Grid, header: Header, rows: np.ndarray) -> np.ndarray:
    """The codes, with a merged cell's value in each of its rows."""
    # Saved as CSV, a report keeps no merges, but its first column still names each section once.
    named, repeats = grid.filled[:, 0], _repeated_headers(grid, header)
    has_sections = named[header.rows.stop] and named[rows].mean() < 0.3 and repeats[header.rows.stop :].any()
    codes = grid.codes.copy() if grid.merged or has_sections else grid.codes
    for column, top, bottom in grid.merged:
        if header.rows.stop <= top < len(grid):
            codes[top : bottom + 1, column] = codes[top, column]
    if has_sections:
        last_named = np.maximum.accumulate(np.where(named & ~repeats, np.arange(len(grid)), 0))
        codes[rows, 0] = codes[last_named[rows], 0]
    return codes


def _last_named(header: Header) -> int:
    return max((column for column, name in enumerate(header.names, start=1) if name.strip()), default=0)


def _header_notes(header: Header) -> list[Message]:
    if not header.rows:
        return [Message("The first row looks like a response, so the columns were given numbers for names.")]
    if header.rows.stop > 1:
        return [Message("Titles and headers take up the rows down to row {row}.", row=header.rows.stop)]
    return []


def _responses(grid: Grid, header: Header) -> tuple[np.ndarray, list[Message]]:
    """The numbers of the rows that are responses, and an account of the others."""
    kept = np.arange(len(grid)) >= header.rows.stop
    repeats = kept & _repeated_headers(grid, header)
    notes = []

    def leave_out(rows: np.ndarray, template: Message) -> None:
        if count := int((kept & rows).sum()):
            kept[rows] = False
            notes.append(Message(template.template, count=count))

    leave_out(repeats | _captions(grid, repeats), Message("Repeated headers and their titles left out: {count}."))
    leave_out(_footer(grid, header), Message("Rows of totals or notes under the table left out: {count}."))
    leave_out(
        _placeholders(grid, header, is_report=bool(repeats.any())),
        Message("Rows with only － or ＊ for answers left out: {count}."),
    )
    leave_out(_trials(grid, header, kept), Message("Previews and test responses left out: {count}."))
    leave_out(_units(grid, header), Message("Rows of units under the header left out: {count}."))
    _check_lengths(grid, header, kept)
    kept &= ~_spacers(grid, header, kept, is_report=bool(repeats.any()))
    if blank := int((kept & ~grid.filled.any(axis=1)).sum()):
        notes.append(Message("Empty rows counted as forms handed in blank: {count}.", count=blank))
    return np.flatnonzero(kept), notes


def _repeated_headers(grid: Grid, header: Header) -> np.ndarray:
    repeats = np.zeros(len(grid), dtype=bool)
    if header.rows and grid.filled[header.rows.start].sum() > 1:
        starts = np.flatnonzero((grid.codes == grid.codes[header.rows.start]).all(axis=1))
        for offset, row in enumerate(header.rows):
            rows = starts[starts + offset < len(grid)] + offset
            repeats[rows] = (grid.codes[rows] == grid.codes[row]).all(axis=1)
    return repeats


def _captions(grid: Grid, repeats: np.ndarray) -> np.ndarray:
    """The rows of one cell that lead up to a repeated header."""
    captions = np.zeros(len(grid), dtype=bool)
    filled = grid.filled.sum(axis=1)
    for row in np.flatnonzero(repeats) if grid.codes.shape[1] > 2 else ():
        while filled[row := row - 1] <= 1:
            captions[row] = filled[row] == 1
    return captions


def _footer(grid: Grid, header: Header) -> np.ndarray:
    """The last rows, where they are totals, or notes that stand apart from the table."""
    footer = np.zeros(len(grid), dtype=bool)
    if grid.filled[header.rows.start].sum() < 2:
        return footer
    filled = grid.filled.sum(axis=1)
    keys = header.platform.columns(header.layout.key)
    last_full = np.flatnonzero(filled > 1).max()
    if grid.codes.shape[1] > 2 and last_full + 1 < len(grid) and not grid.is_records:
        set_off = not filled[last_full + 1] or grid.lengths[last_full + 1] == 1
        footer[last_full + 1 :] = _remarks(grid, header, last_full + 1) & set_off
    for row in np.flatnonzero((filled > 0) & ~footer)[::-1][:MAX_TOTALS]:
        column = grid.filled[row].argmax()
        is_label = (grid.codes[:, column] == grid.codes[row, column]).sum() == 1
        label = fold(grid.row(row)[column]) if is_label else ""
        if TOTALS.fullmatch(label) or not grid.filled[row, keys].all():
            footer[row:] = filled[row:] > 0
        elif not UNDER_TOTALS.fullmatch(label):
            break
    return footer


def _remarks(grid: Grid, header: Header, start: int) -> np.ndarray:
    """From `start` on, the rows with a cell in the first column, or with words under a column of numbers."""
    remarks = grid.filled[start:, 0].copy()
    for row, column in np.argwhere(grid.filled[start:])[:MAX_TOTALS].tolist():
        above = set(grid.column(column, slice(header.rows.stop, start))) - {""}
        is_numeric = bool(above) and all(number_in(cell) is not None for cell in above)
        remarks[row] |= is_numeric and number_in(grid.row(start + row)[column]) is None
    return remarks


def _placeholders(grid: Grid, header: Header, is_report: bool) -> np.ndarray:
    """Rows of marks after a row label. A printed report may label them with several cells."""
    marks = ((grid.texts == PLACEHOLDERS[0]) | (grid.texts == PLACEHOLDERS[1]))[grid.codes]
    above = "".join(grid.texts[grid.codes[: header.rows.start]].ravel())
    labels = marks.argmax(axis=1)[:, None] if is_report or any(f"{mark}：" in above for mark in PLACEHOLDERS) else 1
    answers = grid.filled & ~marks & (np.arange(marks.shape[1]) >= labels)
    return (marks.sum(axis=1) >= 2) & ~answers.any(axis=1)


def _units(grid: Grid, header: Header) -> np.ndarray:
    """A row such as "(years), (yen), -" over columns of numbers."""
    units = np.zeros(len(grid), dtype=bool)
    row = header.rows.stop
    if row + 10 < len(grid) and grid.filled[row].any() and not grid.filled[row].all():
        units[row] = all(
            UNIT.fullmatch(fold(grid.row(row)[column]))
            and all(re.search(r"\d|^$", cell) for cell in grid.column(column, slice(row + 1, row + 11)))
            for column in np.flatnonzero(grid.filled[row]).tolist()
        )
    return units


def _trials(grid: Grid, header: Header, kept: np.ndarray) -> np.ndarray:
    """Previews and tests, unless there is nothing else: then they are what the user wants to see."""
    pattern, values = header.layout.trial
    trials = np.zeros(len(grid), dtype=bool)
    for column in header.platform.columns(pattern):
        codes = grid.codes[:, column]
        trials |= np.isin(codes, [code for code in np.unique(codes) if re.fullmatch(values, fold(grid.texts[code]))])
    return trials & (kept & ~trials & grid.filled.any(axis=1)).any()


def _check_lengths(grid: Grid, header: Header, kept: np.ndarray) -> None:
    """A delimiter inside an unquoted answer pushes the rest of its row under the wrong questions."""
    if header.rows:
        overflowing = kept & grid.filled[:, grid.lengths[header.rows].max() :].any(axis=1)
        if overflowing.any():
            raise SurveyError(
                _(
                    "Row {row} has more cells than the header, so its answers cannot be matched to the questions. "
                    "Put quotation marks around answers that hold the delimiter, or correct the header row.",
                    row=overflowing.argmax() + 1,
                )
            )


def _spacers(grid: Grid, header: Header, kept: np.ndarray, is_report: bool) -> np.ndarray:
    """Empty rows that are not responses. Between responses that carry no id, one may be a form handed in blank."""
    empty = kept & ~grid.filled.any(axis=1)
    answered = np.flatnonzero(kept & ~empty)
    if not empty.any() or not len(answered):
        return empty
    if (grid.is_records and not is_report) or grid.filled.any(axis=0).sum() == 1:
        return np.zeros_like(empty)
    has_ids = any(
        identify(header.names[column], Answers.of(pd.Series(grid.column(column, answered), dtype="str")))
        for column in np.flatnonzero(grid.filled[answered].all(axis=0)).tolist()
    )
    if is_report or has_ids:
        return empty
    written = empty & (grid.lengths > 1)
    # A spreadsheet pads the end with rows that once held something, and an empty row sets off totals or notes.
    if written[answered[-1] :].sum() > 1 or grid.filled[answered[-1] + 1 :].any():
        written[answered[-1] :] = False
    # A run of empty rows too long to be blank forms by chance is a gap in the sheet.
    run = np.cumsum(~empty)
    length = np.bincount(run, empty)[run]
    blank_share = (empty[: answered[-1]].sum() - length).clip(1) / (kept.sum() - length).clip(2)
    written &= (length <= 2 * FAR) | (blank_share.clip(max=1) ** length > 1e-9)
    return empty & ~written
