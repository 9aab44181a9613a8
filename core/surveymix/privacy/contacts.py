"""Ways to reach or look up a person: addresses, links, handles, phone numbers and student numbers."""

import re
from collections.abc import Iterator

from surveymix.privacy.spans import Span
from surveymix.reading.columns.lexicon import KANJI, KATAKANA, LETTER, any_of, kind_of_word

PHONE_DIGITS = 7  # the fewest in a phone number
CUE_BEFORE, CUE_AFTER = 30, 18  # characters within which a word such as "call" speaks of a number

ALNUM = rf"(?:{LETTER}|\d)"
START, END = r"(?<![a-z\d])", r"(?![a-z\d])"
DOMAINS = "com|org|net|edu|gov|info|io|me|app|dev|gg|tv|ly|ee|social|blog|page|site|xyz|jp|uk|de|fr|ca|au|cn|kr|br"
SPELT_DOT = r"(?: ?[\[(]dot[\])] ?| dot )"
DAY_AND_MONTH = r"(?:the )?\d\d?\w{0,2} (?:of )?[a-z]{3,9}|[a-z]{3,9} \d\d?\w{0,2}\b"
URL_TAIL = r"[!#-'*-;=?-Z_a-z~%]*[a-z\d/]"

# Each pattern runs only on texts that hold one of its marks, which most do not.
ADDRESSES = [
    (re.compile(marks), re.compile(pattern, re.IGNORECASE))
    for marks, pattern in {
        "@": rf"(?:{ALNUM}|[._%+'-]){{1,64}}(?:(?: @ |@ ?){ALNUM}[a-z\d-]*(?:\.[a-z\d-]+)+|@{LETTER}{{2,}})"
        rf"|{START}@(?![\d:.]+(?:am|pm)?{END})\w(?:[a-z\d_.-]*[a-z\d_])?(?:(?<![a-z\d_])\w*)?",
        r"[\[(](?i:at)[\])]| dot |[★☆]": rf"[a-z\d._+-]{{1,64}}(?:{SPELT_DOT}[a-z\d]+)?"
        r"(?: ?[\[(]at[\])] ?|[★☆]| at (?=\S+ dot (?!\S+ at )))"
        rf"[a-z\d-]+(?:(?:\.|{SPELT_DOT})[a-z\d-]+)+",
        r"/|www\.": rf"(?:https?://|www\.)(?!doi\.org){URL_TAIL}"
        rf"|{START}(?:[a-z\d-]{{1,63}}\.){{1,4}}(?:{DOMAINS})/{URL_TAIL}"
        rf"|{START}/?u/[a-z\d_-]{{3,}}",
        r"#\d{4}": rf"{START}[a-z][a-z\d_.]{{2,31}}#\d{{4}}{END}",
        r"\d,? [A-Z]|\d[A-Z] ": rf"{START}\d{{1,5}}[a-z]?,? (?-i:(?:[A-Z][a-z]+ ){{1,3}}"
        r"(?:Street|St|Avenue|Ave|Road|Rd|Lane|Boulevard|Blvd|Drive|Crescent|Terrace))\b",
        r"live in|号室": r"(?<=live in )(?:room|flat|apartment|apt\.?) \d\w*(?:,?(?: of| in)?(?-i: [A-Z]\w+)+)?"
        r"|(?<=[寮棟])の?\d+号室",
        r"(?i)born|birth|日生": r"(?:(?<=born on )|(?<=born )|(?<=birthday is )|(?<=birth is )|(?<=birth: ))"
        rf"(?:\d+[-./]\d+[-./]\d+|(?:{DAY_AND_MONTH})(?:,? \d{{4}})?)|(?:\d+年)?\d+月\d+日(?=生)",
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
YEAR, MONTH, DAY = r"(?:19|20)\d\d", r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
DATE = rf"(?:{YEAR}[-./ ]{MONTH}[-./ ]{DAY}|{DAY}[-./]{DAY}[-./](?:{YEAR}|\d\d))(?:[ _t-]\d\d?(?:[-.]?\d\d){{0,2}})?"
STAMP = rf"{YEAR}[01]\d(?:[0-3]\d)?(?:[ _t-]?\d{{4,6}})?"
# These have as many digits as a personal number. Each must match all of one.
HARMLESS = [
    rf"{DATE}(?:[- ]{DATE})?|\d{{1,3}}(?: \d\d?)? {YEAR}|{YEAR} \d{{1,3}}",  # dates
    r"\d+\.\d+(?:[-/ ]\(?\d+(?:\.\d+)?)*|[\d.]+ \([\d.]+|[1-9]\d{0,3}(?:/[1-9]\d{0,2})+",  # decimals and fractions
    r"(?:\d\d?[-./ ])*(?:\d[-./ ]){2}(?:\d\d?[-./ ])*\d+|[1-9](?: \d\d?)+|\d\d?(?:/\d\d?)+",  # lists
    r"[1-9]\d{0,2}(?:[./ ]?000)+0*|[1-9]\d*0[01]-[1-9]\d*(?:00|99)",  # round numbers and bands
    rf"[a-z]+-?{YEAR}-\d{{2,4}}|[a-z]+-?\d{{3,4}}[a-z]?(?:-[a-z]?\d{{1,3}})+",  # years and courses
    rf"(?<=#)(?=\d*[a-f])[a-f\d]{{6}}|(?=\d*[a-f])[a-f\d]{{12,}}|\d+x\d+|[\d-]+{any_of('units')}",  # by machines
    rf"(?<=_){STAMP}|{STAMP}(?=.{{0,40}}{FILE_ENDING.pattern})",  # in a file's name
]
IS_HARMLESS = re.compile(rf"\(?(?:{'|'.join(HARMLESS)})(?![a-z\d]|[-./ ]\d)", re.IGNORECASE)
YEARS = re.compile(rf"({YEAR})[-/ ]({YEAR})(?:[-/ ]{YEAR})*")
UNIT = re.compile(rf" ?(?:{any_of('units')}(?![a-z\d])|%|年)", re.IGNORECASE)
AMOUNT_BEFORE = re.compile(r"(?:[$€£¥￥=]|\d[.,]|seed ?|シード値?[は:]?|isbn:? ?|doi:? ?|= )\Z", re.IGNORECASE)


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
        for match in (*filter(_is_code, CODE.finditer(text)), *filter(_is_phone_sized, DIGIT_GROUPS.finditer(text))):
            if not _is_harmless(match):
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
    """Return True for five digits among letters, or six alone. Course codes such as CS-6250 have fewer."""
    digits = sum(map(str.isdigit, match[0]))
    return digits >= 5 if re.search("[a-zA-Z]", match[0]) else digits == len(match[0]) == 6


def _is_phone_sized(match: re.Match[str]) -> bool:
    return sum(map(str.isdigit, match[0])) >= PHONE_DIGITS


def _is_harmless(match: re.Match[str]) -> bool:
    text, (start, stop) = match.string, match.span()
    if IS_HARMLESS.match(text, start) or UNIT.match(text, stop) or AMOUNT_BEFORE.search(text, max(start - 8, 0), start):
        return True
    years = YEARS.fullmatch(match[0].lstrip("("))  # unless a word such as "call" says otherwise
    return bool(
        years and years[1] < years[2] and not NUMBER_CUE.search(text, max(start - CUE_BEFORE, 0), stop + CUE_AFTER)
    )
