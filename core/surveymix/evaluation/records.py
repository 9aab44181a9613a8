"""The records of what can be said about a clustering without a known answer."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["clear", "weak", "none"]


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    is_scale: bool  # the clusters are bands of one smooth scale
    stability: tuple[float, ...]  # a cluster: its overlap (Jaccard) with its match in resampled surveys, 0 to 1
    evidence: float  # how far the structure stands above scrambled copies, in their standard deviations

    @property
    def headline(self) -> str:
        """A few words, in the current language."""
        raise NotImplementedError

    @property
    def explanation(self) -> str:
        """One or two plain sentences, in the current language."""
        raise NotImplementedError


@dataclass(frozen=True)
class Suggestion:
    n_clusters: int
    separation: dict[int, float]  # the evidence: each S tried, and how cleanly it splits the respondents
