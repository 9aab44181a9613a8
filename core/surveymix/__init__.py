"""Find the groups in a questionnaire from its ticked boxes and its written answers together."""

from importlib.metadata import version

from surveymix.analysis import cluster
from surveymix.classification import classify
from surveymix.comparison.presentation import Presentation
from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.models.plsi import PLSI
from surveymix.project import open_project, repeat_project
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source
from surveymix.retrieval.search import search

__version__ = version("surveymix")
__all__ = [
    "PLSI",
    "Presentation",
    "Source",
    "SurveyError",
    "WordLists",
    "classify",
    "cluster",
    "open_project",
    "read_survey",
    "repeat_project",
    "search",
]
