"""Sentences that no report may quote, found by their meaning from the model-written examples beside this file."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.language import Message, _
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.clause_scores import clause_scores, model_for
from surveymix.text.corpus import Corpus, corpus_of
from surveymix.word_lists import load_list

KINDS = {  # the most urgent first
    "distress": Message("Distress"),
    "conduct": Message("Harassment or conduct"),
    "discrimination": Message("Discrimination"),
    "identity": Message("Identifies its writer"),
    "abuse": Message("Abuse"),
}
COLUMNS = ["response", "question", "sentence", "kind"]
EXAMPLES = tuple(sorted(Path(__file__).with_name("examples").glob("*.toml")))
# The score, of all kinds together, that withholds a clause: with a strong cue of concerns.toml, a weak one, or none.
THRESHOLDS = {"strong": 0.22, "weak": 0.39, "none": 0.6}
THRESHOLDS_WITHOUT_MODEL = {"strong": 0.22, "weak": 0.54, "none": 0.95}
PER_DOUBLING = 0.03  # of an answer's clauses, since each is one more chance of a false alarm
BESIDE_A_CONCERN = 0.5  # enough for the other clauses of that answer, which often tell the rest of the story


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
    corpus = corpus_of(survey)
    found = _flagged(corpus, survey.whole, model_for(corpus) is not None, progress=progress)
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


@stage(2)
def _flagged(corpus: Corpus, whole: Survey, has_model: bool, *, progress: Progress) -> pd.DataFrame:
    """Return the concerns of the whole survey. A sentence takes the kind of its clause that scores highest."""
    scores = clause_scores(whole, EXAMPLES, progress)[list(KINDS)]
    total, thresholds = scores.sum(axis="columns").to_numpy(), THRESHOLDS if has_model else THRESHOLDS_WITHOUT_MODEL
    rows = corpus.rows_of(total >= thresholds["strong"])
    ids = corpus.ids[rows]
    clauses = corpus.table.iloc[rows].assign(kind=scores.iloc[ids].idxmax(axis="columns").to_numpy(), score=total[ids])
    answers = corpus.table.groupby(["response", "question"]).ngroup().to_numpy()
    margins = clauses["score"] - PER_DOUBLING * np.log2(np.bincount(answers)[answers[rows]])
    is_sure = np.array([_is_enough(*pair, thresholds) for pair in zip(margins, clauses["text"], strict=True)], bool)
    is_beside = np.isin(answers[rows], answers[rows][is_sure & (clauses["kind"] != "abuse")])
    clauses = clauses[is_sure | (is_beside & (clauses["score"] >= BESIDE_A_CONCERN))]
    return clauses.sort_values("score", ascending=False).drop_duplicates(COLUMNS[:3]).sort_index()[COLUMNS]


def _is_enough(score: float, clause: str, thresholds: dict[str, float]) -> bool:
    text = unicodedata.normalize("NFKC", clause).lower().replace("’", "'")
    languages = ["english"] if text.isascii() else ["english", "japanese"]
    cues = (_cues(cue, one) for cue in ("strong", "weak") if score >= thresholds[cue] for one in languages)
    return score >= thresholds["none"] or any(pattern.search(text) for pattern in cues)


@cache
def _cues(strength: str, language: str) -> re.Pattern[str]:
    entries = "|".join(load_list(__file__)[strength][language].split()).replace("_", " ")
    return re.compile(rf"\b(?=\w)(?:{entries})" if language == "english" else entries, re.ASCII)
