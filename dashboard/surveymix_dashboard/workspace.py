"""All the work on one survey. In the dashboard it outlives the page, so a reload loses nothing."""

from dataclasses import dataclass, field, replace
from typing import Any

from example_surveys import EXAMPLES
from surveymix.analysis import default_states
from surveymix.classification import Classification, classify
from surveymix.features.records import Features, WordLists
from surveymix.models.records import Method, Settings
from surveymix.progress import Progress
from surveymix.reading.columns.roles import columns_named, with_roles
from surveymix.reading.survey import Survey
from surveymix.result import Result
from surveymix.study.findings import Labelling
from surveymix.study.roster import Roster


@dataclass(eq=False)
class Workspace:
    """Every value but `caches` is replaced and never changed in place, so that copies can share them."""

    survey: Survey | None = None
    example: str | None = None  # the key of the bundled example that the survey is
    language: str | None = None  # None follows the browser
    words: WordLists = field(default_factory=WordLists)
    known_column: str | None = None
    choice_weight: float = 0.5
    n_clusters: int | None = None  # None follows the suggestion
    n_states: int | None = None  # None follows S
    method: Method = "consensus"
    seed: int = 0
    roster: Roster = field(default_factory=Roster)
    masked: tuple[str, ...] = ()
    labelling: Labelling = field(default_factory=Labelling)
    saved: dict[tuple, Result] = field(default_factory=dict)  # a project's own result, by the recipe that gives it
    caches: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, result: Result) -> "Workspace":
        settings = result.settings
        n_clusters = None if result.suggestion else result.clustering.n_clusters
        work = cls(
            result.survey,
            words=result.features.word_lists,
            known_column=result.known_column,
            choice_weight=settings.choice_weight,
            n_clusters=n_clusters,
            n_states=None if settings.n_states == default_states(n_clusters) else settings.n_states,
            method=settings.method,
            seed=settings.seed,
            roster=Roster.of(result.clustering, result.presentation),
            masked=result.presentation.masked,
            labelling=result.labelling,
        )
        return replace(work, saved={work.recipe: result})

    @property
    def loaded(self) -> Survey:
        assert self.survey is not None, "only the start screen and the Classroom page run without a survey"
        return self.survey

    @property
    def title(self) -> str:
        if self.example:
            return str(EXAMPLES[self.example].title)
        return " + ".join(source.name for source in self.loaded.sources)

    @property
    def settings(self) -> Settings:
        n_states = default_states(self.n_clusters) if self.n_states is None else self.n_states
        return Settings(n_states, self.choice_weight, self.method, self.seed)

    @property
    def recipe(self) -> tuple:
        """All that decides who is in which cluster."""
        return self.survey, self.words, self.known_column, self.settings, self.n_clusters

    def present(self, result: Result) -> Result:
        """The result under the numbers and names that its groups already have."""
        self.roster = roster = self.roster.see(result.clustering)
        presentation = roster.presentation(self.masked)
        return replace(result, presentation=presentation, known_column=self.known_column, labelling=self.labelling)

    def classified(self, progress: Progress) -> Classification:
        return classify(
            held_out(self.loaded, self.known_column),
            self.labelling.column,
            labels=self.labelling.labels,
            at_random=self.labelling.at_random,
            descriptions=self.labelling.descriptions,
            method=self.labelling.method,
            choice_weight=self.choice_weight,
            seed=self.seed,
            words=self.words,
            progress=progress,
        )


def has_both_blocks(features: Features) -> bool:
    """With only choices or only text, λ makes no difference."""
    return bool(features.choices.nnz and features.words.nnz)


def held_out(survey: Survey, column: str | None) -> Survey:
    """The survey with a column of known answers kept out of the model."""
    if column is None:
        return survey
    if {survey.roles[header] for header in columns_named(survey, column)} <= {"profile", "ignore"}:
        return survey
    return with_roles(survey, {column: "profile"})
