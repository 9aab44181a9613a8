"""The one exception that users see."""


class SurveyError(ValueError):
    """A refusal of input. The message names the cause and the remedy."""
