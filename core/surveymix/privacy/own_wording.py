"""Surveymix's own words, which masking must leave alone whatever the respondents are called."""

import re
from functools import cache

from surveymix.language import catalogue
from surveymix.privacy.spans import Span

CONTEXT = 12  # characters beside a name that must match one of the messages too


def is_own_wording(text: str, span: Span) -> bool:
    """Whether the span stands in one of the product's messages, as "Chu" does in the reference to Hirasawa and Chu."""
    if span.stop - span.start < len(text) and text in catalogue("ja"):
        return True
    shifts = (CONTEXT, CONTEXT // 2, 0)
    windows = ((span.start - shift, span.stop + CONTEXT - shift) for shift in shifts)
    return any(text[start:stop] in _messages() for start, stop in windows if start >= 0 and stop <= len(text))


@cache
def own_words() -> frozenset[str]:
    """The words that the messages have in lower case."""
    return frozenset(re.findall(r"\b[a-z]+", _messages()))


@cache
def _messages() -> str:
    return "\0".join(text for pair in catalogue("ja").items() for text in pair)
