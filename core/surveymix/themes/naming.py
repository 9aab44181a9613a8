"""A theme's name, in the answers' own language.

It says no more than most of the theme's sentences do: their subject and their verdict on it ("Unclear lectures"), a
short sentence of theirs whose every word many share, or the subject alone.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product

import numpy as np
import regex

from surveymix.themes.cues import is_heading, is_verdict, is_whole_theme, qualities
from surveymix.themes.discovery import subject_shares
from surveymix.themes.space import Space
from surveymix.themes.subjects import LEAST_WEIGHT, NEARLY_ALL, SAME, Subject, is_whole_word, on_subject, subject_of
from surveymix.themes.verdicts import Verdict, verdicts_in
from surveymix.wording import shortened, width

WIDEST = 56
SHORTLIST = 12  # of the most telling words
CLEAR_MAJORITY, MOST, ENOUGH, MANY, SOME = 0.6, 0.5, 0.4, 0.35, 0.25  # shares of a theme's sentences
WIDTH_COST = 0.003  # against a sentence's similarity to the theme
MOST_READ = 100
GENERAL = 0.25  # how surely its telling words must name a subject

_JAPANESE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


@dataclass(frozen=True, eq=False)
class Namer:
    """Names one theme. Arrays have a row for each sampled sentence."""

    space: Space
    members: np.ndarray
    similarity: np.ndarray
    fits_best: np.ndarray  # better than it fits any other theme
    sides: np.ndarray
    signs: np.ndarray  # of each sentence's tone
    tone: int  # the sign of most of the theme, or 0 if it is divided
    is_private: Callable[[str], bool]  # such as a person's name, which a report would have to mask

    @cached_property
    def words(self) -> list[int]:
        """The telling words, as places in the space's words. The best comes first."""
        words = self.space.words
        uses = self._weights @ words.written[self.members]
        scores = uses**2 / (self.space.weights @ words.written + 2) * (0.02 + words.subject_weights)
        ranked = np.argsort(-scores, kind="stable")[:SHORTLIST].tolist()
        return [word for word in ranked if scores[word] > 0 and not words.is_private[word]]

    @cached_property
    def true_names(self) -> list[str]:
        """The names that hold for most of the sentences, the best first. A theme with none is a mixed bag."""
        topics = [self._topic if self._share >= ENOUGH else "", self._shared_quality()]
        if self._share < MOST:
            topics.reverse()
        names = [self._judgement(), self._request(), *self._sentences(), *topics, self._shared_word()]
        return [_capitalised(name) for name in names if name]

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is named by its subject alone."""
        return self.true_names[:1] == [_capitalised(self._topic)]

    @property
    def makes_a_point(self) -> bool:
        """Whether its name says more than its subject does, and more than that it is praised."""
        return not (self.is_bare or (self.tone == 1 and self._share >= MOST))

    @cached_property
    def is_general(self) -> bool:
        """Whether it is a verdict on the whole, such as "Great course"."""
        return bool(subject_shares(self.space, self.members[:, None])[0] < GENERAL)

    @cached_property
    def is_partial(self) -> bool:
        """Whether it is named by its subject alone, on which many sentences are elsewhere."""
        if not (self.subject and self.is_bare):
            return False
        about = on_subject(self.space, self.subject.word)
        return bool(self.space.weights[about & self.members].sum() < NEARLY_ALL * self.space.weights[about].sum())

    def names(self) -> Iterator[str]:
        """The best name, then others in case it is taken."""
        yield from self.true_names
        nouns = [word for word in self.words if self._is_allowed[word] and self.space.words.is_noun[word]]
        nouns = [word for word in nouns if is_whole_word(self.space.words.headings[word])]
        for count in range(2, min(len(nouns), 3) + 1):
            yield _capitalised(self._joined([self._spelt(word) for word in nouns[:count]]))
        typical = sorted((self.space.texts[row] for row in self._typical), key=lambda text: not is_heading(text))
        yield shortened(_as_name(min(typical[:3], key=width)), WIDEST)

    def _judgement(self) -> str:
        """Such as "Clear explanations", "Assignments too hard" or "Too much work"."""
        verdict, share = next(iter(self._verdicts(self.tone)), (None, 0))
        if verdict is None or share < CLEAR_MAJORITY:
            return ""
        said = verdict.name(self._language)
        if verdict.is_side and is_whole_theme()[qualities().index(verdict.quality)]:
            return said
        subject = self._noun if self._share >= MOST and self._noun[:4] != said[:4] else ""
        if subject in {"", *(Verdict(quality, 1).noun(self._language) for quality in qualities())}:
            return said if verdict.noun(self._language) else ""
        if self._language == "ja":
            return f"{subject}が{said}"
        return f"{subject} {said}" if verdict.is_side else f"{said} {subject}"

    def _request(self) -> str:
        """Such as "More examples", if that is how they put it."""
        if self.tone != -1 or self._share < MOST or self._language != "en":
            return ""
        phrase = regex.escape(self._noun.casefold().removesuffix("s"))
        counts = Counter(
            found[1]
            for text in self._texts
            if (found := regex.search(rf"\b(more|less|fewer|too much|too many) (\w+ )?{phrase}", text.casefold()))
        )
        lead, count = next(iter(counts.most_common(1)), ("", 0))
        if count >= max(2, MANY * len(self._texts)):
            return f"{lead} {self._noun}"
        # Those who want more guidance, hints or help with an essay do not want more essays.
        wish = regex.compile(rf"more \w+ \w+ (the )?{phrase}s?\W*$", regex.IGNORECASE, cache_pattern=False)
        wishes = (self.space.texts[row] for row in self._typical if self._side[qualities().index("amount")] <= -MOST)
        return next(
            (_as_name(found[0]) for found in map(wish.search, wishes) if found and not self.is_private(found[0])), ""
        )

    def _sentences(self) -> list[str]:
        """Those that could head the theme, the best first."""
        if self._language == "ja" or self.tone != -1:  # a Japanese heading is a noun, and so is one of praise
            return []
        texts = self.space.texts
        fitting = [row for row in self._typical if self._speaks_for_all(row) and self._reads_as_a_heading(row)]
        fitting.sort(key=lambda row: WIDTH_COST * width(texts[row]) - self.similarity[row])
        return [_as_name(texts[row]) for row in fitting]

    @cached_property
    def _topic(self) -> str:
        """The subject, in a phrase such as "group project" if several wrote it so."""
        others = [self._spelt(word) for word in self.words[:4] if self.space.words.is_noun[word] and self.subject]
        for other, link in product(others, (" ", " of ", "の")):
            for phrase in map(link.join, permutations([self._noun, other])):
                if self._count(phrase) >= max(2, SOME * len(self._texts)):
                    return phrase
        return self._noun

    def _shared_quality(self) -> str:
        """Such as "Cleanliness" or "Temperature", which many speak of, whichever way."""
        shares = defaultdict[str, float](float)
        for sign in (1, -1):
            sided = np.average(self.sides[self.members] == sign, axis=0, weights=self._weights)
            judged = {verdict: share for verdict, share in self._verdicts(sign) if not verdict.is_side}
            judged |= {Verdict(quality, sign): share for quality, share in zip(qualities(), sided, strict=True)}
            for verdict, share in judged.items():
                shares[verdict.noun(self._language)] += share
        return max((noun for noun in shares if noun and shares[noun] >= ENOUGH), key=shares.__getitem__, default="")

    def _shared_word(self) -> str:
        """For a theme with no noun, such as "Friendly"."""
        words = self.space.words
        is_own = (self._shares >= MOST) & (self.space.frequency < MOST * self.space.weights.sum())
        shared = (word for word in self.words[:2] if self._is_allowed[word] and is_own[word])
        telling = (
            word for word in shared if words.subject_weights[word] > LEAST_WEIGHT and not words.takes_a_side[word]
        )
        headings = (words.headings[word] for word in telling)
        return next((word for word in headings if is_whole_word(word) and not word.endswith("ly")), "")

    def _speaks_for_all(self, row: int) -> bool:
        """Whether a sentence ties together what many of the others do, with one word of its own at most."""
        words = self.space.words
        said = [word for word in words.written[[row]].indices if not is_verdict(words.names[word])]
        is_repeat = np.triu(self.space.synonyms[said][:, said].toarray() > SAME, 1).any(axis=0)
        shares = np.sort(self._shares[said][~is_repeat])[::-1]
        side_shares = (self._side * self.sides[row])[self.sides[row] != 0]
        return bool(
            len(shares) >= 2
            and ((shares >= MANY).all() or (len(shares) == 3 and shares[1] >= MOST))
            and (side_shares >= MANY).all()
            and (len(side_shares) or np.abs(self._side).max() < MANY)
        )

    def _reads_as_a_heading(self, row: int) -> bool:
        """Short, impersonal, and in the theme's tone."""
        text = self.space.texts[row]
        return bool(
            self.fits_best[row]
            and self.signs[row] == self.tone
            and width(_as_name(text)) <= WIDEST
            and is_heading(_as_name(text))
            and not self.is_private(text)
        )

    def _verdicts(self, sign: int) -> list[tuple[Verdict, float]]:
        """Those of the sentences in one tone, each with its share of all the sentences. The commonest comes first."""
        rows = np.flatnonzero(self.members & (self.signs == sign) & bool(sign))
        counts = Counter[Verdict]()
        for row, own in zip(rows, verdicts_in([self.space.texts[row] for row in rows], sign), strict=True):
            counts.update(dict.fromkeys(sorted(own), int(self.space.weights[row])))
        return [(verdict, count / self._weights.sum()) for verdict, count in counts.most_common() if count > 1]

    def _spelt(self, word: int) -> str:
        """As it stands inside a name."""
        name = self.space.words.headings[word]
        if name.istitle() and any(name.lower() in text for text in self._texts):
            name = name.lower()
        plural = f"{name}s" if self._language == "en" else name
        return plural if self._count(plural) > max(1, self._count(name) / 2) else name

    def _count(self, phrase: str) -> int:
        """The sentences that have a phrase, and not just a longer word that starts with it."""
        pattern = regex.compile(rf"{regex.escape(phrase)}(?![a-z])", regex.IGNORECASE, cache_pattern=False)
        return sum(bool(pattern.search(text)) for text in self._texts)

    def _joined(self, words: list[str]) -> str:
        if self._language == "ja":
            return "・".join(words)
        return (" and " if len(words) == 2 and self._language == "en" else ", ").join(words)

    @cached_property
    def subject(self) -> Subject | None:
        return subject_of(self.space, self.members, self._is_allowed)

    @cached_property
    def _noun(self) -> str:
        return self._spelt(self.subject.word) if self.subject else ""

    @property
    def _share(self) -> float:
        return self.subject.share if self.subject else 0

    @cached_property
    def _is_allowed(self) -> np.ndarray:
        """For each word, whether it is in the language of the name."""
        names = self.space.words.names
        return np.array([self._language == "ja" or not _JAPANESE.search(name) for name in names], bool)

    @cached_property
    def _language(self) -> str:
        is_japanese = 2 * sum(bool(_JAPANESE.search(text)) for text in self._texts) > len(self._texts)
        return "ja" if is_japanese else self.space.glossary.text.language.code

    @cached_property
    def _typical(self) -> list[int]:
        """The nearer half of the sentences, the nearest first."""
        rows = np.flatnonzero(self.members)
        return rows[np.argsort(-self.similarity[rows], kind="stable")][: min(MOST_READ, (len(rows) + 1) // 2)].tolist()

    @cached_property
    def _side(self) -> np.ndarray:
        """For each quality, the share who find much of it less the share who find little."""
        return np.average(self.sides[self.members], axis=0, weights=self._weights)

    @cached_property
    def _shares(self) -> np.ndarray:
        """For each word, the share of the sentences that use it or a close synonym; 0 if only one does."""
        uses = self._weights @ (self.space.words.used[self.members] @ (self.space.synonyms > SAME)).sign()
        return np.where(uses > 1.5, uses / self._weights.sum(), 0)

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.space.weights[self.members]

    @cached_property
    def _texts(self) -> list[str]:
        return [self.space.texts[row] for row in np.flatnonzero(self.members)]


def beside(name: str, others: Iterable[str]) -> str:
    """A bare "Assignments" beside "Assignments too hard" does not count all who spoke of assignments, and says so."""
    is_japanese = bool(_JAPANESE.search(name))
    inside = rf"^{regex.escape(name)}が" if is_japanese else rf"\b{regex.escape(name.removesuffix('s'))}s?\b"
    if not any(map(regex.compile(inside, regex.IGNORECASE, cache_pattern=False).search, others)):
        return name
    return f"{name}（その他）" if is_japanese else f"{name}: other points"


def _as_name(sentence: str) -> str:
    return _capitalised(sentence.rstrip(".。!！ ").removesuffix("です"))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
