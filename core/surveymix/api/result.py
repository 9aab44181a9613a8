"""What `cluster` returns."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from surveymix.api.exporting import Exportable
from surveymix.errors import SurveyError
from surveymix.evaluation.records import Assessment, Suggestion, Verdict
from surveymix.language import _
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.narrative.clusters.records import Card
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.survey import Survey
from surveymix.study.clusters import Clusters
from surveymix.study.study import OUT_OF_THE_MODEL, Study


@dataclass(frozen=True, eq=False, repr=False)
class Result(Exportable):
    """A clustered survey. `dataclasses.replace` gives a copy with another `presentation` or `known_column`.

    `save` and `export` write .docx, .html, .json, .xlsx, .csv, .py and .surveymix.

    Attributes
    ----------
    presentation : Presentation
        Your own names, quotes and words to mask.
    known_column : str or None
        A column with the true groups. Reports give the clustering error against it.
    """

    found: Clusters
    presentation: Presentation
    known_column: str | None
    clusters: Clusters = field(init=False)  # `found`, with those two among its study's decisions

    @classmethod
    def of(cls, clusters: Clusters) -> "Result":
        return cls(clusters, clusters.presentation, clusters.study.known_column)

    def __post_init__(self) -> None:
        found, presentation, decisions = self.found, self.presentation, self.found.study.decisions
        _check_numbers(presentation, found.clustering.n_clusters)
        _check_known(found.survey, self.known_column)
        study = found.study.decide(
            roster=decisions.roster.adopt(found.members, found.survey.rows, presentation),
            masking=replace(decisions.masking, hidden=tuple(presentation.masked)),
            known_column=self.known_column,
        )
        object.__setattr__(self, "clusters", replace(found, study=study))

    def __repr__(self) -> str:
        return f"<Result: {len(self.survey):,} responses in {len(self.numbers)} clusters>"

    @property
    def study(self) -> Study:
        return self.clusters.study

    @property
    def survey(self) -> Survey:
        return self.clusters.survey

    @property
    def labels(self) -> np.ndarray:
        """Each response's cluster, counted from 0; -1 for a response with no usable answer."""
        return self.clusters.labels

    @property
    def memberships(self) -> np.ndarray:
        """Responses x clusters; each row sums to 1."""
        return self.clusters.clustering.memberships

    @property
    def unsure(self) -> np.ndarray:
        """True for each response that could as well belong to another cluster."""
        return self.clusters.clustering.unsure

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number under which pages and exports show each cluster."""
        return self.clusters.numbers

    @property
    def suggestion(self) -> Suggestion | None:
        """The evidence for S, where it was left open."""
        return self.clusters.suggestion

    @property
    def assessment(self) -> Assessment:
        """The grounds of the verdict, computed on first use."""
        return self.clusters.assessment()

    @property
    def verdict(self) -> Verdict:
        """Whether the groups are real: "clear", "weak" or "none"."""
        return self.assessment.verdict

    def cards(self) -> tuple[Card, ...]:
        """Return a description of each cluster, in the order of their numbers."""
        return self.clusters.cards()

    def to_frame(self) -> pd.DataFrame:
        """Tabulate who is in which cluster.

        Returns
        -------
        DataFrame
            One row a response, aligned with `survey.table`: `cluster` (the number shown, from 1), `name`, `membership`,
            `unsure`, and `membership_N` for each cluster. A response that is in no cluster has blanks.
        """
        return self.clusters.to_frame()

    def _write(self, suffix: str) -> bytes:
        from surveymix.reports.formats import writer_for  # the writers' libraries are slow to import

        return writer_for(suffix)(self.study)


def _check_numbers(presentation: Presentation, n_clusters: int) -> None:
    numbers = presentation.numbering(n_clusters)
    if len(set(numbers)) != n_clusters or len(numbers) != n_clusters or min(numbers) < 1:
        raise SurveyError(_("Give each of the {count} clusters a number of its own, from 1 up.", count=n_clusters))
    if unknown := [key for key in (*presentation.names, *presentation.quotes) if key not in numbers]:
        raise SurveyError(
            _(
                "There is no cluster {number!r}. Give names and quotes by the numbers shown: {numbers}.",
                number=unknown[0],
                numbers=", ".join(map(str, sorted(numbers))),
            )
        )


def _check_known(survey: Survey, column: str | None) -> None:
    if (
        column is not None
        and not {survey.roles[header] for header in columns_named(survey, column)} <= OUT_OF_THE_MODEL
    ):
        raise SurveyError(
            _(
                "“{column}” helped to form these clusters, so an error against it would be circular. Give it the"
                " profile role and cluster again.",
                column=column,
            )
        )
