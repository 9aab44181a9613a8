"""A theme's name, in the answers' own language.

It is a short sentence that somebody wrote, if one says what the theme says and nothing more. Otherwise it is the
theme's own words, with the complaint that most of it makes: "Assignments: too long".
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from surveymix.text.words import Kind
from surveymix.themes.cues import side_name, sides_taken, stands_alone
from surveymix.themes.space import Space
from surveymix.wording import shortened, width

WIDEST, WIDEST_JAPANESE = 56, 22  # a Japanese heading is a noun, or else very short
SHORTLIST = 12  # of the most typical sentences, and of the most telling words
SHARED = 0.2  # of a theme's sentences use a word, or a synonym, for it to stand in the theme's name
SIDE_SHARE = 0.4  # of them take a side, for the name to say so
LESSER_WORD = 0.2  # a further word is this telling, beside the first
MOST_WORDS = 2
VERB_WEIGHT = 0.4

_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


@dataclass(frozen=True, eq=False)
class Namer:
    """Names one theme. Arrays have a row for each sampled sentence."""

    space: Space
    members: np.ndarray
    similarity: np.ndarray
    sides: np.ndarray
    is_whole: np.ndarray
    signs: np.ndarray  # of each sentence's tone
    tone: int | None  # the sign of nearly the whole theme, or None if it is divided
    is_private: Callable[[str], bool]  # such as a person's name, which a report would have to mask

    @cached_property
    def words(self) -> dict[int, float]:
        """The telling words, as places in the space's words, each with its score. The best comes first."""
        words, weights = self.space.words, self.space.weights
        uses = (weights * self.members) @ words.written
        scores = uses**2 / (weights @ words.written + 2) * (0.1 + words.subject_weights)
        scores *= np.where(words.kinds == Kind.PREDICATE, VERB_WEIGHT, 1)
        ranked = (word for word in np.argsort(-scores, kind="stable")[:SHORTLIST].tolist() if scores[word] > 0)
        return {word: scores[word] for word in ranked if not self.is_private(words.names[word])}

    def names(self) -> Iterator[str]:
        """The best name, then others in case it is taken."""
        rows = np.flatnonzero(self.members)
        rows = rows[np.argsort(-self.similarity[rows], kind="stable")]
        if self.tone is not None and self.words:
            apt = [self.space.texts[row] for row in rows[: min(SHORTLIST, len(rows) // 2)] if self._speaks_for_all(row)]
            if apt:
                yield _capitalised(apt[0].rstrip(".。!！ "))
        yield from filter(None, (self._from_words(extra) for extra in range(3)))
        yield shortened(self.space.texts[rows[0]], WIDEST)

    @cached_property
    def _side(self) -> np.ndarray:
        """For each quality, the share who find much of it less the share who find little."""
        return np.average(self.sides[self.members], axis=0, weights=self.space.weights[self.members])

    @cached_property
    def _is_shared(self) -> np.ndarray:
        size = self.space.weights[self.members].sum()
        return self.space.uses_in(self.members) >= max(SHARED * size, 1.75)

    def _speaks_for_all(self, row: int) -> bool:
        text, words = self.space.texts[row], self.space.words
        used = words.written[[row]].indices
        own = used[~self._is_shared[used]]
        side_shares = (self._side * self.sides[row])[self.sides[row] != 0]
        return bool(
            self.is_whole[row]
            and width(text) <= (WIDEST_JAPANESE if _JAPANESE.search(text) else WIDEST)
            and self.signs[row] * self.tone >= abs(self.tone or 0)
            and next(iter(self.words)) in used
            # Beyond what the others say, it may have the "good" of "Good examples".
            and (not len(own) or (len(used) == 2 and words.subject_weights[own[0]] < 0.1))
            and (side_shares >= SIDE_SHARE).all()
            and (len(side_shares) or not self._complaints)
            and stands_alone(text)
            and not self.is_private(text)
        )

    @cached_property
    def _complaints(self) -> list[int]:
        """The qualities of which much of the theme complains, such as speed."""
        strongest = np.argsort(-np.abs(self._side), kind="stable")[:2].tolist()
        return [quality for quality in strongest if self.tone == -1 and abs(self._side[quality]) >= SIDE_SHARE]

    def _from_words(self, extra: int) -> str:
        names = self.space.words.names
        texts = [text for text, member in zip(self.space.texts, self.members, strict=True) if member]
        is_japanese = 2 * sum(bool(_JAPANESE.search(text)) for text in texts) > len(texts)
        language, comma, colon = ("ja", "・", "：") if is_japanese else ("en", ", ", ": ")
        said = [name for quality in self._complaints if (name := side_name(quality, self._side[quality], language))]
        words = [word for word in self.words if is_japanese or not _JAPANESE.search(names[word])]
        if said:  # "Too slow" is name enough, unless they agree on what is
            words = [word for word in words if self._is_shared[word] and not sides_taken([names[word]]).any()]
        chosen: list[str] = []
        for word in words:
            is_telling = self.words[word] >= LESSER_WORD * self.words[words[0]] and self._is_shared[word]
            if (is_telling or extra or not chosen) and not any(_overlap(names[word], other) for other in chosen):
                chosen.append(names[word])
        chosen = chosen[: MOST_WORDS + extra - bool(said)]
        return _capitalised(colon.join(comma.join(part) for part in (chosen, said) if part))


def _overlap(first: str, second: str) -> bool:
    """As "exam" and "final exam" do, or "teach" and "teacher"."""
    first, second = first.casefold(), second.casefold()
    return first in second or second in first or (len(first) > 4 and first[:5] == second[:5])


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
