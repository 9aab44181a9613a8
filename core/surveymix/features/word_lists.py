"""The user's word lists as text, the same in a file, on the command line and on the Data page.

drop: lecture, class
keep: point of view
same: professor, prof, 先生
"""

import re
import unicodedata

from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _


def split_words(text: str) -> tuple[str, ...]:
    """The entries of a list, between commas or on lines of their own. A space is part of an entry."""
    entries = (" ".join(entry.split()) for entry in re.split("[,，、､=＝\n]", text))
    return tuple(dict.fromkeys(filter(None, entries)))


def split_synonyms(text: str) -> tuple[tuple[str, ...], ...]:
    """A group on each line."""
    return tuple(filter(None, map(split_words, text.splitlines())))


def parse_word_lists(text: str) -> WordLists:
    """Blank lines, and lines that begin with #, are skipped."""
    lines = {"drop": "", "keep": "", "same": ""}
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        heading, *entries = re.split("[:：]", line, maxsplit=1)
        heading = unicodedata.normalize("NFKC", heading).strip().lower()
        if heading not in lines or not entries:
            raise SurveyError(
                _(
                    'Line {number} of the word lists is not understood. Begin it with "drop:", "keep:" or "same:".',
                    number=number,
                )
            )
        lines[heading] += entries[0] + "\n"
    return WordLists(split_words(lines["drop"]), split_words(lines["keep"]), split_synonyms(lines["same"]))


def format_word_lists(lists: WordLists) -> str:
    lines = [("drop", lists.drop), ("keep", lists.phrases), *(("same", group) for group in lists.synonyms)]
    return "".join(f"{heading}: {', '.join(words)}\n" for heading, words in lines if words)
