"""Moved to reading/filtering.py."""

from surveymix.reading.filtering import in_words
from surveymix.reading.survey import Survey

filtered = Survey.where
__all__ = ["filtered", "in_words"]
