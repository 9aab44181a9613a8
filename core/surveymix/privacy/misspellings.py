"""Telling a mistyped word from a name that no list has."""

from collections.abc import Mapping
from string import ascii_lowercase

from surveymix.reading.columns.lexicon import is_ordinary

LONG_WORD = 7  # letters; a shorter name is one slip from some word or other


def is_misspelt(word: str, used: Mapping[str, int], languages: tuple[str, ...]) -> bool:
    """Whether one slip of the fingers makes it of an ordinary word, which if short must be among those `used`."""
    lower = word.lower()
    cuts = [(lower[:cut], lower[cut:]) for cut in range(1, len(lower) + 1)]
    near = [head + tail[1:] for head, tail in cuts] + [head + tail[1::-1] + tail[2:] for head, tail in cuts]
    near += [head + letter + tail[skip:] for head, tail in cuts for letter in ascii_lowercase for skip in (0, 1)]
    return any(is_ordinary(other, languages) for other in near if len(lower) >= LONG_WORD or other in used)


def is_run_together(word: str, used: Mapping[str, int]) -> bool:
    """Whether it is two of the words `used`, without the space."""
    return any(word[:cut].lower() in used and word[cut:] in used for cut in range(2, len(word) - 2))
