"""Moved to `surveymix.reading.non_answers`."""

from surveymix.reading.non_answers import LONGEST, is_non_answer

__all__ = ["LONGEST", "is_non_answer"]
