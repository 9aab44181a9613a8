"""The user's own words in the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReportEdits:
    title: str = ""
