"""Everything in one survey that could identify a person, learnt once from its columns and its answers."""

import re
from collections import Counter
from collections.abc import Iterator

from surveymix.cache import stage
from surveymix.privacy.contacts import bare_handles, contact_spans
from surveymix.privacy.file_names import as_words, subject_words
from surveymix.privacy.small_groups import FEW
from surveymix.privacy.spaced_names import SpacedNames
from surveymix.privacy.spans import Span, merged
from surveymix.privacy.unspaced_names import UnspacedNames
from surveymix.reading.answers import Answers
from surveymix.reading.columns.lexicon import LETTER, SCRIPT_RUN, WORD, key, narrow, things
from surveymix.reading.columns.people import CONTACT, LONGEST_CELL, MOST_WORDS, name_likelihood
from surveymix.reading.scripts import is_japanese, is_unspaced
from surveymix.reading.survey import Question, Survey
from surveymix.text.languages import find_language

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
        texts = list(map(narrow, self.answers))
        files = [source.name for source in survey.sources]
        titles = [narrow(text) for question in survey.questions for text in (question.title, question.name)]
        common = (option for option, count in options.items() if count >= FEW and option not in files)
        form = {narrow(option) for option in common if name_likelihood(option) != "certain"}

        stretches, counts = Counter(" ".join(texts).split()), Counter[str]()
        for stretch, count in stretches.items():
            for word in WORD.findall(stretch):
                counts[word] += count
        # The few Latin words of a Japanese survey tell no language, and trying other dictionaries takes seconds.
        is_spaced = 2 * sum(map(is_unspaced, texts)) <= len(texts)
        language = find_language(counts + Counter(WORD.findall(" ".join([*titles, *form])))).code if is_spaced else "en"
        subjects = subject_words(files, titles, counts)
        self._words = SpacedNames(counts, tuple(dict.fromkeys(("en", language))), form | subjects)
        is_chinese = sum(bool(re.search("[的很了]", text)) for text in texts) > sum(map(is_japanese, texts))
        self._unspaced = UnspacedNames(form, is_chinese)
        self._logins = {
            handle.lower() for stretch in stretches if not stretch.isalpha() for handle in bare_handles(stretch)
        }
        self._found: dict[str, list[Span]] = {}

        for question in survey.questions:
            if question.holds_names or question.role == "ignore":
                self._learn_column(survey, question)
        labels = sorted({*titles, *map(as_words, files), *map(narrow, self.options)})
        self._words.learn(text for text in texts if HAS_LETTER.search(text))
        self._unspaced.learn([text for text in (*texts, *labels) if not text.isascii()])
        for text in labels:
            for word in (word for span in self._words.spans(text) for word in WORD.findall(text, *span[:2])):
                if self._words.kind(word) != "word" and not word.isupper():
                    self._words.add(word)

    def spans(self, text: str) -> list[Span]:
        """Return what is to be hidden in a text, in order and without overlaps."""
        if text not in self._found:
            plain = narrow(text)
            self._found[text] = merged(plain, self._spans(plain))
        return self._found[text]

    def is_mostly_name(self, word: str) -> bool:
        """Whether the answers use an ordinary word, such as "long", more often as somebody's name."""
        return any(key(word) + ending in self._words.mostly_names for ending in ("", "s"))  # a lemma has lost its s

    def _spans(self, text: str) -> Iterator[Span]:
        yield from contact_spans(text)
        if self._logins:
            yield from (Span(*at.span(), "contact") for at in TOKEN.finditer(text) if at[0].lower() in self._logins)
        if HAS_LETTER.search(text):
            yield from self._words.spans(text)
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
            if is_name or name_likelihood(cell) not in {"no", None}:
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
    written, picked = set[str](), Counter[str]()
    for question in survey.questions:
        if question.holds_names:
            continue
        if question.options:
            picked.update({option: FEW for _column, option in question.options})
        for column in question.columns:
            counts = Answers.of(survey.table[column]).counts if question.role != "ignore" else {}
            if question.role == "text":
                written.update(counts)
            elif question.role != "number":
                parts = Counter[str]()
                for cell, count in counts.items():
                    parts.update(dict.fromkeys(map(str.strip, LIST_SEPARATOR.split(cell)), count))
                picked.update(parts)
                # A rare answer is a write-in if it is a phrase. A bare word is more often a rare option.
                written.update(part for part, count in parts.items() if count < FEW and _is_phrase(part))
    return sorted(written), picked


def _is_phrase(answer: str) -> bool:
    return any(not word[0].isupper() for word in WORD.findall(answer)) or bool(SCRIPT_RUN.search(answer))


def _cells(survey: Survey, question: Question) -> set[str]:
    if question.options:
        return {option for _column, option in question.options}
    return {cell for column in question.columns for cell in survey.table[column].unique().tolist()}


def _is_amount(login: str) -> bool:
    """Return whether this looks like a number, a date or a course, which a report may have to print."""
    return bool(re.fullmatch(r"\d+00|[\d.]+\.\d+|[a-z]{2,5}[-_]?\d{3,4}[a-z]?|\d{4}-.*", login))
