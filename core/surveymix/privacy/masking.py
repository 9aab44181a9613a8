"""Hiding people's names, addresses and numbers in text that is handed out."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, filterfalse

import numpy as np

from surveymix.cache import stage
from surveymix.features.records import CodedQuestion
from surveymix.privacy.honorifics import HONORIFIC, titled_names, titled_spans
from surveymix.reading.survey import Survey

MASK = "[***]"
FEW = 5  # fewer people than this can be told apart by what they share
LONGEST_NAME = 200

KANJI, HIRAGANA, KATAKANA = "々一-鿿豈-﫿", "ぁ-ゖ", "ァ-ー"
UNSPACED = f"{KANJI}{HIRAGANA}{KATAKANA}가-힣"
LETTER = rf"[^\W_{UNSPACED}]"
WORD = re.compile(f"{LETTER}+")
CODE = re.compile(rf"{LETTER}+(?:(?:[-_]|(?<=\d)\.(?=\d)){LETTER}+)*")
SCRIPT_RUN = re.compile(f"[{KANJI}][{KANJI}ヶケノ]*(?![{KATAKANA}])|[{KANJI}]+|[{HIRAGANA}]+|[{KATAKANA}]+|[가-힣]+")
LONE_KANJI_NAME = re.compile(f"(?<![{KANJI}お])(?!皆|[同多模仕一]様)[{KANJI}](?={HONORIFIC.pattern})")
PARTICLE = re.compile(r"[がはのにとをも]|\W|$")
EMAIL = re.compile(rf"(?:{LETTER}|[._%+'-]){{1,64}} ?@ ?{LETTER}(?:{LETTER}|-)*(?:\.(?:{LETTER}|-)+)+")
DIGIT_GROUPS = re.compile(r"\+?\(?\d+(?:(?:\) ?|[-ー. ]\(?|\()\d+)*")
LABELLED_NUMBER = re.compile(
    r"(?:学籍番号|学生番号|出席番号|内線|\b(?:student (?:number|no|id)|id|ext))"
    r"(?:は|が| is|[.:# ]){0,4}([a-z]{0,4}\d[a-z\d-]*)"
)
# Dates, spans of years, bands, decimals and lists of small numbers have as many digits as a phone or an id.
HARMLESS = re.compile(
    r"(?:19|20)\d\d(?:[-. ]\d\d?){2}(?: \d\d?)?|(?:(?:19|20)\d\d[- ]?){2,}|\d+\.\d+|(?:\d[-. ])+\d+|\d+000"
    r"|\d{3}-\d{3}"
)
# As parts of a name these are masked only when capitalised.
EVERYDAY = re.compile(
    "an|best|day|do|good|hall|hard|he|hope|in|king|le|long|low|ma|man|mark|may|more|new|no|on|page|park|price|read"
    "|short|so|to|van|will|young"
)
# Titles, and what people type who will not give a name.
NOT_A_NAME = re.compile(
    "anonymous|unknown|none|na|not|name|prefer|rather|say|test|student|the|and|of|is|my|dr|mr|mrs|ms|prof|professor"
    "|先生|教授|さん|匿名|匿名希望|なし|無記名|テスト"
)


@dataclass(frozen=True)
class People:
    """Who answered, by the survey's own columns, and whom they name with a title; folded."""

    words: frozenset[str]  # names in scripts that put spaces between words
    unspaced: frozenset[str]
    initials: frozenset[str]  # of those: each may be a family name, as 林 is of 林太郎
    codes: frozenset[str] = frozenset()  # ids and user names


class Masker:
    """Call it on a text to mask e-mail addresses, phone and student numbers, the survey's names and `extra` words."""

    def __init__(self, survey: Survey, extra: tuple[str, ...] = ()) -> None:
        # An extra word is most often a name, whose parts turn up alone in word lists.
        self._people = [_people(survey), _named([_fold(word) for word in extra])]
        self._extra = [_finder(_fold(word)) for word in extra if word.strip()]

    def __call__(self, text: str) -> str:
        return _masked(text, list(self._spans(text)))

    def extras(self, text: str) -> str:
        """For the form's own wording, which loses only the user's extra words."""
        return _masked(text, list(self._extras(text)))

    def hides(self, word: str) -> bool:
        return next(self._spans(word), None) is not None

    def options(self, coded: CodedQuestion) -> tuple[str, ...]:
        """A rare option may be someone's write-in. The form's own options lose only the user's extra words."""
        counts = np.bincount(coded.chosen.indices, minlength=len(coded.options))
        rare = counts < FEW
        if coded.values is not None:
            rare[coded.chosen.indices[~np.isnan(np.repeat(coded.values, np.diff(coded.chosen.indptr)))]] = False
        return tuple(
            self(option) if suspect else self.extras(option)
            for option, suspect in zip(coded.options, rare, strict=True)
        )

    def _extras(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for finder in self._extra for match in finder.finditer(_fold(text)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        folded = _fold(text)
        yield from self._extras(text)
        yield from titled_spans(text)
        yield from _contacts(folded)
        for match in CODE.finditer(folded):
            if _is_student_number(match[0]) or any(match[0] in people.codes for people in self._people):
                yield match.span()
        for match in WORD.finditer(folded):
            is_everyday = EVERYDAY.fullmatch(match[0]) and text[match.start()].islower()
            if not is_everyday and any(match[0] in people.words for people in self._people):
                yield match.span()
        for people in self._people:
            if people.unspaced:
                yield from _unspaced_names(folded, people)


def _masked(text: str, spans: list[tuple[int, int]]) -> str:
    pieces: list[str] = []
    end = 0
    for start, stop in sorted(spans):
        if not pieces or text[end:start].strip():  # a first and a last name make one mask
            pieces += [text[end:start], MASK]
        end = max(end, stop)
    return "".join(pieces) + text[end:]


def _contacts(folded: str) -> Iterator[tuple[int, int]]:
    if "@" in folded:
        yield from (match.span() for match in EMAIL.finditer(folded))
    yield from (match.span(1) for match in LABELLED_NUMBER.finditer(folded))
    for match in DIGIT_GROUPS.finditer(folded):
        if sum(map(str.isdigit, match[0])) >= 7 and not HARMLESS.fullmatch(match[0]):
            yield match.span()


def _is_student_number(code: str) -> bool:
    """Five digits among letters, or six alone. Course codes such as CS-6250 have fewer."""
    digits = sum(map(str.isdigit, code))
    return digits >= (5 if re.search("[a-z]", code) else 6) and not HARMLESS.fullmatch(code)


def _unspaced_names(folded: str, people: People) -> Iterator[tuple[int, int]]:
    for run in re.finditer(f"[{UNSPACED}]+", folded):
        for start in range(*run.span()):
            if folded[start] not in people.initials:
                continue
            if LONE_KANJI_NAME.match(folded, start):
                yield start, start + 1
            for stop in range(start + 1, min(start + 8, run.end()) + 1):
                if folded[start:stop] in people.unspaced and _reads_as_name(folded, start, stop):
                    yield start, stop


def _reads_as_name(text: str, start: int, stop: int) -> bool:
    """Short names are also pieces of everyday words: 原 of 原因, あい of あいまい, リン of プリント."""
    name, before = text[start:stop], text[start - 1 : start]
    if HONORIFIC.match(text, stop):
        return True
    if re.fullmatch(f"[{KATAKANA}]{{,3}}", name):
        return not re.search(f"[{KATAKANA}]", before + text[stop : stop + 1])
    if len(name) == 1:
        return not re.match(f"[{KANJI}]", before) and bool(PARTICLE.match(text, stop))
    return name == text or not re.fullmatch(f"[{HIRAGANA}]{{2}}", name)


@stage()
def _people(survey: Survey) -> People:
    def folded(columns: list[str]) -> list[str]:
        cells = (cell for column in columns for cell in survey.table[column].unique().tolist())
        return _fold("\n".join(cell for cell in cells if len(cell) <= LONGEST_NAME)).splitlines()

    named = folded([column for question in survey.questions if question.holds_names for column in question.columns])
    ignored = "\n".join(folded([column for column, role in survey.roles.items() if role == "ignore"]))
    # A cell that is one token with a digit in it, or the part of an address before the @.
    codes = re.findall(r"^((?=[a-z_-]*\d)(?=[\d_-]*[a-z]|\d{5})[a-z\d_-]{4,40})(?:@.*)?$", ignored, re.MULTILINE)
    written = [survey.table[column].unique().tolist() for column, role in survey.roles.items() if role == "text"]
    named += map(_fold, titled_names("\n".join(chain.from_iterable(written))))
    return replace(_named(named), codes=frozenset(codes))


def _named(folded: list[str]) -> People:
    names = "\n".join(folded)
    unspaced = set(filterfalse(NOT_A_NAME.fullmatch, SCRIPT_RUN.findall(names)))
    # Nothing marks where the family name ends in 山田太郎, so each beginning and each ending counts.
    for name in [name for name in unspaced if re.match(f"[{KANJI}가-힣]", name)]:
        unspaced |= {part for cut in range(1, len(name)) for part in (name[:cut], name[cut:]) if len(part) > 1}
    words = {word for word in WORD.findall(names) if len(word) > 1 and not word.isdigit()}
    return People(
        frozenset(filterfalse(NOT_A_NAME.fullmatch, words)),
        frozenset(filterfalse(NOT_A_NAME.fullmatch, unspaced)),
        frozenset(name[0] for name in unspaced),
    )


def _finder(word: str) -> re.Pattern[str]:
    """Whole words where the script has them, however they are spaced."""
    word = word.strip()
    body = r"\s*".join(map(re.escape, word.split()))
    return re.compile(f"(?<!{LETTER})" * bool(WORD.match(word)) + body + f"(?!{LETTER})" * bool(WORD.match(word[-1])))


class _Folding(dict[int, str]):
    """For str.translate: drops case, width and accents, one character for one, so that positions still match."""

    def __missing__(self, code: int) -> str:
        character = unicodedata.normalize("NFKC", chr(code))[0]
        if unicodedata.category(character) == "Pd" or character == "−":
            character = "-"
        elif character < "ⴀ":  # above this, kana would lose their voicing and Hangul would fall apart
            character = unicodedata.normalize("NFD", character)[0]
        self[code] = character.lower()[0]
        return self[code]


_FOLDING = _Folding()


def _fold(text: str) -> str:
    return text.translate(_FOLDING)
