"""Label a few responses, get the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from pandas.api.types import is_float, is_integer, is_list_like
from threadpoolctl import threadpool_limits

from surveymix.api.exporting import Exportable
from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.evaluation.validation import ErrorEstimate, cross_validate
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features, WordLists
from surveymix.language import _
from surveymix.models.classifiers import Classifier, number_categories, prepare
from surveymix.models.em import EMPath
from surveymix.models.paper import STEPS
from surveymix.models.records import ClassifierMethod
from surveymix.models.weighting import one_hot
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.columns.roles import with_roles
from surveymix.reading.survey import Survey
from surveymix.reports.sheets import table_file
from surveymix.study.study import Study
from surveymix.text.sentence_vectors import sentence_vectors

MOST_ENCODED = 2_000  # responses


@dataclass(frozen=True, eq=False, repr=False)
class Classification(Exportable):
    """A category for every response. `save` and `export` write the original rows with theirs, as .xlsx or .csv."""

    survey: Survey
    categories: tuple[str, ...]  # sorted
    memberships: np.ndarray  # responses x categories; each row sums to 1, and the user's own label has all of it
    given: np.ndarray  # responses, bool: labelled by the user
    estimate: ErrorEstimate | None  # None with too few labels that were not picked for being hard
    classifier: Classifier
    left_out: tuple[str, ...] = ()  # the categories whose description has no word in common with the answers

    def __repr__(self) -> str:
        return f"<Classification: {len(self.survey)} responses in {len(self.categories)} categories>"

    @cached_property
    def codes(self) -> np.ndarray:
        """Each response's place in `categories`."""
        return self.memberships.argmax(axis=1)

    @property
    def labels(self) -> np.ndarray:
        """Each response's category."""
        return np.array(self.categories, object)[self.codes]

    @property
    def notes(self) -> list[str]:
        """What the user should know about this result, in the current language."""
        return [
            _("The description of “{name}” was left out: it has no word that respondents share.", name=name)
            for name in self.left_out
        ]

    @property
    def confidence(self) -> np.ndarray:
        """The chance that each response's category is right."""
        return self.memberships.max(axis=1)

    @property
    def least_certain(self) -> np.ndarray:
        """The rows that are worth labelling next, the closest call first. Those with nothing to read come last."""
        second, first = np.sort(self.memberships, axis=1)[:, -2:].T
        silent = np.isin(np.arange(len(first)), self.classifier.silent)
        order = np.lexsort((first - second, silent))
        return order[~self.given[order]]

    def em_path(self, last_step: int = STEPS, frames: int = 40, rows: np.ndarray | None = None) -> EMPath:
        """The paper's seeded EM run on these labels, from step 1, with one state a category."""
        return self.classifier.em_path(np.where(self.given, self.codes, -1), last_step, frames, rows)

    def _write(self, suffix: str) -> bytes:
        added = {
            _("Category"): self.labels,
            _("Confidence"): self.confidence.round(4),
            _("Labelled by"): np.where(self.given, _("user"), _("model")),
        }
        table = pd.concat([self.survey.table, pd.DataFrame(added)], axis=1)
        return table_file(suffix, {_("Responses"): table.set_axis(told_apart(table.columns), axis=1)})


def classify(
    survey: Survey,
    label: str | None = None,
    *,
    labels: Mapping[int, Any] | pd.Series | Sequence[Any] | None = None,
    at_random: Collection[int] = (),
    descriptions: Mapping[str, str | Sequence[str]] | None = None,
    method: ClassifierMethod = "blend",
    choice_weight: float = 0.5,
    seed: int = 0,
    words: WordLists = WordLists(),  # noqa: B008 (frozen)
    progress: Progress = unwatched,
) -> Classification:
    """Give every response a category, learnt from a column, from labels by row, from descriptions, or from all three.

    Parameters
    ----------
    survey : Survey
        From `read_survey`.
    label : str, optional
        A partly filled column of categories. It stays out of the model.
    labels : dict, list or Series, optional
        Categories by row, counted from 0. They win over the column.
    at_random : collection of int, optional
        The rows of `labels` that were drawn at random. Only these and the column's labels estimate the error.
    descriptions : dict, optional
        A few sentences for each category, which count as one labelled response. One that has no word in common with
        the answers is left out, and named in the result's `notes`.
    method : {"blend", "plsi", "vs", "lsi", "plsi10"}, default "blend"
    choice_weight : float, default 0.5
        λ: 0 uses the text alone, and 1 the choices alone.
    seed : int, default 0
        The same seed gives the same result.
    words : WordLists, optional
        Words to drop, phrases to keep together, and synonyms.
    progress : callable, optional
        Called with the share done. It may raise to stop the work.

    Returns
    -------
    Classification
        With `labels`, `confidence`, `least_certain`, `estimate` and `save(path)`.

    Examples
    --------
    >>> classify(read_survey("answers.xlsx"), label="Code").save("coded.xlsx")
    """
    Study.of(survey, words=words)  # checks the kinds of both
    names = np.full(len(survey), "", object) if label is None else known_classes(survey, label).astype(object)
    fair = names != ""
    for row, name in _typed(labels).items():
        if not (is_integer(row) and 0 <= row < len(survey)):
            raise SurveyError(
                _("There is no row {row} to label. Rows count from 0 to {last}.", row=row, last=len(survey) - 1)
            )
        names[row], fair[row] = name, row in at_random
    described = _described(descriptions)
    number_categories(names, described)  # refuses too few or too many before the slow work

    unlabelled = survey if label is None else with_roles(survey, {label: "ignore"})
    features = build_features(unlabelled, words, progress=part(progress, 0, 4))
    counts = {name: _as_response(features, text) for name, text in sorted(described.items())}
    left_out = tuple(name for name in counts if not counts[name].nnz)
    counts = {name: row for name, row in counts.items() if row.nnz}
    if left_out and len({*names, *counts} - {""}) < 2:
        raise SurveyError(
            _(
                "The description of “{name}” has no word that respondents share. Describe it in their words.",
                name=left_out[0],
            )
        )
    categories, given = number_categories(names, counts)
    by_code = {categories.index(name): row for name, row in counts.items()}
    meanings = None
    if method == "blend" and choice_weight != 1:
        meanings = _meanings(unlabelled, features, [described[name] for name in counts], part(progress, 1, 4))
    with threadpool_limits(1):  # threads would change the order of sums, and so the last digits
        classifier = prepare(
            features, len(categories), method, choice_weight, seed, by_code, part(progress, 2, 4), meanings
        )
        if not counts and given[classifier.rows].max() < 0:
            raise SurveyError(_("None of the labelled responses has a usable answer. Label some that do."))
        validation = cross_validate(classifier, given, part(progress, 3, 4))
        found = validation.calibrated(classifier.memberships(given))
    memberships = np.where(given[:, None] < 0, found, one_hot(given, len(categories)))
    return Classification(survey, categories, memberships, given >= 0, validation.estimate(fair), classifier, left_out)


_classified = stage(3)(classify)


def classification_of(study: Study, progress: Progress = unwatched) -> Classification:
    """Return the classification that follows from a study's labels and settings."""
    survey, sliders = study.survey, study.decisions.clustering
    labelling = asdict(study.decisions.labelling.within(survey.rows))
    settings: dict[str, Any] = {"choice_weight": sliders.choice_weight, "seed": sliders.seed}
    return _classified(
        survey, labelling.pop("column"), **labelling, **settings, words=study.decisions.words, progress=progress
    )


def _as_response(features: Features, description: str) -> sp.csr_array:
    """Return the description's words, of shape (1, terms)."""
    meant = set()
    if glossary := features.glossary:
        meant = {
            glossary.names[name] for name in (*glossary.names_in(description), *glossary.related_to(description)[0])
        }
    return sp.csr_array(np.array([[term in meant for term in features.terms]], np.float32))


def _meanings(survey: Survey, features: Features, descriptions: list[str], progress: Progress) -> np.ndarray | None:
    """One sentence vector for all that each respondent wrote, then one for each description; zeros for no text.

    None without the sentence model, or where encoding would take minutes.
    """
    if not features.words.nnz or features.size > MOST_ENCODED:
        return None
    answers = [
        survey.table[column].where(opened.answered, "")
        for opened in sorted(features.open, key=lambda one: one.question.title)
        for column in opened.question.columns
    ]
    texts = [*(" ".join(parts).strip() for parts in zip(*answers, strict=True)), *descriptions]
    vectors = sentence_vectors(survey, texts, progress)
    return None if vectors is None else np.where(np.array(texts, object)[:, None] != "", vectors, 0)


def _typed(labels: Any) -> dict[Any, str]:
    """Return the labels by row, without the blanks."""
    if labels is None:
        return {}
    if is_list_like(labels, allow_sets=False) and getattr(labels, "ndim", 1) == 1:
        cells = pd.Series(labels, dtype=object)
        if cells.index.is_unique and not any(map(is_list_like, cells)):
            return {row: name for row, cell in cells.items() if (name := _text(cell))}
    raise SurveyError(
        _("Give labels as one category for each row, in a dict, list or Series. For a column, use label.")
    )


def _described(descriptions: Any) -> dict[str, str]:
    """Return the descriptions by category, without the blanks."""
    if not isinstance(descriptions, Mapping | None):
        raise SurveyError(_("Give descriptions as a dict from each category to a few sentences."))
    texts = {_text(name): _text(text) for name, text in (descriptions or {}).items()}
    return {name: text for name, text in texts.items() if name and text}


def _text(value: Any) -> str:
    if is_list_like(value):
        return "\n".join(map(_text, value)).strip()
    if pd.isna(value):
        return ""
    # pandas turns the code 1 into 1.0 in a column with blanks.
    return str(value).removesuffix(".0") if is_float(value) else str(value).strip()
