"""Terms, years and dates in labels and file names, put in order."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from surveymix.reading.answers import number_in
from surveymix.reading.columns.numbers import integer_of
from surveymix.reading.files.merging import EXTENSION
from surveymix.word_lists import load_list

WORDS = load_list(__file__)
YEAR = r"(?<!\d)((?:19|20)\d\d)"
COURSE_CODE = re.compile(
    r"(?<![A-Za-z])(?!(?:[AFSC]Y|FA|FALL|SP|SU|WI|SS|WS|MAY)[ -]?\d)[A-Z]{2,4}[ -]?(?:19|20)\d\d(?!\d|年)"
)
SEPARATORS = " _-–.,/()[]'・第"
MOSTLY = 0.6


@dataclass(frozen=True)
class Period:
    when: tuple[float, ...]  # year, month or term, day, numbered part, stage; 0 for what is not given
    text: str  # the part of the label that tells the time
    rest: str  # the remainder, such as a course's name


def word(pattern: str) -> str:
    """Return a pattern that does not match inside a longer Latin word."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?:(?![a-z])|(?<![a-z]))"


# Such as "term" or 年度, where it stands next to a part that tells the time. 微分積分 keeps its 分.
FILLER = rf"(?<=\0)\W*?{word(WORDS['filler'])}|(?<![^\W\d]){word(WORDS['filler'])}(?![^\W\d])"


def says_time(title: str) -> bool:
    """Return whether a column's title is a short one such as "Term" or "実施年度", and not "Hours per week"."""
    return bool(re.fullmatch(WORDS["time_title"], title.lower().replace("_", " ").strip(" :：?")))


def time_order(names: Sequence[str], title: str = "", *, are_files: bool = False) -> list[int]:
    """Return the places of the names that are periods, earliest first; none unless most are, and all differ."""
    if re.search(WORDS["not_time_title"], title.lower()) and not says_time(title):
        return []
    when = {
        place: period.when
        for place, period in enumerate(periods_of(names))
        if period and (are_files or says_time(title) or not period.rest)
    }
    if says_time(title) and len(when) < len(names):
        numbers = {place: (number,) for place, name in enumerate(names) if (number := number_in(name))}
        if len(numbers) > len(when):
            when = dict(numbers)
    if len(when) < max(2, MOSTLY * len(names)) or len(set(when.values())) < len(when):
        return []
    return sorted(when, key=when.__getitem__)


def periods_of(names: Sequence[str]) -> list[Period | None]:
    """Return each label's period, or None. They are read together, as one may settle how the others are written."""
    day_first = any(
        re.search(r"(?<![\d/.-])(1[3-9]|[23]\d)[/.-]\d\d?[/.-]\d{4}|\d\.\d\d?\.\d{4}", name) for name in names
    )
    # 2011-12 is an academic year among 2012-13 and the like, and a month among 2011-11.
    pairs = [match for name in names if (match := re.search(rf"{YEAR}[-/–_](\d\d?|\d{{4}})(?!\d)", name))]
    spans = all((int(match[1]) + 1) % 100 == int(match[2]) % 100 for match in pairs)
    periods = [_period(name, day_first, spans) for name in names]
    if any(period and period.when[0] for period in periods):
        return [period if period and period.when[0] else None for period in periods]
    return periods


class _Label:
    """A label from which the parts that tell the time are struck out, one by one."""

    def __init__(self, name: str) -> None:
        self.shown = unicodedata.normalize("NFKC", name)
        lower = "".join(letter.lower()[0] for letter in COURSE_CODE.sub(lambda code: "#" * len(code[0]), self.shown))
        self.left = EXTENSION.sub("", lower).replace("_", " ")
        self.taken: set[int] = set()

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.left):
            self.taken.update(range(*match.span()))
            self.left = self.left[: match.start()] + "\0" * len(match[0]) + self.left[match.end() :]
        return match

    def take_one(self, choices: Iterable[tuple[str, int]]) -> int:
        return next((value for pattern, value in choices if self.take(word(pattern))), 0)


def _period(name: str, day_first: bool, spans: bool) -> Period | None:
    label = _Label(name[:200])
    is_fiscal = "年度" in label.left
    season = label.take_one(WORDS["seasons"].items())
    year, month, day, is_span = _date(label, day_first, spans)
    month = month or label.take_one((pattern, number) for number, pattern in enumerate(WORDS["months"], 1))
    if not month and (match := label.take(r"(?<!\d)(\d\d?)月(?:(\d\d?)日)?")):
        month, day = int(match[1]), int(match[2] or 0)
    if month and not day and year and (match := label.take(r"(?<=\0) (\d\d?)(?!\d)|(?<![\w.-])(\d\d?) (?=\0)")):
        day = int(match[1] or match[2])
    part = next(map(integer_of, filter(None, match.groups()))) if (match := label.take(WORDS["numbered"])) else 0
    if not year and (season or month) and (match := label.take(r"(?<=\0)[ '-]*(\d\d)(?!\d)|(?<!\w)(\d\d)[ -]?(?=\0)")):
        year = 2000 + int(match[1] or match[2])
    if (is_span and 0 < (season or month) < 8) or (is_fiscal and 0 < month < 4):
        season, month = season and season + 12, month and month + 12
    term = label.take_one(WORDS["terms"].items())
    stage = label.take_one((pattern, number) for number, pattern in enumerate(WORDS["stages"].values(), 1))
    # Without a year, nothing tells whether spring came before autumn, or December before January.
    if not (year or term or part or stage):
        return None
    while label.take(FILLER):
        pass
    text = label.shown[min(label.taken) : max(label.taken) + 1]
    rest = "".join(letter for at, letter in enumerate(label.shown[: len(label.left)]) if at not in label.taken)
    return Period((year, month or season or term, day, part, stage), text, rest.strip(SEPARATORS))


def _date(label: _Label, day_first: bool, spans: bool) -> tuple[int, int, int, bool]:
    """Return the year, month and day, and whether the year is an academic one such as 2019-20."""
    for era, start in WORDS["eras"].items():
        if match := label.take(rf"(?<![a-z])(?:{era}) ?(\d\d?|元)(?!\d)(?:[.-](\d\d?)(?!\d))?"):
            return start + int(match[1].replace("元", "1")), int(match[2] or 0), 0, False
    if match := label.take(rf"(?<!\d)(\d\d?)[/.-](\d\d?)[/.-]{YEAR}(?!\d)"):
        first, second = int(match[1]), int(match[2])
        month, day = (second, first) if day_first else (first, second)
        return int(match[3]), month, day, False
    if spans and (match := label.take(rf"{YEAR}[-/–](?:\d\d|\d{{4}})(?![-/]?\d)")):
        return int(match[1]), 0, 0, True
    separated = rf"{YEAR}[-/. ](\d\d?)(?:[-/. ](\d\d?))?(?![\dq]|st|nd|rd|th|学?期)"
    if match := label.take(separated) or label.take(rf"{YEAR}([0-4]\d)([0-3]\d)?(?:\d{{4}}|\d{{6}})?(?!\d)"):
        return int(match[1]), int(match[2]), int(match[3] or 0), False
    if match := label.take(rf"(?<![\w-])(\d\d?)[/.-]{YEAR}(?!\d)"):
        return int(match[2]), int(match[1]), 0, False
    if match := label.take(rf"{YEAR}(?!\d)"):
        return int(match[1]), 0, 0, False
    if match := label.take(r"(?<![a-z])[afs]y ?(\d\d)(?!\d)|(?<!\d)(\d\d)年度"):
        return 2000 + int(match[1] or match[2]), 0, 0, False
    return 0, 0, 0, False
