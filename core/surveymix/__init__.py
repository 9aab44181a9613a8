"""Say what a questionnaire's respondents said, what kinds of respondent there are, and what differs between groups."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from surveymix.analysis import cluster, open_project, repeat_project
    from surveymix.classification import classify
    from surveymix.comparing import compare, compare_before_after, goes_with
    from surveymix.errors import SurveyError
    from surveymix.features.records import WordLists
    from surveymix.masking import masked
    from surveymix.models.plsi import PLSI
    from surveymix.narrative.clusters.presentation import Presentation
    from surveymix.privacy.choices import Masking
    from surveymix.reading.columns.corrections import Correction
    from surveymix.reading.read import read_survey
    from surveymix.reading.survey import Source
    from surveymix.reporting import report
    from surveymix.retrieval.search import search
    from surveymix.theme_analysis import find_themes

# Each name is imported when it is first used, so that reading a file does not wait for the models' libraries.
_MODULES = {
    "Correction": "reading.columns.corrections",
    "Masking": "privacy.choices",
    "PLSI": "models.plsi",
    "Presentation": "narrative.clusters.presentation",
    "Source": "reading.survey",
    "SurveyError": "errors",
    "WordLists": "features.records",
    "classify": "classification",
    "cluster": "analysis",
    "compare": "comparing",
    "compare_before_after": "comparing",
    "goes_with": "comparing",
    "find_themes": "theme_analysis",
    "masked": "masking",
    "open_project": "analysis",
    "read_survey": "reading.read",
    "repeat_project": "analysis",
    "report": "reporting",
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
