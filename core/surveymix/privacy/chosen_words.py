"""Matching the words that the user hides or releases, whatever their case, width, accents and spacing."""

import re
from collections.abc import Iterator

from surveymix.privacy.spans import Span
from surveymix.privacy.unspaced_names import UnspacedNames, name_parts
from surveymix.reading.columns.lexicon import LETTER, SCRIPT_RUN, WORD, key, kind_of_word, listed, narrow
from surveymix.reading.scripts import HIRAGANA, KANJI, KATAKANA

PIECE = re.compile(rf"{WORD.pattern}|\d+")
NO_PART_OF_A_NAME = listed("titles") | listed("loose_titles") | listed("particles") | listed("small_words")
SHORT_NAME = re.compile(f"[{KANJI}]|[{HIRAGANA}]{{2}}|[{KATAKANA}]+")  # also a piece of everyday words: 原 of 原因


class HiddenWords:
    """Finds the entries that the user hides. Most are names, so their parts are found too where they stand alone."""

    def __init__(self, entries: tuple[str, ...]) -> None:
        phrases = {phrase for phrase in map(_aligned_key, entries) if not SHORT_NAME.fullmatch(phrase)}
        self._unspaced = UnspacedNames()
        for entry in map(narrow, entries):
            self._unspaced.add(entry)
            words = [word for word in WORD.findall(entry) if key(word) not in NO_PART_OF_A_NAME]
            is_titled = len(words) == 1 and len(WORD.findall(entry)) > 1 and not re.search(r"\d", entry)
            phrases.update(key(word) for word in words if is_titled or kind_of_word(word) != "word")
        self._has_unspaced = any(SCRIPT_RUN.search(entry) for entry in map(narrow, entries))
        self._pattern = re.compile("|".join(map(_whole, sorted(phrases, key=len, reverse=True)))) if phrases else None

    def spans(self, text: str) -> Iterator[Span]:
        if self._pattern:
            yield from (Span(*match.span(), "added") for match in self._pattern.finditer(_aligned_key(text)))
        if self._has_unspaced:
            yield from (span._replace(kind="added") for span in self._unspaced.known_spans(narrow(text)))


def is_released(found: str, released: tuple[str, ...]) -> bool:
    """Return whether an entry shows `found`: "Dr Ada Okafor" shows "Okafor" but not "Ben Okafor", and 小林 not 林."""
    return any(_pieces(found) <= _pieces(entry) for entry in released)


def with_release(released: tuple[str, ...], found: str, release: bool) -> tuple[str, ...]:
    """Return the released entries with one more, or without those that would show `found`."""
    if release:
        return (*released, found)
    return tuple(entry for entry in released if not is_released(found, (entry,)))


def _pieces(text: str) -> set[str]:
    """Return the whole names in a text, with its initials only if it has nothing else."""
    pieces = set(PIECE.findall(key(narrow(text))))
    return {piece for piece in pieces if len(piece) > 1 or piece.isdigit()} | name_parts(narrow(text)) or pieces


def _aligned_key(text: str) -> str:
    """Return `key(text)`, but one character for one, so that positions still match."""
    return text.lower() if text.isascii() else "".join((key(letter) or letter)[0] for letter in narrow(text))


def _whole(phrase: str) -> str:
    """Return a pattern for whole words where the script has them, however they are spaced, and for their plural."""
    pattern = r"\s*".join(map(re.escape, phrase.split()))
    if WORD.match(phrase):
        pattern = f"(?<!{LETTER}){pattern}"
    if WORD.match(phrase[-1]):
        pattern += f"s?(?!{LETTER})" if len(phrase) > 3 else f"(?!{LETTER})"
    return pattern
