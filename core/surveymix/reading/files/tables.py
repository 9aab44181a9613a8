"""A sheet's cells to a table of responses: which rows count, and which columns are the platform's own."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, fold, number_in, told_apart
from surveymix.reading.columns.identifiers import identify
from surveymix.reading.files.grid import STRAYS, Grid
from surveymix.reading.files.headers import Header, find_header
from surveymix.reading.files.lookalikes import check_not_notes, check_not_totals
from surveymix.reading.files.markup import without_markup
from surveymix.reading.files.repeats import repeated_rows

PLACEHOLDERS = ("－", "＊")
UNIT = re.compile(r"[-%$€£¥歳円人回分点]|時間|[a-z]|[ck]m|kg|min|hours|days|years|points|[(\[]\D{1,12}[)\]]")
TOTALS = re.compile(
    r"((grand )?totals?|sum|averages?|avg|mean|median|standard deviation|st(d|d?\.? ?dev)|summe|mittelwert|promedio"
    r"|[合総小]?計|合计|平均[値点]?|中央値|標準偏差|最[大小]値|回答者?数)[.:]?"
)
UNDER_TOTALS = re.compile(r"(sd|n|count|mode|variance|(max|min)(imum)?|%|最[大小]|分散|割合)[.:]?")  # or else answers
MAX_TOTALS = 10

FAR = 3  # empty rows
FAR_IN_ONE_COLUMN = 20  # where each empty row may be a blank answer
MOST_ROWS = 10


@dataclass(frozen=True, eq=False)
class Table:
    answers: pd.DataFrame
    bookkeeping: frozenset[str]  # headers
    notes: tuple[Message, ...]
    orders: Mapping[str, tuple[str, ...]]  # by header: the levels of a scale, where the file declares them


def table_of(grid: Grid, header_row: int | None, fewest: int = 2) -> Table:
    """Return a sheet's responses. A header row that the user gives also vouches that it holds some."""
    header = find_header(grid, header_row)
    if header_row is None and not grid.is_records:
        check_not_notes(grid)
    if (trimmed := _without_strays(grid, header)) is not grid:
        grid, header = trimmed, find_header(trimmed, header_row)
    repeats = _repeated_headers(grid, header)
    rows, notes = _responses(grid, header, repeats)
    if len(rows) < fewest:
        raise SurveyError(
            _("There are fewer than two responses. The file needs a row of questions, then a row for each response.")
        )
    texts, text_notes = _cleaned(grid.texts, header)
    codes, strings = _unmerged(grid, header, rows, repeats), pd.array(texts, dtype="str")
    used = [at for at, is_used in enumerate(grid.filled[rows].any(axis=0)) if is_used or header.names[at].strip()]
    plain = [without_markup(header.names[column]) for column in used]
    unique = told_apart(name if name.strip() else f"Column {at + 1}" for at, name in zip(used, plain, strict=True))
    names = dict(zip(used, unique, strict=True))
    answers = pd.DataFrame({name: strings.take(codes[:, column]) for column, name in names.items()})
    if header_row is None:
        check_not_totals(answers)
    if (copies := repeated_rows(answers)).any():
        answers, rows = answers[~copies].reset_index(drop=True), rows[~copies]
        notes.append(Message("Repeated rows with the same timestamp or id left out: {count}.", count=int(copies.sum())))
    bookkeeping = frozenset(name for column, name in names.items() if column in header.bookkeeping)
    notes = [*grid.notes, *_notes(grid, header, rows), *notes, *text_notes]
    orders = {names[column]: order for column, order in enumerate(grid.orders) if order and column in names}
    return Table(answers, bookkeeping, tuple(notes), orders)


def _cleaned(texts: np.ndarray, header: Header) -> tuple[np.ndarray, list[Message]]:
    """Return the distinct cells without HTML, Excel's mark for text, or the platform's codes for a blank."""
    plain, notes = np.array([without_markup(text) for text in texts], dtype=object), []
    if any(not text.startswith("'") for text in texts[plain != texts]):
        notes.append(Message("HTML tags and entities were turned into plain text."))
    for code in header.layout.unanswered:
        if (unanswered := plain == code).any():
            plain[unanswered] = ""
            notes.append(Message("The code {code} was read as no answer.", code=code))
    return plain, notes


def _notes(grid: Grid, header: Header, rows: np.ndarray) -> Iterator[Message]:
    """Yield the notes on the header, and on responses that are incomplete."""
    if not header.rows:
        yield Message("The first row looks like a response, so the columns were given numbers for names.")
    elif header.rows.stop > 1:
        yield Message("Titles and headers take up the rows down to row {row}.", row=header.rows.stop)
    for column in header.columns(header.layout.finished):
        if 0 < (unfinished := int((~grid.filled[rows, column]).sum())) < len(rows):
            yield Message("Unfinished responses, kept with the answers they have: {count}.", count=unfinished)
    width = max((column for column, name in enumerate(header.names, start=1) if name.strip()), default=0)
    if len(short := rows[(grid.lengths[rows] > 0) & (grid.lengths[rows] < width)]):
        yield Message(
            "Rows with fewer cells than the header: {count}, starting at row {row}. Check that none is cut off.",
            count=len(short),
            row=int(short[0]) + 1,
        )


def _unmerged(grid: Grid, header: Header, rows: np.ndarray, repeats: np.ndarray) -> np.ndarray:
    """Return the codes of these rows, with a merged cell's value in each of its own."""
    codes, named = grid.codes.copy(), grid.filled[:, 0]
    for column, top, bottom in grid.merged:
        if header.rows.stop <= top < len(grid) and column < codes.shape[1]:
            codes[top : bottom + 1, column] = codes[top, column]
    # Saved as CSV, a report keeps no merges, but its first column still names each section once.
    if named[header.rows.stop] and named[rows].mean() < 0.3 and repeats.any():
        last_named = np.maximum.accumulate(np.where(named & ~repeats, np.arange(len(grid)), 0))
        codes[rows, 0] = codes[last_named[rows], 0]
    return codes[rows]


def _responses(grid: Grid, header: Header, repeats: np.ndarray) -> tuple[np.ndarray, list[Message]]:
    """Return the numbers of the rows that are responses, and notes on the others."""
    kept, is_report, notes = np.arange(len(grid)) >= header.rows.stop, bool(repeats.any()), []
    for rows, note in [
        (repeats | _captions(grid, repeats), Message("Repeated headers and their titles left out: {count}.")),
        (_totals(grid, header), Message("Rows of totals or notes under the table left out: {count}.")),
        (_placeholders(grid, header, is_report), Message("Rows with only － or ＊ for answers left out: {count}.")),
        (_trials(grid, header), Message("Previews and test responses left out: {count}.")),
        (_units(grid, header), Message("Rows of units under the header left out: {count}.")),
    ]:
        if count := int((kept & rows).sum()):
            kept[rows] = False
            notes.append(Message(note.template, count=count))
    # A delimiter inside an unquoted answer pushes the rest of its row under the wrong questions.
    if header.rows and (too_long := kept & grid.filled[:, grid.lengths[header.rows].max() :].any(axis=1)).any():
        raise SurveyError(
            _(
                "Row {row} has more cells than the header, so its answers cannot be matched to the questions. "
                "Put quotation marks around answers that hold the delimiter, or correct the header row.",
                row=too_long.argmax() + 1,
            )
        )
    kept &= ~_spacers(grid, header, kept, is_report)
    if blank := int((kept & ~grid.filled.any(axis=1)).sum()):
        notes.append(Message("Empty rows counted as forms handed in blank: {count}.", count=blank))
    return np.flatnonzero(kept), notes


def _repeated_headers(grid: Grid, header: Header) -> np.ndarray:
    """Return the rows below the header that repeat it, as in a printed report."""
    same = [(grid.codes == grid.codes[row]).all(axis=1) & (np.arange(len(grid)) > row) for row in header.rows]
    is_repeated = same and same[0].any() and grid.filled[header.rows.start].sum() > 1
    return np.any(same, axis=0) if is_repeated else np.zeros(len(grid), dtype=bool)


def _captions(grid: Grid, repeats: np.ndarray) -> np.ndarray:
    """Return the rows of one cell that lead up to a repeated header."""
    filled = grid.filled.sum(axis=1)
    leads_up = pd.Series(repeats, dtype=float).where(filled > 1).bfill() == 1
    return leads_up.to_numpy() & (filled == 1) & (grid.codes.shape[1] > 2)


def _totals(grid: Grid, header: Header) -> np.ndarray:
    """Return the last rows, where they are totals or statistics."""
    totals, is_filled = np.zeros(len(grid), dtype=bool), grid.filled.sum(axis=1) > 0
    for row in np.flatnonzero(is_filled)[::-1][:MAX_TOTALS] if grid.filled[header.rows.start].sum() > 1 else ():
        column = grid.filled[row].argmax()
        is_label = (grid.codes[:, column] == grid.codes[row, column]).sum() == 1
        label = fold(grid.row(row)[column]) if is_label else ""
        if TOTALS.fullmatch(label) or not grid.filled[row, header.columns(header.layout.key)].all():
            totals[row:] = is_filled[row:]
        elif not UNDER_TOTALS.fullmatch(label):
            break
    return totals


def _placeholders(grid: Grid, header: Header, is_report: bool) -> np.ndarray:
    """Return the rows of marks after a row label. A printed report may label them with several cells."""
    marks = ((grid.texts == PLACEHOLDERS[0]) | (grid.texts == PLACEHOLDERS[1]))[grid.codes]
    above = "".join(grid.texts[grid.codes[: header.rows.start]].ravel())
    labels = marks.argmax(axis=1)[:, None] if is_report or any(f"{mark}：" in above for mark in PLACEHOLDERS) else 1
    answers = grid.filled & ~marks & (np.arange(marks.shape[1]) >= labels)
    return (marks.sum(axis=1) >= 2) & ~answers.any(axis=1)


def _units(grid: Grid, header: Header) -> np.ndarray:
    """Return a mask of a first row such as "(years), (yen), -" over columns of numbers."""
    row = header.rows.stop
    if row + 10 >= len(grid) or grid.filled[row].all() or not grid.filled[row].any():
        return np.zeros(len(grid), dtype=bool)
    units, *below = grid.texts[grid.codes[row : row + 11, grid.filled[row]]]
    are_numbers = all(re.search(r"\d|^$", cell) for cell in np.ravel(below))
    return (np.arange(len(grid)) == row) & (are_numbers and all(UNIT.fullmatch(fold(unit)) for unit in units))


def _trials(grid: Grid, header: Header) -> np.ndarray:
    """Return the previews and tests, unless there is nothing else: then they are what the user wants to see."""
    pattern, values = header.layout.trial
    codes = grid.codes[:, header.columns(pattern)]
    marks = [code for code in np.unique(codes) if re.fullmatch(values, fold(grid.texts[code]))]
    trials = np.isin(codes, marks).sum(axis=1) > 0
    return trials & (~trials & (grid.filled.sum(axis=1) > 0))[header.rows.stop :].any()


def _spacers(grid: Grid, header: Header, kept: np.ndarray, is_report: bool) -> np.ndarray:
    """Return the empty rows that are not responses. Where responses carry no id, one may be a blank form."""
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


def _without_strays(grid: Grid, header: Header) -> Grid:
    """Return the grid cut to its table, with a note; the grid itself if there is nothing outside."""
    named = np.array([bool(name.strip()) for name in header.names])
    if grid.is_records or not grid.filled[header.rows.stop :].any():
        return grid
    width = _table_width(grid, header, named)
    height = _table_height(grid, header, named[:width])
    count = int(grid.filled.sum() - grid.filled[:height, :width].sum())
    if not count:
        return grid
    return replace(
        grid,
        codes=grid.codes[:height, :width],
        lengths=np.minimum(grid.lengths[:height], width),
        notes=(*grid.notes, Message(STRAYS.template, count=count)),
    )


def _table_width(grid: Grid, header: Header, named: np.ndarray) -> int:
    """Return the width up to the first empty column that has only a few cells, and no question, beyond it."""
    answers = grid.filled[header.rows.stop :].sum(axis=0)
    is_solid = (named & (answers > 0)) | (answers > min(MOST_ROWS, answers.max() / 2))
    is_gap = ~named & (answers == 0) & (np.arange(len(named)) > np.flatnonzero(is_solid).max())
    return int(is_gap.argmax()) if is_gap.any() else len(named)


def _table_height(grid: Grid, header: Header, named: np.ndarray) -> int:
    """Return the height up to the last response. Thin rows after it are strays if far off, remarks, or no answers."""
    filled, top = grid.filled[:, : len(named)], header.rows.stop
    rows = top + np.flatnonzero(filled[top:].any(axis=1))
    gaps = np.diff(rows, prepend=top - 1) - 1
    n_columns = int(filled[: rows[:MOST_ROWS].max() + 1].any(axis=0).sum())
    thin = max(1, min(n_columns - 1, n_columns // 3 + 1))
    least = FAR if n_columns > 1 else FAR_IN_ONE_COLUMN
    is_question = named | (filled[top:].sum(axis=0) > 1)
    height = len(filled)
    for place in range(len(rows) - 1, max(len(rows) - 1 - MOST_ROWS, 1), -1):
        row, column = rows[place], int(filled[rows[place]].argmax())
        if filled[row].sum() > thin:
            break
        is_far = gaps[place] >= max(least, 3 * np.quantile(gaps[:place], 0.95, method="higher"))
        is_set_off = n_columns > 2 and filled[row].sum() == 1 and (gaps[place] or grid.lengths[row] == 1)
        *above, own = [number_in(cell) is not None for cell in grid.column(column, rows[: place + 1][-50:]) if cell]
        is_remark = is_set_off and (column == 0 or (above and all(above) and not own))  # or words under numbers
        if (is_far and len(rows) - place < place) or is_remark or not filled[row:, is_question].any():
            height = rows[place - 1] + 1
    return int(height)
