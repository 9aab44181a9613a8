"""The order in which a theme's sentences are shown and quoted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from surveymix.themes.cues import stands_alone
from surveymix.themes.membership import SIDE_IS_THE_POINT, TAKES_A_SIDE
from surveymix.themes.reading import Reading
from surveymix.themes.space import Space
from surveymix.themes.subjects import LEAST_WEIGHT
from surveymix.themes.tone import CLEAR_TONE
from surveymix.wording import width

QUOTE_WIDTHS, EASY_WIDTH = range(22, 130), 65
SHORTLIST = 60  # sentences of each tone whose wording is read
# All against similarity to the theme.
TYPICAL_MERIT, TONE_MERIT, SIDE_MERIT, VERDICT_MERIT = 2.0, 0.6, 0.3, 0.4
DOUBT_COST, FAULT_COST, RARE_WORD_COST, LENGTH_COST = 1.0, 0.7, 0.25, 0.5
MOST_FAULTS, MOST_RARE_WORDS, STRONG_TONE = 3, 3, 1.25
OUTNUMBERS = 3  # times, for one side to speak for a count that holds its opposite


@dataclass(frozen=True, eq=False)
class Ranking:
    """Arrays have a row for each sentence of one theme."""

    reading: Reading
    ids: np.ndarray  # places in the corpus's texts
    scores: np.ndarray  # of tone
    similarity: np.ndarray
    is_about_it: np.ndarray  # fits no other theme better, or uses the words of the name

    @cached_property
    def order(self) -> np.ndarray:
        """The best quote first, and last of all those that may not be quoted."""
        merit = (
            self.similarity
            + TYPICAL_MERIT * self._likeness_in_tone()
            + TONE_MERIT * np.minimum(self._strength, STRONG_TONE)
            + SIDE_MERIT * self._takes_its_side
            - DOUBT_COST * self._is_in_doubt()
            - RARE_WORD_COST * np.minimum(self.reading.rare_words[self.ids], MOST_RARE_WORDS)
        )
        wording = self._wording(np.lexsort((self.ids, -merit, ~self.is_quotable)))
        return np.lexsort((self.ids, -merit - wording, ~self.is_quotable))

    @cached_property
    def is_quotable(self) -> np.ndarray:
        """Not if it misses a side that most take, nor if it says "too fast" and nearly as many say "too slow"."""
        is_quotable = self.is_about_it & (
            self._takes_its_side | (self._takes_its_side.sum() < SIDE_IS_THE_POINT * len(self.ids))
        )
        for own in self._tones.values():
            sides = self._sides[own]
            sides = sides * (np.abs(sides).sum(axis=0) >= SIDE_IS_THE_POINT * len(sides))
            for side in (1, -1):
                is_contested = (sides == side).sum(axis=0) < OUTNUMBERS * (sides == -side).sum(axis=0)
                is_quotable[own] &= ~(sides[:, is_contested] == side).any(axis=1)
        return is_quotable

    @property
    def may_dissent(self) -> np.ndarray:
        """A dissent must be plain in tone and on the subject, with no "but" or "too fast" to belie it."""
        is_plain = (np.abs(self.scores) > CLEAR_TONE) & ~self._is_in_doubt() & ~self._takes_its_side
        return is_plain & (self.similarity >= np.median(self.similarity)) if len(self.ids) else is_plain

    def _likeness_in_tone(self) -> np.ndarray:
        """The cosine of each sentence's vector to the mean of those in its tone, which is what most of them say."""
        space, likeness, rows = self.reading.space, np.zeros(len(self.ids)), self.reading.sample_rows[self.ids]
        if space is not None and space.vectors is not None:
            for own in self._tones.values():
                sampled = own & (rows >= 0)
                mean = np.bincount(rows[sampled], minlength=len(space.vectors)).astype(np.float32) @ space.vectors
                likeness[sampled] = (space.vectors @ normalize([mean])[0])[rows[sampled]]
        return likeness

    def _is_in_doubt(self) -> np.ndarray:
        """Whether a tone is of half a sentence, was guessed from the words, or is owed to the rest of the answer.

        That will do for a count, but a quote is read alone.
        """
        in_doubt = ~self.reading.corpus.is_whole[self.ids]
        if self.reading.tones is None:
            return in_doubt
        is_overruled = (self._strength < 0) & (np.abs(self.scores) < CLEAR_TONE)
        return in_doubt | is_overruled | (self.reading.sample_rows[self.ids] < 0)

    def _wording(self, order: np.ndarray) -> np.ndarray:
        """Of the best few in each tone. The others are taken to have every fault."""
        merits = np.full(len(self.ids), -MOST_FAULTS * FAULT_COST)
        space, rows = self.reading.space, self.reading.sample_rows[self.ids]
        if space is None:
            return merits
        for sign, own in self._tones.items():
            for row in pd.unique(rows[order][own[order] & (rows[order] >= 0)])[:SHORTLIST].tolist():
                merits[own & (rows == row)] = _wording_merit(space, row, sign)
        return merits

    @cached_property
    def _strength(self) -> np.ndarray:
        """Of each sentence's tone when it is read alone; negative if that is not the tone under which it counts."""
        tones = self.reading.tones
        return np.abs(self.scores) if tones is None else tones[self.ids, 0] * np.sign(self.scores)

    @cached_property
    def _tones(self) -> dict[int, np.ndarray]:
        return {sign: np.sign(self.scores) == sign for sign in (1, -1, 0)}

    @cached_property
    def _sides(self) -> np.ndarray:
        return self.reading.sides[self.ids]

    @cached_property
    def _takes_its_side(self) -> np.ndarray:
        shares = self._sides.sum(axis=0) / max(len(self.ids), 1)
        return (self._sides * shares >= TAKES_A_SIDE).any(axis=1)


def _wording_merit(space: Space, row: int, sign: int) -> float:
    """A verdict is a merit. Faults are an unfit length, leaning on a neighbour, and the opposite verdict too."""
    text = space.texts[row]
    size = width(text[: QUOTE_WIDTHS.stop])
    is_mixed = any(verdict.sign == -sign for verdict in space.judgements[row])
    words = space.words.used[[row]].indices
    has_subject = bool((space.words.is_noun[words] & (space.words.subject_weights[words] > LEAST_WEIGHT)).any())
    n_faults = [size in QUOTE_WIDTHS, stands_alone(text) and has_subject, not is_mixed].count(False)
    length_cost = LENGTH_COST * float(np.clip(size / EASY_WIDTH - 1, 0, 1))  # a long one tells one person's story
    return VERDICT_MERIT * bool(space.verdicts(row, sign)) - FAULT_COST * n_faults - length_cost
