"""What the user decided about the report: her title, her wording, her planned actions and the sections."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from surveymix.errors import SurveyError
from surveymix.language import _

# The parts of the first page, in order.
Part = Literal["ratings", "praise", "complaints", "topics", "differences", "clusters"]
PARTS: tuple[Part, ...] = get_args(Part)

# What can follow the first page, in order. "comments" is the appendix.
Section = Literal["answers", "themes", "comparisons", "clusters", "respondents", "methods", "comments"]
SECTIONS: tuple[Section, ...] = get_args(Section)


@dataclass(frozen=True)
class Rewording:
    """The user's words for a finding, and the finding as it stood when she wrote them."""

    text: str = ""
    label: str = ""  # empty keeps the finding's own
    part: Part = "ratings"  # where her words stay if the finding goes
    original: str = ""
    numbers: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class ReportEdits:
    """The user's changes to the report. Findings are known by their keys, which outlive changes of settings."""

    title: str = ""
    rewordings: Mapping[str, Rewording] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # within each part, these come first and in this order
    unquoted: tuple[str, ...] = ()  # sentences that must not be quoted as examples
    actions: tuple[str, ...] = ()
    sections: tuple[Section, ...] = SECTIONS[:-1]

    def __post_init__(self) -> None:
        if not isinstance(self.title, str):
            raise SurveyError(_("Give the report's title as a string."))
        for name in ("actions", "sections"):
            given = getattr(self, name)
            entries = [given] if isinstance(given, str) else given
            if not isinstance(entries, list | tuple) or not all(isinstance(entry, str) for entry in entries):
                raise SurveyError(_("Give {name} as a list of strings.", name=name))
            object.__setattr__(self, name, tuple(entry.strip() for entry in entries if entry.strip()))
        if unknown := [name for name in self.sections if name not in SECTIONS]:
            raise SurveyError(
                _("A report has no section “{name}”. Choose from: {known}.", name=unknown[0], known=", ".join(SECTIONS))
            )

    def __repr__(self) -> str:
        return f"<ReportEdits: {len(self.rewordings)} reworded, {len(self.dropped)} dropped>"

    def for_other_responses(self) -> "ReportEdits":
        """The edits that hold for next term's file too."""
        return ReportEdits(title=self.title, unquoted=self.unquoted, sections=self.sections)
