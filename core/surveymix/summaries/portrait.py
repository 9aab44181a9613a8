"""A cluster in plain words: a name to start from, and a sentence or two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from surveymix.language import _
from surveymix.summaries.phrases import asks_for_change, listed, quoted, sentences, shortened
from surveymix.summaries.records import Contrast, Rating, Wording

CLEAR_GAP = 0.3  # standard deviations


@dataclass(frozen=True)
class Portrait:
    contrasts: Sequence[Contrast]
    ratings: Sequence[Rating]
    wordings: Sequence[Wording]
    writing: float  # the share of members who wrote anything
    others_writing: float

    @property
    def name(self) -> str:
        """How they answer, then what they write about. Empty if nothing sets them apart."""
        labels = [contrast.label for contrast in self.contrasts[:3] if contrast.label]
        if leaning := self._leaning:
            labels.insert(0, _("Higher ratings") if leaning > 0 else _("Lower ratings"))
        words = [word for word in top_words(self.wordings) if word not in "".join(labels[:1])]
        if self._is_quiet:
            labels.insert(1, _("Few comments"))
        elif words:
            labels.insert(1, _(", ").join(words[: 2 if labels else 3]))
        if not labels and self.contrasts:
            first = self.contrasts[0]
            return _("{question}: {option}", question=shortened(first.question, 30), option=first.answer)
        name = " · ".join(labels[:2])
        return name[:1].upper() + name[1:]

    @property
    def summary(self) -> str:
        said = sentences([self._on_ratings(), self._on_choices(), self._on_words()])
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
        return self.writing < min(0.4, self.others_writing - 0.25)

    def _on_ratings(self) -> str:
        counts = {"count": abs(self._leaning), "total": len(self.ratings)}
        if self._leaning > 0:
            return _("They rate {count} of the {total} scales higher than everyone else.", **counts)
        if self._leaning < 0:
            return _("They rate {count} of the {total} scales lower than everyone else.", **counts)
        return ""

    def _on_choices(self) -> str:
        if not self.contrasts:
            return ""
        first = self.contrasts[0]
        return _(
            "On {question}, {share:.0%} gave {answer}, against {others:.0%} of the rest.",
            question=quoted(shortened(first.question, 80).rstrip(".:。")),
            share=first.share,
            answer=first.answer,
            others=first.others,
        )

    def _on_words(self) -> str:
        if self._is_quiet:
            return _(
                "Only {share:.0%} wrote a comment, against {others:.0%} of the rest.",
                share=self.writing,
                others=self.others_writing,
            )
        wishes = top_words([wording for wording in self.wordings if asks_for_change(wording.question)])[:3]
        topics = [word for word in top_words(self.wordings) if word not in wishes][:3]
        words = {"topics": listed(map(quoted, topics)), "wishes": listed(map(quoted, wishes))}
        if topics and wishes:
            return _("They write about {topics}, and asked what could be better, they bring up {wishes}.", **words)
        if wishes:
            return _("Asked what could be better, they bring up {wishes}.", **words)
        return _("They write about {topics}.", **words) if topics else ""


def top_words(wordings: Sequence[Wording]) -> list[str]:
    """The keywords of all these questions, strongest first."""
    total: Counter[str] = Counter()
    for wording in wordings:
        total.update({keyword.word: keyword.keyness for keyword in wording.keywords})
    return [word for word, _keyness in total.most_common()]
