"""The one chooser of quotes, for the first page, the tables, the clusters' cards and the themes themselves."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, islice

from surveymix.text.sentences import split_clauses
from surveymix.word_lists import load_list
from surveymix.wording import width

QuoteKey = tuple[int, str]  # an answer: its row and its question's title

SHORTLIST = 24
PLACES_PER_FAULT = 8  # a fault moves a sentence this far down the list
EASY_WIDTHS = range(24, 150)  # a shorter quote says little, and a longer one tells one person's story
WIDEST = 300
SAME_WORDS = 0.6  # the share of their letter pairs from which two sentences are one remark
NEEDS_CONTEXT = re.compile("|".join(load_list(__file__)["needs_context"]), re.IGNORECASE)


def choose_quotes(
    sentences: Iterable[str],
    most: int = 1,
    may_quote: Callable[[str], bool] = lambda sentence: True,
    mask: Callable[[str], str] = str,
) -> list[str]:
    """Return up to `most` sentences that read well by themselves and do not repeat each other, as typed.

    Parameters
    ----------
    sentences : iterable of str
        Those that make the point most surely come first. Only the first few are read.
    may_quote : callable
        A sentence that it refuses is never returned.
    mask : callable
        A sentence that it would change is returned only for want of a better one.
    """
    allowed = (one for one in dict.fromkeys(sentences) if width(one[: WIDEST + 1]) <= WIDEST and may_quote(one))
    first = list(islice(allowed, max(SHORTLIST, 2 * most)))
    shortlist = first[: max(len(first) // 2, 2 * most)]  # a quote must make the point, however well another reads
    costs = {one: place + PLACES_PER_FAULT * _n_faults(one) for place, one in enumerate(shortlist)}
    ranked = sorted(costs, key=costs.__getitem__)
    chosen: list[str] = []
    for sentence in chain((one for one in ranked if mask(one) == one), ranked):  # lazily, as masking is slow
        if not any(are_alike(sentence, other) for other in chosen):
            chosen.append(sentence)
        if len(chosen) >= most:
            break
    return chosen[:most]


def are_alike(first: str, second: str) -> bool:
    """Return whether two sentences have nearly the same wording."""
    own, other = (set(re.findall(r"(?=(\w\w))", text.casefold())) for text in (first, second))
    return len(own & other) >= SAME_WORDS * len(own | other)


def _n_faults(sentence: str) -> int:
    """Count an awkward length, a reference to a neighbouring sentence, and a turn at "but" to another point."""
    n_turns = len(split_clauses(sentence)) - 1
    return (width(sentence) not in EASY_WIDTHS) + bool(NEEDS_CONTEXT.search(sentence)) + n_turns
