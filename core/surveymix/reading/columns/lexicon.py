"""What the dictionaries know about a word: whether it is a person's name, an ordinary word, or both."""

import pkgutil
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from babel import Locale, localedata

from surveymix.reading.scripts import HIRAGANA, KANJI, KATAKANA
from surveymix.word_lists import load_list

if TYPE_CHECKING:
    import fugashi

HANGUL = "가-힣"
UNSPACED = KANJI + HIRAGANA + KATAKANA + HANGUL
LETTER = rf"[^\W\d_{UNSPACED}]"
_PART = rf"{LETTER}+(?:[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]+{LETTER}*)*"  # with accents and vowel signs
WORD = re.compile(rf"{_PART}(?:(?:-|'(?![sS]\b|(?:ll|d|ve|re)\b)){_PART})*")
SCRIPT_RUN = re.compile(rf"[{KANJI}]+(?:[ヶケノツ][{KANJI}]+)*|[{HIRAGANA}]+|[{KATAKANA}]+|[{HANGUL}]+")

REGIONS = {"en_US": "states", "en_CA": "provinces", "en_AU": "states", "en_IN": "states", "ja_JP": "prefectures"}
POPULAR_LANGUAGES = 3  # a given name that is listed for this many languages is in common use

# given, family: a name and nothing else; either: a given name and also a word ("Grace"); surname_or_word: "Baker".
Kind = Literal["given", "family", "either", "surname_or_word", "word", "unknown"]

_tagging = threading.Lock()


def narrow(text: str) -> str:
    """Replace full-width forms, dashes and variant kanji, one character for one, so that positions still match."""
    return text if text.isascii() else text.translate(_narrowing())


def key(word: str) -> str:
    """Drop case, width and accents."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.lower())))


@cache
def listed(name: str) -> frozenset[str]:
    """Return a list of lexicon.toml, as keys. An underscore there stands for a space."""
    return frozenset(key(word).replace("_", " ") for word in load_list(__file__)[name].split())


@cache
def any_of(name: str) -> str:
    """Return a pattern for any entry of a list, none of which has a special character."""
    entries = {word.replace("_", " ") for word in load_list(__file__)[name].split()}
    return "(?:" + "|".join(sorted(entries, key=lambda entry: (-len(entry), entry))) + ")"


@dataclass(frozen=True)
class Names:
    given: frozenset[str]
    popular: frozenset[str]  # of the given names
    family: frozenset[str]


@cache
def names() -> Names:
    """Return the names that Faker lists for some eighty locales."""
    package = import_module("faker.providers.person")
    given: dict[str, set[str]] = {}
    family: set[str] = set()
    popular: set[str] = set()
    for module in pkgutil.iter_modules(package.__path__):
        for attribute, entries in vars(import_module(f"{package.__name__}.{module.name}").Provider).items():
            if not isinstance(entries, tuple | list | dict) or "name" not in attribute:
                continue
            words = key(" ".join(entry for entry in entries if isinstance(entry, str))).split()
            if attribute.startswith("first"):
                given.setdefault(module.name[:2], set()).update(words)
                if module.name in {"en_US", "en_GB", "en_NZ"}:
                    popular.update(words)
            else:
                family.update(words)
    languages = Counter(word for words in given.values() for word in words)
    popular |= {word for word, count in languages.items() if count >= POPULAR_LANGUAGES} | listed("short_names")
    return Names(frozenset(languages) | popular, frozenset(popular - listed("seldom_names")), frozenset(family))


@cache
def things() -> frozenset[str]:
    """Return proper nouns that are no private person: places, languages, dates, products and the famous."""
    found: list[str] = []
    for locale in map(Locale, ("en", "ja")):
        found += locale.territories.values()
        found += [name for code, name in locale.languages.items() if len(code) == 2]
        for calendar in (locale.months, locale.days):
            found += [*calendar["format"]["wide"].values(), *calendar["format"]["abbreviated"].values()]
    for country, regions in REGIONS.items():
        provider = import_module(f"faker.providers.address.{country}").Provider
        found += [re.sub("[都府県]$", "", region) for region in getattr(provider, regions)]
    cities = {key(str(zone).rpartition("/")[2]) for zone in Locale("ja").time_zones} - names().given - names().family
    return frozenset(map(key, found)) | cities | listed("places") | listed("products") | listed("famous")


@cache
def dictionary(language: str) -> Mapping[str, str]:
    """Return each word form's lemma; empty for a language that simplemma lacks."""
    from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY, SUPPORTED_LANGUAGES

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language) if language in SUPPORTED_LANGUAGES else {}


def is_ordinary(word: str, languages: Iterable[str] = ("en",)) -> bool:
    """Return whether a dictionary has the word in lower case, or as a German noun."""
    lower = word.lower()
    return any(
        lower in dictionary(language) or (language == "de" and lower.title() in dictionary(language))
        for language in languages
    )


def kind_of_word(word: str, languages: Iterable[str] = ("en",)) -> Kind:
    """Look a word of a spaced script up, whatever its case."""
    folded, known = key(word), names()
    if folded in listed("everyday_names"):
        return "either"
    if folded in listed("small_words") or folded in listed("titles") or len(folded) < 2:
        return "word"
    if folded in things() or any(folded in _countries(language) for language in languages):
        return "either" if folded in known.popular else "word"
    if folded in known.popular:  # the English dictionary has many of these in lower case too
        return "either" if is_ordinary(word, set(languages) - {"en"}) else "given"
    is_name = folded in known.given or folded in known.family
    if is_ordinary(word, languages):
        return "surname_or_word" if is_name else "word"
    if is_name:
        return "given" if folded in known.given else "family"
    if any(word.title() in dictionary(language) for language in languages):
        return "surname_or_word"  # a proper noun that is on no list of people is mostly a place
    if "-" in word:
        parts = [kind_of_word(part, languages) for part in word.split("-")]
        if parts[0] in {"given", "family"} and (len(word) <= 10 or "word" not in parts):
            return parts[0]
        if parts[-1] == "word" and len(word) > 10 and word.rpartition("-")[2].islower():
            return "word"  # "Okafor-style", whose parts are looked at singly
        return "unknown" if "unknown" in parts or "family" in parts else "word"
    return "word" if word.lower().endswith("n't") else "unknown"


class Token(NamedTuple):
    """A Japanese word, with UniDic's four levels of part of speech."""

    start: int
    stop: int
    text: str
    part: str  # "" for a word that is not in the dictionary
    group: str
    kind: str
    detail: str
    sound: str  # in katakana

    @property
    def is_person(self) -> bool:
        return self.kind == "人名"


def tagged(text: str, offset: int = 0) -> list[Token]:
    """Cut a short Japanese text into words, whose places count from `offset`. MeCab crashes on a very long one."""
    with _tagging:
        lines = _tagger().parse(text.replace("\0", " ")).split("\n")
    tokens, stop = [], 0
    for line in filter(None, lines):
        surface, *tags = (line + "\t" * 5).split("\t")[:6]
        start = text.find(surface, stop)
        stop = start + len(surface)
        tokens.append(Token(offset + start, offset + stop, surface, *tags))
    return tokens


def has_name_reading(word: str) -> bool:
    """Return whether UniDic has the word as a person's name, among its other meanings."""
    word = unicodedata.normalize("NFC", word)
    with _tagging:
        readings = _tagger().nbest(word, 20)
    return f"\n{word}\t名詞\t固有名詞\t人名" in f"\n{readings}"


@cache
def _tagger() -> "fugashi.Tagger":
    """Return the process's one tagger: fugashi never lets go of the dictionary that a tagger has mapped."""
    import fugashi

    return fugashi.Tagger(r"-O '' -E '' -F '%m\t%f[0]\t%f[1]\t%f[2]\t%f[3]\t%f[9]\n' -U '%m\n'")


@cache
def _countries(language: str) -> frozenset[str]:
    return frozenset(map(key, Locale(language).territories.values() if localedata.exists(language) else ()))


@cache
def _narrowing() -> dict[int, str]:
    table = {code: unicodedata.normalize("NFKC", chr(code)) for code in (0xA0, 0x3000, *range(0xFF01, 0xFFA0))}
    table |= dict.fromkeys(map(ord, "‐‑‒–−"), "-") | dict.fromkeys(map(ord, "’ʼ"), "'")
    return table | {ord(pair[0]): pair[1] for pair in load_list(__file__)["variant_kanji"].split()}
