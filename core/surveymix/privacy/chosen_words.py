"""Matching the words that the user hides or releases, whatever their case, width, accents and spacing."""

import re
from collections.abc import Iterator

from surveymix.privacy.marked_names import HONORIFIC
from surveymix.privacy.spans import Span
from surveymix.privacy.unspaced_names import UnspacedNames
from surveymix.reading.columns.lexicon import LETTER, SCRIPT_RUN, WORD, key, kind_of_word, listed, narrow

PIECE = re.compile(rf"{SCRIPT_RUN.pattern}|(?:{LETTER}|\d)+")


class HiddenWords:
    """An added entry is most often a name, whose parts also turn up alone, as in lists of key words."""

    def __init__(self, entries: tuple[str, ...]) -> None:
        phrases = set(map(_aligned_key, entries))
        self._unspaced = UnspacedNames(set(), is_chinese=False)
        for entry in map(narrow, entries):
            self._unspaced.add(entry)
            words = [word for word in WORD.findall(entry) if key(word) not in _no_part_of_a_name()]
            is_titled = len(words) == 1 and len(WORD.findall(entry)) > 1 and not re.search(r"\d", entry)
            phrases.update(key(word) for word in words if is_titled or kind_of_word(word) != "word")
        self._has_unspaced = any(SCRIPT_RUN.search(phrase) for phrase in phrases)
        self._pattern = re.compile("|".join(map(_whole, sorted(phrases, key=len, reverse=True)))) if phrases else None

    def spans(self, text: str) -> Iterator[Span]:
        if self._pattern:
            yield from (Span(*match.span(), "added") for match in self._pattern.finditer(_aligned_key(text)))
        if self._has_unspaced:
            yield from (span._replace(kind="added") for span in self._unspaced.known_spans(narrow(text)))


class ReleasedWords:
    """Releasing "Dr Ada Okafor" shows "Okafor" and "Ada Okafor", but not "Ben Okafor"."""

    def __init__(self, entries: tuple[str, ...]) -> None:
        self._entries = [_pieces(entry) for entry in entries]

    def covers(self, found: str) -> bool:
        pieces = _pieces(found) if self._entries else []
        return any(
            all(piece in entry or (SCRIPT_RUN.match(piece) and piece in "".join(entry)) for piece in pieces)
            for entry in self._entries
        )


def is_released(found: str, released: tuple[str, ...]) -> bool:
    return ReleasedWords(released).covers(found)


def with_release(released: tuple[str, ...], found: str, release: bool) -> tuple[str, ...]:
    """The released entries, with one more, or without those that would show `found`."""
    if release:
        return (*released, found)
    return tuple(entry for entry in released if not is_released(found, (entry,)))


def _no_part_of_a_name() -> frozenset[str]:
    return listed("titles") | listed("loose_titles") | listed("particles") | listed("small_words")


def _pieces(text: str) -> list[str]:
    pieces = PIECE.findall(HONORIFIC.sub(" ", key(narrow(text))))
    return [piece for piece in pieces if len(piece) > 1 or not WORD.match(piece)] or pieces


def _aligned_key(text: str) -> str:
    """As `key`, but one character for one, so that positions still match."""
    return text.lower() if text.isascii() else "".join((key(letter) or letter)[0] for letter in narrow(text))


def _whole(phrase: str) -> str:
    """A pattern for whole words where the script has them, however they are spaced, and for their plural."""
    pattern = r"\s*".join(map(re.escape, phrase.split()))
    if WORD.match(phrase):
        pattern = f"(?<!{LETTER}){pattern}"
    if WORD.match(phrase[-1]):
        pattern += f"s?(?!{LETTER})" if len(phrase) > 3 else f"(?!{LETTER})"
    return pattern
