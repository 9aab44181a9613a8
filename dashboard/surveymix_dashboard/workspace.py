"""All the work of one browser tab. It outlives the page, so a reload loses nothing."""

from dataclasses import dataclass, field
from typing import Any

from surveymix.features.records import WordLists
from surveymix.models.records import Method
from surveymix.reading.survey import Survey


@dataclass(eq=False)
class Workspace:
    language: str | None = None  # None follows the browser
    survey: Survey | None = None
    words: WordLists = field(default_factory=WordLists)
    choice_weight: float = 0.5
    n_clusters: int | None = None  # None follows the suggestion
    n_states: int | None = None  # None follows S
    method: Method = "consensus"
    seed: int = 0
    caches: dict[str, Any] = field(default_factory=dict)
