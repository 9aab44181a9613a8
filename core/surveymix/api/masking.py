"""The open answers with names and contact details hidden."""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from surveymix.features.records import as_tuple
from surveymix.privacy.choices import Masking
from surveymix.privacy.gate import gate_of
from surveymix.reading.survey import Survey
from surveymix.study.study import Study


def masked(survey: Survey, hide: Sequence[str] = (), release: Sequence[str] = ()) -> pd.DataFrame:
    """The open answers as a report would quote them.

    Parameters
    ----------
    survey : Survey
        From `read_survey`. Under a filter, names are still learnt from all the responses.
    hide : list of str
        Further words or phrases to hide.
    release : list of str
        Words to show although they look like names, such as "Dr Racket".

    Returns
    -------
    DataFrame
        One row a response and one column an open question. Hidden parts read [***], in the headers too, and so do
        confidential and abusive sentences.

    Examples
    --------
    >>> masked(survey, release=["Okafor"]).to_csv("comments.csv")
    """
    masking = Masking(as_tuple(hide), as_tuple(release))
    gate = gate_of(Study.of(survey).survey, masking)
    questions = [question for question in survey.questions if question.role == "text"]
    answers = survey.table[[question.columns[0] for question in questions]].map(cache(gate.quote))
    return answers.set_axis(list(gate.labels(question.title for question in questions)), axis="columns")
