"""Ways to reach or look up a person: addresses, links, handles, phone numbers and student numbers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from surveymix.privacy.spans import Span
from surveymix.reading.columns.lexicon import KANJI, KATAKANA, LETTER, any_of, kind_of_word

PHONE_DIGITS = 7  # the fewest in a phone number
CUE_BEFORE, CUE_AFTER = 30, 18  # characters within which a word such as "call" speaks of a number

ALNUM = rf"(?:{LETTER}|\d)"
START, END = r"(?<![a-z\d])", r"(?![a-z\d])"
DOMAINS = "com|org|net|edu|gov|info|io|me|app|dev|gg|tv|ly|ee|social|blog|page|site|xyz|jp|uk|de|fr|ca|au|cn|kr|br"
SPELT_DOT = r"(?: ?[\[(]dot[\])] ?| dot )"
URL_TAIL = r"[!#-'*-;=?-Z_a-z~%]*[a-z\d/]"

# Each pattern runs only on texts that hold one of its marks, which most do not.
ADDRESSES = [
    (re.compile(marks), re.compile(pattern, re.IGNORECASE))
    for marks, pattern in {
        "@": rf"(?:{ALNUM}|[._%+'-]){{1,64}}(?:(?: @ |@ ?){ALNUM}[a-z\d-]*(?:\.[a-z\d-]+)+|@{LETTER}{{2,}})"
        rf"|{START}@(?![\d:.]+(?:am|pm)?{END})\w(?:[a-z\d_.-]*[a-z\d_])?(?:(?<![a-z\d_])\w*)?",
        r"[\[(](?i:at)[\])]| dot |[★☆]": rf"[a-z\d._+-]{{1,64}}(?: ?[\[(]at[\])] ?|[★☆]| at (?=\S+ dot ))"
        rf"[a-z\d-]+(?:(?:\.|{SPELT_DOT})[a-z\d-]+)+",
        r"/|www\.": rf"(?:https?://|www\.)(?!doi\.org){URL_TAIL}"
        rf"|{START}(?:[a-z\d-]{{1,63}}\.){{1,4}}(?:{DOMAINS})/{URL_TAIL}"
        rf"|{START}/?u/[a-z\d_-]{{3,}}",
        r"#\d{4}": rf"{START}[a-z][a-z\d_.]{{2,31}}#\d{{4}}{END}",
        r"\d,? [A-Z]|\d[A-Z] ": rf"{START}\d{{1,5}}[a-z]?,? (?-i:(?:[A-Z][a-z]+ ){{1,3}}"
        r"(?:Street|St|Avenue|Ave|Road|Rd|Lane|Boulevard|Blvd|Drive|Crescent|Terrace))\b",
        r"〒|[市区町村]": rf"〒 ?\d{{3}}-?\d{{4}}|[{KANJI}]{{1,8}}[市区町村][{KANJI}{KATAKANA}]{{1,8}}"
        r"\d{1,4}(?:丁目\d+(?:番地?|-)?\d*号?|-\d+-\d+|番地\d*)",
    }.items()
]
HANDLE_MARK = re.compile(r"[a-z](?:[._][a-z\d]|\d)|:| is |[はが]", re.IGNORECASE)
LABELLED_HANDLE = re.compile(
    rf"{START}{any_of('handle_labels')}(?: name| id| handle)?(?:( ?: ?| is |[はが] ?)| )"
    rf"([a-z_][a-z\d_.-]{{1,30}}[a-z\d_])",
    re.IGNORECASE,
)
HANDLE = re.compile(r"(?<![A-Za-z\d_./@-])[A-Za-z][a-z]*(?:[._][a-z\d]+|\d+[a-z]*+){1,4}(?![A-Za-z\d(])")
FILE_ENDING = re.compile(
    r"\.(?:csv|tsv|txt|xlsx?|ods|sav|zip|docx?|pptx?|pdf|html?|json|js|py|ipynb|surveymix)\b", re.I
)

DIGITS = re.compile(r"\d\D{0,2}\d\D{0,2}\d")
DIGIT_GROUPS = re.compile(r"(?<![\d,.])\+?\(?\d+(?:(?:\) ?|[-ー./ ]\(?|\()\d+)*")
CODE = re.compile(rf"{START}[a-z\d]+(?:-[a-z]?\d[a-z\d]*)*", re.IGNORECASE)
LABELLED_NUMBER = re.compile(
    rf"{START}{any_of('number_labels')}(?:は|が| is| was|[.:# ]){{0,4}}([a-z]{{0,4}}\d[a-z\d]{{2,}}(?:[-/ ]\d+)*)",
    re.IGNORECASE,
)
NUMBER_CUE = re.compile(rf"(?<![a-z]){any_of('number_cues')}(?![a-z])", re.IGNORECASE)
UNIT = re.compile(rf" ?(?:{any_of('units')}(?![a-z\d])|%|年)", re.IGNORECASE)
AMOUNT_BEFORE = re.compile(r"(?:[$€£¥￥=]|seed|シード値?[は:]?|isbn:?|doi:?) ?\Z", re.IGNORECASE)
YEAR, CLOCK = r"(?:19|20)\d\d", r"(?:[ _T-]\d\d?(?:[-.]?\d\d){0,2})?"
MONTH, DAY = r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
DATE = rf"(?:{YEAR}[-./ ]{MONTH}[-./ ]{DAY}|{DAY}[-./]{DAY}[-./](?:{YEAR}|\d\d))"
STAMP = re.compile(rf"{YEAR}[01]\d(?:[0-3]\d)?(?:[ _T-]?\d{{4,6}})?")
# Dates, decimals, lists of small numbers and fractions have as many digits as a phone number.
HARMLESS = re.compile(
    rf"{DATE}{CLOCK}(?:[- ]{DATE})?|[\d]+\.\d+(?:[-/ ]\(?\d+(?:\.\d+)?)*|(?:\d[-./ ]){{3,}}\d+"
    rf"|\d+(?:\.\d+)? \(\d+(?:\.\d+)?"
    rf"|\d{{1,3}}(?:[./ ]000)+|[1-9]\d{{0,3}}/\d{{1,4}}|\d\d?(?:/\d\d?)+"
    rf"|[1-9]\d{{0,2}}(?:/[1-9]\d{{0,2}})+|\d{{1,3}}(?: \d\d?)? {YEAR}|{YEAR} \d{{1,3}}"
)
YEARS = re.compile(rf"{YEAR}(?:[-/ ]{YEAR})+")
COLOUR = re.compile(r"#[A-Fa-f\d]{6}\b")
DIGEST = re.compile(r"[a-f\d]{12,}")


def contact_spans(text: str) -> Iterator[Span]:
    """Find what has the shape of a contact detail or a personal number, in any text."""
    for marks, pattern in ADDRESSES:
        if marks.search(text):
            yield from (Span(*match.span(), "contact") for match in pattern.finditer(text))
    if HANDLE_MARK.search(text):
        for match in LABELLED_HANDLE.finditer(text):
            is_plain = match[2].isalpha()
            if _is_handle(match[2]) or (match[1] and (not is_plain or kind_of_word(match[2]) == "unknown")):
                yield Span(*match.span(2), "contact")
    if DIGITS.search(text):
        yield from (Span(*match.span(1), "number") for match in LABELLED_NUMBER.finditer(text))
        yield from (Span(*match.span(), "number") for match in CODE.finditer(text) if _is_code(match))
        for match in DIGIT_GROUPS.finditer(text):
            if _is_personal_number(match):
                is_unclosed = match[0].startswith("(") and ")" not in match[0]
                yield Span(match.start() + is_unclosed, match.end(), "number")


def bare_handles(text: str) -> Iterator[str]:
    """Find the likes of "jdoe42". Column names have this shape too, so look only in what respondents wrote."""
    return (match[0] for match in HANDLE.finditer(text) if _is_handle(match[0]))


def _is_handle(word: str) -> bool:
    parts = re.findall("[a-z]+", word.lower())
    if word.isalpha() or FILE_ENDING.search(word) or re.fullmatch(r"[a-z]{1,5}_?\d{3,4}[a-z]?", word, re.IGNORECASE):
        return False  # a word, a file or a course
    kinds = [kind_of_word(part) for part in parts if len(part) > 2]
    if re.search(r"\d\d", word):
        return any(kind != "word" for kind in kinds) and len("".join(parts)) > 3
    return bool({"given", "family"} & set(kinds)) and "word" not in kinds


def _is_code(match: re.Match[str]) -> bool:
    """Five digits among letters, or six alone. Course codes such as CS-6250 have fewer."""
    code = match[0]
    digits = sum(map(str.isdigit, code))
    if digits < 5 or _is_quantity(match):
        return False
    if code.isdigit():
        is_decimal = re.search(r"\d[.,]\Z", match.string[max(match.start() - 2, 0) : match.start()])
        is_colour = COLOUR.fullmatch(match.string)
        return digits == 6 and not (is_decimal or is_colour or code.endswith("000") or _is_file_date(match))
    number = re.match(r"\d+(?:-\d+)?", code)
    if number and (UNIT.fullmatch(code, number.end()) or re.fullmatch(r"\d+x\d+|\d+e-?\d+", code)):
        return False
    if re.fullmatch(
        rf"(?i)[a-z]*-?(?:{YEAR}-\d\d(?:\d\d|-\d\d(?:t\d\d)?)?|\d{{3,4}}[a-z]?(?:-[a-z]?\d{{1,3}})+)", code
    ):
        return False  # a school year, a moment, or a course and its section
    is_machine_made = DIGEST.fullmatch(code) or COLOUR.match(match.string, max(match.start() - 1, 0))
    return bool(re.search("[a-zA-Z]", code)) and not is_machine_made


def _is_personal_number(match: re.Match[str]) -> bool:
    number, text = match[0].lstrip("("), match.string
    if sum(map(str.isdigit, number)) < PHONE_DIGITS or HARMLESS.fullmatch(number) or _is_quantity(match):
        return False
    if re.search(r"[a-f]\Z", text[match.start() - 1 : match.start()]) or re.match("[a-f]", text[match.end() :][:1]):
        return False  # part of a code or a digest
    if NUMBER_CUE.search(text, max(match.start() - CUE_BEFORE, 0), match.end() + CUE_AFTER):
        return True
    groups = [int(group) for group in re.findall(r"\d{1,9}", number)]
    if len(groups) > 2 and all(later == earlier + 1 for earlier, later in pairwise(groups)):
        return False  # chapters 9 10 11 12
    if YEARS.fullmatch(number):
        return any(later <= earlier for earlier, later in pairwise(groups))
    is_band = re.fullmatch(r"[1-9]\d*0[01]-[1-9]\d*(?:00|99)", number)
    is_round = re.fullmatch(r"[1-9]\d{0,2}0{4,}", number)
    return not (is_band or is_round or _is_file_date(match))


def _is_quantity(match: re.Match[str]) -> bool:
    text = match.string
    return bool(UNIT.match(text, match.end()) or AMOUNT_BEFORE.search(text, max(match.start() - 8, 0), match.start()))


def _is_file_date(match: re.Match[str]) -> bool:
    text = match.string
    is_in_name = text.endswith("_", 0, match.start()) or FILE_ENDING.search(text, match.end(), match.end() + 40)
    return bool(is_in_name and STAMP.fullmatch(match[0]))
