"""All the clusters on all the questions: the numbers of the heat map."""

from collections.abc import Callable

import numpy as np

from surveymix.comparison.overview import scale_note
from surveymix.comparison.presentation import Presentation
from surveymix.comparison.records import Comparison, ComparisonRow
from surveymix.comparison.tallies import Groups, Means, Tally, ratio
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.records import Clustering
from surveymix.privacy.masking import Masker
from surveymix.reading.survey import Survey
from surveymix.wording import mean_basis, quoted, score


def compare_clusters(
    survey: Survey, features: Features, clustering: Clustering, presentation: Presentation
) -> Comparison:
    """A scale shows its mean, a choice its most telling option, and an open question how many answered it."""
    numbers = presentation.numbering(clustering.n_clusters)
    places = np.append(np.argsort(np.argsort(numbers)), -1)
    groups, mask = Groups(places[clustering.labels], len(numbers)), Masker(survey, presentation.masked)
    rows = [_choice_row(groups.tally(coded, mask), groups) for coded in features.coded if coded.chosen.nnz]
    rows += [
        _row(question.question.title, _("wrote an answer"), groups.means(question.answered * 1.0), "{:.0%}".format)
        for question in features.open
    ]
    return Comparison(tuple(sorted(numbers)), tuple(sorted(rows, key=lambda row: -row.effect)))


def _choice_row(tally: Tally, groups: Groups) -> ComparisonRow:
    if tally.coded.values is not None:
        means = groups.means(tally.coded.values)
        return _row(tally.title, _("mean") + mean_basis(int(means.scored.sum()), scale_note(tally)), means, score)
    overall = ratio(tally.counts.sum(axis=0), tally.answered.sum())
    # The option whose share differs most between clusters, in points, so that a rare one does not win by a fluke.
    spread = tally.answered @ (ratio(tally.counts, tally.answered[:, None]) - overall) ** 2
    option = int(spread.round(9).argmax())
    means = Means(tally.answered, tally.counts[:, option], float(np.sqrt(overall[option] * (1 - overall[option]))))
    return _row(tally.title, _("chose {option}", option=quoted(tally.options[option])), means, "{:.0%}".format)


def _row(question: str, measure: str, means: Means, show: Callable[[float], str]) -> ComparisonRow:
    own, everyone = ratio(means.totals, means.scored), ratio(means.totals.sum(), means.scored.sum())
    gaps = ratio(own - everyone, means.deviation) * (means.scored > 0)
    effect = np.sqrt(ratio(means.scored @ gaps**2, means.scored.sum()))
    values = tuple(float(value) if scored else None for value, scored in zip(own, means.scored, strict=True))
    texts = tuple("–" if value is None else show(value) for value in values)
    return ComparisonRow(question, measure, values, texts, tuple(gaps.tolist()), float(effect))
