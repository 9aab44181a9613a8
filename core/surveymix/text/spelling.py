"""Each word shown as respondents wrote it."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import regex

from surveymix.text.spans import Spans, folded
from surveymix.text.stream import Text
from surveymix.text.tokens import UNSPACED
from surveymix.text.words import Kind, Word

_NEEDLESS_SPACE = regex.compile(f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


def commonest_spellings(text: Text, spans: Spans) -> list[str]:
    """Return for each key the way most respondents wrote it, or "" if no span has it."""
    # Spans of the same tokens have the same sum of random hashes, so that each spelling is put together only once.
    hashes = np.random.default_rng(0).integers(2**64, size=len(text.words), dtype=np.uint64)
    sums = hashes[text.ids[spans.first]] + spans.key.astype(np.uint64)
    longer, offset = np.flatnonzero(spans.last > spans.first), 1
    while len(longer):
        sums[longer] = sums[longer] * np.uint64(31) + hashes[text.ids[spans.first[longer] + offset]]
        longer, offset = longer[spans.last[longer] > spans.first[longer] + offset], offset + 1
    spelling, distinct = pd.factorize(sums)
    example = np.zeros(len(distinct), int)
    example[spelling] = np.arange(len(spelling))
    uses = np.bincount(spelling, text.writers[text.answer_at(spans.first)])

    votes: dict[str, Counter[str]] = defaultdict(Counter)
    examples = (column[example].tolist() for column in (spans.first, spans.last, spans.key))
    for first, last, key, count in zip(*examples, uses.tolist(), strict=True):
        votes[folded(spans.keys[key])][_spell([text.words[word] for word in text.ids[first : last + 1]])] += count
    names = {key: _regular(key, _commonest(spellings)) for key, spellings in votes.items()}
    return [names.get(folded(key), "") for key in spans.keys]


def _spell(words: list[Word]) -> str:
    """Return the words as written, with the last one uninflected: 分からなかった is shown as 分からない."""
    if len(words) == 1:
        return words[0].base
    serves_as_noun = len(words) == 2 and words[0].kind == Kind.BOUND_PREFIX  # おすすめ
    last = words[-1].written if serves_as_noun else words[-1].base
    return _NEEDLESS_SPACE.sub("", " ".join([*(word.written for word in words[:-1]), last]))


def _regular(key: str, spelling: str) -> str:
    """Return the key in place of an irregular form, so that "bad" is not counted under "worst"."""
    is_one_word = key.isascii() and key.isalpha() and spelling.isascii() and spelling.isalpha()
    return key if is_one_word and spelling[0].lower() != key[0] else spelling


def _commonest(spellings: Counter[str]) -> str:
    """Return the commonest spelling, in lower case unless nearly everyone gave it a capital."""
    for spelling in list(spellings):
        if (small := spelling[0].lower() + spelling[1:]) != spelling and 10 * spellings[small] > spellings[spelling]:
            spellings[small] += spellings.pop(spelling)
    return min(spellings, key=lambda spelling: (-spellings[spelling], len(spelling), spelling))
