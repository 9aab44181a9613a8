"""The order and the wording of a list of themes, on the Themes page and in the `themes` command."""

from collections.abc import Iterable

from surveymix.facts.themes import requests_in
from surveymix.language import _
from surveymix.text.quotes import choose_quotes
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme

MOST_LEADING = {"complaint": 10, "praise": 10, "": 30}
MOST_REQUESTS = 8


def leading_and_rest(themes: Themes) -> tuple[list[Theme], list[Theme]]:
    """Return the themes to show at once, and the long tail. Those that a filter has emptied are in neither."""
    listed = [one for one in themes.themes if one.count or not themes.survey.filter]
    said = sorted((one for one in listed if one.count > (not themes.is_small)), key=lambda one: -one.count)
    leading = [
        theme for side, most in MOST_LEADING.items() for theme in [one for one in said if one.polarity == side][:most]
    ]
    changed = {change.theme for change in themes.edits.changes}
    leading += [one for one in listed if one.id in changed and one not in leading]
    return leading, [one for one in listed if one not in leading]


def by_subject(themes: Iterable[Theme]) -> dict[str, list[Theme]]:
    """Return themes under their headings, the largest first and mere verdicts last. A lone heading may be ""."""
    groups: dict[str, list[Theme]] = {}
    for theme in sorted(themes, key=lambda one: -one.count):
        groups.setdefault(theme.subject, []).append(theme)
    return {subject or (_("Other points") if len(groups) > 1 else ""): own for subject, own in groups.items()}


def count_text(theme: Theme) -> str:
    """Return "27 of 145, 19%" for a checked count, and otherwise "about 27 of 145, 19%"."""
    return theme.describe_count() if theme.is_checked else _("about {count}", count=theme.describe_count())


def tones_text(theme: Theme) -> str:
    """Return how a topic's people divide, or "" where all are of one tone."""
    return theme.describe_tones() if not theme.polarity and theme.praise + theme.complaint else ""


def requests(themes: Themes) -> list[str]:
    """Return a few varied sentences that ask for something."""
    return [text for one in requests_in([themes], 0) for text in choose_quotes(one.said["sentence"], MOST_REQUESTS)]
