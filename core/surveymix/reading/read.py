"""From files to a survey."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from surveymix.errors import SurveyError
from surveymix.language import Message, _
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.roles import find_questions, revised, with_corrections
from surveymix.reading.columns.scoring import with_questions
from surveymix.reading.files.dictionaries import FILE_NAME, dictionary_in
from surveymix.reading.files.frames import FrameSource
from surveymix.reading.files.gathering import gathered
from surveymix.reading.files.headers import find_header
from surveymix.reading.files.lookalikes import check_not_roster
from surveymix.reading.files.merging import FILE_COLUMN
from surveymix.reading.files.opening import open_source
from surveymix.reading.files.repeats import further_rows
from surveymix.reading.files.sources import File, naming, sources_of, tables_among
from surveymix.reading.question import Question, find_question
from surveymix.reading.survey import Source, Survey


def read_survey(
    source: File | Iterable[File],
    roles: Mapping[str, str] | None = None,
    *,
    corrections: Mapping[str, Correction] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header_row: int | None = None,
    repeats: str | None = None,
) -> Survey:
    """Read a survey's responses, and give each column a role.

    Parameters
    ----------
    source : path, file object, DataFrame, Source, or a list of these
        A CSV, TSV, xlsx, xls, ods or SPSS file, or a zip or folder of them. A DataFrame is read as it would be once
        saved. Several are stacked by question, and a last column names each response's file. A data dictionary
        among them, or beside a single file, gives the questions' wording and labels.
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
    repeats : {"all", "last"}, optional
        Which count of many rows from one address or id. By default all do, and reports ask.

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
    given = _checked_settings(
        sheet=sheet, encoding=encoding, delimiter=delimiter, header_row=header_row, repeats=repeats
    )
    if not isinstance(roles, Mapping | None):
        raise SurveyError(_('Give the roles as a dict, such as {{"Class": "profile"}}.'))
    sources = tuple(replace(one, **given) for one in sources_of(source))
    if isinstance(source, str | PathLike):
        sources += _dictionaries_beside(Path(source), sources[0])
    table, n_files = gathered(sources)
    *questions, last = find_questions(answers := table.answers, table.bookkeeping)
    if n_files > 1:
        reason = Message("It tells which file each response came from.")
        last = replace(last, role="profile", kind="choice", reason=reason, holds_names=False)
    questions.append(last)
    if not roles and not isinstance(sources[0], FrameSource) and not any(one.header_row for one in sources):
        with naming(sources[0].name):
            check_not_roster(answers, questions)
    notes = table.notes
    if sources[0].repeats == "last" and (further := further_rows(answers, questions)[0]).any():
        answers = answers[~further].reset_index(drop=True)
        notes += (Message("Further rows from one address or id left out: {count}.", count=int(further.sum())),)
    survey = _with_orders(with_questions(Survey(answers, (), sources, notes), questions), table.orders)
    survey = revised(survey, roles or {}, corrections or {}) if roles or corrections else survey
    return _with_orders(survey, table.orders)


def file_question(survey: Survey) -> Question | None:
    """Return the question that says which file each response came from, or None for a survey of one file."""
    last = survey.table.columns[-1]
    return find_question(survey.questions, last)[0] if re.fullmatch(rf"{FILE_COLUMN}( \(\d+\))?", last) else None


def _dictionaries_beside(path: Path, source: Source) -> tuple[Source, ...]:
    """Return the files in the same folder that are called a codebook or the like, and that describe this one."""
    found = []
    for file in sorted(path.parent.glob("*")) if path.is_file() and not FILE_NAME.search(path.name) else ():
        with suppress(SurveyError):
            for other in sources_of(file) if FILE_NAME.search(file.name) and tables_among([file.name]) else ():
                if dictionary_in(open_source(other).grid, find_header(open_source(source).grid).names):
                    found.append(other)
    return tuple(found)


def _with_orders(survey: Survey, orders: Mapping[str, tuple[str, ...]]) -> Survey:
    """Return the survey with the levels that its files declare, wherever the user has given none."""
    ordered = {
        question.title: replace(question.correction, order=order)
        for question in survey.questions
        if (order := orders.get(question.columns[0])) and not (question.correction.order or question.options)
    }
    return with_corrections(survey, ordered, lenient=True) if ordered else survey


def _checked_settings(**settings: object) -> dict[str, Any]:
    given = {name: value for name, value in settings.items() if value is not None}
    for name, value in given.items():
        if name == "header_row" and (isinstance(value, bool) or not isinstance(value, Integral)):
            raise SurveyError(_("Give header_row as a whole number, counted from 1."))
        if name != "header_row" and not isinstance(value, str):
            raise SurveyError(_("Give {setting} as a string, not as {value}.", setting=name, value=repr(value)))
    if given.get("repeats", "all") not in ("all", "last"):
        raise SurveyError(_('Give repeats as "all" or "last".'))
    return given
