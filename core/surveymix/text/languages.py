"""The language of the words that are written with spaces between them, and each language's small words."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import chardet
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

SAMPLE = 300  # the commonest words, which are all that detection looks at
SURELY_ENGLISH = 0.85  # of the sample is in the English dictionary; then no other is loaded, which takes a second
RECOGNISED = 0.5
SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs"}

# Where there is no list, function words are known by being both common and short (Zipf's law of abbreviation).
FUNCTION_WORD_SHARE, FUNCTION_WORD_COUNT, FUNCTION_WORD_LETTERS = 0.003, 5, 3


@dataclass(frozen=True)
class Language:
    code: str
    stop: frozenset[str]
    bridges: frozenset[str]
    negators: frozenset[str]
    idioms: tuple[str, ...]

    @property
    def small(self) -> frozenset[str]:
        return self.stop | self.bridges | self.negators

    def lemma(self, word: str) -> str:
        known = self.code in SUPPORTED_LANGUAGES and _dictionary(self.code).get_lemma(word, self.code)
        return (known or word).lower()


@cache
def listed_languages() -> dict[str, Language]:
    lists = tomllib.loads(Path(__file__).with_name("small_words.toml").read_text("utf-8"))
    return {code: _language(code, entry) for code, entry in lists.items()}


def find_language(counts: Counter[str]) -> Language:
    """The language of words counted as they were written. Names and acronyms, with their capitals, are no evidence."""
    plain = sorted((word for word in counts if word == word.lower()), key=lambda word: (-counts[word], word))
    code = _best_code(plain[:SAMPLE])
    language = listed_languages().get(code, _language(code, {}))
    if language.stop:
        return language
    often = max(FUNCTION_WORD_COUNT, FUNCTION_WORD_SHARE * counts.total())
    letters = 1 if code == "ko" else FUNCTION_WORD_LETTERS  # a Korean letter is a whole syllable
    stop = frozenset(word for word in plain if counts[word] >= often and len(word) <= letters)
    return Language(code, stop, language.bridges, language.negators, ())


def _best_code(sample: list[str]) -> str:
    """Letter pairs and stop lists each propose a language, and the dictionaries decide."""
    if len(sample) < 5 or _share_known(sample, "en") >= SURELY_ENGLISH:
        return "en"
    by_letters = chardet.detect(" ".join(sample).encode(), include_encodings=["utf-8"])["language"] or "en"
    by_letters = SIMPLEMMA_CODES.get(by_letters, by_letters)
    by_lists = max(listed_languages().values(), key=lambda language: len(language.small.intersection(sample))).code
    shares = {code: _share_known(sample, code) for code in ("en", by_lists, by_letters) if code in SUPPORTED_LANGUAGES}
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= RECOGNISED:
        return best
    return "en" if sum(map(str.isascii, sample)) > RECOGNISED * len(sample) else by_letters  # jargon, or no dictionary


def _share_known(sample: list[str], code: str) -> float:
    """Counted in letters, since short words turn up in every dictionary."""
    known = (word for word in sample if _dictionary(code).is_dictionary_member(word, code))
    return sum(map(len, known)) / sum(map(len, sample))


@cache
def _dictionary(code: str) -> DefaultStrategy:
    # Not simplemma.lemmatize, whose global cache would keep respondents' words. The large dictionaries stay packed.
    return DefaultStrategy(low_memory=code != "en")


def _language(code: str, entry: dict[str, str]) -> Language:
    stop, bridges, negators = (frozenset(entry.get(name, "").split()) for name in ("stop", "bridges", "negators"))
    return Language(code, stop, bridges, negators, tuple(entry.get("idioms", ())))
