"""Sentences that no report may quote, found by their meaning from the model-written examples beside this file."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.language import Message, _
from surveymix.privacy.choices import Masking
from surveymix.privacy.small_groups import FEW
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.clause_scores import clause_scores, model_for, scores_of
from surveymix.text.corpus import Corpus, corpus_of
from surveymix.text.sentence_model import has_model, load_model
from surveymix.word_lists import load_list

KINDS = {  # the most urgent first
    "distress": Message("Distress"),
    "conduct": Message("Harassment or conduct"),
    "discrimination": Message("Discrimination"),
    "identity": Message("Identifies its writer"),
    "abuse": Message("Abuse"),
}
PHRASE = re.compile(r"\w [a-z']+ [a-z']+ \w|\b(?:I|me|my) |[ぁ-ゖ].{3,}[ぁ-ゖ]")  # more than the label of a rare option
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
    found = write_in_concerns(survey.whole, has_model())
    if any(question.role == "text" for question in survey.questions):
        corpus = corpus_of(survey)
        written = _in_open_answers(corpus, survey.whole, model_for(corpus) is not None, progress=progress)
        found = pd.concat([written, found]).sort_values("response", kind="stable")
    found = found[found["response"].isin(survey.rows)]
    return found.assign(response=survey.rows.searchsorted(found["response"])).reset_index(drop=True)


def listed_concerns(survey: Survey, masking: Masking) -> pd.DataFrame:
    """Return `concerns_of(survey)` with the user's corrections. What she added has the kind "added"."""
    found = concerns_of(survey)
    if masking.confidential:
        said = corpus_of(survey).table
        said = said[said["sentence"].isin(masking.confidential) & said["response"].isin(survey.rows)]
        added = said.assign(response=survey.rows.searchsorted(said["response"]), kind="added")[COLUMNS]
        found = pd.concat([found, added]).drop_duplicates(COLUMNS[:3])
    return found[~found["sentence"].isin(masking.harmless)]


@stage()
def borderline_sentences(whole: Survey, _has_model: bool) -> frozenset[str]:
    """Return the sentences that any cue would have made concerns. Most are harmless, but most misses are among them."""
    if not any(question.role == "text" for question in whole.questions):
        return frozenset()
    corpus = corpus_of(whole)
    scores = clause_scores(whole, EXAMPLES)[list(KINDS)].sum(axis="columns").reindex(corpus.ids).to_numpy()
    thresholds = THRESHOLDS if model_for(corpus) else THRESHOLDS_WITHOUT_MODEL
    return frozenset(corpus.table["sentence"][scores >= thresholds["weak"]])


def concerns_notice(survey: Survey, masking: Masking) -> str:
    """Return a line that tells the user how many sentences are withheld, or "" if none is."""
    count = len(listed_concerns(survey, masking))
    if count == 1:
        return _("1 sentence may be confidential, so no report quotes it. Please read it.")
    text = _("{count:,} sentences may be confidential, so no report quotes them. Please read them.", count=count)
    return text if count else ""


def confidential_list(survey: Survey, by: str | None = None, masking: Masking | None = None) -> pd.DataFrame:
    """Return the concerns for a person to read, the most urgent kind first. Nothing in it is masked.

    `by` is the title of a question, such as the course, whose answer stands beside each sentence.
    """
    found, kinds = listed_concerns(survey, masking or Masking()), {"added": Message("Added by you")} | KINDS
    found = found.iloc[np.argsort([list(kinds).index(kind) for kind in found["kind"]], kind="stable")]
    questions = {question.title: question for question in survey.questions}
    rows, asked = found["response"].tolist(), [questions[title] for title in found["question"]]
    columns = [
        (_("Possible concern"), [str(kinds[kind]) for kind in found["kind"]]),
        (_("Sentence"), found["sentence"].tolist()),
        (_("Question"), [question.name for question in asked]),
        (_("Response"), survey.rows[rows] + 1),
        (_("Whole answer"), [survey.table[one.columns[0]].iat[row] for one, row in zip(asked, rows, strict=True)]),
    ]
    if by in questions:
        columns.insert(0, (questions[by].name, survey.table[questions[by].columns[0]].iloc[rows].tolist()))
    return pd.concat([pd.Series(values, name=name) for name, values in columns], axis="columns")


@stage()
def write_in_concerns(whole: Survey, with_model: bool) -> pd.DataFrame:
    """Return the concerns that were typed into the "Other" box of a fixed-choice question."""
    rows = []
    for question in whole.questions:
        if question.role in {"choice", "multi", "profile"} and not question.options:
            cells = whole.table[question.columns[0]].reset_index(drop=True)
            parts = (
                cells.str.split("[;,、]", regex=True).explode().str.strip() if question.coded_as == "multi" else cells
            )
            rare = parts[parts.map(parts.value_counts()) < FEW]
            rows += [(row, question.title, text, text) for row, text in rare.items() if PHRASE.search(text)]
    if not rows:
        return pd.DataFrame(columns=COLUMNS).astype({"response": int})
    table = pd.DataFrame(rows, columns=["response", "question", "text", "sentence"])
    model = load_model() if with_model else None
    return _flagged(table, scores_of(whole, table["text"].tolist(), EXAMPLES, model), model is not None)


@stage(2)
def _in_open_answers(corpus: Corpus, whole: Survey, with_model: bool, *, progress: Progress) -> pd.DataFrame:
    scores = clause_scores(whole, EXAMPLES, progress).reindex(corpus.ids, fill_value=0)
    return _flagged(corpus.table, scores.reset_index(drop=True), with_model)


def _flagged(table: pd.DataFrame, scores: pd.DataFrame, with_model: bool) -> pd.DataFrame:
    """Return the concerns in a table of clauses. A sentence takes the kind of its clause that scores highest."""
    thresholds, scores = THRESHOLDS if with_model else THRESHOLDS_WITHOUT_MODEL, scores[list(KINDS)]
    clauses = table.assign(kind=scores.idxmax(axis="columns"), score=scores.sum(axis="columns"))
    clauses["answer"] = clauses.groupby(["response", "question"]).ngroup()
    clauses["margin"] = clauses["score"] - PER_DOUBLING * np.log2(clauses.groupby("answer").transform("size"))
    clauses = clauses[clauses["score"] >= thresholds["strong"]]
    is_sure = np.array([_is_enough(one.margin, one.text, thresholds) for one in clauses.itertuples()], bool)
    is_beside = clauses["answer"].isin(clauses["answer"][is_sure & (clauses["kind"] != "abuse")])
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
