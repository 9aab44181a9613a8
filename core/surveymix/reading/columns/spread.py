"""Questions that give each option a column of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, groupby

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.reading.answers import Answers, answers_in, fold, row_codes, tidy
from surveymix.reading.columns.scales import scale_of
from surveymix.reading.non_answers import is_blank

MAX_QUESTIONS = 1000
TICKED = re.compile(r"1(\.0)?|[○〇◯●◎✓✔☑レx]|y|yes|true|checked|selected|ja|oui|sí|はい|有|あり|該当")
UNTICKED = re.compile(
    r"0(\.0)?|[×✕☐]|n|no|false|unchecked|not selected|nein|non|nicht gewählt|いいえ|無|なし|選択されていません"
)
IS_QUESTION = re.compile(r"(\?|？|[すた]か。?)\W*$")
# How a header names the question and the option, the surest first.
HEADERS = [
    re.compile(pattern)
    for pattern in (
        r"(.+?) ?\(choice=(.+)\)",
        r"(.+?) ?\[([^\[\]]+)\]",
        r"(.+?)(?:___|->)(.+)",
        r"(.+?)(?: - Selected Choice)? - (.+)",
        r"[\[【](.+?)[\]】] ?(.+)",
        r"(.+?[?？。:：])[-/_ ]*(.+)",
        r"(.+?)/(.+)",
        r"(.+?) ?[(（【](.+)[)）】]",
        r"((?:[QqＱ問]|設問)\d+)[-_. ]+(.+)",
        r"(.{3,}[^-._]|.*\d)[-._]([^-._]+)",
        r"(.{4,})\.([^.]+)",
    )
]


def spread_questions(columns: Mapping[str, Answers]) -> dict[str, dict[str, str]]:
    """Return question -> column -> option, for tick boxes whose headers start alike, or that stand side by side."""
    boxes = {header: _mark_of(header, answers) for header, answers in columns.items() if len(header) < 2000}
    candidates = defaultdict[str, dict[str, str]](dict)
    for pattern in HEADERS:
        for header, mark in boxes.items():
            # "After the course: Have you used it?" is a question of its own under a heading.
            if mark is not None and (match := pattern.fullmatch(tidy(header))) and not IS_QUESTION.search(match[2]):
                if not mark or fold(header).rstrip("])】").endswith(fold(mark).rstrip("])】")):
                    candidates[match[1].strip()][header] = match[2].strip()
                elif match[2].isdecimal():  # Q5_1 and Q5_2, which hold the options' words
                    candidates[match[1].strip()][header] = mark
    # Typeform heads each column with its option alone, and leaves the question out.
    for is_option, run in groupby(boxes, lambda header: fold(boxes[header] or "") == fold(header)):
        if is_option and len(options := {header: tidy(header) for header in run}) > 1:
            candidates[" / ".join([*options.values()][:2]) + " / …" * (len(options) > 2)] = options
    questions: dict[str, dict[str, str]] = {}
    for question in sorted(candidates, key=lambda question: (-len(candidates[question]), -len(question), question)):
        taken = {header for options in questions.values() for header in options}
        options = {header: option for header, option in candidates[question].items() if header not in taken}
        marks = Counter(fold(mark) for header in options if (mark := boxes[header]))
        are_ratings = max(marks.values(), default=0) > 1 or (scale_of(marks) and min(options)[-1].isdecimal())
        # Two columns of 0 and 1 such as used_notes and used_videos are likelier two questions than one of two options.
        are_flags = all("0" in columns[one].by_key and re.fullmatch(r"\w+[-._][^\W\d]+", one) for one in options)
        if len(options) > 1 + are_flags and not are_ratings and any(ticks(columns[header]).any() for header in options):
            questions[question] = options
    return questions


@stage(MAX_QUESTIONS)
def joined_ticks(table: pd.DataFrame, options: Sequence[tuple[str, str]], is_multi: bool, none: str) -> Answers:
    """Return each response's ticked options, one a line, and `none` for those who were asked and ticked nothing.

    A file that writes 0 or No for an empty box shows who was asked. In any other, those who answered the next question
    were, unless most of them ticked nothing: then the form must have passed over it.
    """
    columns = [answers_in(table, header) for header, _option in options]
    boxes = np.column_stack([ticks(column) for column in columns])
    ticked = boxes.any(axis=1)
    asked = np.any([column.each(lambda cell: bool(UNTICKED.fullmatch(fold(cell)))) for column in columns], axis=0)
    if is_multi and not asked.any():
        filled = ((table[header] != "").to_numpy() for header in table.loc[:, options[-1][0] :].columns[1:])
        asked = next((rows for rows in filled if rows[ticked].sum() >= 0.9 * ticked.sum()), ~asked)
        asked = asked & (asked.sum() <= 2 * ticked.sum())
    boxes, names = np.column_stack([boxes, asked & ~ticked]), [*(option for _header, option in options), none]
    codes = row_codes(pd.DataFrame(boxes))
    cells = ["\n".join(compress(names, row)) for row in boxes[np.unique(codes, return_index=True)[1]]]
    return Answers(cells, codes).replaced(str)  # two columns may name one option


def ticks(answers: Answers) -> np.ndarray:
    """Return who ticked a box."""
    return answers.each(lambda cell: bool(fold(cell)) and not _is_unticked(fold(cell)))


def _is_unticked(cell: str) -> bool:
    return bool(UNTICKED.fullmatch(cell) or is_blank(cell) or re.fullmatch(r"n/?a|-", cell))


def _mark_of(header: str, answers: Answers) -> str | None:
    """Return "" for a column of ticks, the one text of a column that is otherwise blank, and None for any other."""
    marks = [cell for cell in answers.folded if not _is_unticked(cell)]
    if not answers.folded:
        return None if re.search(r"specify|comment|text|other|その他|記述", header, re.IGNORECASE) else ""
    if all(TICKED.fullmatch(mark) for mark in marks):
        return ""
    is_named = len(marks) == 1 and fold(header).rstrip("])】").endswith(marks[0].rstrip("])】"))
    if is_named or (len(marks) == 1 and not marks[0].isdecimal() and answers.folded[marks[0]] < len(answers.codes)):
        return next(tidy(cell) for cell in answers.sample if fold(cell[:300]) == marks[0])
    return None
