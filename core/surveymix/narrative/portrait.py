"""A cluster in plain words: a name to start from, and a sentence or two."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from surveymix.comparison.contrasts import WIDE_GAP
from surveymix.comparison.records import Contrast, Rating, Wording
from surveymix.language import _
from surveymix.wording import cited, is_number, is_telling, listed, quoted, score, sentences, width

CLEAR_GAP = 0.3  # between ratings, in standard deviations
LEAST_SHARE = 0.04  # of the writers, for a word to speak for the whole cluster
NAMING_SHARE = 0.15  # of the members, for a word to stand in for a name
NAME_WIDTH = 52


@dataclass(frozen=True)
class Writing:
    share: float  # who wrote anything
    length: float  # their median number of words; 0 where too few wrote to tell


@dataclass(frozen=True)
class Portrait:
    size: int
    contrasts: Sequence[Contrast]
    profile: Sequence[Contrast]
    ratings: Sequence[Rating]
    wordings: tuple[Wording, ...]
    writing: Writing
    others: Writing

    @property
    def labels(self) -> list[str]:
        """What is true of a clear majority and sets them apart, the most telling first."""
        leaning = _("Rating higher than the rest") if self.leaning > 0 else _("Rating lower than the rest")
        traits = sorted(self.contrasts[:3], key=lambda one: one.others - one.share)
        by_answer = {one.answer: one.label for one in reversed(traits) if one.label}  # "1 night" is said once
        answers = [one.label for one in traits if one.label in by_answer.values()]
        first, *more = [*[leaning] * bool(self.leaning), *answers] or [""]
        ranked = [first, _("Few comments") * self._is_quiet, *more, _("Long comments") * self._is_wordy]
        return [label for label in ranked if label]

    @property
    def topics(self) -> str:
        """For want of a label: words that many use, named as topics since not everyone does."""
        common = {one.word for own in self.wordings for one in own.keywords if one.count >= NAMING_SHARE * self.size}
        words = [word for word in top_words(self.wordings) if word in common][:2]
        return _("Topics: {words}", words=_(", ").join(words)) if words else ""

    @property
    def summary(self) -> str:
        wide = [contrast for contrast in self.contrasts if _is_wide(contrast)]
        answers = self._on_ratings() or (_on_choice(wide[0]) if wide else "")
        writing = self._on_writing() if self._is_quiet or self._is_wordy or not answers else ""
        words = sentences([writing, self._on_topics()])
        if not answers and self.contrasts and not words:
            answers = _on_choice(self.contrasts[0])
        elif not answers and self.ratings and words:
            words = sentences([words, _("None of their choices stands out much.")])
        said = sentences([answers, words, self._on_profile()])
        return said or _("No single answer or word sets them apart.")

    @property
    def leaning(self) -> int:
        """How many ratings are higher (positive) or lower (negative), where most of them point one way."""
        higher = sum(rating.gap > CLEAR_GAP for rating in self.ratings)
        lower = sum(rating.gap < -CLEAR_GAP for rating in self.ratings)
        most, fewest = max(higher, lower), min(higher, lower)
        if most < max(3, len(self.ratings) / 2) or fewest > most / 3:
            return 0
        return higher if higher > lower else -lower

    @property
    def _is_quiet(self) -> bool:
        return bool(self.writing.share < min(0.4, self.others.share - 0.25))

    @property
    def _is_wordy(self) -> bool:
        return self.writing.length >= 2 * self.others.length > 0

    def _on_profile(self) -> str:
        for trait in self.profile:
            if trait.share > max(0.5, trait.others) and _is_wide(trait):
                return _on_choice(trait)
        return ""

    def _on_ratings(self) -> str:
        if not self.leaning:
            return ""
        counts = {"count": abs(self.leaning), "total": len(self.ratings)}
        if self.leaning > 0:
            direction = _("They rate higher than the rest on {count} of the {total} scales.", **counts)
        else:
            direction = _("They rate lower than the rest on {count} of the {total} scales.", **counts)
        widest = max(self.ratings, key=lambda rating: rating.gap * self.leaning)
        share, option = max(zip(widest.shares, widest.options, strict=True))
        level = _(
            "On {question}, their mean is {mean} against {others}, and their commonest answer is {answer}"
            " ({share:.0%}).",
            question=cited(widest.question),
            mean=score(widest.mean),
            others=score(widest.others_mean or 0),
            answer=option if is_number(option) else quoted(option),
            share=share,
        )
        return sentences([direction, level])

    def _on_writing(self) -> str:
        own, others = self.writing, self.others
        if self._is_quiet:
            return _(
                "{share:.0%} wrote a comment, against {others:.0%} of the rest.", share=own.share, others=others.share
            )
        if self._is_wordy:
            return _("Their comments are about {times:.0f} times as long as others'.", times=own.length / others.length)
        return _("They keep their comments short.") if 0 < own.length <= others.length / 2 else ""

    def _on_topics(self) -> str:
        if self._is_quiet:  # the words of a few would be taken for the voice of all
            return ""
        words = top_words(self.wordings)[:4]
        return _("They write {words} more often than the rest.", words=listed(map(quoted, words))) if words else ""


def suggested_names(portraits: Sequence[Portrait], numbers: Sequence[int]) -> list[str]:
    """No two alike. What a cluster shares with another comes after what is its own."""
    labels = [portrait.labels for portrait in portraits]
    holders = Counter(label for own in labels for label in own)
    names = []
    for portrait, own in zip(portraits, labels, strict=True):
        first, *more = sorted(own, key=lambda label: holders[label] > 1) or [portrait.topics]
        pair = " · ".join([first, *more[:1]])
        name = pair if width(pair) <= NAME_WIDTH or holders[first] > 1 else first
        names.append(name[:1].upper() + name[1:])
    plain = [_("Cluster {number}", number=number) for number in numbers]
    return [
        name if name and names.count(name) == 1 else " · ".join(filter(None, [name, fallback]))
        for name, fallback in zip(names, plain, strict=True)
    ]


def top_words(wordings: Sequence[Wording]) -> list[str]:
    """The telling keywords of all these questions, strongest first. A phrase says more than a word."""
    total = defaultdict[str, float](float)
    for wording in wordings:
        for keyword in wording.keywords:
            if keyword.count >= LEAST_SHARE * wording.writers:
                total[keyword.word] += keyword.keyness * (1.5 if " " in keyword.word else 1)
    return sorted(filter(is_telling, total), key=lambda word: -total[word])


def _is_wide(contrast: Contrast) -> bool:
    return abs(contrast.share - contrast.others) >= WIDE_GAP or contrast.share >= 2 * contrast.others


def _on_choice(contrast: Contrast) -> str:
    return _(
        "On {question}, {share:.0%} gave {answer}, against {others:.0%} of the rest.",
        question=cited(contrast.question),
        share=contrast.share,
        answer=contrast.answer,
        others=contrast.others,
    )
