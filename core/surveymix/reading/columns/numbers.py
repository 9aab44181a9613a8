"""Answers that are numbers, or that start with one."""

import re
import unicodedata
from collections.abc import Collection

from surveymix.reading.answers import THOUSANDS, WHOLE_DECIMALS, number_in

DECIMAL_COMMA = re.compile(r"(-?\d{1,15}),(\d{1,15})")
SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
THOUSANDS_POINT = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
WITH_UNIT = re.compile(
    r"(?:about |~|約)?[$€£¥₹]? ?([-\d.,]+) ?(?:[%$€£]|[a-z]{1,8}\.?|[歳才岁円元回人分秒点個冊件日年]|時間)?"
)
LABELLED = re.compile(
    r"\(?(\d\d?)(?:[.):=、]+| [-–=] | ?\(| )\s*(?!to \d)([^\d\s].*?)\)?"
    r"|(?!.*\b(?:than|over|under|above|below|to|about) )([^\d<>≤≥~]+?)(?: ?\(|[ :=-]* |(?<=[ぁ-龥]))(\d\d?)\)?"
)
STARS = re.compile(
    r"([★⭐]{1,10})☆*|(\d\d?) ?(?:stars?|sterne?|étoiles?|estrellas?|つ星|星|点|[★⭐])"
    r"|[★⭐☆星] ?(\d\d?)つ?|(\d\d?) ?/ ?(?:5|7|10)"
)
OPEN_END = re.compile(
    r"(?:(?P<over>>|more than|over|above)|(?P<under><|less than|fewer than|under)|[≥≤]|[<>]=) ?(?P<after>\d\d?)"
    r"|(?P<before>\d\d?) ?(?:\+|or (?:more|less|fewer|above)|and (?:above|over|up)|以上|以下|(?P<short>未満))"
)
CLOCK = re.compile(r"(午前|午後)? ?([012]?\d)[:時] ?([0-5]\d)?分?(?::00)? ?([ap])?\.?m?\.?")
PERIODS = {  # in a year
    r"\b(day|daily|tag|täglich|jour|día)\b|毎日|[1一]日に?(?=\d|数)|每天": 365,
    r"\b(week|weekly|woche|wöchentlich|semaine|semana)\b|週|周": 52,
    r"\b(fortnight|fortnightly)\b": 26,
    r"\b(month|monthly|monat|monatlich|mois|mes)\b|月": 12,
    r"\b(term|termly|semester)\b|学期|半年": 2,
    r"\b(year|yearly|annually|jahr|jährlich|an|año)\b|年": 1,
}
RATE = re.compile(
    r"""((less|more)\ than\ |about\ |almost\ |nearly\ |at\ least\ )?
    ( (\d[\d -]*((to|or)\ \d+\ )?|several\ |a\ few\ |a\ couple\ of\ |multiple\ |many\ )
      (times?\ |days?\ |x\ )?(or\ more\ )?(a|per|each|every)\ \w+(\ or\ (more|less))?
    | every\ ?\w+ | (dai|week|fortnight|month|term|year|annual)ly )
    | (\w+mal\ |\d[\d -]*(mal|fois|veces|vez)\ )(pro|im|am|par|por|a\ la|al)\ \w+
    | täglich | wöchentlich | monatlich | jährlich
    | (ほぼ|ほとんど|几乎)?[毎每][日週月年天周].{0,4}
    | 每?([1一]?[日週周月年]|半年|学期|\d[かヶカ]月|\d週間)に?[\d数][\d~〜、,-]*[回日度次].{0,6}""",
    re.VERBOSE,
)
NEVER = re.compile(
    r"never|not at all|nie|jamais|nunca|从来?[不没].{0,4}|(?!.*(あまり|わから|分から)).{0,10}(ない|なかった)"
)
BAND = re.compile(
    r"(?P<under>(?:less|fewer) than |under |below |up to |[<≤~〜]=? ?)?(?P<over>more than |over |above |[>≥]=? ?)?"
    r"(?:[a-z]{3} |(?:week|session|lecture|level|grade) |[$€£¥₹週月約第])?"
    r"(?P<number>\d{1,15}(?:\.\d+)?) ?(?P<rest>.{0,30})"
)
NOTHING = re.compile(
    r"none|never|zero|なし|無し|ない|.{0,10}(しない|していない|わない)|初めて|日帰り|从来?[不没].{0,4}|nie"
)
COUNTING = ("once twice", "one two three four five six seven eight nine ten", "first second third fourth fifth sixth")
NUMERALS = {word: number for words in COUNTING for number, word in enumerate(words.split(), start=1)}
KANJI_NUMBER = re.compile(
    r"(?<![^第週月約 ~〜-])([二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])"
    r"(?=[回章週期年日時学限度人])"
)
MULTIPLES = {"千": 1e3, "万": 1e4, "億": 1e8, "k": 1e3}
MINUTES = {"時間|hour|hr": 60, "日|day": 1440, "週|week": 10_080, "[かヶカ]月|month": 43_800, "年|year": 525_600}


def numbers_in(answers: Collection[str]) -> dict[str, float]:
    """Return the folded answers that are one number, perhaps with a unit, and their values."""
    figures = {answer: SPACED_THOUSANDS.sub("", answer) for answer in answers}
    figures = {answer: match[1] if (match := WITH_UNIT.fullmatch(text)) else text for answer, text in figures.items()}
    if _uses_thousands_points(figures.values()) or _uses_decimal_comma(figures.values()):
        figures = {answer: THOUSANDS_POINT.sub("", figure).replace(",", ".") for answer, figure in figures.items()}
    elif any(re.fullmatch(r"-?\d+\.\d\d?", figure) for figure in figures.values()):  # a slip among decimal points
        figures = {answer: re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", figure) for answer, figure in figures.items()}
    return {answer: number for answer, figure in figures.items() if (number := number_in(figure)) is not None}


def _uses_thousands_points(figures: Collection[str]) -> bool:
    """Return whether 1.234 is over a thousand: beside 1.234,5, or where the other numbers are in the hundreds."""
    pointed = [figure for figure in figures if re.fullmatch(r"[\d,.]*\d\.\d[\d,.]*", figure)]
    if not pointed or not all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?", figure) for figure in pointed):
        return False
    digits = [len(figure) for figure in figures if figure.isdecimal()]
    return any(number_in(figure) is None for figure in pointed) or digits.count(3) > len(digits) / 2


def _uses_decimal_comma(answers: Collection[str]) -> bool:
    """Return whether 2,5 is a number, as beside 7,25, and not two options, as beside 1,2,3."""
    with_comma = [answer for answer in answers if re.fullmatch(r"-?\d+(,\d+)+", answer)]
    pairs = [match.groups() for answer in with_comma if (match := DECIMAL_COMMA.fullmatch(answer))]
    if len(pairs) < len(with_comma) or all(len(fraction) == 3 for whole, fraction in pairs):
        return False
    fractions = {fraction for whole, fraction in pairs}
    return fractions <= {"5", "25", "75"} or any(int(a) >= int(b) or b[0] == "0" for a, b in pairs)


def point_in(answer: str) -> tuple[float, str] | None:
    """Return the number and the label of "5 - Very good", "Very good (5)" or "Like 7"; a bare number has no label."""
    if (number := number_in(WHOLE_DECIMALS.sub(r"\1", answer))) is not None:
        return number, ""
    if match := STARS.fullmatch(answer.replace("\ufe0f", "")):
        return float(len(match[1]) if match[1] else match[2] or match[3] or match[4]), ""
    if match := LABELLED.fullmatch(answer):
        return float(match[1] or match[4]), match[2] or match[3]
    return None


def open_ends(answers: Collection[str], numbers: Collection[float]) -> dict[str, float]:
    """Return the points of open ends beside plain numbers: "> 4" is 5, and so is "5+" unless 5 is taken."""
    ends = {}
    for answer in answers if numbers else ():
        if match := OPEN_END.fullmatch(answer):
            number = float(match["after"] or match["before"])
            downwards = re.search(r"[<≤]|less|fewer|under|以下|未満", answer)
            beyond = match["over"] or match["under"] or match["short"] or number in numbers
            ends[answer] = number + (-1 if downwards else 1) if beyond else number
    return ends


def _minutes_of(answer: str) -> int | None:
    """Return a clock time such as "7:30 pm", in minutes from midnight."""
    match = CLOCK.fullmatch(answer)
    if not match or not (match[3] or "時" in answer):
        return None
    hour = int(match[2])
    if match[1] or match[4]:
        hour = hour % 12 + (12 if match[1] == "午後" or match[4] == "p" else 0)
    return 60 * hour + int(match[3] or 0)


def rate_of(answer: str) -> float | None:
    """Return about how many times a year "twice a week" or "月に1回" is."""
    if NEVER.fullmatch(answer):
        return 1e-3 if "ほとんど" in answer else 0.0
    text = _in_digits(answer.replace("everyday", "every day").replace("most days", "almost every day"))
    periods = [count for pattern, count in PERIODS.items() if re.search(pattern, text)]
    if not periods or not RATE.fullmatch(text):
        return None
    every = re.match(r"(\d)(?:[かヶカ]月|週間)", text)
    number = re.search(r"\d+", re.sub(r"^[1一][日週月年]|^\d(?:[かヶカ]月|週間)", "", text))
    times = int(number[0]) if number else 3 if re.search(r"several|few|couple|multiple|many|mehrmal|数", text) else 1
    rate = times * periods[0] / (max(int(every[1]), 1) if every else 1)
    if re.search(r"less|almost|nearly|ほぼ|ほとんど|几乎|未満|以下", text):
        return 0.9 * rate
    return 1.1 * rate if re.search(r"more|以上", text) else rate


def _in_digits(answer: str) -> str:
    answer = re.sub(r"^(under|over|less than|more than) an?\b", r"\1 1", answer)
    answer = KANJI_NUMBER.sub(lambda match: str(integer_of(match[0])), answer)
    return re.sub(rf"\b({'|'.join(NUMERALS)})\b", lambda match: str(NUMERALS[match[1]]), answer)


def integer_of(text: str) -> int:
    """Read a number under 100, in digits or in kanji such as 二十三."""
    if text.isdecimal():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return int(bool(ten) * 10 * unicodedata.numeric(tens[-1:] or "一") + unicodedata.numeric(units[-1:] or "〇"))


def band_of(answer: str) -> tuple[float, int] | None:
    """Return where "3-6 hours", "under 18" or "1,000万円以上" sorts among its neighbours."""
    if NOTHING.fullmatch(answer):
        return float("-inf"), 0
    if (minutes := _minutes_of(re.split(" ?[-–~〜] ?", answer)[0])) is not None:
        return minutes, 0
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
