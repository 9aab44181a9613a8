"""A cluster in plain words: a name to start from, and a sentence or two."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from surveymix.language import _
from surveymix.summaries.phrases import asks_for_change, cited, is_telling, listed, quoted, sentences, shortened
from surveymix.summaries.records import Contrast, Rating, Wording

CLEAR_GAP = 0.3  # between ratings, in standard deviations
WIDE_GAP = 0.2  # between shares
LEAST_SHARE = 0.04  # of the writers, for a word to speak for the whole cluster


@dataclass(frozen=True)
class Writing:
    share: float  # who wrote anything
    length: float  # their median number of words; 0 where too few wrote to tell


@dataclass(frozen=True)
class Portrait:
    contrasts: Sequence[Contrast]
    profile: Sequence[Contrast]
    ratings: Sequence[Rating]
    wordings: Sequence[Wording]
    writing: Writing
    others: Writing

    @property
    def name(self) -> str:
        """How they answer, then what they write about. Empty if nothing sets them apart."""
        leaning = self._leaning
        labels = [one.label for one in self.contrasts[: 1 if leaning else 3] if one.label and _is_wide(one)]
        if leaning:
            labels.append(_("Higher ratings") if leaning > 0 else _("Lower ratings"))
        if self._is_quiet:
            labels.insert(1, _("Few comments"))
        else:
            if not labels and self._is_wordy:
                labels.append(_("Long comments"))
            words = [word for word in top_words(self.wordings) if word not in "".join(labels[:1])]
            labels.insert(1, _(", ").join(words[: 2 if labels else 3]))
        name = " · ".join(list(dict.fromkeys(filter(None, labels)))[:2])
        if not name and self.contrasts:
            first = self.contrasts[0]
            name = _("{question}: {option}", question=shortened(first.question, 30), option=first.answer)
        return name[:1].upper() + name[1:]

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
        said = sentences([self._on_profile(), answers, words])
        return said or _("No single answer or word sets them apart.")

    @property
    def _leaning(self) -> int:
        """How many ratings are higher (positive) or lower (negative), where most of them point one way."""
        higher = sum(rating.gap > CLEAR_GAP for rating in self.ratings)
        lower = sum(rating.gap < -CLEAR_GAP for rating in self.ratings)
        most, fewest = max(higher, lower), min(higher, lower)
        if most < max(3, len(self.ratings) / 2) or fewest > most / 3:
            return 0
        return higher if higher > lower else -lower

    @property
    def _is_quiet(self) -> bool:
        return self.writing.share < min(0.4, self.others.share - 0.25)

    @property
    def _is_wordy(self) -> bool:
        return self.writing.length >= 2 * self.others.length > 0

    def _on_profile(self) -> str:
        for trait in self.profile:
            if trait.share > max(0.5, trait.others) and _is_wide(trait):
                return _(
                    "By {question}, most are {answer} ({share:.0%}).",
                    question=cited(trait.question),
                    answer=trait.answer,
                    share=trait.share,
                )
        return ""

    def _on_ratings(self) -> str:
        counts = {"count": abs(self._leaning), "total": len(self.ratings)}
        if self._leaning > 0:
            return _("They score higher than everyone else on {count} of the {total} scales.", **counts)
        if self._leaning < 0:
            return _("They score lower than everyone else on {count} of the {total} scales.", **counts)
        return ""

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
        wishes = top_words([wording for wording in self.wordings if asks_for_change(wording.question)])[:3]
        rest = [wording for wording in self.wordings if not asks_for_change(wording.question)]
        topics = [word for word in top_words(rest) if word not in wishes][:3]
        words = {"topics": listed(map(quoted, topics)), "wishes": listed(map(quoted, wishes))}
        if topics and wishes:
            return _("They mention {topics}; asked what could be better, {wishes}.", **words)
        if wishes:
            return _("Asked what could be better, they mention {wishes}.", **words)
        return _("They mention {topics}.", **words) if topics else ""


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
