"""Small pieces of wording that the summaries share."""

import re
import unicodedata
from collections.abc import Iterable

from babel.lists import format_list

from surveymix.language import _, current_language

# Options that mean nothing away from their question.
BARE = re.compile(
    r"(yes|no|not|none|never|other|true|false|maybe|sometimes|often|always|n/a|very|too)\b.*"
    r"|はい|いいえ|あり|なし|ある|ない|その他.*|.*(ない|なかった|[しじっ]た|思う)|[\W\d].*",
    re.IGNORECASE,
)
# These may well mark a cluster, and its card lists them, but in a name or a sentence they tell a reader nothing.
VAGUE = frozenset(
    """add bad better bit came class come course feel felt get go good got great help improve keep kept know less like
    liked little lot made make maybe need needed needs people please right say see spend student students thank thanks
    thing things think thought time use used want wanted way wish
    いい うれしい ところ ほしい もう少し よい 人 助かる 増やす 多い 嬉しい
    少し 思う 感じる 授業 改善 欲しい 考える 自分 良い 行く 講義 追加
    """.split()  # noqa: SIM905 (a list would take sixty lines)
)
WISH = re.compile(
    r"improvement|\b(?:be|to|we|I) improve|weak|suggest|dislike|worst|differently|complain|\b(?:you|be|to) change"
    r"|\b(?:be|do|done|it|course) better|\b(?:like|liked|enjoy|enjoyed)(?: the)? least"
    r"|改善|改良|要望|求める|不満|不便|困っ|悪かった|良くなかった|提案|ほしい|欲しい",
    re.IGNORECASE,
)


def quoted(text: str) -> str:
    return _("“{text}”", text=text)


def cited(question: str) -> str:
    """A question's title inside a sentence."""
    return quoted(shortened(question, 90).rstrip(".:。"))


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=current_language.get()).replace("」、「", "」「")


def sentences(parts: Iterable[str]) -> str:
    return ("" if current_language.get() == "ja" else " ").join(part for part in parts if part)


def width(text: str) -> int:
    """In Latin letters, of which a Japanese character is two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def shortened(text: str, most: int) -> str:
    """On one line and at most `most` wide, cut between words where the script has them."""
    text = " ".join(text.split())
    if width(text[: most + 1]) <= most:
        return text
    kept = text[:most]
    while width(kept) >= most:
        kept = kept[:-1]
    return re.sub(r" [!-~]{0,15}$", "", kept) + "…"


def is_number(text: str) -> bool:
    """Or a range of them."""
    return bool(re.fullmatch(r"-?\d[\d.,e+]*( ?– ?-?\d[\d.,e+]*)?", text))


def says_enough(option: str) -> bool:
    """Whether an option can name a cluster without its question."""
    return 3 < width(option) <= 30 and not BARE.fullmatch(option)


def is_telling(word: str) -> bool:
    return word.lower() not in VAGUE and not re.fullmatch("[a-z]{5,}ly", word)


def asks_for_change(question: str) -> bool:
    return bool(WISH.search(question))


def score(value: float) -> str:
    return f"{value:,.1f}" if abs(value) < 1000 else f"{value:,.0f}"
