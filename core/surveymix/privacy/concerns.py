"""Sentences that no report may quote, found by their meaning from the model-written examples beside this file."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.language import Message, _
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.clause_scores import clause_scores
from surveymix.text.corpus import Corpus, corpus_of

ConcernKind = Literal["conduct", "discrimination", "distress", "identity", "abuse"]
KINDS: dict[ConcernKind, Message] = {  # the most urgent first
    "distress": Message("Distress"),
    "conduct": Message("Harassment or conduct"),
    "discrimination": Message("Discrimination"),
    "identity": Message("Identifies its writer"),
    "abuse": Message("Abuse"),
}
COLUMNS = ["response", "question", "sentence", "kind"]
EXAMPLES = tuple(sorted(Path(__file__).with_name("examples").glob("*.toml")))
THRESHOLD = 0.7  # of the kinds' scores together


def concerns_of(survey: Survey, progress: Progress = unwatched) -> pd.DataFrame:
    """Return the confidential sentences of these responses, as typed and in the order written.

    Returns
    -------
    DataFrame
        One row a sentence: `response` (its row in `survey`, from 0), `question` (the title), `sentence` and `kind`
        (a key of `KINDS`). A filter only selects rows.
    """
    if not any(question.role == "text" for question in survey.questions):
        return pd.DataFrame(columns=COLUMNS).astype({"response": int})
    found = _flagged(corpus_of(survey), survey.whole, progress=progress)
    found = found[found["response"].isin(survey.rows)]
    return found.assign(response=survey.rows.searchsorted(found["response"])).reset_index(drop=True)


def concerns_notice(survey: Survey) -> str:
    """Return a line that tells the user how many sentences are withheld, or "" if none is."""
    count = len(concerns_of(survey))
    if count == 1:
        return _("1 sentence is confidential, and no report quotes it. Somebody should read it.")
    text = _("{count:,} sentences are confidential, and no report quotes them. Somebody should read them.", count=count)
    return text if count else ""


def confidential_list(survey: Survey, by: str | None = None) -> pd.DataFrame:
    """Return the concerns for a person to read, the most urgent kind first. Nothing in it is masked.

    `by` is the title of a question, such as the course, whose answer stands beside each sentence.
    """
    found = concerns_of(survey)
    found = found.iloc[np.argsort([list(KINDS).index(kind) for kind in found["kind"]], kind="stable")]
    questions = {question.title: question for question in survey.questions}
    rows, asked = found["response"].tolist(), [questions[title] for title in found["question"]]
    columns = [
        (_("Kind"), [str(KINDS[kind]) for kind in found["kind"]]),
        (_("Sentence"), found["sentence"].tolist()),
        (_("Question"), [question.name for question in asked]),
        (_("Response"), survey.rows[rows] + 1),
        (_("Whole answer"), [survey.table[one.columns[0]].iat[row] for one, row in zip(asked, rows, strict=True)]),
    ]
    if by in questions:
        columns.insert(0, (questions[by].name, survey.table[questions[by].columns[0]].iloc[rows].tolist()))
    return pd.concat([pd.Series(values, name=name) for name, values in columns], axis="columns")


@stage()
def _flagged(corpus: Corpus, whole: Survey, *, progress: Progress) -> pd.DataFrame:
    """A sentence takes the kind of its clause that scores highest."""
    scores = clause_scores(whole, EXAMPLES, progress)[list(KINDS)]
    rows = corpus.rows_of(scores.sum(axis="columns").to_numpy() >= THRESHOLD)
    own = scores.iloc[corpus.ids[rows]].set_axis(rows)
    clauses = corpus.table.iloc[rows].assign(kind=own.idxmax(axis="columns"), score=own.sum(axis="columns"))
    return clauses.sort_values("score", ascending=False).drop_duplicates(COLUMNS[:3]).sort_index()[COLUMNS]
