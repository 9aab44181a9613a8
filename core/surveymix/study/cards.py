"""From a study's clustering to its cards. They are the first thing about clusters that needs the themes."""

from surveymix.cache import stage
from surveymix.comparison.measures import Measure
from surveymix.comparison.theme_measures import theme_measures
from surveymix.features.records import Features
from surveymix.language import current_language
from surveymix.models.records import Clustering
from surveymix.narrative.clusters.cards import Description, describe_clusters
from surveymix.narrative.clusters.quoting import Quoter
from surveymix.privacy.gate import Gate, gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.comparing import measures_of
from surveymix.study.study import Study
from surveymix.study.themes import themes_in
from surveymix.themes.records import Themes

# In a larger file, finding the themes and people's names takes far longer than the clusters do, so cards go without.
MOST_READ_CLOSELY = 5000


def description_of(
    study: Study, clustering: Clustering, shareable: bool = False, progress: Progress = unwatched
) -> Description:
    """With `shareable`, profiles keep the rule on small groups, and quotes and key words hold nothing hidden."""
    survey = study.survey
    is_close = len(survey.whole) <= MOST_READ_CLOSELY
    themes = themes_in(study, progress, whole=True) if is_close else ()
    # From these very themes: asking for them again would give others if the sentence model had arrived meanwhile.
    measures = measures_of(study, False, shareable)
    measures += tuple(one for found in themes for one in theme_measures(survey, found))
    gate = gate_of(survey, study.decisions.masking) if is_close or shareable else None
    gates = gate if is_close else None, gate if shareable else None
    return _describe(clustering, survey, study.features(), measures, themes, *gates, current_language.get())


@stage(4)
def _describe(
    clustering: Clustering,
    survey: Survey,
    features: Features,
    measures: tuple[Measure, ...],
    themes: tuple[Themes, ...],
    avoiding: Gate | None,
    masking: Gate | None,
    language: str,
) -> Description:
    # A question whose answers are people stays off every card, so that a name is the same on screen and in a report.
    gate = avoiding or masking
    withheld = {question.title for question in survey.questions if gate and gate.withholds(question)}
    questions = [one for one in features.open if one.question.title not in withheld]
    measures = tuple(one for one in measures if not one.sources & withheld)
    return describe_clusters(clustering, features, measures, Quoter(survey, questions, themes, avoiding, masking))
