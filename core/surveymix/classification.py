"""Label a few responses, get the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from pandas.api.types import is_float, is_integer, is_list_like
from threadpoolctl import threadpool_limits

from surveymix.errors import SurveyError
from surveymix.evaluation.validation import ErrorEstimate, cross_validate
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features, WordLists
from surveymix.language import _, speaking
from surveymix.models.classifiers import Classifier, Method, number_categories, prepare
from surveymix.models.em import EMPath
from surveymix.models.kmeans import one_hot
from surveymix.models.paper import STEPS
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.columns.roles import with_roles
from surveymix.reading.survey import Survey


@dataclass(frozen=True, eq=False, repr=False)
class Classification:
    survey: Survey
    categories: tuple[str, ...]  # sorted
    memberships: np.ndarray  # responses x categories; each row sums to 1, and the user's own label has all of it
    given: np.ndarray  # responses, bool: labelled by the user
    estimate: ErrorEstimate | None  # None with too few labels that were not picked for being hard
    classifier: Classifier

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
    def confidence(self) -> np.ndarray:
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

    def export(self, suffix: str, language: str | None = None) -> bytes:
        """The content of an .xlsx or .csv file: the original rows, each with its category."""
        from surveymix.reports.sheets import csv_bytes, xlsx_bytes  # openpyxl is slow to import

        with speaking(language):
            match suffix.lower():
                case ".xlsx":
                    return xlsx_bytes({_("Responses"): self._beside_the_answers()})
                case ".csv":
                    return csv_bytes(self._beside_the_answers())
            raise SurveyError(
                _("Categories cannot be saved as “{suffix}”. End the name in .xlsx or .csv.", suffix=suffix)
            )

    def save(self, path: str | PathLike[str], language: str | None = None) -> None:
        """Write the export that the path's suffix names. The file appears whole or not at all."""
        from surveymix.study.saving import save_file

        save_file(Path(path), lambda suffix: self.export(suffix, language), self.survey.sources)

    def _beside_the_answers(self) -> pd.DataFrame:
        added = {
            _("Category"): self.labels,
            _("Confidence"): self.confidence.round(4),
            _("Labelled by"): np.where(self.given, _("user"), _("model")),
        }
        table = pd.concat([self.survey.table, pd.DataFrame(added)], axis=1)
        return table.set_axis(told_apart(table.columns), axis=1)


def classify(
    survey: Survey,
    label: str | None = None,
    *,
    labels: Mapping[int, Any] | pd.Series | Sequence[Any] | None = None,
    at_random: Collection[int] = (),
    descriptions: Mapping[str, str | Sequence[str]] | None = None,
    method: Method = "blend",
    choice_weight: float = 0.5,
    seed: int = 0,
    words: WordLists = WordLists(),  # noqa: B008 (frozen)
    progress: Progress = unwatched,
) -> Classification:
    """Gives every response a category, learnt from any of three sources.

    `label` is a partly filled column, which stays out of the model. `labels` are typed categories by row, and win over
    that column; they count as picked for being hard, but for the rows in `at_random`. `descriptions` are a few
    sentences by category.
    """
    names = np.full(len(survey), "", object) if label is None else known_classes(survey, label).astype(object)
    fair = names != ""
    for row, name in _typed(labels).items():
        if not (is_integer(row) and 0 <= row < len(survey)):
            raise SurveyError(
                _("There is no row {row} to label. Rows count from 0 to {last}.", row=row, last=len(survey) - 1)
            )
        names[row], fair[row] = name, row in at_random
    described = _described(descriptions)
    categories, given = number_categories(names, described)

    unlabelled = survey if label is None else with_roles(survey, {label: "ignore"})
    features = build_features(unlabelled, words, progress=part(progress, 0, 3))
    counts = {categories.index(name): _describe(features, name, described[name]) for name in sorted(described)}
    with threadpool_limits(1):  # threads would change the order of sums, and so the last digits
        classifier = prepare(features, len(categories), method, choice_weight, seed, counts, part(progress, 1, 3))
        if not described and given[classifier.rows].max() < 0:
            raise SurveyError(_("None of the labelled responses has a usable answer. Label some that do."))
        validation = cross_validate(classifier, given, part(progress, 2, 3))
        found = validation.calibrated(classifier.memberships(given))
    memberships = np.where(given[:, None] < 0, found, one_hot(given, len(categories)))
    return Classification(survey, categories, memberships, given >= 0, validation.estimate(fair), classifier)


def _describe(features: Features, category: str, description: str) -> sp.csr_array:
    """The description as one more response: 1 x terms."""
    meant = set()
    if glossary := features.glossary:
        meant = {
            glossary.names[name] for name in (*glossary.names_in(description), *glossary.compounds_with(description))
        }
    if meant.isdisjoint(features.terms):
        raise SurveyError(
            _(
                "The description of “{name}” has no word that respondents share. Describe it in their words.",
                name=category,
            )
        )
    return sp.csr_array([[term in meant for term in features.terms]], dtype=np.float32)


def _typed(labels: Any) -> dict[Any, str]:
    """By row, without the blanks."""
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
    """By category, without the blanks."""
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
