"""From a study's clustering to its cards. They are the first thing about clusters that needs the themes."""

from surveymix.cache import stage
from surveymix.comparison.measures import Measure
from surveymix.features.records import Features
from surveymix.language import current_language
from surveymix.models.records import Clustering
from surveymix.narrative.clusters.cards import Description, describe_clusters
from surveymix.narrative.clusters.quoting import Quoter
from surveymix.privacy.gate import Gate, gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.comparing import measures_of, shared_themes
from surveymix.study.study import Study
from surveymix.themes.records import Themes


def description_of(
    study: Study, clustering: Clustering, shareable: bool = False, progress: Progress = unwatched
) -> Description:
    """With `shareable`, profiles keep the rule on small groups, and quotes and key words hold nothing hidden."""
    themes = tuple(shared_themes(study, progress))
    measures, gate = measures_of(study, shareable=shareable), gate_of(study.survey, study.decisions.masking)
    survey, features = study.survey, study.features()
    return _describe(clustering, survey, features, measures, themes, gate, shareable, current_language.get())


@stage(4)
def _describe(
    clustering: Clustering,
    survey: Survey,
    features: Features,
    measures: tuple[Measure, ...],
    themes: tuple[Themes, ...],
    gate: Gate,
    shareable: bool,
    language: str,
) -> Description:
    # A question whose answers are people stays off every card, so that a name is the same on screen and in a report.
    withheld = {question.title for question in survey.questions if gate.withholds(question)}
    questions = [one for one in features.open if one.question.title not in withheld]
    measures = tuple(one for one in measures if not one.sources & withheld)
    return describe_clusters(clustering, features, measures, Quoter(survey, questions, themes, gate, shareable))
