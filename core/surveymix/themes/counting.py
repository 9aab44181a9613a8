"""Counting the people behind some sentences, and choosing whom to quote."""

from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import leaves_list, linkage

from surveymix.themes.cues import stands_alone
from surveymix.themes.membership import TAKES_A_SIDE
from surveymix.themes.reading import Reading
from surveymix.themes.records import TONES, Theme, leanings_of
from surveymix.themes.tone import CLEAR_TONE
from surveymix.wording import width

QUOTE_WIDTHS = range(28, 180)
SHORTLIST = 200
TONE_MERIT, SIDE_MERIT = 0.4, 0.3  # of a plain tone and of the theme's own side, against similarity to the theme
FAULT_COST, DOUBT_COST = 0.35, 1.0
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

    def theme(self, members: np.ndarray, similarity: np.ndarray, fits_best: np.ndarray) -> Theme:
        """The chosen texts as an unnamed theme, with the sentences that speak best for it first.

        `similarity` is each text's to the theme and its name. A sentence is quoted only under the theme it fits best.
        """
        rows = self.corpus.rows_of(members)
        ids = self.corpus.ids[rows]
        sides = self.reading.sides[ids]
        # "Too fast" must not stand beside a count that holds a "too slow", however few say either.
        comes_last = (sides != 0)[:, (sides > 0).any(axis=0) & (sides < 0).any(axis=0)].any(axis=1)
        comes_last |= ~fits_best[ids]
        merit = (
            similarity[ids] + TONE_MERIT * np.minimum(np.abs(self.scores[rows]), 1) - 0.5 * ~self.corpus.is_whole[ids]
        )
        merit -= DOUBT_COST * self._tone_in_doubt(rows)
        shares = sides.sum(axis=0) / max(len(rows), 1)
        takes_its_side = (sides * shares >= TAKES_A_SIDE).any(axis=1)
        merit += SIDE_MERIT * takes_its_side
        shortlist = np.lexsort((ids, -merit, comes_last))[:SHORTLIST]
        faults = np.full(len(self.corpus.texts), 2)
        faults[ids[shortlist]] = [_faults(self.corpus.texts[text]) for text in ids[shortlist].tolist()]
        merit = merit - FAULT_COST * faults[ids]
        order = np.lexsort((ids, -merit, comes_last))
        # A dissent must be beyond doubt: plain in tone, on the subject, and with no "but" or "too fast" to belie it.
        may_dissent = (np.abs(self.scores[rows]) > CLEAR_TONE) & self.corpus.is_whole[ids] & ~takes_its_side
        may_dissent &= similarity[ids] >= np.median(similarity[ids]) if len(ids) else False
        return self._counted(rows[order], int((~comes_last).sum()), rows[may_dissent])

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

    def _tone_in_doubt(self, rows: np.ndarray) -> np.ndarray:
        """Whether a tone was guessed from the words, or owed to the rest of the answer. That will do for a count, but a
        quote is read alone."""
        ids, tones, space = self.corpus.ids[rows], self.reading.tones, self.reading.space
        if tones is None or space is None:
            return np.zeros(len(rows), bool)
        is_overruled = (tones[ids, 0] * self.scores[rows] < 0) & (np.abs(self.scores[rows]) < CLEAR_TONE)
        return is_overruled | ~np.isin(ids, space.sample)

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
        texts, others = self.corpus.texts, rows[~np.isin(responses, responses[ids == ids[0]])][:SHORTLIST]
        unlike = (row for row in others if not _are_alike(texts[self.corpus.ids[row]], texts[ids[0]]))
        sentences = self.corpus.table["sentence"]
        # Of those who wrote the same clause, the choice must not depend on who comes first in the file.
        firsts = (sentences.iloc[rows[ids == self.corpus.ids[row]]] for row in (rows[0], *islice(unlike, 1)))
        return tuple(min(same.unique(), key=lambda sentence: (len(sentence), sentence)) for same in firsts)


def _are_alike(*pair: str) -> bool:
    """Whatever the case and the order of their words."""
    first, second = (" ".join(sorted(text[: QUOTE_WIDTHS.stop].casefold().split())) for text in pair)
    return SequenceMatcher(None, first, second).ratio() > ALIKE


def _faults(sentence: str) -> int:
    """One for being too short or too long to quote, and one for leaning on its neighbours."""
    fits = len(sentence) < QUOTE_WIDTHS.stop and width(sentence) in QUOTE_WIDTHS
    return [fits, stands_alone(sentence)].count(False)
