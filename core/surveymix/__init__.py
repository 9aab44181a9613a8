"""Find the groups in a questionnaire from its ticked boxes and its written answers together."""

from surveymix.errors import SurveyError
from surveymix.models.plsi import PLSI

__all__ = ["PLSI", "SurveyError"]
