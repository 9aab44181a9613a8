"""Tokens joined into the stretches that are counted as one word: phrases, compounds and negated words."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from surveymix.text.stream import Text
from surveymix.text.words import Kind

NOT = "¬"  # begins the key of a negated word
MOST_PARTS = 4
MOST_SPACED_PARTS = 2  # with no parts of speech to go by, a longer run is more often a clause than a compound

# How many tokens away a negator's word may be, by the negator's kind: 理解することができません is as far as it gets.
REACH_FORWARD, REACH_BACK = np.zeros((2, len(Kind)), int)
REACH_FORWARD[[Kind.NEGATES_NEXT, Kind.NEGATES_ADJACENT, Kind.NEGATES_EITHER]] = 5, 1, 3
REACH_BACK[[Kind.NEGATES_PREVIOUS, Kind.NEGATES_EITHER]] = 6, 3

# How closely two neighbours must keep company to be one word, by their kinds: see _closeness. Joining only the close
# ones leaves 授業 in 授業内容 to be shared with everyone else who wrote 授業.
ALWAYS, IF_SHARED = -2.0, 0.0
NEEDED = np.full((len(Kind), len(Kind)), np.inf)
NEEDED[Kind.WORD, [Kind.WORD, Kind.NOUN]] = NEEDED[Kind.NOUN, Kind.WORD] = 0.3
NEEDED[Kind.NOUN, Kind.NOUN] = 0.2
NEEDED[Kind.PREFIX, Kind.NOUN] = NEEDED[[Kind.NOUN, Kind.PREDICATE], Kind.SUFFIX] = IF_SHARED
NEEDED[Kind.BOUND_PREFIX, [Kind.NOUN, Kind.PREDICATE]] = NEEDED[[Kind.NOUN, Kind.PREDICATE], Kind.BOUND_SUFFIX] = ALWAYS


@dataclass(frozen=True, eq=False)
class Spans:
    """In the order of the text, and never overlapping."""

    first: np.ndarray  # spans: the place of the first token
    last: np.ndarray
    key: np.ndarray  # spans, as places in `keys`
    kind: np.ndarray
    keys: list[str]  # the keys of a span's parts, with spaces between

    def keep(self, which: np.ndarray) -> "Spans":
        return Spans(self.first[which], self.last[which], self.key[which], self.kind[which], self.keys)


def folded(key: str) -> str:
    """Return the key without spaces, so that "home work" matches "homework"."""
    return key.replace(" ", "")


def find_spans(text: Text, phrases: Iterable[list[str]]) -> Spans:
    """Return every counted word of the text. A phrase is given as the keys of its tokens."""
    key_of_word, keys = pd.factorize(np.array([word.key for word in text.words], object))
    key, keys = key_of_word.astype(np.int32)[text.ids], list(keys)
    kind = np.array([word.kind for word in text.words], np.int8)[text.ids]
    extra = _mark_phrases(key, kind, keys, phrases)

    first = np.flatnonzero(kind < Kind.STOP).astype(np.int32)
    spans = Spans(first, first + extra[first], key[first], kind[first], keys)
    for _round in range(MOST_PARTS):
        spans = _join_neighbours(text, spans)
    return _negate(spans.keep(spans.kind <= Kind.WHOLE), kind)


def _mark_phrases(key: np.ndarray, kind: np.ndarray, keys: list[str], phrases: Iterable[list[str]]) -> np.ndarray:
    """Let each phrase's first token stand for it, in place, and return how many more tokens each token covers."""
    extra, taken = np.zeros(len(key), np.int16), np.zeros(len(key), bool)
    number = {name: place for place, name in enumerate(keys)}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        if not phrase or not all(part in number for part in phrase):
            continue
        starts = np.flatnonzero(key == number[phrase[0]])
        for offset, part in enumerate(phrase):  # the token that ends an answer matches nothing, so this stays in range
            starts = starts[(key[starts + offset] == number[part]) & ~taken[starts + offset]]
        starts = starts[np.diff(starts, prepend=-len(phrase)) >= len(phrase)]
        covered = starts[:, None] + np.arange(len(phrase))
        taken[covered], kind[covered] = True, Kind.STOP
        key[starts], kind[starts], extra[starts] = len(keys), Kind.WHOLE, len(phrase) - 1
        keys.append(" ".join(filter(None, phrase)))
    return extra


def _join_neighbours(text: Text, spans: Spans) -> Spans:
    """Return the spans after one round in which each may join the closer of its two neighbours."""
    first, last, key, kind = spans.first, spans.last, spans.key, spans.kind
    left = np.flatnonzero((last[:-1] + 1 == first[1:]) & np.isfinite(NEEDED)[kind[:-1], kind[1:]])
    needed = NEEDED[kind[left], kind[left + 1]]
    margin = _closeness(text, spans, left) - needed
    most_parts = np.where((kind[left] == Kind.WORD) & (kind[left + 1] == Kind.WORD), MOST_SPACED_PARTS, MOST_PARTS)
    close = (margin > 0) & ((last[left + 1] - first[left] < most_parts) | (needed == ALWAYS))
    strength = np.zeros(len(key) + 1, np.float32)  # of each span's bond with the one before
    strength[left[close] + 1] = (margin + (needed <= IF_SHARED))[close]
    left = left[(strength[left + 1] > strength[left]) & (strength[left + 1] >= strength[left + 2])]

    pair, pairs = pd.factorize(key[left].astype(np.int64) * len(spans.keys) + key[left + 1])
    parts = (divmod(code, len(spans.keys)) for code in pairs.tolist())
    names = spans.keys + [f"{spans.keys[one]} {spans.keys[other]}".strip() for one, other in parts]
    renumbered, keys = pd.factorize(np.array(names, object))  # お土産 gets the key of 土産
    last, key, kind, kept = last.copy(), key.copy(), kind.copy(), np.ones(len(key), bool)
    last[left], key[left], kept[left + 1] = last[left + 1], len(spans.keys) + pair, False
    kind[left] = np.where(kind[left + 1] == Kind.SUFFIX, Kind.NOUN, np.minimum(kind[left], kind[left + 1]))
    return Spans(first, last, renumbered.astype(np.int32)[key], kind, list(keys)).keep(kept)


def _closeness(text: Text, spans: Spans, left: np.ndarray) -> np.ndarray:
    """Return, for the pairs that begin at `left`, how often the two occur together over how often each occurs.

    It nears 1 for two that are never apart, and is 0 for a pair in one answer only, which nobody else could share.
    """
    answer = text.answer_at(spans.first)
    writers = text.writers[answer]
    alone = np.bincount(spans.key, writers)
    one, other = spans.key[left], spans.key[left + 1]
    pair, pairs = pd.factorize(one.astype(np.int64) * len(spans.keys) + other)
    together = np.bincount(pair, writers[left])
    some_answer = np.zeros(len(pairs), answer.dtype)
    some_answer[pair] = answer[left]
    shared = np.bincount(pair, (answer[left] != some_answer[pair]) | (writers[left] > 1)) > 0
    return ((together - 1) * shared)[pair] / np.sqrt(alone[one] * alone[other])


def _negate(spans: Spans, kind: np.ndarray) -> Spans:
    """Return the spans, each negated one extended over its negator. `kind` is that of every token."""
    if not len(spans.key):
        return spans
    solid = np.flatnonzero(kind != Kind.BRIDGE).astype(np.int32)
    at = np.flatnonzero(kind[solid] >= Kind.NEGATES_NEXT)
    negator, before, after = solid[at], solid[at - 1], solid[at + 1]  # the text ends on a solid token
    following = np.searchsorted(spans.first, after).clip(max=len(spans.key) - 1)
    preceding = np.searchsorted(spans.last, before).clip(max=len(spans.key) - 1)
    forward = (spans.first[following] == after) & (after - negator <= REACH_FORWARD[kind[negator]])
    closes_pair = (spans.last[preceding] == before) & np.isin(preceding, following[forward])  # ne comprends pas
    forward &= ~closes_pair | (kind[negator] != Kind.NEGATES_EITHER)
    back = (spans.last[preceding] == before) & (negator - before <= REACH_BACK[kind[negator]]) & ~forward

    first, last, key = spans.first.copy(), spans.last.copy(), spans.key.copy()
    first[following[forward]], last[preceding[back]] = negator[forward], negator[back]
    negated = np.union1d(following[forward], preceding[back])
    plain, place = np.unique(key[negated], return_inverse=True)
    key[negated] = len(spans.keys) + place
    return Spans(first, last, key, spans.kind, spans.keys + [NOT + spans.keys[number] for number in plain])
