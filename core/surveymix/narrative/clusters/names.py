"""A name for each cluster: one or two phrases that are true of its members, and that no other cluster has."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from surveymix.comparison.significance import ratio
from surveymix.language import _
from surveymix.narrative.clusters.marks import Mark
from surveymix.narrative.clusters.phrases import MANY, MOST, Phrase, phrase_of
from surveymix.narrative.clusters.records import Keyword
from surveymix.wording import listed, quoted, width

EASY_WIDTH, MOST_WIDTH = 32, 84  # of a phrase that is taken in at a glance, and of a whole name
MOST_TRIED = 15
WORTH_ADDING = 0.05  # a second phrase's score
THEME_BONUS = 1.5  # few write of any one thing, so a theme's gap is small beside a rating's


@dataclass(frozen=True, repr=False)
class Name:
    text: str  # empty if nothing can be said
    grounds: tuple[Mark, ...] = ()


@dataclass(frozen=True, eq=False)
class _Candidate:
    mark: Mark
    phrase: Phrase
    shares: np.ndarray  # in each cluster

    def score(self, rivals: np.ndarray) -> float:
        """How well it tells its cluster from the rest, and from the likest of its `rivals`."""
        nearest = self.shares[self.mark.cluster] - self.shares[rivals].max(initial=0)
        telling = (self.mark.strength + max(nearest, 0)) / 2
        brevity = min(1, EASY_WIDTH / width(self.phrase.text)) ** 0.7
        return telling * brevity * self.phrase.fluency * (THEME_BONUS if self.mark.kind == "theme" else 1)


def suggest_names(
    marks: Sequence[Sequence[Mark]],
    words: Sequence[Sequence[Keyword]],
    shared_options: frozenset[str],
    is_public: Callable[[str], bool],
) -> list[Name]:
    """Name the clusters, the largest first.

    Parameters
    ----------
    marks, words : one sequence for each cluster
    shared_options : the options that several questions offer, and which so cannot stand alone.
    is_public : whether a text would pass the privacy gate as it is.
    """
    names: list[Name] = []
    for cluster, (own, keywords) in enumerate(zip(marks, words, strict=True)):
        rivals = np.arange(len(marks)) != cluster
        candidates = [one for one in _candidates(own, shared_options) if is_public(one.phrase.text)]
        candidates.sort(key=lambda one: -round(one.score(rivals), 9))
        options = [_name_from(first, candidates, rivals) for first in candidates[:4]]
        # Words that many use say more than a theme that only some raise.
        firm = [name for name in options if any(mark.reach >= MANY for mark in name.grounds)]
        options = [*firm, *_by_words([one for one in keywords if is_public(one.word)]), *options]
        taken = {name.text for name in names}
        names.append(next((name for name in options if name.text not in taken), Name("")))
    return names


def _candidates(marks: Sequence[Mark], shared_options: frozenset[str]) -> list[_Candidate]:
    """The strongest marks of each family, so that a long battery of ratings leaves room for the others."""
    found, tried = [], Counter[str]()
    for mark in sorted(marks, key=lambda one: -round(one.gap * one.reach, 9)):
        family = "verdict" if _direction(mark) else mark.kind
        tried[family] += 1
        phrase = phrase_of(mark, shared_options) if tried[family] <= MOST_TRIED else None
        if phrase and width(phrase.text) <= MOST_WIDTH and "…" not in phrase.text:
            found.append(_Candidate(mark, phrase, np.nan_to_num(ratio(mark.counts, mark.tally.bases))))
    return found


def _direction(mark: Mark) -> int:
    """1 for the good end of a rating and -1 for the rest of it; 0 for anything that has no good end."""
    scale = mark.subject.scale
    if not scale or scale.best not in {"high", "low"}:
        return 0
    has_best = mark.span.stop == len(mark.tally.options) if scale.best == "high" else mark.span.start == 0
    return 1 if has_best else -1


def _name_from(first: _Candidate, candidates: Sequence[_Candidate], rivals: np.ndarray) -> Name:
    """Add the phrase that says most besides: on another matter, and against the clusters that the first fits too."""
    alike = rivals & (first.shares > MOST)
    best, name = WORTH_ADDING, Name(_capitalised(first.phrase.text), (first.mark,))
    for second in candidates:
        pair = sorted(
            [first, second],
            key=lambda one: (not one.phrase.is_label, one.mark.kind != "answer", one.mark.reach <= MOST),
        )
        text = _joined(pair[0].phrase, pair[1].phrase)
        score = second.score(alike if alike.any() else rivals) * _novelty(first, second)
        if score > best and width(text) <= MOST_WIDTH:
            best, name = score, Name(_capitalised(text), (pair[0].mark, pair[1].mark))
    return name


def _novelty(first: _Candidate, second: _Candidate) -> float:
    a, b = first.mark, second.mark
    if first.phrase.text == second.phrase.text or (a.kind == b.kind == "skipped"):
        return 0
    if _stems(first) & _stems(second):
        return 0
    if a.kind == b.kind == "theme":
        return 0.5
    if a.subject.title == b.subject.title:
        return 0.6
    # Whoever likes one part of a course tends to like them all, so a second rating that agrees adds next to nothing.
    return 0.1 if _direction(a) * _direction(b) > 0 else 1


def _stems(candidate: _Candidate) -> set[str]:
    """Of what a phrase is about: the starts of its longer words, and its pairs of kanji or katakana."""
    mark = candidate.mark
    text = candidate.phrase.topic or (mark.subject.name if mark.subject.is_scored else candidate.phrase.text)
    return {
        match[1] or match[2] for match in re.finditer(r"\b([a-z]{4,5})|(?=([ァ-ヶー]{3}|[一-鿿]{2}))", text.lower())
    }


def _joined(first: Phrase, second: Phrase) -> str:
    """Two phrases in one frame share it: "happy with the notes and the labs"."""
    same_frame = first.text.replace(first.topic, "") == second.text.replace(second.topic, "")
    if first.topic and second.topic and same_frame and " and " not in first.topic + second.topic:
        return first.text.replace(first.topic, _("{first} and {second}", first=first.topic, second=second.topic))
    if first.text.startswith("find ") and second.text.startswith("find "):
        return f"{first.text} and {second.text.removeprefix('find ')}"
    if ": " in first.text + second.text:
        return f"{first.text}; {second.text}"
    return _(", ").join([first.text, second.text])


def _by_words(keywords: Sequence[Keyword]) -> list[Name]:
    common = [quoted(keyword.word) for keyword in keywords if keyword.members.share >= MANY / 2][:3]
    return [Name(_("Key words {words}", words=listed(common)))] if len(common) > 1 else []


def _capitalised(text: str) -> str:
    """A code such as "macOS" or "freq_gui" is left as it is."""
    first = text.split()[0].rstrip(",:")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
