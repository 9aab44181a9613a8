"""The user's edits to how clusters are shown. None of them changes who is in which cluster."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from surveymix.text.quotes import QuoteKey


@dataclass(frozen=True)
class Presentation:
    numbers: tuple[int, ...] = ()  # each cluster's number, which sets its colour and shape; empty counts from 1
    names: Mapping[int, str] = field(default_factory=dict)  # by number; a cluster without one gets a suggested name
    quotes: Mapping[int, tuple[QuoteKey, ...]] = field(default_factory=dict)  # by number; shown while in that cluster
    masked: tuple[str, ...] = ()  # more words to hide in quotes and word lists

    def numbering(self, n_clusters: int) -> tuple[int, ...]:
        return self.numbers or tuple(range(1, n_clusters + 1))
