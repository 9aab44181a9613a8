"""Small pieces of wording that the summaries share."""

import re
import unicodedata
from collections.abc import Iterable

from babel.lists import format_list

from surveymix.language import _, current_language
from surveymix.word_lists import load_list

PATTERNS = load_list(__file__)
BARE, NEGATION = (re.compile(PATTERNS[name], re.IGNORECASE) for name in ("bare", "negation"))


def quoted(text: str) -> str:
    return _("“{text}”", text=text)


def with_count(name: str, count: int) -> str:
    """Such as “Workload” (27)."""
    return quoted(name) + _(" ({text})", text=format(count, ","))


def cited(question: str) -> str:
    """A question's name inside a sentence. It is never cut, since half a question reads as another one."""
    return quoted(" ".join(question.split()).rstrip(".:。："))


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=current_language.get()).replace("」、「", "」「")


def either(items: Iterable[str]) -> str:
    """Such as "4 or 5"."""
    return (
        format_list(list(items), "or", locale=current_language.get())
        .replace("」、「", "」「")
        .replace("、または", "または")
    )


def sentences(parts: Iterable[str]) -> str:
    return ("" if current_language.get() == "ja" else " ").join(part for part in parts if part)


def width(text: str) -> int:
    """In Latin letters, of which a Japanese character is two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def shortened(text: str, most: int) -> str:
    """On one line and at most `most` wide. A negation in the sentence that is cut stays, or the sense would turn."""
    text = " ".join(text.split())
    if width(text[: most + 1]) <= most:
        return text
    head = _head(text, most)
    sentence = re.split("[.!?。！？]", text[len(head) :], maxsplit=1)[0]
    lost = [match for match in NEGATION.finditer(text, 0, len(head) + len(sentence)) if match.end() > len(head)]
    if not lost:
        return head + "…"
    tail = lost[-1][0] + "…" * (lost[-1].end() < len(text.rstrip(".。")))
    return f"{_head(text[: lost[-1].start()], most - width(tail))}…{tail}"


def short_labels(labels: Iterable[str], most: int) -> list[str]:
    """Each at most about `most` wide. Labels that would be cut to the same words keep their ends instead."""
    whole = [" ".join(label.split()) for label in labels]
    cut = [shortened(label, most) for label in whole]
    return [
        f"{_head(label, most // 3)}…{_head(label[::-1], most - most // 3)[::-1]}"
        if short != label and cut.count(short) > 1
        else short
        for label, short in zip(whole, cut, strict=True)
    ]


def _head(text: str, most: int) -> str:
    """Narrower than `most`, and cut between words where the script has them."""
    kept = text[: max(most, 0)]
    while kept and width(kept) >= most:
        kept = kept[:-1]
    return re.sub(r" [!-~]{0,15}$", "", kept)


def is_number(text: str) -> bool:
    """Or a range of them."""
    return bool(re.fullmatch(r"-?\d[\d.,e+]*( ?– ?-?\d[\d.,e+]*)?", text))


def says_enough(option: str) -> bool:
    """Whether an option can name a cluster without its question."""
    return 3 < width(option) <= 30 and not BARE.fullmatch(option)
