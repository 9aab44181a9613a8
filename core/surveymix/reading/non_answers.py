"""Answers that say nothing. The list is non_answers.toml."""

import re
import unicodedata

from surveymix.word_lists import load_list

LONGEST = 60  # characters; anything longer says something

_LISTS = load_list(__file__)
_NOT_LETTERS = re.compile(r"[\W_]+")
_NEGATIVE_CODE = re.compile(r"-(9|99?[678]|88|77|66)")  # in a column of numbers these may be real
_NUMBERING = re.compile(r"^\(?-?\d{1,3}[ .):=、-]+(?=\D)|\(-?\d{1,3}\)$")


def _pattern(*names: str) -> re.Pattern[str]:
    return re.compile("|".join(line for name in names for line in _LISTS[name]))


_MARK = _pattern("marks")
_BLANK = _pattern("blank")
_DECLINED = _pattern("not_applicable", "dont_know")
_NO_COMMENT = _pattern("blank", "not_applicable", "nothing")


def is_blank(folded: str) -> bool:
    """Return whether a cell stands for an empty one: 無回答, "(blank)", -99 or a spreadsheet's error."""
    return len(folded) <= LONGEST and bool(_MARK.fullmatch(folded) or _BLANK.fullmatch(_letters(folded)))


def is_declined(folded: str) -> bool:
    """Return whether an option is a way of not answering: "Don't know", "9. N/A" or a dash."""
    if len(folded) > LONGEST:
        return False
    if re.fullmatch(r"[-‐–—―ー*?/]+|.*\(n/a\)", folded):
        return True
    return bool(_DECLINED.fullmatch(_letters(_NUMBERING.sub("", folded))))


def is_non_answer(answer: str) -> bool:
    """Return whether a written answer is no comment: "n/a", 特になし or punctuation, but not a blank or "labs"."""
    if not 0 < len(answer) <= LONGEST:
        return False
    folded = unicodedata.normalize("NFKC", answer).casefold().strip()
    letters = _letters(folded)
    return not letters or bool(
        _NO_COMMENT.fullmatch(letters) or _MARK.fullmatch(folded) or _NEGATIVE_CODE.fullmatch(folded)
    )


def _letters(folded: str) -> str:
    return _NOT_LETTERS.sub("", folded)
