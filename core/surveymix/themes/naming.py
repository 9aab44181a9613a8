"""A theme's name, in the answers' own language.

It is a short sentence that somebody wrote, if one says what the theme says and little more. Otherwise it is the
theme's own nouns, with what is said of them: "Assignments: too long".
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import regex

from surveymix.text.words import Kind
from surveymix.themes.cues import is_heading, is_noun, is_verdict, is_whole_theme, side_name, sides_taken
from surveymix.themes.space import Space
from surveymix.wording import shortened, width

WIDEST, WIDEST_JAPANESE = 56, 22  # a Japanese heading is a noun, or else very short
SHORTLIST = 12  # of the most telling words
MOST, MANY, SOME, FEW, RARE = 0.5, 0.35, 0.2, 0.15, 0.1  # shares of a theme's sentences
OWN_WORD_COST, WIDTH_COST = 0.05, 0.003  # against a sentence's similarity to the theme
SAME_WORD = 0.6
MOST_WORDS, MOST_READ = 2, 100
VERB_WEIGHT = 0.4
JUDGES = 0.55  # a word with a stronger tone than this, such as "confusing", says how something is and not what

_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_JAPANESE_ADJECTIVE = regex.compile(r"(?<=\p{Han}[しきさな]?)い$")  # 広い, whose noun is 広さ


@dataclass(frozen=True, eq=False)
class Namer:
    """Names one theme. Arrays have a row for each sampled sentence."""

    space: Space
    members: np.ndarray
    similarity: np.ndarray
    fits_best: np.ndarray  # better than it fits any other theme
    sides: np.ndarray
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
        texts, typical = self.space.texts, rows[: min(MOST_READ, (len(rows) + 1) // 2)].tolist()
        is_settled = any(is_whole_theme()[quality] for quality in self._complaints[:1])
        if not self.is_divided and not is_settled:
            fitting = sorted(filter(self._could_name, typical), key=self._merit, reverse=True)
            # A verb or an adjective alone is no name, so with nothing else to go by any typical sentence does better.
            is_vague = not (self._nouns or self._complaints)
            yield from (_as_name(texts[row]) for row in fitting if is_vague or self._speaks_for_all(row))
        yield from filter(None, (self._from_words(extra) for extra in range(3)))
        yield shortened(min((texts[row] for row in typical[:3]), key=width), WIDEST)

    @cached_property
    def _side(self) -> np.ndarray:
        """For each quality, the share who find much of it less the share who find little."""
        return np.average(self.sides[self.members], axis=0, weights=self.space.weights[self.members])

    @cached_property
    def _shares(self) -> np.ndarray:
        """For each word, the share of the sentences that use it or a synonym; 0 if only one does."""
        uses = self.space.uses_in(self.members)
        return np.where(uses > 1.5, uses / self.space.weights[self.members].sum(), 0)

    @cached_property
    def _written(self) -> np.ndarray:
        """As `_shares`, but of the word itself."""
        weights = self.space.weights * self.members
        uses = weights @ self.space.words.written
        return np.where(uses > 1.5, uses / weights.sum(), 0)

    def _used(self, row: int) -> np.ndarray:
        return self.space.words.written[[row]].indices

    def _own(self, row: int) -> list[int]:
        """A sentence's words that few of the others use, apart from the "good" of "Good examples"."""
        return [
            word
            for word in self._used(row)
            if (self._written[word] < RARE or self._shares[word] < (MANY if self._is_noun(word) else SOME))
            and not is_verdict(self.space.words.names[word])
        ]

    def _merit(self, row: int) -> float:
        return self.similarity[row] - OWN_WORD_COST * len(self._own(row)) - WIDTH_COST * width(self.space.texts[row])

    def _could_name(self, row: int) -> bool:
        """Whether a sentence reads as a heading, on the theme's subject, in its tone and on its side."""
        text = self.space.texts[row]
        if width(_as_name(text)) > (WIDEST_JAPANESE if _JAPANESE.search(text) else WIDEST):
            return False
        used, side_shares = self._used(row), (self._side * self.sides[row])[self.sides[row] != 0]
        return bool(
            self.fits_best[row]
            and self.signs[row] * self.tone >= abs(self.tone)
            and np.isin(self._agreed or list(self.words)[:2], used).any()
            and (len(used) > 1 or (len(side_shares) and not self.space.words.takes_a_side[used].any()))
            and (side_shares >= MANY).all()
            and (len(side_shares) or self.tone != -1 or np.abs(self._side).max() < MANY)
            and is_heading(_as_name(text))
            and not self.is_private(text)
        )

    def _speaks_for_all(self, row: int) -> bool:
        """It may have one word of its own only if, without it, it still has the subject and what is said of it."""
        used, own = self._used(row), self._own(row)
        n_agreed, takes_a_side = np.isin(self._agreed, used).sum(), self.sides[row].any()
        if len(own):
            return bool(len(own) == 1 and n_agreed + takes_a_side >= 2)
        return bool(takes_a_side or np.isin(list(self.words)[:2], used).any())

    @cached_property
    def _complaints(self) -> list[int]:
        """The qualities of which much of the theme complains, such as speed."""
        strongest = np.argsort(-np.abs(self._side), kind="stable")[:2].tolist()
        return [quality for quality in strongest if self.tone == -1 and abs(self._side[quality]) >= MOST]

    @cached_property
    def _ranked(self) -> list[int]:
        """The telling words in the language of the name."""
        return [word for word in self.words if self._is_japanese or not _JAPANESE.search(self.space.words.names[word])]

    @cached_property
    def _nouns(self) -> list[int]:
        """The nouns that stand for the theme. After the first word, they must be rare outside it."""
        weights, words = self.space.weights, self.space.words
        is_inside = (weights * self.members) @ words.written >= MOST * (weights @ words.written)
        is_telling = is_inside & (self._written >= FEW) & (words.subject_weights > 0.3)
        is_telling &= np.array(
            [len(name) > 1 for name in words.names], bool
        )  # 手 and 階 say little beside another word
        is_telling[self._ranked[:1]] = True
        nouns = [word for word in self._ranked if is_telling[word] and self._is_noun(word)]
        return nouns if self._shares[nouns].sum() >= MANY else []

    @cached_property
    def _agreed(self) -> list[int]:
        """The nouns that most of the sentences use."""
        return [word for word in self._ranked if self._shares[word] >= MOST and self._is_noun(word)]

    @cached_property
    def _texts(self) -> list[str]:
        return [self.space.texts[row] for row in np.flatnonzero(self.members)]

    @cached_property
    def _is_japanese(self) -> bool:
        return 2 * sum(bool(_JAPANESE.search(text)) for text in self._texts) > len(self._texts)

    def _from_words(self, extra: int) -> str:
        """A subject or two, or a subject and what is said of it. `extra` more words tell it from a namesake."""
        words = self.space.words
        language = "ja" if self._is_japanese else "en"
        said = [name for quality in self._complaints if (name := side_name(quality, self._side[quality], language))]
        if said and is_whole_theme()[self._complaints[0]] and not extra:
            return _capitalised(said[0])
        nouns = self._agreed if said else self._nouns  # "Too slow" is name enough, unless they agree on what is
        if extra or not (nouns or said):
            needed = MOST if words.takes_a_side[self._ranked[:1]].any() else SOME  # "easy" may be said of anything
            shared = (word for word in self._ranked if extra or self._shares[word] >= needed)
            nouns = [*nouns, *(shared if extra > 1 else filter(self._is_noun, shared))]
        if nouns and not said:
            verdicts = filter(self._judges, np.argsort(-self._written, kind="stable")[:SHORTLIST].tolist())
            said = [words.names[word] for word in verdicts if not self._repeats(word, nouns[0])][:1]
        chosen: list[int] = []
        for word in nouns or ([] if said else self._ranked[: 1 + extra]):
            if not any(self._repeats(word, other) for other in chosen):
                chosen.append(word)
        subjects = [words.names[word] for word in chosen[: MOST_WORDS + (extra == 1) - bool(said)]]
        if (
            len(subjects) == len(said) == 1
            and is_verdict(said[0])
            and self._count(phrase := f"{said[0]} {subjects[0]}")
        ):
            return _capitalised(phrase)
        if subjects and nouns:
            parts = self._joined(subjects), self._listed(said)
            return _capitalised(("が" if self._is_japanese else ": ").join(filter(None, parts)))
        # A verdict with no one subject is given those that come up most: "Too hard (e.g. essays, proofs)".
        verdict = _capitalised(self._listed(said or [_JAPANESE_ADJECTIVE.sub("さ", word) for word in subjects]))
        common = [word for word in self._ranked if self._written[word] >= FEW and self._is_noun(word)]
        examples = self._listed(
            [words.names[word] for word in sorted(common, key=lambda word: -self._written[word])[:2]]
        )
        if not (examples and (said or words.takes_a_side[self._ranked[0]])):
            return verdict
        return f"{verdict}（{examples}など）" if self._is_japanese else f"{verdict} (e.g. {examples})"

    def _judges(self, word: int) -> bool:
        """As "confusing" does in the theme's own tone, and "easy" if most take that side, whatever their tone."""
        words, name = self.space.words, self.space.words.names[word]
        if self._written[word] < SOME or self._is_japanese != bool(_JAPANESE.search(name)):
            return False
        if words.takes_a_side[word]:
            shares = self._side * sides_taken([name])[0]
            return bool(shares.max() >= MOST and side_name(int(shares.argmax()), 1, "en") and not name.endswith("ly"))
        # "Great" adds nothing to the count of praise, and a noun such as 問題 is more often a subject.
        if words.subject_weights[word] < 0.25 or (words.kinds[word] == Kind.NOUN and self._shares[word] < MOST):
            return False
        return bool(not self.is_divided and words.tones[word] * self.tone > (0 if is_verdict(name) else JUDGES))

    def _is_noun(self, word: int) -> bool:
        words = self.space.words
        if words.takes_a_side[word] or words.is_negated[word]:
            return False
        if _JAPANESE.search(words.names[word]):  # the dictionary takes 丁寧 and 便利 for nouns, and 近く too
            is_noun_in_form = words.kinds[word] != Kind.PREDICATE and not words.names[word].endswith("く")
            return bool(is_noun_in_form and abs(words.tones[word]) < JUDGES)
        if self.space.glossary.text.language.code != "en":
            return bool(abs(words.tones[word]) < JUDGES)
        if " " in words.names[word] and word in self._ranked[:1]:
            return True
        users = words.written[:, [word]].nonzero()[0][:MOST_READ]
        return is_noun(words.names[word], [self.space.texts[row] for row in users])

    def _repeats(self, word: int, other: int) -> bool:
        """As "exam" and "final exam" do, "teaching" and "teacher", or 部屋 and ルーム."""
        first, second = (self.space.words.names[one].casefold() for one in (word, other))
        overlaps = first in second or second in first or (len(first) > 4 and first[:4] == second[:4])
        return overlaps or self.space.synonyms[word, other] > SAME_WORD

    def _count(self, phrase: str) -> int:
        return sum(phrase.casefold() in text.casefold() for text in self._texts)

    def _listed(self, words: list[str]) -> str:
        return ("・" if self._is_japanese else ", ").join(words)

    def _joined(self, words: list[str]) -> str:
        """Such as "group project" if several wrote the words so, and otherwise "group and project"."""
        for link, pair in product((" ", " of ", "の"), (words, words[::-1]) if len(words) == 2 else ()):
            phrase = link.join(pair)
            if self._count(phrase) >= max(2, SOME * len(self._texts)):
                return phrase
        joiner = "と" if self._is_japanese else " and " if self.space.glossary.text.language.code == "en" else ", "
        return joiner.join(words) if len(words) == 2 else self._listed(words)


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


def _as_name(sentence: str) -> str:
    return _capitalised(sentence.rstrip(".。!！ ").removesuffix("です"))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
