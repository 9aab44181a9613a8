"""Character n-grams of many texts at once. They need no tokeniser, and survive typing errors and inflection."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

N_BUCKETS = 2**22
LONGEST = 5  # in Latin letters, of which a Chinese or Japanese character counts as two
WIDE = 0x2E80  # the first code point of those scripts
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def ngrams(texts: Sequence[str]) -> sp.csr_array:
    """Return texts x hashed n-grams: 1 where a text has one."""
    padded = [f" {unicodedata.normalize('NFKC', text).casefold().replace('’', chr(39))} " for text in texts]
    letters = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), np.uint32)
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in padded])
    widths = (1 + (letters >= WIDE)).astype(np.int8)
    hashes, width = np.zeros(len(letters), np.uint64), np.zeros(len(letters), np.int8)
    rows, columns = [], []
    for last in range(LONGEST):
        size = max(len(letters) - last, 0)
        hashes, width = (hashes[:size] + letters[last:]) * MULTIPLIER, width[:size] + widths[last:]
        kept = (owner[:size] == owner[last:]) & (width >= 2) & (width <= LONGEST + 1)
        rows.append(owner[:size][kept])
        columns.append((hashes[kept] >> np.uint64(42)).astype(np.int32))
    places = np.concatenate(rows), np.concatenate(columns)
    return sp.csr_array((np.ones(len(places[0]), np.float32), places), shape=(len(texts), N_BUCKETS)).sign()
