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
from surveymix.themes.cues import is_heading, is_noun, is_verdict, is_whole_theme, qualities, side_name
from surveymix.themes.space import Space
from surveymix.wording import shortened, width

WIDEST, WIDEST_JAPANESE = 56, 22  # a Japanese heading is a noun, or else very short
SHORTLIST = 12  # of the most typical sentences, and of the most telling words
SHARED = 0.2  # of a theme's sentences use a word, or a synonym, for it to stand in the theme's name
SIDE_SHARE = 0.4  # of them take a side, for the name to say so
LESSER_WORD = 0.2  # a further word is this telling, beside the first
SUBJECT_SHARE = 0.28  # and use a word, for it to be what they say it of
SAME_WORD = 0.6
MOST_WORDS, MOST_READ = 2, 100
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
        is_settled = any(is_whole_theme()[quality] for quality in self._complaints[:1])
        if not self.is_divided and self.words and not is_settled:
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
            and any(word in used and words.subject_weights[word] > 0.3 for word in list(self.words)[:2])
            and (len(used) > 1 or len(side_shares) or text.lower().startswith("too "))
            and len(own) < len(used)
            and (not self._agreed or np.isin(self._agreed, used).any())
            and (not len(own) or may_add_a_word)
            and (side_shares >= SIDE_SHARE).all()
            and (len(side_shares) or self.tone != -1 or np.abs(self._side).max() < SHARED)
            and is_heading(text)
            and not self.is_private(text)
        )

    @cached_property
    def _complaints(self) -> list[int]:
        """The qualities of which much of the theme complains, such as speed."""
        strongest = np.argsort(-np.abs(self._side), kind="stable")[:2].tolist()
        return [quality for quality in strongest if self.tone == -1 and abs(self._side[quality]) >= SIDE_SHARE]

    @cached_property
    def _agreed(self) -> list[int]:
        """The nouns that many of the sentences use, the commonest first."""
        support = self._shares * self.space.words.subject_weights
        agreed = [word for word in self.words if support[word] >= SUBJECT_SHARE and self._is_noun(word)]
        return sorted(agreed, key=lambda word: -support[word])

    @cached_property
    def _texts(self) -> list[str]:
        return [self.space.texts[row] for row in np.flatnonzero(self.members)]

    @cached_property
    def _is_japanese(self) -> bool:
        return 2 * sum(bool(_JAPANESE.search(text)) for text in self._texts) > len(self._texts)

    def _from_words(self, extra: int) -> str:
        """A subject or two, or a subject and what is said of it. `extra` more words tell it from a namesake."""
        words = self.space.words
        language, joiner, colon = ("ja", "・", "：") if self._is_japanese else ("en", " and ", ": ")
        ranked = [word for word in self.words if self._is_japanese or not _JAPANESE.search(words.names[word])]
        telling = [word for word in ranked if word == ranked[0] or extra or self._is_telling(word, ranked[0])]
        nouns = [word for word in telling if self._is_noun(word)]
        said = [name for quality in self._complaints if (name := side_name(quality, self._side[quality], language))]
        if said and is_whole_theme()[self._complaints[0]] and not extra:
            return _capitalised(said[0])
        if said:  # "Too slow" is name enough, unless they agree on what is
            needs_subject = extra or self._complaints[0] == qualities().index("amount")
            nouns = [word for word in self._agreed if word in ranked] or (nouns if needs_subject else [])
        elif not self.is_divided:
            verdicts = (
                word for word in telling if self._judges(word) and not any(self._repeats(word, noun) for noun in nouns)
            )
            said = [words.names[word] for word in verdicts][:1]
        if not nouns and not said and ranked and (words.takes_a_side | words.is_negated)[ranked[0]]:
            nouns = [word for word in ranked if self._shares[word] >= SHARED and self._is_noun(word)][:1]
        chosen: list[int] = []
        for word in nouns or ([] if said else telling[: 1 + extra]):
            if not any(self._repeats(word, other) for other in chosen):
                chosen.append(word)
        subjects = [words.names[word] for word in chosen[: MOST_WORDS + extra - bool(said)]]
        return _capitalised(colon.join(self._joined(part, joiner) for part in (subjects, said) if part))

    def _is_telling(self, word: int, first: int) -> bool:
        """Beside the first word. One that is common elsewhere too must be in half the theme."""
        needed = SHARED if self.words[word] >= LESSER_WORD * self.words[first] else 0.5
        return bool(self._shares[word] >= needed and self.space.words.subject_weights[word] > 0.3)

    def _judges(self, word: int) -> bool:
        """As "confusing" does, in the theme's own tone."""
        words = self.space.words
        return bool(words.tones[word] * self.tone > JUDGES and not words.takes_a_side[word])

    def _is_noun(self, word: int) -> bool:
        words = self.space.words
        if words.takes_a_side[word] or words.is_negated[word]:
            return False
        if _JAPANESE.search(words.names[word]):  # the dictionary takes 丁寧 and 便利 for nouns
            return bool(words.kinds[word] != Kind.PREDICATE and abs(words.tones[word]) < JUDGES)
        if self.space.glossary.text.language.code != "en":
            return bool(abs(words.tones[word]) < JUDGES)
        users = words.written[:, [word]].nonzero()[0][:MOST_READ]
        return is_noun(words.names[word], "\n".join(self.space.texts[row] for row in users))

    def _repeats(self, word: int, other: int) -> bool:
        """As "exam" and "final exam" do, "teaching" and "teacher", or 部屋 and ルーム."""
        first, second = (self.space.words.names[one].casefold() for one in (word, other))
        overlaps = first in second or second in first or (len(first) > 4 and first[:4] == second[:4])
        return overlaps or self.space.synonyms[word, other] > SAME_WORD

    def _joined(self, words: list[str], joiner: str) -> str:
        """Such as "group project" if several wrote the words so, and otherwise "group and project"."""
        for phrase in (" ".join(words), " ".join(words[::-1])):
            if len(words) == 2 and sum(phrase.casefold() in text.casefold() for text in self._texts) >= max(
                2, SHARED * len(self._texts)
            ):
                return phrase
        is_english = self.space.glossary.text.language.code == "en"
        return (joiner if is_english or self._is_japanese else ", ").join(words)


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


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
