"""The answers as a sheet to code, and a coded sheet as a coder's marks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from msgspec import structs

from surveymix.coders.editing import marks_of
from surveymix.coders.records import Marks
from surveymix.errors import SurveyError
from surveymix.language import LANGUAGES, _
from surveymix.privacy.gate import Gate
from surveymix.privacy.spans import MASK
from surveymix.reading.answers import tidy, told_apart
from surveymix.reading.files.opening import open_source
from surveymix.reading.survey import Source
from surveymix.themes.edits import Definition, new_id
from surveymix.themes.naming import name_of
from surveymix.themes.records import Themes
from surveymix.word_lists import load_list

WORDS = load_list(__file__)
MOST_EDITED = 0.1  # the share of a sheet's answers that may differ from the survey's
IMPROBABLE = 0.001


def blank_sheet(themes: Themes, marks: Marks, gate: Gate) -> pd.DataFrame:
    """Return a row for each response in `marks`, with its masked answers and an empty column for each theme."""
    answers = _answers(themes).iloc[list(marks.read)].map(gate.quote)
    names = gate.labels(name_of(one, themes.language) for one in marks.themes)
    table = pd.concat([pd.Series(answers.index + 1, answers.index), answers], axis=1).reset_index(drop=True)
    headers = told_apart([_("Response number"), *gate.labels(themes.questions), *names])
    return table.set_axis(headers[: table.shape[1]], axis=1).reindex(columns=headers, fill_value="")


def read_sheet(source: Source, themes: Themes, known: Sequence[Definition], gate: Gate) -> Marks:
    """Return the marks in a sheet that has a column for each theme, or one that lists each answer's codes.

    A code with the name of a `known` theme is that theme. A row with no mark makes no point, unless it is among the
    rows at the end that the coder has not reached.
    """
    grid = open_source(source).grid
    cells = grid.texts[grid.codes[grid.filled.any(axis=1)]]
    sheet = pd.DataFrame(cells[1:], columns=told_apart(map(tidy, cells[0])), dtype=object)
    answers = _answers(themes)
    columns = [_column_of(sheet, answers[title], gate.text(title)) for title in answers]
    people = _people(sheet, columns, answers)
    by_name = {_key(gate.text(name_of(one, language))): one for one in known for language in LANGUAGES}
    others = [name for name in sheet if name not in columns and not _is_copy(sheet[name], themes.survey.table, people)]
    defined, said, is_marked = dict[str, Definition](), dict[str, set[int]](), np.zeros(len(sheet), bool)
    for name, says_it, is_filled in _codes(sheet[others], by_name):
        theme = by_name.get(_key(name)) or Definition(new_id(_key(name)), name)
        defined.setdefault(theme.id, theme)
        said.setdefault(theme.id, set()).update(row for place in np.flatnonzero(says_it) for row in people[place])
        is_marked |= is_filled
    if not any(said.values()):
        raise SurveyError(_("Nothing is marked. Give each theme a column, with 1 for those who say it."))
    reached = np.flatnonzero(is_marked)[-1] + 1
    if ((reached - is_marked.sum() + 1) / (reached + 2)) ** (len(sheet) - reached) > IMPROBABLE:
        reached = len(sheet)
    read = {row for rows in people[:reached] for row in rows if themes.wrote[row]}
    marked = tuple(structs.replace(one, responses=tuple(sorted(said[key] & read))) for key, one in defined.items())
    return structs.replace(
        marks_of(themes, ()), kind="sheet", coder=source.name, themes=marked, read=tuple(sorted(read))
    )


def _answers(themes: Themes) -> pd.DataFrame:
    table, asked = themes.survey.table, [one for one in themes.survey.questions if one.title in themes.questions]
    cells = {one.title: table[list(one.columns)].to_numpy().tolist() for one in asked}
    return pd.DataFrame({title: ["\n".join(filter(None, row)) for row in rows] for title, rows in cells.items()})


def _column_of(sheet: pd.DataFrame, answers: pd.Series, masked_title: str) -> str:
    """Return the header of the column that holds these answers: by the question's title, or else by its cells."""
    titles, texts = {_key(str(answers.name)), _key(masked_title)}, set(map(_letters, answers)) - {""}
    shared = {name: np.inf if _key(name) in titles else len(texts & {*map(_letters, sheet[name])}) for name in sheet}
    if max(shared.values()) <= min(len(texts), len(sheet)) / 4:
        raise SurveyError(_("No column holds the answers to “{question}”.", question=answers.name))
    return max(shared, key=shared.__getitem__)


def _people(sheet: pd.DataFrame, columns: list[str], answers: pd.DataFrame) -> list[list[int]]:
    """Return the responses that each row is about: by its number if the answers bear that out, or else by its text."""
    own = [tuple(map(_letters, row)) for row in answers.to_numpy()]
    rows = sheet[columns].to_numpy()
    numbers = next((pd.to_numeric(sheet[name], "coerce") for name in sheet if _key(name) in WORDS["numbers"]), None)
    if numbers is not None and numbers.isin(range(1, len(own) + 1)).all():
        fits = [
            all(_letters(part) in text for cell, text in zip(row, own[n - 1], strict=True) for part in cell.split(MASK))
            for row, n in zip(rows, numbers.astype(int), strict=True)
        ]
        if sum(fits) >= (1 - MOST_EDITED) * len(fits):
            return [[number - 1] for number in numbers.astype(int).tolist()]
    writers: dict[tuple[str, ...], list[int]] = {}
    for response, texts in enumerate(own):
        writers.setdefault(texts, []).append(response)
    if any(any(row) and tuple(map(_letters, row)) not in writers for row in rows):
        raise SurveyError(_("It has answers that this survey does not. Choose a sheet made from this survey."))
    return [writers.get(tuple(map(_letters, row)), []) for row in rows]


def _is_copy(cells: pd.Series, table: pd.DataFrame, people: list[list[int]]) -> bool:
    """Return whether a column is one of the survey's own, as in a coded copy of the whole file."""
    own = table[cells.name].to_numpy() if cells.name in table else None
    return own is not None and all(
        _key(cell) in map(_key, own[rows]) for cell, rows in zip(cells, people, strict=True) if rows
    )


def _codes(sheet: pd.DataFrame, by_name: dict[str, Definition]) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Yield each code's name, the rows that have it, and the rows with any entry. A column of notes is passed over."""
    keys, yes = sheet.map(_key), {*WORDS["yes"], *WORDS["circles"]}
    if keys.isin(WORDS["circles"]).any(axis=None):
        yes -= {"x"}  # beside circles, a cross means no
    for name, cells in keys.items():
        is_filled, is_mark = (cells != "").to_numpy(), cells.isin([*yes, *WORDS["yes"], *WORDS["no"]]).to_numpy()
        if _key(name) in WORDS["lists"]:
            codes = [[tidy(part) for part in re.split("[;；|\n]", cell)] for cell in sheet[name]]
            for code in sorted({code for row in codes for code in row if _key(code) not in {"", *WORDS["no"]}}):
                yield code, np.array([code in row for row in codes]), is_filled
        elif _key(name) in by_name or (_key(name) not in WORDS["numbers"] and 2 * is_mark.sum() > is_filled.sum()):
            if len(unclear := sheet[name][is_filled & ~is_mark]):
                message = _(
                    "“{cell}” under “{name}” is not a mark. Write 1, 0 or nothing.", cell=unclear.iloc[0], name=name
                )
                raise SurveyError(message)
            yield str(name), cells.isin(yes).to_numpy(), is_filled


def _key(text: object) -> str:
    return tidy(unicodedata.normalize("NFKC", str(text))).casefold().removeprefix("'")


def _letters(text: str) -> str:
    """Return what is left of a text after any spreadsheet has had it."""
    return re.sub(r"\W", "", _key(text))
