"""Compare groups of responses."""

from dataclasses import dataclass

import pandas as pd

from surveymix.comparison.groups import Comparison, compare_groups
from surveymix.comparison.measures import survey_measures
from surveymix.comparison.sources import grouping_by
from surveymix.reading.survey import Survey


@dataclass(frozen=True)
class Compared:
    comparison: Comparison

    @property
    def differences(self) -> pd.DataFrame:
        return pd.DataFrame({"question": [one.subject.title for one in self.comparison.clear]})


def compare(survey: Survey, by: str) -> Compared:
    grouping = grouping_by(survey, by)
    measures = [one for one in survey_measures(survey) if one.subject.title != grouping.title]
    return Compared(compare_groups(grouping, measures))
