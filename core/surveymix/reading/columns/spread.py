"""Questions that give each option a column of its own."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from surveymix.reading.answers import Answers, fold, tidy
from surveymix.reading.non_answers import is_blank

TICKED = re.compile(r"1(\.0)?|[○〇◯●◎✓✔☑レx]|y|yes|true|checked|selected|ja|oui|sí|はい|有|あり|該当")
UNTICKED = re.compile(
    r"0(\.0)?|[×✕☐]|n|no|false|unchecked|not selected|nein|non|nicht gewählt|いいえ|無|なし|選択されていません"
)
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
    """Question -> column -> option, for the tick boxes whose headers start alike, wherever they stand."""
    boxes = [header for header, answers in columns.items() if len(header) < 2000 and _is_box(header, answers)]
    questions: dict[str, dict[str, str]] = {}
    candidates = defaultdict[str, dict[str, str]](dict)
    for pattern in HEADERS:
        for header in boxes:
            if match := pattern.fullmatch(tidy(header)):
                candidates[match[1].strip()][header] = match[2].strip()
    for question in sorted(candidates, key=lambda question: (-len(candidates[question]), -len(question), question)):
        taken = {header for options in questions.values() for header in options}
        options = {header: option for header, option in candidates[question].items() if header not in taken}
        if len(options) > 1 and any(ticks(columns[header]).any() for header in options):
            questions[question] = options
    return questions


def ticks(answers: Answers) -> np.ndarray:
    """Responses, bool."""
    folded = map(fold, answers.cells)
    return np.array([bool(cell) and not _is_unticked(cell) for cell in folded])[answers.codes]


def _is_unticked(cell: str) -> bool:
    return bool(UNTICKED.fullmatch(cell) or is_blank(cell) or re.fullmatch(r"n/?a|-", cell))


def _is_box(header: str, answers: Answers) -> bool:
    """A column of one mark, or of the option's own name, and otherwise of blanks or noes."""
    marks = [cell for cell in answers.folded if not _is_unticked(cell)]
    if not answers.folded:
        return not re.search(r"specify|comment|text|other|その他|記述", header, re.IGNORECASE)
    return all(TICKED.fullmatch(mark) for mark in marks) or (
        len(marks) == 1 and fold(header).rstrip("])】").endswith(marks[0].rstrip("])】"))
    )
