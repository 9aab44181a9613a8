"""The one test of which script a text is written in. The constants go inside a regular expression's brackets."""

import re
from collections.abc import Iterable

KANJI = "々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f\U000e0100-\U000e01ef"
HIRAGANA, KATAKANA = "ぁ-ゖ", "ァ-ヺー\u3099\u309a"
UNSPACED = KANJI + HIRAGANA + KATAKANA  # Japanese and Chinese put no spaces between words
UNCUT = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # nor do Thai, Lao, Burmese and Khmer, which Surveymix cannot cut


def is_unspaced(text: str) -> bool:
    """Return whether a text holds any Japanese or Chinese."""
    return not text.isascii() and bool(re.search(f"[{UNSPACED}]", text))


def is_japanese(text: str) -> bool:
    """Return whether a text holds kana, which Chinese lacks."""
    return not text.isascii() and bool(re.search(f"[{HIRAGANA}{KATAKANA}]", text))


def any_of(lines: Iterable[str]) -> re.Pattern[str]:
    """Return one pattern for a list of regular expressions. In scripts that have spaces it finds whole words only."""
    parts = [line if is_unspaced(line) else rf"(?<![^\W\d_])(?:{line})(?![^\W\d_])" for line in lines]
    return re.compile("|".join(parts) or "(?!)")
