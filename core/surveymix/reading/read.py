"""From files to a survey."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.answers import Answers, told_apart
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.kinds import has_mangled_options
from surveymix.reading.columns.roles import find_questions, revised
from surveymix.reading.files.merging import merge
from surveymix.reading.files.opening import open_source
from surveymix.reading.files.sources import File, naming, sources_of
from surveymix.reading.files.tables import Table, table_of
from surveymix.reading.scripts import UNCUT
from surveymix.reading.survey import Question, Source, Survey

SAMPLE_ROWS = 2000


def read_survey(
    source: File | Iterable[File],
    roles: Mapping[str, str] | None = None,
    *,
    corrections: Mapping[str, Correction] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header_row: int | None = None,
) -> Survey:
    """Read a survey's responses, and give each column a role.

    Parameters
    ----------
    source : path, file object, DataFrame, Source, or a list of these
        A CSV, TSV, xlsx, xls, ods or SPSS file, or a zip that holds one. A DataFrame is read as it would be once
        saved. Several are stacked by question, and a last column names each response's file.
    roles : dict, optional
        For columns whose detected role is wrong, the right one by header: "choice", "multi", "rating", "number",
        "text", "profile" or "ignore".
    corrections : dict, optional
        A `Correction` by header: a question's short name, its levels' order and labels, its codes for no answer.
    sheet : str, optional
        The sheet of a workbook. This and the following are detected unless given, and apply
        to every file.
    encoding : str, optional
        The encoding of a text file, such as "utf-8" or "cp932".
    delimiter : str, optional
        The character between the cells of a text file.
    header_row : int, optional
        The row that holds the questions, counted from 1.

    Returns
    -------
    Survey
        `table` holds the answers as strings, `roles` each column's role, and `notes` what was left out or assumed.

    Raises
    ------
    SurveyError
        If the source cannot be read. The message names the cause and the remedy.

    Examples
    --------
    >>> survey = surveymix.read_survey("answers.xlsx", roles={"Class": "profile"})
    """
    given = _checked_settings(sheet=sheet, encoding=encoding, delimiter=delimiter, header_row=header_row)
    if not isinstance(roles, Mapping | None):
        raise SurveyError(_('Give the roles as a dict, such as {{"Class": "profile"}}.'))
    sources = tuple(replace(one, **given) for one in sources_of(source))
    tables = dict(zip(told_apart(source.name for source in sources), map(_read_table, sources), strict=True))

    table = merge(tables) if len(tables) > 1 else next(iter(tables.values()))
    questions = find_questions(table.answers, table.bookkeeping)
    if len(tables) > 1:
        reason = Message("It tells which file each response came from.")
        files = replace(questions[-1], role="profile", kind="choice", reason=reason, holds_names=False)
        questions = (*questions[:-1], files)
    notes = (*table.notes, *_date_notes(table.answers, questions))
    survey = revised(Survey(table.answers, questions, sources, notes), roles or {}, corrections or {})
    return replace(survey, notes=(*survey.notes, *_uncut_notes(survey)))


def file_question(survey: Survey) -> Question | None:
    """The question that says which file each response came from, or None for a survey of one file."""
    if len(survey.sources) < 2:
        return None
    return next(question for question in survey.questions if survey.table.columns[-1] in question.columns)


def _checked_settings(**settings: object) -> dict[str, Any]:
    given = {name: value for name, value in settings.items() if value is not None}
    for name, value in given.items():
        if name == "header_row" and (isinstance(value, bool) or not isinstance(value, Integral)):
            raise SurveyError(_("Give header_row as a whole number, counted from 1."))
        if name != "header_row" and not isinstance(value, str):
            raise SurveyError(_("Give {setting} as a string, not as {value}.", setting=name, value=repr(value)))
    return given


def _read_table(source: Source) -> Table:
    with naming(source.name):
        return table_of(open_source(source).grid, source.header_row)


def _date_notes(table: pd.DataFrame, questions: Sequence[Question]) -> Iterator[Message]:
    for question in questions:
        if question.role == "choice" and has_mangled_options(Answers.of(table[question.columns[0]])):
            yield Message(
                "Some options of “{title}” are dates. A spreadsheet may have made them from ranges such as 1-2; "
                "they still count as options.",
                title=question.title,
            )


def _uncut_notes(survey: Survey) -> Iterator[Message]:
    sample = survey.table.iloc[:: len(survey) // SAMPLE_ROWS + 1]
    columns = (column for question in survey.questions if question.role == "text" for column in question.columns)
    if any(sample[column].str.contains(f"[{UNCUT}]{{4}}").any() for column in columns):  # emoticons use single letters
        yield Message(
            "Thai, Lao, Khmer and Burmese text is not cut into words. Each stretch between spaces counts as one word, "
            "so word counts, search and clusters make little use of those answers."
        )
