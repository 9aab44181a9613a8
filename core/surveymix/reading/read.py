"""From files to a survey."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, told_apart
from surveymix.reading.columns.kinds import has_mangled_options
from surveymix.reading.columns.roles import find_questions, with_roles
from surveymix.reading.files.delimited import check_is_text, detect_delimiter, detect_encoding, read_delimited
from surveymix.reading.files.grid import Grid
from surveymix.reading.files.headers import find_header
from surveymix.reading.files.layouts import PLAIN
from surveymix.reading.files.limits import MAX_BYTES, check_size
from surveymix.reading.files.merging import merge
from surveymix.reading.files.tables import Table, table_of
from surveymix.reading.files.workbooks import is_workbook, read_workbook
from surveymix.reading.survey import Preview, Question, Source, Survey

File = str | PathLike[str] | Source
PREVIEW_ROWS = 20


def read_survey(
    source: File | Sequence[File],
    roles: Mapping[str, str] | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header_row: int | None = None,
) -> Survey:
    """Read a CSV, TSV, xlsx, xls or ods file, or several with the same questions, and give each column a role.

    `roles` maps headers to roles, for the columns whose detected role is wrong. The other arguments correct what is
    otherwise detected, in every file; `header_row` counts from 1.
    """
    files = [source] if isinstance(source, str | PathLike | Source) else source
    if not files:
        raise SurveyError(_("No file was given. Choose a CSV or xlsx file of responses."))
    corrections = {"sheet": sheet, "encoding": encoding, "delimiter": delimiter, "header_row": header_row}
    given: dict = {setting: value for setting, value in corrections.items() if value is not None}
    sources = tuple(replace(_source_of(file), **given) for file in files)
    tables = dict(zip(told_apart(source.name for source in sources), map(_read_table, sources), strict=True))

    table = merge(tables) if len(tables) > 1 else next(iter(tables.values()))
    questions = find_questions(table.answers, table.bookkeeping)
    if len(tables) > 1:
        reason = Message("It tells which file each response came from.")
        questions = (*questions[:-1], replace(questions[-1], role="profile", reason=reason, holds_names=False))
    notes = (*table.notes, *_date_notes(table.answers, questions))
    return with_roles(Survey(table.answers, questions, sources, notes), roles or {})


def preview(source: Source) -> Preview:
    """Works too where the header row is wrong, so that the user can see which is right."""
    with _naming(source.name):
        grid, sheets, settled = _open(source)
        header_row = source.header_row or find_header(grid).rows.start + 1
    rows = pd.DataFrame(grid.texts[grid.codes[: max(header_row, 1) + PREVIEW_ROWS]], dtype="str")
    rows.index, rows.columns = rows.index + 1, rows.columns + 1
    return Preview(sheets, settled.sheet, settled.encoding, settled.delimiter, header_row, rows)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except SurveyError as error:
        raise SurveyError(_("{name}: {message}", name=name, message=error)) from None


def _source_of(file: File) -> Source:
    if isinstance(file, Source):
        return file
    path = Path(file)
    with _naming(str(path)):
        try:
            if path.is_dir():
                raise SurveyError(_("This is a folder. Choose the file of responses inside it."))
            check_size(path.stat().st_size)
            with path.open("rb") as stream:
                return Source(path.name, stream.read(MAX_BYTES + 1))  # a pipe has no size to check
        except (FileNotFoundError, ValueError) as error:
            if isinstance(error, SurveyError):
                raise
            raise SurveyError(_("There is no such file. Check its name and its folder.")) from None
        except OSError:
            raise SurveyError(
                _("The file cannot be opened. Close it in other programs, and check that you may read it.")
            ) from None


def _read_table(source: Source) -> Table:
    with _naming(source.name):
        grid, sheets, settled = _open(source)
        table = table_of(grid, find_header(grid, source.header_row))
    notes = []
    if len(sheets) > 1:
        notes.append(Message("The workbook has several sheets. “{sheet}” was read.", sheet=settled.sheet))
    if settled.encoding and not source.encoding and not settled.encoding.startswith("utf"):
        notes.append(
            Message("The text was read as {encoding}. If it looks garbled, choose another.", encoding=settled.encoding)
        )
    return replace(table, notes=(*notes, *table.notes))


def _open(source: Source) -> tuple[Grid, tuple[str, ...], Source]:
    """The cells, the names of the sheets, and the source with the settings that were used."""
    check_size(len(source.content))
    if is_workbook(source.content):
        sheets = read_workbook(source.content)
        if sheets:
            sheet = source.sheet or max(sheets, key=lambda name: _promise(sheets[name]))
            if sheet not in sheets:
                raise SurveyError(
                    _("There is no sheet “{sheet}”. Choose one of: {sheets}.", sheet=sheet, sheets=", ".join(sheets))
                )
            return sheets[sheet], tuple(sheets), replace(source, sheet=sheet, encoding=None, delimiter=None)
    else:
        encoding = source.encoding or detect_encoding(source.content)
        check_is_text(source.content, encoding)
        delimiter = source.delimiter or detect_delimiter(source.content, encoding)
        grid = read_delimited(source.content, encoding, delimiter)
        if grid.filled.any():
            return grid, (), replace(source, sheet=None, encoding=encoding, delimiter=delimiter)
    raise SurveyError(_("The file is empty. Export the responses again."))


def _promise(grid: Grid) -> tuple[bool, bool, int]:
    """The responses are on the sheet that a platform wrote, or else on the fullest."""
    header = find_header(grid)
    has_responses = len(grid) >= header.rows.stop + 2 and not header.layout.side_sheet
    return has_responses, header.layout is not PLAIN, int(grid.filled.sum())


def _date_notes(table: pd.DataFrame, questions: Sequence[Question]) -> Iterator[Message]:
    for question in questions:
        if question.role == "choice" and has_mangled_options(Answers.of(table[question.columns[0]])):
            yield Message(
                "Some options of “{title}” are dates. A spreadsheet may have made them from ranges such as 1-2; "
                "they still count as options.",
                title=question.title,
            )
