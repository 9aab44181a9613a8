"""Stretches of a text that are to be hidden."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

MASK = "[***]"

Kind = Literal["name", "contact", "number", "added"]


class Span(NamedTuple):
    start: int
    stop: int
    kind: Kind = "name"


def merged(text: str, spans: Iterable[Span]) -> list[Span]:
    """Join spans that overlap, and the parts of one name, in the text's order."""
    joined: list[Span] = []
    for span in sorted(spans):
        last = joined[-1] if joined else None
        if last and (span.start < last.stop or (span.kind == last.kind and text[last.stop : span.start] in {"", " "})):
            longer = max(last, span, key=lambda each: each.stop - each.start)
            joined[-1] = Span(last.start, max(last.stop, span.stop), longer.kind)
        else:
            joined.append(span)
    return joined


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Replace each of some merged spans with the mask."""
    pieces, end = [], 0
    for span in spans:
        pieces += [text[end : span.start], MASK]
        end = span.stop
    return "".join(pieces) + text[end:]
