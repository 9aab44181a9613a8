"""Everything in one survey that could identify a person, learnt once from its columns and its answers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from surveymix.cache import stage
from surveymix.privacy.contacts import bare_handles, contact_spans
from surveymix.privacy.marked_names import PERSON_MARK
from surveymix.privacy.small_groups import FEW
from surveymix.privacy.spaced_names import SpacedNames
from surveymix.privacy.spans import Span, merged
from surveymix.privacy.unspaced_names import PLACE_AFTER, UnspacedNames
from surveymix.reading.answers import Answers
from surveymix.reading.columns.lexicon import LETTER, SCRIPT_RUN, WORD, any_of, key, listed, narrow, things
from surveymix.reading.columns.people import CONTACT, LONGEST_CELL, MOST_WORDS, verdict_on
from surveymix.reading.survey import Question, Survey
from surveymix.text.languages import find_language

PHONE_LENGTH = 10  # digits, with the area code

HAS_LETTER = re.compile(LETTER)
TOKEN = re.compile(r"[A-Za-z\d]+(?:[._-][A-Za-z\d]+)*")
LOGIN = re.compile(r"(?=[a-z._-]*\d)(?=[\d._-]*[a-z]|\d{5})[a-z\d._-]{4,40}|[a-z]+[._][a-z]{2,}")
JAPANESE_SENTENCE = re.compile("です|ます|ません|ない|。")
LIST_SEPARATOR = re.compile(r"[;,、\n]")


class Finder:
    """Finds names, contact details and personal numbers in any text, knowing those of one survey.

    Attributes
    ----------
    answers : list of str
        The distinct things that respondents wrote, write-ins included.
    options : list of str
        The answers to fixed questions.
    """

    def __init__(self, survey: Survey) -> None:
        self.answers, options = _written_and_picked(survey)
        self.options = sorted(options)
        texts = [narrow(answer) for answer in self.answers]
        column = pa.array(texts, pa.large_string())

        def having(pattern: str) -> list[str]:
            return [texts[row] for row in np.flatnonzero(pc.match_substring_regex(column, pattern))]

        files = [source.name for source in survey.sources]
        common = (option for option, count in options.items() if count >= FEW and option not in files)
        form = {narrow(option) for option in common if verdict_on(option) != "certain"}
        counts = _word_counts(column)
        languages = tuple(dict.fromkeys(("en", find_language(counts).code)))
        self._spaced = SpacedNames(counts, languages, {key(word) for option in form for word in WORD.findall(option)})
        is_chinese = len(having(r"\p{Han}")) > 2 * len(having(r"[\p{Hiragana}\p{Katakana}]")) and bool(
            having("[的很了]")
        )
        self._unspaced = UnspacedNames(form, is_chinese)
        self._logins = {handle.lower() for word in _compounds(column) for handle in bare_handles(word)}
        self._group_codes = _group_codes(survey, options)
        self._found: dict[str, list[Span]] = {}

        for question in survey.questions:
            if question.holds_names or question.role == "ignore":
                self._learn_column(survey, question)
        titles = [narrow(text) for question in survey.questions for text in (question.title, question.name)]
        titles += map(_as_words, files)
        titled = having(rf"(?i)\b(?:{any_of('titles')}|{any_of('loose_titles')})\b")
        self._spaced.learn(having(r"\p{Lu}"), titled)
        self._unspaced.learn(
            [*having(PERSON_MARK.pattern), *titles, *form],
            having(PLACE_AFTER.pattern),
            lambda word: np.count_nonzero(pc.match_substring(column, word)),
        )
        for text in sorted({*titles, *map(narrow, self.options)}):
            for span in list(self._spaced.spans(text)):
                for word in WORD.findall(text, span.start, span.stop):
                    if self._spaced.kind(word) != "word" and not word.isupper():
                        self._spaced.add(word)

    def spans(self, text: str) -> list[Span]:
        """What is to be hidden in a text, in order and without overlaps."""
        if text not in self._found:
            plain = narrow(text)
            self._found[text] = merged(plain, self._spans(plain))
        return self._found[text]

    def _spans(self, text: str) -> Iterator[Span]:
        yield from (span for span in contact_spans(text) if text[span.start : span.stop] not in self._group_codes)
        if self._logins:
            yield from (Span(*at.span(), "contact") for at in TOKEN.finditer(text) if at[0].lower() in self._logins)
        if HAS_LETTER.search(text):
            yield from self._spaced.spans(text)
        if not text.isascii() and SCRIPT_RUN.search(text):
            yield from self._unspaced.spans(text)

    def _learn_column(self, survey: Survey, question: Question) -> None:
        """Take the names and logins from a column that is left out, whether Surveymix or the user left it out."""
        cells = [narrow(cell).strip() for cell in _cells(survey, question) if len(cell) <= LONGEST_CELL]
        logins = (cell.lower().partition("@")[0] for cell in cells)
        self._logins.update(login for login in logins if LOGIN.fullmatch(login) and not _is_amount(login))
        addresses = (cell.partition("@")[0] for cell in cells if "@" in cell)
        for word in {word for address in addresses for word in WORD.findall(address)}:
            if self._spaced.kind(word) in {"given", "family"}:
                self._spaced.add(word)
        if not question.holds_names:
            cells = [cell for cell in cells if not re.search(r"[\d@]", cell)]
        for cell in {CONTACT.sub(" ", cell) if question.holds_names and "(" not in cell else cell for cell in cells}:
            words = WORD.findall(cell)
            is_name = question.holds_names and len(words) <= MOST_WORDS and not JAPANESE_SENTENCE.search(cell)
            if is_name or verdict_on(cell) not in {"no", None}:
                self._learn_name(cell, words)

    def _learn_name(self, name: str, words: list[str]) -> None:
        if not name.isascii():
            self._unspaced.add(name)
        for word in words:
            is_surname = word[0].isupper() and (len(words) > 1 or key(word) not in things())
            if is_surname or self._spaced.kind(word) != "word":
                self._spaced.add(word)


@stage()
def finder_of(whole: Survey) -> Finder:
    return Finder(whole)


def _written_and_picked(survey: Survey) -> tuple[list[str], Counter[str]]:
    written: list[Iterable[str]] = []
    picked = Counter[str]()
    for question in survey.questions:
        if question.holds_names:
            continue
        if question.options:
            picked.update({option: FEW for _column, option in question.options})
        for column in question.columns:
            counts = Answers.of(survey.table[column]).counts if question.role != "ignore" else {}
            if question.role == "text":
                written.append(counts)
            elif question.role != "number":
                parts = Counter[str]()
                for cell, count in counts.items():
                    parts.update(dict.fromkeys(map(str.strip, LIST_SEPARATOR.split(cell)), count))
                picked.update(parts)
                # A rare answer is a write-in if it is a phrase. A bare word is more often a rare option.
                written.append(part for part, count in parts.items() if count < FEW and _is_phrase(part))
    return sorted(set(chain.from_iterable(written))), picked


def _group_codes(survey: Survey, options: Counter[str]) -> set[str]:
    """The codes of courses and terms, such as 202610, which have the shape of a student number."""
    profiles = (question for question in survey.questions if question.role == "profile" and not question.holds_names)
    cells = {cell for question in profiles for cell in _cells(survey, question) if options[cell] >= FEW}
    found = ((cell, span) for cell in map(narrow, cells) for span in contact_spans(cell) if span.kind == "number")
    return {code for cell, span in found if sum(map(str.isdigit, code := cell[span.start : span.stop])) < PHONE_LENGTH}


def _as_words(file_name: str) -> str:
    """Turn "drOkafor_spring-2026.csv" into "Dr Okafor, Spring, 2026,": a file name's case and spacing say nothing."""
    words = re.findall(r"[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*", narrow(PurePath(file_name).stem))
    titles = listed("titles")
    return "".join(word.title() + (" " if key(word) in titles else ", ") for word in words)


def _is_phrase(answer: str) -> bool:
    return any(not word[0].isupper() for word in WORD.findall(answer)) or bool(SCRIPT_RUN.search(answer))


def _cells(survey: Survey, question: Question) -> set[str]:
    if question.options:
        return {option for _column, option in question.options}
    return {cell for column in question.columns for cell in survey.table[column].unique().tolist()}


def _is_amount(login: str) -> bool:
    """A number, a date or a course, which the report may have to print for its own reasons."""
    return bool(re.fullmatch(r"\d+00|[\d.]+\.\d+|[a-z]{2,5}[-_]?\d{3,4}[a-z]?|\d{4}-.*", login))


def _word_counts(texts: pa.Array) -> Counter[str]:
    """How often each word is written, in the case it is written in."""
    stretches = pc.utf8_split_whitespace(texts).flatten().value_counts()
    counts = Counter[str]()
    for stretch, count in zip(stretches.field(0).to_pylist(), stretches.field(1).to_pylist(), strict=True):
        for word in WORD.findall(stretch):
            counts[word] += count
    return counts


def _compounds(texts: pa.Array) -> list[str]:
    """The stretches between spaces in which letters run into digits, dots or underscores."""
    stretches = pc.utf8_split_whitespace(texts).flatten().unique()
    return stretches.filter(pc.match_substring_regex(stretches, r"[a-z](\d|[._][a-z\d])")).to_pylist()
