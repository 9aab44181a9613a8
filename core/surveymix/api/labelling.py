"""From a study's labels to its classification."""

from surveymix.api.classification import Classification, classify
from surveymix.cache import stage
from surveymix.features.records import WordLists
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.decisions import Labelling
from surveymix.study.study import Study


def classification_of(study: Study, progress: Progress = unwatched) -> Classification:
    decisions, settings = study.decisions, study.decisions.clustering
    labelling = decisions.labelling.within(study.survey.rows)
    return _classify(study.survey, labelling, settings.choice_weight, settings.seed, decisions.words, progress=progress)


@stage(3)
def _classify(
    survey: Survey, labelling: Labelling, choice_weight: float, seed: int, words: WordLists, *, progress: Progress
) -> Classification:
    return classify(
        survey,
        labelling.column,
        labels=labelling.labels,
        at_random=labelling.at_random,
        descriptions=labelling.descriptions,
        method=labelling.method,
        choice_weight=choice_weight,
        seed=seed,
        words=words,
        progress=progress,
    )
