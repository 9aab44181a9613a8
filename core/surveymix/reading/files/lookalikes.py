"""Files that open as a table but hold no responses: totals, prose and rosters."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import fold
from surveymix.reading.files.grid import Grid
from surveymix.reading.question import Question

QUESTIONS = re.compile(
    r"(survey )?(question|item|statement)s?( text)?"
    r"|frage|pregunta|(設問|質問|評価)(文|項目|内容)?|項目|题目"
)
OPTIONS = re.compile(
    r"(answer|response)s?( (choice|option)s?)?|(option|choice)s?|category|value|antwort|respuesta|選択肢|回答|区分|选项"
)
STATISTIC = re.compile(
    r"((valid|cumulative|response) )?(percent(age)?|pct|%|count|freq(uency)?|n|total|share|proportion|mean|average|avg"
    r"|median|sd|std\.? ?dev\w*|standard deviation|(number of )?(responses|respondents|votes)|anzahl|prozent"
    r"|人数|件数|(有効)?回答者?数|度数|割合|比率|構成比|平均[値点]?|標準偏差|合?計|小计|比例)( ?\(.{1,3}\))?"
)
FIGURE = re.compile(r"(\d[\d,. ]*[%人件名]?( ?\(\d[\d,.]* ?%?\))?|-)?")
MOST_TOTALS = 2000  # rows

SAMPLE_LINES = 200
MOST_NOTES, SHORTEST_NOTE = 12, 8  # lines, and letters in a usual one
NOTES_TITLE = re.compile(r"read ?me|to ?do( list)?|memo|メモ|.+ notes|notes (on|for|from|about) .+")
SENTENCE = re.compile(r"(\S+ ){3,}\S+|.{10,}。")
ASKS = re.compile(
    r"\?|^(q\d|\d+[.)]|please|what|why|how|which|describe|tell|write|list|name|give|any)|comment|feedback|suggest"
    r"|ください|下さい|か。?$|感想|意見|要望|記述|理由|[点と]$"
)


def check_not_totals(table: pd.DataFrame) -> None:
    """Refuse a table whose rows are labelled with a question or an option, and whose numbers are statistics."""
    headers = {header: fold(header) for header in table.columns}
    telling = (QUESTIONS, OPTIONS, STATISTIC)
    if len(table) > MOST_TOTALS or not any(kind.fullmatch(name) for kind in telling for name in headers.values()):
        return
    used = [header for header in headers if (table[header] != "").any()]
    numeric = [header for header in used if all(FIGURE.fullmatch(fold(cell[:40])) for cell in table[header].unique())]
    labels = [header for header in used if header not in numeric]
    if not numeric or not labels:
        return
    if len(labels) > 1 and table[labels].replace("", None).ffill().duplicated().mean() > 0.1:
        return
    statistics = sum(bool(STATISTIC.fullmatch(headers[header])) for header in numeric)
    has_questions = any(QUESTIONS.fullmatch(headers[header]) for header in labels)
    has_options = any(OPTIONS.fullmatch(headers[header]) for header in labels)
    is_listing = len(labels) > 1 or table[labels[0]].nunique() > len(table) / 2
    is_crosstab = has_questions and len(labels) == 1 and len(numeric) > 1
    is_summary = 2 * statistics > len(numeric) and (has_questions or has_options or statistics > 1)
    if is_listing and (is_crosstab or is_summary):
        raise _refusal(_("This seems to be a table of totals. Export the individual responses, one a row."))


def check_not_notes(grid: Grid) -> None:
    """Refuse prose: lines of which the first asks nothing, and which are few, run on, or stand apart as paragraphs."""
    rows = np.flatnonzero(grid.filled.any(axis=1))
    cells = [[cell for cell in grid.row(row) if cell.strip()] for row in rows[:SAMPLE_LINES].tolist()]
    # A comma in prose is taken for a delimiter, but it is followed by a space and comes at no fixed count.
    if len(set(map(len, cells))) == 1 < len(cells[0]) or any(cell[0] != " " for line in cells for cell in line[1:]):
        return
    lines = [",".join(line).strip() for line in cells]
    first = fold(lines[0][:300])
    if np.median([len(line) for line in lines]) < SHORTEST_NOTE:
        return
    is_text = SENTENCE.fullmatch(first) and (
        len(rows) <= MOST_NOTES or (first[-1] in ".。" and len(set(lines)) > MOST_NOTES)
    )
    runs_on = np.mean([len(a) > 50 and a[-1].isalpha() and b[0].islower() for a, b in pairwise([*lines, "."])]) > 0.4
    in_paragraphs = len(rows) > 3 and set(np.diff(rows).tolist()) == {2} and not grid.lengths[rows[1] - 1]
    is_long = np.median([len(line.encode()) for line in lines]) > 100
    if NOTES_TITLE.fullmatch(first) or ((is_text or runs_on or (in_paragraphs and is_long)) and not ASKS.search(first)):
        raise _refusal(_("This seems to be notes or prose. The file needs a row of questions, then a row a response."))


def check_not_roster(table: pd.DataFrame, questions: Sequence[Question]) -> None:
    """Refuse a list of people that says who they are, and holds no answer."""
    lists_people = any(one.holds_names and table[one.columns[0]].nunique() > 0.8 * len(table) for one in questions)
    if lists_people and all(question.role in ("ignore", "profile") for question in questions):
        raise _refusal(_("This seems to be a list of people, with no answers. Choose the file of responses."))


def _refusal(reason: str) -> SurveyError:
    return SurveyError(_("{reason} To read it as it is, set the header row yourself.", reason=reason))
