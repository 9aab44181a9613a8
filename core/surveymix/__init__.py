"""Find the groups in a questionnaire from its ticked boxes and its written answers together."""

from surveymix.analysis import cluster
from surveymix.classification import classify
from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.models.plsi import PLSI
from surveymix.reading.read import read_survey

__all__ = ["PLSI", "SurveyError", "WordLists", "classify", "cluster", "read_survey"]
