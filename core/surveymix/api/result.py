"""What `cluster` returns."""

from dataclasses import dataclass, field, replace

import numpy as np

from surveymix.api.exporting import Exportable
from surveymix.errors import SurveyError
from surveymix.evaluation.records import Verdict
from surveymix.language import _
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.survey import Survey
from surveymix.study.clusters import Clusters
from surveymix.study.study import OUT_OF_THE_MODEL


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(Clusters, Exportable):
    """A clustered survey. `dataclasses.replace` gives a copy with another `presentation` or `known_column`.

    `save` and `export` write .docx, .html, .json, .xlsx, .csv, .py and .surveymix.

    Attributes
    ----------
    presentation : Presentation
        Your own names, quotes and words to mask.
    known_column : str or None
        A column with the true groups. Reports give the clustering error against it.
    """

    presentation: Presentation = field()  # without `field`, the inherited property would be its default
    known_column: str | None

    @classmethod
    def of(cls, found: Clusters) -> "Result":
        study = found.study
        return cls(
            study, found.clustering, found.suggestion, presentation=found.presentation, known_column=study.known_column
        )

    def __post_init__(self) -> None:
        """Make those two part of the study's decisions, which every export reads."""
        _check_numbers(self.presentation, self.clustering.n_clusters)
        _check_known(self.survey, self.known_column)
        study = self.study.decide(
            roster=self.study.decisions.roster.adopt(self.members, self.survey.rows, self.presentation),
            masking=replace(self.study.decisions.masking, hidden=self.presentation.masked),
            known_column=self.known_column,
        )
        object.__setattr__(self, "study", study)
        object.__setattr__(self, "presentation", Clusters(study, self.clustering).presentation)

    @property
    def memberships(self) -> np.ndarray:
        """Responses x clusters; each row sums to 1."""
        return self.clustering.memberships

    @property
    def unsure(self) -> np.ndarray:
        """True for each response that could as well belong to another cluster."""
        return self.clustering.unsure

    @property
    def verdict(self) -> Verdict:
        """Whether the groups are real: "clear", "weak" or "none"."""
        return self.assessment.verdict

    def _write(self, suffix: str) -> bytes:
        from surveymix.reports.formats import export  # the writers' libraries are slow to import

        return export(self.study, suffix)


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
