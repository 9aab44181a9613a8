"""Counting the people behind some sentences, and choosing whom to quote."""

from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import leaves_list, linkage

from surveymix.themes.quoting import Ranking
from surveymix.themes.reading import Reading
from surveymix.themes.records import TONES, Theme, leanings_of

MOST_COMPARED = 200  # sentences, and letters of each, in the search for a second quote
ALIKE = 0.8  # the share of their spelling that makes two quotes one
MOST_ORDERED = 500  # sentences with no theme that are put in order of likeness; nobody reads through more


class Counter:
    """`scores` has the tone of each row of the corpus."""

    def __init__(self, reading: Reading, scores: np.ndarray) -> None:
        self.reading, self.corpus, self.scores = reading, reading.corpus, scores
        self.signs = np.sign(scores).astype(int)

    @cached_property
    def text_signs(self) -> np.ndarray:
        """Each text's tone, over all who wrote it."""
        says = self.corpus.ids >= 0
        return np.sign(np.bincount(self.corpus.ids[says], self.signs[says], len(self.corpus.texts)))

    def unquoted(self, members: np.ndarray) -> Theme:
        """The chosen texts as a theme that has only its counts."""
        return self._counted(self.corpus.rows_of(members))

    def theme(self, members: np.ndarray, similarity: np.ndarray, is_about_it: np.ndarray) -> Theme:
        """The chosen texts as an unnamed theme, with the sentences that speak best for it first.

        `similarity` is each text's to the theme and its name. Only those that are about it are quoted.
        """
        rows = self.corpus.rows_of(members)
        ids = self.corpus.ids[rows]
        ranking = Ranking(self.reading, ids, self.scores[rows], similarity[ids], is_about_it[ids])
        return self._counted(rows[ranking.order], int(ranking.is_quotable.sum()), rows[ranking.may_dissent])

    def unplaced(self, chosen: np.ndarray) -> Theme:
        """Complaints first and praise last, with like sentences side by side."""
        rows, space = self.corpus.rows_of(chosen), self.reading.space
        rank = np.arange(len(chosen))
        if space and 2 < chosen.sum() <= MOST_ORDERED and len(space.sample) == len(chosen):
            own = np.flatnonzero(chosen[space.sample])
            rank[space.sample[own[leaves_list(linkage(space.points[own], "ward"))]]] = np.arange(len(own))
        return self._counted(rows[np.lexsort((rank[self.corpus.ids[rows]], self.signs[rows]))])

    def declined(self) -> Theme:
        """The answers of those who wrote no more than "Nothing" or "n/a"."""
        return self._counted(np.flatnonzero(~self.corpus.wrote[self.corpus.responses]))

    def _counted(self, rows: np.ndarray, n_quotable: int = 0, may_dissent: ArrayLike = ()) -> Theme:
        people, leanings = leanings_of(self.corpus.responses[rows], self.signs[rows])
        praise, complaint = int((leanings > 0).sum()), int((leanings < 0).sum())
        sign = max((complaint, -1), (praise, 1), (len(people) - praise - complaint, 0), key=lambda pair: pair[0])[1]
        quotable = rows[:n_quotable]
        # A quote's own tone is the one for which its writer is counted.
        agrees = leanings[np.searchsorted(people, self.corpus.responses[quotable])] == self.signs[quotable]
        quotes = self._quotes(quotable[agrees & (self.signs[quotable] == sign)])
        dissent = self._quotes(quotable[agrees & (self.signs[quotable] * sign < 0) & np.isin(quotable, may_dissent)])
        base = int(self.corpus.wrote.sum())
        return Theme("", len(people), base, praise, complaint, quotes, rows, "".join(dissent[:1]), TONES[sign])

    def _quotes(self, rows: np.ndarray) -> tuple[str, ...]:
        """The first sentence, and the first that has other words and is not by the same person."""
        if not len(rows):
            return ()
        ids, responses = self.corpus.ids[rows], self.corpus.responses[rows]
        texts, others = self.corpus.texts, rows[~np.isin(responses, responses[ids == ids[0]])][:MOST_COMPARED]
        unlike = (row for row in others if not _are_alike(texts[self.corpus.ids[row]], texts[ids[0]]))
        sentences = self.corpus.table["sentence"]
        # Of those who wrote the same clause, the choice must not depend on who comes first in the file.
        firsts = (sentences.iloc[rows[ids == self.corpus.ids[row]]] for row in (rows[0], *islice(unlike, 1)))
        return tuple(min(same.unique(), key=lambda sentence: (len(sentence), sentence)) for same in firsts)


def _are_alike(*pair: str) -> bool:
    """Whatever the case and the order of their words."""
    first, second = (" ".join(sorted(text[:MOST_COMPARED].casefold().split())) for text in pair)
    return SequenceMatcher(None, first, second).ratio() > ALIKE
