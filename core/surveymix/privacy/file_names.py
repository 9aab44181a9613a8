"""The words of a file's name. One that no dictionary has may be a teacher's, unless the survey explains it."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath

from surveymix.language import catalogue
from surveymix.reading.columns.lexicon import WORD, has_name_reading, key, kind_of_word, listed, narrow, tagged
from surveymix.reading.scripts import is_japanese

HEPBURN = {"shi": "si", "chi": "ti", "tsu": "tu", "ji": "zi", "fu": "hu", "sh": "sy", "ch": "ty", "j": "zy"}


def as_words(file_name: str) -> str:
    """Turn "drOkafor_spring-2026.csv" into "Dr Okafor, Spring, 2026,": a file name's case and spacing say nothing."""
    words = re.findall(r"[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*", narrow(PurePath(file_name).stem))
    return "".join(word.title() + (" " if key(word) in listed("titles") else ", ") for word in words)


def subject_words(files: list[str], titles: list[str], used: Iterable[str]) -> set[str]:
    """Return the files' unlisted words that are a word of the survey cut short, or a Japanese one in Latin letters."""
    words = {word for name in files for word in WORD.findall(as_words(name)) if kind_of_word(word) == "unknown"}
    sounds = _sounds_of([*titles, *catalogue("ja").values()]) if words and any(map(is_japanese, titles)) else set()
    cuts = ((word, one) for word in words if len(word) > 3 for one in used if one[:-3].startswith(word.lower()))
    found = {word for word, one in cuts if kind_of_word(one) == "word"} | {w for w in words if _spelling(w) in sounds}
    typed = (word for name in files for word in WORD.findall(narrow(name)))  # "jugyo-anketo" is one word there
    plain = {word: [one in found or kind_of_word(one) == "word" for one in word.title().split("-")] for word in typed}
    return found | {word for word, parts in plain.items() if len(parts) > 1 and all(parts)}


def _spelling(word: str) -> str:
    """Return one spelling for all the ways to write a word: "jugyo", "jugyou" and "zyugyō"."""
    plain = re.sub("|".join(HEPBURN), lambda match: HEPBURN[match[0]], key(word))
    return re.sub(r"(.)\1+|(o)u|(e)i", r"\1\2\3", plain)


def _sounds_of(texts: Iterable[str]) -> set[str]:
    """Return the spellings of the nouns in some short texts, but for those that sound like a person's name."""
    nouns = {one.sound for text in texts for one in tagged(text[:500]) if one.part == "名詞" and not one.is_person}
    sounds = (sound.replace("ー", "") for sound in nouns if not has_name_reading(sound))
    named = ("".join(map(unicodedata.name, sound)) for sound in sounds)  # "KATAKANA LETTER SMALL YU"
    return {_spelling(re.sub("SMALLTU|I?SMALL", "", re.sub("KATAKANA LETTER| ", "", name))) for name in named}
