"""What the user decided about the report: her title, her wording, her planned actions and the sections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args

from surveymix.comparison.findings import stable_key
from surveymix.errors import SurveyError
from surveymix.facts.records import Part
from surveymix.language import _, current_language
from surveymix.reading.answers import key_of

PARTS: tuple[Part, ...] = get_args(Part)

# What can follow the first page, in order. "comments" is the appendix.
Section = Literal["answers", "themes", "words", "comparisons", "clusters", "respondents", "methods", "comments"]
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
class PageEdits:
    """The user's changes to one report's first page. Findings are known by their keys."""

    rewordings: Mapping[str, Rewording] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # within each part, these come first and in this order
    actions: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class ReportEdits(PageEdits):
    """The changes to the unfiltered report, the choices that hold for every report, and each filter's own changes."""

    title: str = ""
    unquoted: tuple[str, ...] = ()  # sentences that must not be quoted as examples
    sections: tuple[Section, ...] = tuple(name for name in SECTIONS if name not in {"words", "comments"})
    skips_words: bool = False  # a Japanese report has that section too, unless the user has taken it out
    named: tuple[Section, ...] = ()  # those that she asked for by name, which each group's short report gets too
    by_filter: Mapping[str, PageEdits] = field(default_factory=dict)  # by `filter_key`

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

    @property
    def shown(self) -> tuple[Section, ...]:
        """The sections of a report in the current language."""
        has_words = current_language.get() == "ja" and not self.skips_words
        return tuple(name for name in SECTIONS if name in self.sections or (name == "words" and has_words))

    @property
    def asked_for(self) -> list[Section]:
        """The sections that are not there just by default."""
        return [name for name in self.shown if name in self.sections and name in {*self.named, "words", "comments"}]

    def choosing(self, name: Section, is_wanted: bool) -> "ReportEdits":
        """Return the edits with one section put in or taken out."""
        sections = tuple(one for one in SECTIONS if (is_wanted if one == name else one in self.sections))
        skips_words = not is_wanted if name == "words" else self.skips_words
        return replace(self, sections=sections, skips_words=skips_words, named=tuple(sorted({*self.named, name})))

    def for_other_responses(self) -> "ReportEdits":
        """Return the edits that hold for next term's file too."""
        return replace(self, **_page(PageEdits()), by_filter={})

    def under(self, key: str) -> "ReportEdits":
        """Return the edits as they apply to the report under the filter with this key."""
        return replace(self, **_page(self.by_filter.get(key, PageEdits()))) if key else self

    def updated(self, key: str, edits: "ReportEdits") -> "ReportEdits":
        """Return these edits with a changed copy of `under(key)` put back."""
        if not key:
            return edits
        pages = {**self.by_filter, key: PageEdits(**_page(edits))}
        return replace(edits, **_page(self), by_filter={name: one for name, one in pages.items() if one != PageEdits()})


def filter_key(conditions: Mapping[str, Sequence[str]]) -> str:
    """Return the same key for the same filter in any order and spelling, and "" for no filter."""
    accepted = {f"{title}={key_of(value)}" for title, values in conditions.items() for value in values}
    return stable_key(*sorted(accepted)) if accepted else ""


def _page(edits: PageEdits) -> dict[str, Any]:
    return {one.name: getattr(edits, one.name) for one in fields(PageEdits)}
