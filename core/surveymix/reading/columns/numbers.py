"""Answers that are numbers, or that start with one."""

import re
from collections.abc import Collection

from surveymix.reading.answers import THOUSANDS, number_in

DECIMAL_COMMA = re.compile(r"(-?\d{1,15}),(\d{1,15})")
SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
THOUSANDS_POINT = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
WITH_UNIT = re.compile(
    r"(?:about |~|約)?[$€£¥₹]? ?([-\d.,]+) ?(?:[%$€£]|[a-z]{1,8}\.?|[歳才岁円元回人分秒点個冊件日年]|時間)?"
)
LABELLED = re.compile(r"\(?(\d\d?)(?:[.):=、]| [-–=] | ?\(| )\s*(?!to \d)([^\d\s].*?)\)?|(\D+?) ?\((\d\d?)\)")
BAND = re.compile(
    r"(?P<under>(?:less|fewer) than |under |below |up to |[<≤~〜]=? ?)?(?P<over>more than |over |above |[>≥]=? ?)?"
    r"(?:[a-z]{3} |[$€£¥₹週月]|約)?(?P<number>\d{1,15}(?:\.\d+)?) ?(?P<rest>.{0,30})"
)
NOTHING = re.compile(r"none|never|zero|なし|無し|ない|.{0,10}(しない|していない|わない)|初めて|日帰り")
NUMERALS = {"once": 1, "twice": 2, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
MULTIPLES = {"千": 1e3, "万": 1e4, "億": 1e8, "k": 1e3}
MINUTES = {"時間|hour|hr": 60, "日|day": 1440, "週|week": 10_080, "[かヶカ]月|month": 43_800, "年|year": 525_600}


def numbers_in(answers: Collection[str]) -> dict[str, float]:
    """The folded answers that are one number, perhaps with a unit, and their values."""
    figures = {answer: SPACED_THOUSANDS.sub("", answer) for answer in answers}
    figures = {answer: match[1] if (match := WITH_UNIT.fullmatch(text)) else text for answer, text in figures.items()}
    if _uses_thousands_points(figures.values()) or _uses_decimal_comma(figures.values()):
        figures = {answer: THOUSANDS_POINT.sub("", figure).replace(",", ".") for answer, figure in figures.items()}
    return {answer: number for answer, figure in figures.items() if (number := number_in(figure)) is not None}


def _uses_thousands_points(figures: Collection[str]) -> bool:
    """1.234 is over a thousand beside 1.234,5, or where the numbers without a point are in the hundreds."""
    pointed = [figure for figure in figures if re.fullmatch(r"[\d,.]*\d\.\d[\d,.]*", figure)]
    if not pointed or not all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?", figure) for figure in pointed):
        return False
    digits = [len(figure) for figure in figures if figure.isdecimal()]
    return any(number_in(figure) is None for figure in pointed) or digits.count(3) > len(digits) / 2


def _uses_decimal_comma(answers: Collection[str]) -> bool:
    """2,5 is a number beside 7,25 or 3,0. It is two ticked options beside 1,2,3, or where all pairs ascend."""
    with_comma = [answer for answer in answers if re.fullmatch(r"-?\d+(,\d+)+", answer)]
    pairs = [match.groups() for answer in with_comma if (match := DECIMAL_COMMA.fullmatch(answer))]
    if len(pairs) < len(with_comma) or all(len(fraction) == 3 for whole, fraction in pairs):
        return False
    fractions = {fraction for whole, fraction in pairs}
    return fractions <= {"5", "25", "75"} or any(int(a) >= int(b) or b[0] == "0" for a, b in pairs)


def point_in(answer: str) -> tuple[float, str] | None:
    """The number and the label of "5 - Very good" or "Very good (5)"; a bare number has no label."""
    if (number := number_in(answer)) is not None:
        return number, ""
    if match := LABELLED.fullmatch(answer):
        return float(match[1] or match[4]), match[2] or match[3]
    return None


def _in_digits(answer: str) -> str:
    answer = re.sub(r"^(under|over|less than|more than) an?\b", r"\1 1", answer)
    return re.sub(rf"\b({'|'.join(NUMERALS)})\b", lambda match: str(NUMERALS[match[1]]), answer)


def band_of(answer: str) -> tuple[float, int] | None:
    """Where "3-6 hours", "under 18" or "1,000万円以上" sorts among its neighbours."""
    if NOTHING.fullmatch(answer):
        return float("-inf"), 0
    if not (match := BAND.fullmatch(_in_digits(THOUSANDS.sub("", answer)))):
        return None
    rest = match["rest"]
    multiple = re.match(r"[\d~〜-]*([千万億]|k\b)", rest)
    period = next(
        (minutes for unit, minutes in MINUTES.items() if re.match(rf"[\d~〜 .+-]*(to \d+ )?({unit})", rest)), 1
    )
    size = float(match["number"]) * (MULTIPLES[multiple[1]] if multiple else period)
    under = match["under"] or re.fullmatch(r"\D*(未満|以下|以内|or (less|under|fewer|younger))", rest)
    return size, -1 if under else 1 if match["over"] else 0
