"""The records of what can be said about a clustering without a known answer."""

from dataclasses import dataclass
from typing import Literal

from surveymix.language import _
from surveymix.wording import sentences

Verdict = Literal["clear", "weak", "none"]

ABOVE_CHANCE = 5.0  # the evidence that groups need
STABLE = 0.8  # the Jaccard overlap that each cluster of a clear grouping keeps when the survey is resampled


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    is_scale: bool  # the clusters are bands of one smooth scale
    stability: tuple[float, ...]  # a cluster: its overlap (Jaccard) with its match in resampled surveys, 0 to 1
    evidence: float  # how far the structure stands above scrambled copies, in their standard deviations
    gap: float | None = None  # between the nearest two clusters: the distance of their means over their summed spreads
    gap_needed: float | None = None  # the gap that a smooth spread seldom reaches
    close_call: bool = False  # a slightly different sample could get another verdict

    @property
    def headline(self) -> str:
        if self.verdict == "none":
            return _("No real groups found")
        if self.is_scale:
            return _("One scale, cut into bands")
        return _("Clear groups") if self.verdict == "clear" else _("Weak groups")

    @property
    def explanation(self) -> str:
        if self.close_call:
            return sentences([self._meaning, _("This is a close call: a few other responses could tip it.")])
        return self._meaning

    @property
    def _meaning(self) -> str:
        if self.verdict == "none":
            return _(
                "The same answers, shuffled at random, split about as well as these clusters do. The respondents"
                " are better described as a whole."
            )
        if self.is_scale:
            return _(
                "The respondents lie along one smooth scale, from lower answers to higher ones, with no gap in"
                " it. The clusters are bands of that scale, not separate kinds of people."
            )
        if self.verdict == "clear":
            return _("The clusters stand well apart, and come back when the survey is resampled.")
        return _(
            "The patterns are more than chance, but the clusters overlap, rest on only a few questions, or"
            " shift when the survey is resampled. Read them as tendencies, not as separate kinds of people."
        )


@dataclass(frozen=True)
class Suggestion:
    n_clusters: int
    separation: dict[int, float]  # the evidence: each S tried, and how cleanly it splits the respondents
