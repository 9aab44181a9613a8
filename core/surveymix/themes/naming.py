"""A theme's name, in the answers' own language.

It says no more than most of the theme's sentences do: their subject and their verdict on it ("Unclear lectures"), a
short sentence of theirs whose words many share, or the subject alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product

import numpy as np
import regex

from surveymix.themes.cues import is_heading, is_verdict, is_whole_theme, qualities
from surveymix.themes.gist import Gist
from surveymix.themes.space import JAPANESE
from surveymix.themes.subjects import LEAST_WEIGHT, NEARLY_ALL, SAME, is_whole_word
from surveymix.themes.verdicts import Verdict, narrows, quality_named
from surveymix.wording import shortened, width

WIDEST = 56
CLEAR_MAJORITY, MOST, ENOUGH, MANY, SOME = 0.6, 0.5, 0.4, 0.35, 0.25  # shares of a theme's sentences
WIDTH_COST = 0.003  # against a sentence's similarity to the theme
GENERAL_NAMES = {  # by the sign of the tone
    "en": ("general remarks", "general praise", "general complaints"),
    "ja": ("全般的な感想", "全般的な好評", "全般的な不満"),
}

_NOUN_LETTER = r"[\p{Han}\p{Katakana}ーA-Z]"


@dataclass(frozen=True, eq=False)
class Namer:
    gist: Gist
    is_private: Callable[[str], bool]  # such as a person's name, which a report would have to mask

    @cached_property
    def true_names(self) -> list[str]:
        """The names that hold for most of the sentences, the best first. A theme with none is a mixed bag."""
        topics = [self._topic if self.gist.subject_share >= ENOUGH else "", self._shared_quality()]
        if self.gist.subject_share < MOST:
            topics.reverse()
        names = [self._judgement(), self._request(), *self._sentences(), *topics, self._shared_word()]
        if self.gist.is_general and self.gist.language in GENERAL_NAMES:
            names.append(GENERAL_NAMES[self.gist.language][self.gist.tone])
        return [_capitalised(name) for name in names if name]

    @property
    def is_bare(self) -> bool:
        """Whether it is named by its subject alone."""
        return self.true_names[:1] == [_capitalised(self._topic)]

    @property
    def makes_a_point(self) -> bool:
        """Whether its name says more than its subject does, and more than that it is praised."""
        return not (self.is_bare or (self.gist.tone == 1 and self.gist.subject_share >= MOST))

    def names(self) -> Iterator[str]:
        """The best name, then others in case it is taken."""
        yield from self.true_names
        for count in range(2, min(len(self._nouns), 3) + 1):
            yield _capitalised(self._joined(self._nouns[:count]))
        typical = sorted((self.gist.space.texts[row] for row in self.gist.typical), key=is_heading, reverse=True)
        yield shortened(_as_name(min(typical[:3], key=width)), WIDEST)

    def subjects(self, name: str) -> tuple[str, ...]:
        """The telling nouns, less those that the theme's name has, or that only name its verdict, as "pace" does."""
        words = self.gist.space.words
        is_subject = (
            words.is_noun & self.gist.in_language & (words.subject_weights > LEAST_WEIGHT) & ~words.takes_a_side
        )
        nouns = (self._spelt(word) for word in self.gist.words if is_subject[word] and words.names[word] not in name)
        return tuple(noun for noun in dict.fromkeys(nouns) if is_whole_word(noun) and not quality_named(noun))

    def _judgement(self) -> str:
        """Such as "Clear explanations", "Assignments too hard" or "Too much work"."""
        language = self.gist.language
        verdict, share = next(iter(self.gist.verdicts.get(self.gist.tone, {}).items()), (None, 0))
        if verdict is None or share < CLEAR_MAJORITY or not (said := verdict.name(language)):
            return ""
        if verdict.is_side and is_whole_theme()[qualities().index(verdict.quality)]:
            return said
        # "Helpful help" and "Difficulty too hard" say one thing twice.
        is_echo = self._noun[:4] == said[:4] or quality_named(self._noun)
        if is_echo or self.gist.subject_share < NEARLY_ALL:
            return said if verdict.noun(language) else ""
        if language == "ja":
            return f"{self._noun}が{said}"
        return f"{self._noun} {said}" if verdict.is_side else f"{said} {self._noun}"

    def _request(self) -> str:
        """Such as "More examples", if that is how they put it."""
        gist = self.gist
        if gist.tone != -1 or gist.subject_share < MOST or gist.language != "en":
            return ""
        stem = regex.escape(self._noun.removesuffix("s"))
        for lead in ("more", "less", "fewer", "too much", "too many"):
            if sum(gist.matches(rf"\b{lead} (?:\w+ )?{stem}").values()) >= MANY:
                return f"{lead} {self._noun}"
        if gist.net_sides[qualities().index("amount")] > -MOST:
            return ""
        # Those who want more guidance, hints or help with an essay do not want more essays.
        wishes = gist.matches(rf"\bmore \w+ \w+ (?:the )?{stem}s?\W*$")
        typical = (wish for row in gist.typical for wish in wishes if gist.space.texts[row].endswith(wish))
        return next((_as_name(wish) for wish in typical if not self.is_private(wish)), "")

    def _sentences(self) -> list[str]:
        """The complaints that could head the theme, the best first. Praise, and any Japanese heading, is a noun."""
        gist, texts = self.gist, self.gist.space.texts
        if gist.language == "ja" or gist.tone != -1:
            return []
        fitting = [row for row in gist.typical if self._reads_as_a_heading(row) and self._speaks_for_all(row)]
        fitting.sort(key=lambda row: WIDTH_COST * width(texts[row]) - gist.similarity[row])
        return [_as_name(texts[row]) for row in fitting if not self.is_private(texts[row])]

    def _reads_as_a_heading(self, row: int) -> bool:
        name = _as_name(self.gist.space.texts[row])
        is_its_own = self.gist.fits_best[row] and self.gist.signs[row] == self.gist.tone
        return bool(is_its_own and width(name) <= WIDEST and is_heading(name))

    def _speaks_for_all(self, row: int) -> bool:
        """Whether a sentence ties together what many of the others do, with one word of its own at most."""
        gist, words = self.gist, self.gist.space.words
        said = [word for word in words.written[[row]].indices if not is_verdict(words.names[word])]
        is_repeat = np.triu(gist.space.synonyms[said][:, said].toarray() > SAME, 1).any(axis=0)
        shares = np.sort(gist.word_shares[said][~is_repeat])[::-1]
        side_shares = (gist.net_sides * gist.space.sides[row])[gist.space.sides[row] != 0]
        return bool(
            len(shares) >= 2
            and ((shares >= MANY).all() or (len(shares) == 3 and shares[1] >= MOST))
            and (side_shares >= CLEAR_MAJORITY).all()
            and (len(side_shares) or (gist.side_shares(1) + gist.side_shares(-1)).max() < MANY)
        )

    @cached_property
    def _topic(self) -> str:
        """The subject, in a phrase such as "group project" if several wrote it so."""
        gist = self.gist
        if not gist.subject or gist.language == "ja":
            return self._noun
        for other, link in product((noun for noun in self._nouns if " " not in noun), (" ", " of ")):
            for phrase in map(link.join, permutations([self._noun, other])):
                if gist.share_with(phrase) >= SOME:
                    return phrase
        return self._noun

    def _shared_quality(self) -> str:
        """Such as "Cleanliness" or "Temperature", which many speak of, whichever way."""
        shares = defaultdict[str, float](float)
        for sign, verdicts in self.gist.verdicts.items():
            judged = {verdict: share for verdict, share in verdicts.items() if not verdict.is_side}
            for quality, share in zip(qualities(), self.gist.side_shares(sign), strict=True):
                judged[Verdict(quality, sign)] = share
            for verdict, share in judged.items():
                shares[verdict.noun(self.gist.language)] += share
        return max((noun for noun in shares if noun and shares[noun] >= ENOUGH), key=shares.__getitem__, default="")

    def _shared_word(self) -> str:
        """For a theme with no noun, such as "Hands-on"."""
        gist, space = self.gist, self.gist.space
        is_own = (gist.word_shares >= MOST) & (space.frequency < MOST * space.weights.sum())
        is_telling = gist.in_language & (space.words.subject_weights > LEAST_WEIGHT) & ~space.words.takes_a_side
        is_telling &= ~space.words.is_noun
        headings = (space.words.headings[word] for word in gist.words[:2] if is_own[word] and is_telling[word])
        return next((word for word in headings if is_whole_word(word) and not word.endswith("ly")), "")

    @cached_property
    def _noun(self) -> str:
        """In Japanese, with the nouns that mostly stand around it: 外部講師 for 講師, and マイクの音 for 音."""
        gist = self.gist
        if gist.subject is None:
            return ""
        if gist.language == "ja":
            written = gist.space.words.names[gist.subject.compound]
            for lead, least in ((f"{_NOUN_LETTER}{{2,8}}の", MOST), ("", MANY)):
                found = gist.matches(f"{lead}{_NOUN_LETTER}*{regex.escape(written)}{_NOUN_LETTER}*")
                phrase, share = next(iter(found.items()), ("", 0))
                is_longer = phrase not in written
                if is_longer and share >= least and width(phrase) <= WIDEST / 2 and not self.is_private(phrase):
                    return phrase
        return self._spelt(gist.subject.compound)

    @cached_property
    def _nouns(self) -> list[str]:
        """The most telling few."""
        is_noun = self.gist.space.words.is_noun & self.gist.in_language
        return list(filter(is_whole_word, map(self._spelt, [word for word in self.gist.words if is_noun[word]][:3])))

    def _spelt(self, word: int) -> str:
        """As it stands inside a name."""
        name = self.gist.space.words.headings[word]
        if name.istitle() and any(name.lower() in text for text in self.gist.texts):
            name = name.lower()
        is_plural = self.gist.language == "en" and self.gist.share_with(f"{name}s") > self.gist.share_with(name) / 2
        return f"{name}s" if is_plural else name

    def _joined(self, words: list[str]) -> str:
        if self.gist.language == "ja":
            return "・".join(words)
        return (" and " if len(words) == 2 and self.gist.language == "en" else ", ").join(words)


def beside(name: str, others: Iterable[str]) -> str:
    """A bare "Assignments" beside "Assignments too hard" does not count all who spoke of assignments, and says so."""
    if not any(narrows(other, name) for other in others):
        return name
    return f"{name}（その他）" if JAPANESE.search(name) else f"{name}: other points"


def _as_name(sentence: str) -> str:
    return _capitalised(sentence.rstrip(".。!！ ").removesuffix("です").removeprefix("The "))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
