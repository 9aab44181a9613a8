"""The language of the words that are written with spaces between them, and each language's small words."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import regex

from surveymix.word_lists import load_list

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy

SAMPLE = 300  # the commonest words, which are all that detection looks at
SURELY_ENGLISH = 0.85  # of the sample is in the English dictionary; then no other is loaded, which takes a second
RECOGNISED = 0.5
PROPOSALS = 2
UNKNOWN = "und"
HANGUL = regex.compile(r"\p{Hangul}")

# Where there is no list, function words are known by being both common and short (Zipf's law of abbreviation).
FUNCTION_WORD_SHARE, FUNCTION_WORD_COUNT, FUNCTION_WORD_LETTERS = 0.003, 5, 3


@dataclass(frozen=True)
class Language:
    code: str
    stop: frozenset[str]
    bridges: frozenset[str]
    negators: frozenset[str]
    idioms: tuple[str, ...]

    def lemma(self, word: str) -> str:
        dictionary = _dictionary(self.code)
        lemma = (dictionary and dictionary.get_lemma(word, self.code)) or word
        # The dictionary takes "readings" to "reading" but "reading" to "read". A plural must go with its singular.
        if self.code == "en" and lemma != word and word.endswith("ings"):
            return self.lemma(lemma)
        return lemma.lower()


@cache
def listed_languages() -> dict[str, Language]:
    return {code: _language(code, entry) for code, entry in load_list(__file__, "small_words.toml").items()}


def find_language(counts: Counter[str]) -> Language:
    """Return the language of these words. Only lower-case ones count, which leaves out names and acronyms."""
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
    """Return a language code. The lists of common words propose a few, and the dictionaries decide."""
    if len(sample) < 5 or _share_known(sample, "en") >= SURELY_ENGLISH:
        return "en"
    common = {code: frozenset(words.split()) for code, words in load_list(__file__, "common_words.toml").items()}
    listed = (one for one in listed_languages().values() if one.code not in common)
    small = {one.code: one.stop | one.bridges | one.negators for one in listed}
    proposed = ["en"]
    for lists in (small, common):  # long lists would always outvote short ones
        hits = Counter({code: len(words.intersection(sample)) for code, words in lists.items()})
        proposed += [code for code, count in hits.most_common(PROPOSALS) if count and count >= max(hits.values()) / 2]
    shares = {code: _share_known(sample, code) for code in proposed}
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= RECOGNISED:
        return best
    if sum(map(str.isascii, sample)) > RECOGNISED * len(sample):
        return "en"  # jargon
    return "ko" if sum(bool(HANGUL.match(word)) for word in sample) > len(sample) / 2 else UNKNOWN


def _share_known(sample: list[str], code: str) -> float:
    """Return the share that a dictionary knows, in letters, since short words turn up in every dictionary."""
    dictionary = _dictionary(code)
    known = (word for word in sample if dictionary and dictionary.is_dictionary_member(word, code))
    return sum(map(len, known)) / sum(map(len, sample))


@cache
def _dictionary(code: str) -> "DefaultStrategy | None":
    from simplemma.strategies import DefaultStrategy  # slow to import
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    # Not simplemma.lemmatize, whose global cache would keep respondents' words. The large dictionaries stay packed.
    return DefaultStrategy(low_memory=code != "en") if code in SUPPORTED_LANGUAGES else None


def _language(code: str, entry: dict[str, str]) -> Language:
    stop, bridges, negators = (frozenset(entry.get(name, "").split()) for name in ("stop", "bridges", "negators"))
    return Language(code, stop, bridges, negators, tuple(entry.get("idioms", ())))
