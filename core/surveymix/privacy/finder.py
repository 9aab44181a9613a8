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
from surveymix.privacy.name_bounds import TITLE_MARK
from surveymix.privacy.small_groups import FEW
from surveymix.privacy.spaced_names import learn_names, name_spans
from surveymix.privacy.spans import Span, merged
from surveymix.privacy.unspaced_names import PLACE_AFTER, UnspacedNames
from surveymix.privacy.vocabulary import Vocabulary
from surveymix.reading.answers import Answers
from surveymix.reading.columns.lexicon import LETTER, SCRIPT_RUN, WORD, key, listed, narrow, things
from surveymix.reading.columns.people import CONTACT, LONGEST_CELL, MOST_WORDS, verdict_on
from surveymix.reading.survey import Question, Survey
from surveymix.text.languages import find_language

PHONE_LENGTH = 10  # digits, with the area code

HAS_LETTER = re.compile(LETTER)
TOKEN = re.compile(r"[A-Za-z\d]+(?:[._-][A-Za-z\d]+)*")
LOGIN = re.compile(r"(?=[a-z._-]*\d)(?=[\d._-]*[a-z]|\d{5})[a-z\d._-]{4,40}|[a-z]+[._][a-z]{2,}")
JAPANESE_SENTENCE = re.compile("です|ます|ません|ない|。")
LIST_SEPARATOR = re.compile(r"[;,、\n]")


class _Texts:
    """The distinct answers, for questions about all of them at once. Arrow answers those far faster than Python."""

    def __init__(self, answers: list[str]) -> None:
        self._texts = [narrow(answer) for answer in answers]
        self._column = pa.array(self._texts, pa.large_string())
        self._stretches = pc.utf8_split_whitespace(self._column).flatten().value_counts()

    def having(self, pattern: str) -> list[str]:
        return [self._texts[row] for row in np.flatnonzero(pc.match_substring_regex(self._column, pattern))]

    def uses(self, word: str) -> int:
        return int(np.count_nonzero(pc.match_substring(self._column, word)))

    def is_chinese(self) -> bool:
        return len(self.having("[的很了]")) > len(self.having(r"[\p{Hiragana}\p{Katakana}]"))

    def word_counts(self) -> Counter[str]:
        """How often each word is written, in the case it is written in."""
        counts = Counter[str]()
        for stretch, count in zip(*(part.to_pylist() for part in self._stretches.flatten()), strict=True):
            for word in WORD.findall(stretch):
                counts[word] += count
        return counts

    def compounds(self) -> list[str]:
        """The stretches between spaces in which letters run into digits, dots or underscores."""
        stretches = self._stretches.field(0)
        return stretches.filter(pc.match_substring_regex(stretches, r"[a-z](\d|[._][a-z\d])")).to_pylist()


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
        texts = _Texts(self.answers)
        files = [source.name for source in survey.sources]
        titles = [narrow(text) for question in survey.questions for text in (question.title, question.name)]
        common = (option for option, count in options.items() if count >= FEW and option not in files)
        form = {narrow(option) for option in common if verdict_on(option) != "certain"}

        counts = texts.word_counts()
        language = find_language(counts + Counter(WORD.findall(" ".join([*titles, *form]))))
        self._words = Vocabulary(counts, tuple(dict.fromkeys(("en", language.code))), form)
        self._unspaced = UnspacedNames(form, texts.is_chinese())
        self._logins = {handle.lower() for word in texts.compounds() for handle in bare_handles(word)}
        self._group_codes = _group_codes(survey, options)
        self._found: dict[str, list[Span]] = {}

        for question in survey.questions:
            if question.holds_names or question.role == "ignore":
                self._learn_column(survey, question)
        labels = sorted({*titles, *map(_as_words, files), *map(narrow, self.options)})
        learn_names(self._words, texts.having(r"\p{Lu}"), texts.having(f"(?i){TITLE_MARK.pattern}"))
        self._unspaced.learn(
            [*texts.having(PERSON_MARK.pattern), *labels], texts.having(PLACE_AFTER.pattern), texts.uses
        )
        named = [WORD.findall(text, span.start, span.stop) for text in labels for span in name_spans(self._words, text)]
        for word in chain.from_iterable(named):
            if self._words.kind(word) != "word" and not word.isupper():
                self._words.add(word)

    def spans(self, text: str) -> list[Span]:
        """What is to be hidden in a text, in order and without overlaps."""
        if text not in self._found:
            plain = narrow(text)
            self._found[text] = merged(plain, self._spans(plain))
        return self._found[text]

    def is_mostly_name(self, word: str) -> bool:
        """Whether the answers use an ordinary word, such as "long", more often as somebody's name."""
        return any(key(word) + ending in self._words.mostly_names for ending in ("", "s"))  # a lemma has lost its s

    def _spans(self, text: str) -> Iterator[Span]:
        yield from (span for span in contact_spans(text) if text[span.start : span.stop] not in self._group_codes)
        if self._logins:
            yield from (Span(*at.span(), "contact") for at in TOKEN.finditer(text) if at[0].lower() in self._logins)
        if HAS_LETTER.search(text):
            yield from name_spans(self._words, text)
        if not text.isascii() and SCRIPT_RUN.search(text):
            yield from self._unspaced.spans(text)

    def _learn_column(self, survey: Survey, question: Question) -> None:
        """Take the names and logins from a column that is left out, whether Surveymix or the user left it out."""
        cells = [narrow(cell).strip() for cell in _cells(survey, question) if len(cell) <= LONGEST_CELL]
        logins = (cell.lower().partition("@")[0] for cell in cells)
        self._logins.update(login for login in logins if LOGIN.fullmatch(login) and not _is_amount(login))
        addresses = (cell.partition("@")[0] for cell in cells if "@" in cell)
        for word in {word for address in addresses for word in WORD.findall(address)}:
            if self._words.kind(word) in {"given", "family"}:
                self._words.add(word)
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
            if is_surname or self._words.kind(word) != "word":
                self._words.add(word)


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
