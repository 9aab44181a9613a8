"""Evidence of a question's good end that needs the classifier: its wording, and the tone of the comments."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from surveymix.reading.columns.titles import OTHER_END, best_of_title
from surveymix.reading.columns.withholding import approval, link_between
from surveymix.reading.doubts import doubts_of
from surveymix.reading.question import Question, Scoring
from surveymix.reading.survey import Survey
from surveymix.text.clause_scores import scores_of
from surveymix.text.corpus import corpus_of
from surveymix.text.sentence_model import has_model, load_model
from surveymix.themes.reading import read_clauses
from surveymix.wording import width

FEWEST_WRITERS = 5
MOSTLY_COMPLAINTS = -0.4  # the mean tone, from -1 to 1, where people were free to praise or to complain
EXAMPLES = (Path(__file__).with_name("good_ends.toml"),)
LEAD = 0.35  # of the classifier's first label over its second
SHORTEST = 12  # in letters; a shorter title is a label, which states nothing


def with_statements_read(survey: Survey) -> Survey:
    """Return the survey with the good ends that the classifier is sure of. Without the model it is no use."""
    asked = [(one, one.scoring) for one in survey.questions if one.scoring and _is_statement(one, one.scoring)]
    if not asked or not has_model() or not (model := load_model()):
        return survey
    scores = scores_of(survey.whole, [one.short_title.replace("_", " ") for one, _scoring in asked], EXAMPLES, model)
    settled = {}
    for (question, scoring), row in zip(asked, scores.to_dict("records"), strict=True):
        ends = {"good": scoring.affirming, "bad": OTHER_END[scoring.affirming], "neither": None}
        _third, second, first = sorted(row, key=row.__getitem__)
        lead = LEAD / 2 if question.is_of_harm and first == "bad" else LEAD  # its subject is evidence too
        if ends[first] not in (None, scoring.best):  # where it only leans against the word lists, neither is trusted
            settled[question] = replace(scoring, best=ends[first] if row[first] - row[second] >= lead else None)
    return _with_scorings(survey, settled)


def with_tone_evidence(survey: Survey) -> Survey:
    """Return the survey without the doubts whether 1 is best that its comments settle.

    They do where praise clearly goes with one end, and where low numbers come with complaints throughout. Low numbers
    with praise throughout may be politeness, and are left to the user.
    """
    doubts = [doubt for doubt in doubts_of(survey) if doubt.key.startswith("best")]
    if not doubts or "text" not in survey.whole.roles.values():
        return survey
    reading, clauses = read_clauses(survey.whole, {}, has_model()), corpus_of(survey).table
    tones = pd.Series(reading.signs, index=clauses["response"], dtype=float)
    is_free = (clauses["question"].map(reading.purposes) == "either").to_numpy()
    free_tone = tones[is_free].groupby(level=0).mean()
    complains = len(free_tone) >= FEWEST_WRITERS and free_tone.mean() <= MOSTLY_COMPLAINTS
    settled: dict[Question, Scoring] = {}
    for doubt in doubts:
        rising = {
            one: replace(one.scoring, best=best_of_title(one.title, numbered=True), doubt=None)
            for one in survey.questions
            if one.title in doubt.titles and one.scoring
        }
        if direction := link_between(approval(rising, survey.whole.table), tones.groupby(level=0).mean()) or complains:
            settled |= {
                q: one if direction > 0 else replace(one, best=OTHER_END[one.best]) for q, one in rising.items()
            }
    return _with_scorings(survey, settled)


def _is_statement(question: Question, scoring: Scoring) -> bool:
    """Return whether the title decides the good end, and is no item under a stem that could turn its sense."""
    stands_alone = question.item in ("", question.short_title) and width(question.short_title) >= SHORTEST
    return bool(scoring.affirming) and stands_alone and not question.correction.best


def _with_scorings(survey: Survey, settled: dict[Question, Scoring]) -> Survey:
    questions = tuple(replace(one, scoring=settled.get(one, one.scoring)) for one in survey.questions)
    return replace(survey, questions=questions) if settled else survey
