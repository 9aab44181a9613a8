"""A theme's name, in the answers' own language.

It is a short sentence that somebody wrote, if one says what the theme says and nothing more. Otherwise it is the
theme's own words, with the complaint that most of it makes: "Assignments: too long".
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from surveymix.text.words import Kind
from surveymix.themes.cues import is_verdict, qualities, side_name, sides_taken, stands_alone
from surveymix.themes.space import Space
from surveymix.wording import shortened, width

WIDEST, WIDEST_JAPANESE = 56, 22  # a Japanese heading is a noun, or else very short
SHORTLIST = 12  # of the most typical sentences, and of the most telling words
SHARED = 0.2  # of a theme's sentences use a word, or a synonym, for it to stand in the theme's name
SIDE_SHARE = 0.4  # of them take a side, for the name to say so
LESSER_WORD = 0.2  # a further word is this telling, beside the first
MOST_WORDS = 2
VERB_WEIGHT = 0.4
JUDGES = 0.55  # a word with a stronger tone than this, such as "confusing", says how something is and not what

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
    tone: int  # the sign of most of the theme
    is_divided: bool  # more than a few take the opposite tone
    is_private: Callable[[str], bool]  # such as a person's name, which a report would have to mask

    @cached_property
    def words(self) -> dict[int, float]:
        """The telling words, as places in the space's words, each with its score. The best comes first."""
        words, weights = self.space.words, self.space.weights
        uses = (weights * self.members) @ words.written
        scores = uses**2 / (weights @ words.written + 2) * (0.02 + words.subject_weights)
        scores *= np.where(words.kinds == Kind.PREDICATE, VERB_WEIGHT, 1)
        ranked = (word for word in np.argsort(-scores, kind="stable")[:SHORTLIST].tolist() if scores[word] > 0)
        return {word: scores[word] for word in ranked if not words.is_private[word]}

    def names(self) -> Iterator[str]:
        """The best name, then others in case it is taken."""
        rows = np.flatnonzero(self.members)
        rows = rows[np.argsort(-self.similarity[rows], kind="stable")]
        if not self.is_divided and self.words:
            shortlist = rows[: min(SHORTLIST, len(rows) // 2)]
            apt = [self.space.texts[row] for row in shortlist if self._speaks_for_all(row, row == rows[0])]
            if apt:
                yield _capitalised(apt[0].rstrip(".。!！ "))
        yield from filter(None, (self._from_words(extra) for extra in range(3)))
        yield shortened(self.space.texts[rows[0]], WIDEST)

    @cached_property
    def _side(self) -> np.ndarray:
        """For each quality, the share who find much of it less the share who find little."""
        return np.average(self.sides[self.members], axis=0, weights=self.space.weights[self.members])

    @cached_property
    def _shares(self) -> np.ndarray:
        """For each word, the share of the sentences that use it or a synonym; 0 if only one does."""
        uses = self.space.uses_in(self.members)
        return np.where(uses > 1.5, uses / self.space.weights[self.members].sum(), 0)

    def _speaks_for_all(self, row: int, is_most_typical: bool) -> bool:
        text, words = self.space.texts[row], self.space.words
        used = words.written[[row]].indices
        own = used[self._shares[used] < SHARED]
        side_shares = (self._side * self.sides[row])[self.sides[row] != 0]
        # Beyond what the others say, it may have the "good" of "Good examples", or the link between two subjects.
        links = is_most_typical and len(used) == 3 and (words.subject_weights[own] < 0.5).all()
        may_add_a_word = len(own) == 1 and (links or is_verdict(words.names[own[0]]))
        return bool(
            self.is_whole[row]
            and width(text) <= (WIDEST_JAPANESE if _JAPANESE.search(text) else WIDEST)
            and self.signs[row] * self.tone >= abs(self.tone)
            and np.isin(list(self.words)[:2], used).any()
            and (len(used) > 1 or len(side_shares) or text.lower().startswith("too "))
            and len(own) < len(used)
            and (not len(own) or may_add_a_word)
            and (side_shares >= SIDE_SHARE).all()
            and (len(side_shares) or self.tone != -1 or np.abs(self._side).max() < SHARED)
            and stands_alone(text)
            and not self.is_private(text)
        )

    @cached_property
    def _complaints(self) -> list[int]:
        """The qualities of which much of the theme complains, such as speed."""
        strongest = np.argsort(-np.abs(self._side), kind="stable")[:2].tolist()
        return [quality for quality in strongest if self.tone == -1 and abs(self._side[quality]) >= SIDE_SHARE]

    def _from_words(self, extra: int) -> str:
        """Up to two subjects, or a subject and what is said of it."""
        words = self.space.words
        texts = [text for text, member in zip(self.space.texts, self.members, strict=True) if member]
        is_japanese = 2 * sum(bool(_JAPANESE.search(text)) for text in texts) > len(texts)
        language, comma, colon = ("ja", "・", "：") if is_japanese else ("en", ", ", ": ")
        ranked = [word for word in self.words if is_japanese or not _JAPANESE.search(words.names[word])]
        telling = [word for word in ranked if word == ranked[0] or extra or self._is_telling(word, ranked[0])]
        judging = [
            word for word in telling if abs(words.tones[word]) > JUDGES or sides_taken([words.names[word]]).any()
        ]
        subjects = [word for word in telling if word not in judging]
        said = [name for quality in self._complaints if (name := side_name(quality, self._side[quality], language))]
        if (
            judging
            and not self.is_divided
            and words.tones[judging[0]] * self.tone > JUDGES
            and not sides_taken([words.names[judging[0]]]).any()
        ):
            said = [words.names[judging[0]]]
            if subjects and words.tones[subjects[0]] * self.tone > JUDGES / 2:  # "Energetic" is no subject either
                colon = comma
        elif said:  # "Too slow" is name enough, unless they agree on what is
            subjects = [
                word
                for word in subjects
                if self._shares[word] >= SIDE_SHARE or self._complaints[0] == qualities().index("amount")
            ]
        if not said and not subjects:
            subjects = judging
        chosen: list[str] = []
        for name in (words.names[word] for word in subjects):
            if not any(_overlap(name, other) for other in chosen):
                chosen.append(name)
        chosen = chosen[: MOST_WORDS + extra - bool(said)]
        return _capitalised(colon.join(comma.join(part) for part in (chosen, said) if part))

    def _is_telling(self, word: int, first: int) -> bool:
        """Beside the first word. One that is common elsewhere too must be in half the theme."""
        needed = SHARED if self.words[word] >= LESSER_WORD * self.words[first] else 0.5
        return bool(self._shares[word] >= needed and self.space.words.subject_weights[word] > 0.3)


def beside(name: str, others: Iterable[str]) -> str:
    """A bare "Assignments" beside "Assignments: too long" does not count all who spoke of assignments, and says so."""
    is_japanese = bool(_JAPANESE.search(name))
    inside = regex.compile(
        rf"^{regex.escape(name)}[：がはも]"
        if is_japanese
        else rf"\b{regex.escape(name.removesuffix('s'))}s?(:| (is|are|was|were) too\b)",
        regex.IGNORECASE,
    )
    if not any(map(inside.search, others)):
        return name
    return f"{name}（その他）" if is_japanese else f"{name}: other points"


def _overlap(first: str, second: str) -> bool:
    """As "exam" and "final exam" do, or "teach" and "teacher"."""
    first, second = first.casefold(), second.casefold()
    return first in second or second in first or (len(first) > 4 and first[:5] == second[:5])


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
