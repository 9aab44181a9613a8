"""Say what a questionnaire's respondents said, what kinds of respondent there are, and what differs between groups."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from surveymix.api.classification import classify
    from surveymix.api.clustering import cluster, open_project, repeat_project
    from surveymix.api.comparing import compare, compare_before_after, goes_with
    from surveymix.api.faculty import faculty_report
    from surveymix.api.masking import masked
    from surveymix.api.reporting import report
    from surveymix.api.review import review
    from surveymix.api.themes import find_themes
    from surveymix.api.words import frequent_words
    from surveymix.errors import SurveyError
    from surveymix.features.records import WordLists
    from surveymix.models.plsi import PLSI
    from surveymix.narrative.clusters.presentation import Presentation
    from surveymix.privacy.choices import Masking
    from surveymix.reading.columns.corrections import Correction
    from surveymix.reading.read import read_survey
    from surveymix.reading.survey import Source
    from surveymix.retrieval.search import search

# Each name is imported when it is first used, so that reading a file does not wait for the models' libraries.
_MODULES = {
    "Correction": "reading.columns.corrections",
    "Masking": "privacy.choices",
    "PLSI": "models.plsi",
    "Presentation": "narrative.clusters.presentation",
    "Source": "reading.survey",
    "SurveyError": "errors",
    "WordLists": "features.records",
    "classify": "api.classification",
    "cluster": "api.clustering",
    "compare": "api.comparing",
    "compare_before_after": "api.comparing",
    "faculty_report": "api.faculty",
    "goes_with": "api.comparing",
    "find_themes": "api.themes",
    "frequent_words": "api.words",
    "masked": "api.masking",
    "open_project": "api.clustering",
    "read_survey": "reading.read",
    "repeat_project": "api.clustering",
    "report": "api.reporting",
    "review": "api.review",
    "search": "retrieval.search",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("surveymix")
    if name not in _MODULES:
        raise AttributeError(f"module 'surveymix' has no attribute {name!r}")
    return getattr(import_module(f"surveymix.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*_MODULES, "__version__"]
