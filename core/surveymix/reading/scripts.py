"""The one test of which script a text is written in. The constants go inside a regular expression's brackets."""

import re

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
