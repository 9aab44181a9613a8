"""What the sentences of one theme have in common: their words, their subject and their verdicts."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from surveymix.themes.discovery import subject_shares
from surveymix.themes.space import JAPANESE, Space
from surveymix.themes.subjects import NEARLY_ALL, SAME, Subject, on_subject, subject_of
from surveymix.themes.verdicts import Verdict

SHORTLIST, MOST_READ = 12, 100  # of the most telling words, and of the most typical sentences
GENERAL = 0.25  # how surely the telling words must name a subject
SETTING = 1 / 3  # of the sentences


@dataclass(frozen=True, eq=False)
class Gist:
    """Arrays have a row for each sampled sentence, and shares are of the theme's sentences."""

    space: Space
    members: np.ndarray
    similarity: np.ndarray
    fits_best: np.ndarray  # better than it fits any other theme
    signs: np.ndarray  # of each sentence's tone
    tone: int  # the sign of most of the theme, or 0 if it is divided

    @cached_property
    def texts(self) -> list[str]:
        return [self.space.texts[row] for row in np.flatnonzero(self.members)]

    @cached_property
    def typical(self) -> list[int]:
        """The nearer half of the sentences, the nearest first."""
        rows = np.flatnonzero(self.members)
        return rows[np.argsort(-self.similarity[rows], kind="stable")][: min(MOST_READ, (len(rows) + 1) // 2)].tolist()

    @cached_property
    def language(self) -> str:
        is_japanese = 2 * sum(bool(JAPANESE.search(text)) for text in self.texts) > len(self.texts)
        return "ja" if is_japanese else self.space.glossary.text.language.code

    @cached_property
    def in_language(self) -> np.ndarray:
        """For each word, whether a reader of the theme's language can read it."""
        return ~self.space.words.is_japanese | (self.language == "ja")

    @cached_property
    def words(self) -> list[int]:
        """The telling words, as places in the space's words. The best comes first."""
        words = self.space.words
        uses = self._weights @ words.written[self.members]
        scores = uses**2 / (self.space.weights @ words.written + 2) * (0.02 + words.subject_weights)
        ranked = np.argsort(-scores, kind="stable")[:SHORTLIST].tolist()
        return [word for word in ranked if scores[word] > 0 and not words.is_private[word]]

    @cached_property
    def word_shares(self) -> np.ndarray:
        """For each word, the share that use it or a close synonym; 0 if only one sentence does."""
        uses = self._weights @ (self.space.words.used[self.members] @ (self.space.synonyms > SAME)).sign()
        return np.where(uses > 1.5, uses / self._weights.sum(), 0)

    @cached_property
    def subject(self) -> Subject | None:
        """None if it is only the setting of the praise: "clears up what I missed in the lectures"."""
        subject = subject_of(self.space, self.members, self.in_language)
        if subject is None or self.tone != 1:
            return subject
        stem = regex.escape(self.space.words.names[subject.word].removesuffix("s"))
        as_setting = self.matches(rf"\b(?:in|than|from|during|after) (?:the |our |a )?{stem}")
        return subject if sum(as_setting.values()) < SETTING else None

    @property
    def subject_share(self) -> float:
        return self.subject.share if self.subject else 0

    @cached_property
    def is_general(self) -> bool:
        """Whether it is a verdict on the whole, such as "Great course"."""
        return bool(subject_shares(self.space, self.members[:, None])[0] < GENERAL)

    @cached_property
    def net_sides(self) -> np.ndarray:
        """For each quality, the share who find much of it less the share who find little."""
        return self.side_shares(1) - self.side_shares(-1)

    @cached_property
    def verdicts(self) -> dict[int, dict[Verdict, float]]:
        """For praise (1) and for complaint (-1), the share of each verdict that recurs. The commonest comes first."""
        found = {}
        for sign in (1, -1):
            rows, counts = np.flatnonzero(self.members & (self.signs == sign)), Counter[Verdict]()
            for row in rows.tolist():
                counts.update(dict.fromkeys(sorted(self.space.verdicts(row, sign)), int(self.space.weights[row])))
            found[sign] = {verdict: count / self._weights.sum() for verdict, count in counts.most_common() if count > 1}
        return found

    def side_shares(self, side: int) -> np.ndarray:
        """For each quality, the share who find much of it (1), or little (-1)."""
        return np.average(self.space.sides[self.members] == side, axis=0, weights=self._weights)

    def share_with(self, phrase: str) -> float:
        """The share that have a phrase, and not just a longer word that starts with it; 0 if it is written once."""
        if self._folded.count(phrase.casefold()) < 2:
            return 0
        return sum(self.matches(rf"{regex.escape(phrase)}(?![a-z])").values())

    def holds_its_subject(self, together_with: np.ndarray | bool = False) -> bool:
        """Whether nearly all sentences on its subject are in it, or in another theme's members."""
        about = on_subject(self.space, self.subject.word) if self.subject else self.members
        weights = self.space.weights
        return bool(weights[about & (self.members | together_with)].sum() >= NEARLY_ALL * weights[about].sum())

    def matches(self, pattern: str) -> dict[str, float]:
        """What a pattern finds, or its first group, with its share; the commonest first."""
        compiled = regex.compile(pattern, regex.IGNORECASE, cache_pattern=False)  # it holds a respondent's word
        counts = Counter[str]()
        for found, weight in zip(map(compiled.search, self.texts), self._weights, strict=True):
            if found:
                counts[found[bool(compiled.groups)]] += int(weight)
        return {text: count / self._weights.sum() for text, count in counts.most_common()}

    @cached_property
    def _folded(self) -> str:
        return "\n".join(self.texts).casefold()

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.space.weights[self.members]
