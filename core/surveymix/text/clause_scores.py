"""A classifier's scores for every clause of a survey. A clause's scores do not depend on who else answered."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from surveymix.cache import stage
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.classifier import classifier_from
from surveymix.text.corpus import Corpus, corpus_of
from surveymix.text.sentence_model import SentenceModel, load_model
from surveymix.text.sentence_vectors import sentence_vectors

MOST_ENCODED = 60_000  # distinct clauses. Encoding more would take minutes, so a larger survey goes by its letters


def clause_scores(survey: Survey, examples: tuple[Path, ...], progress: Progress = unwatched) -> pd.DataFrame:
    """Return the scores of the classifier that is learnt from `examples`: `corpus_of(survey).texts` x labels."""
    corpus = corpus_of(survey)
    return _scores(corpus, survey.whole, examples, model_for(corpus), progress=progress)


def model_for(corpus: Corpus) -> SentenceModel | None:
    """Return the sentence model, if it is there and the corpus is small enough for it."""
    return load_model() if len(corpus.texts) <= MOST_ENCODED else None


@stage(4)
def _scores(
    corpus: Corpus, survey: Survey, examples: tuple[Path, ...], model: SentenceModel | None, *, progress: Progress
) -> pd.DataFrame:
    return scores_of(survey, corpus.texts, examples, model, progress)


def scores_of(
    survey: Survey,
    texts: Sequence[str],
    examples: tuple[Path, ...],
    model: SentenceModel | None,
    progress: Progress = unwatched,
) -> pd.DataFrame:
    """Return texts x labels for any texts. Their vectors are kept with the survey."""
    vectors = sentence_vectors(survey, texts, progress, model) if model else None
    classifier = classifier_from(examples, model)
    return pd.DataFrame(classifier.scores(texts, vectors), columns=classifier.labels.tolist())
