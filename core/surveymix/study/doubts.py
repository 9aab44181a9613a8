"""The tone of the comments, as evidence of which way bare numbers run."""

from dataclasses import replace

import pandas as pd

from surveymix.reading.columns.titles import OTHER_END, best_of_title
from surveymix.reading.columns.withholding import approval, link_between
from surveymix.reading.doubts import doubts_of
from surveymix.reading.question import Question, Scoring
from surveymix.reading.survey import Survey
from surveymix.text.corpus import corpus_of
from surveymix.text.sentence_model import has_model
from surveymix.themes.reading import read_clauses

FEWEST_WRITERS = 5
MOSTLY_COMPLAINTS = -0.4  # the mean tone, from -1 to 1, where people were free to praise or to complain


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
    questions = tuple(replace(one, scoring=settled.get(one, one.scoring)) for one in survey.questions)
    return replace(survey, questions=questions) if settled else survey
