"""Questions that give each option a column of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby

import numpy as np

from surveymix.reading.answers import Answers, fold, tidy
from surveymix.reading.columns.scales import scale_of
from surveymix.reading.non_answers import is_blank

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
        fewest = (
            3
            if all("0" in columns[header].by_key and re.fullmatch(r"\w+[-._][^\W\d]+", header) for header in options)
            else 2
        )
        if len(options) >= fewest and not are_ratings and any(ticks(columns[header]).any() for header in options):
            questions[question] = options
    return questions


def empty_boxes(answers: Answers) -> np.ndarray:
    """Return who has a 0, a No or the like in a column of ticks."""
    return np.array([bool(UNTICKED.fullmatch(fold(cell))) for cell in answers.cells])[answers.codes]


def ticks(answers: Answers) -> np.ndarray:
    """Responses, bool."""
    folded = map(fold, answers.cells)
    return np.array([bool(cell) and not _is_unticked(cell) for cell in folded])[answers.codes]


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
