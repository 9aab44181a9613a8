"""The encoding of a text file."""

import codecs
from collections.abc import Iterable

from charset_normalizer import from_bytes

from surveymix.language import Message, current_language

# Only the older core of CP949 and, for a Japanese user, of GB18030: the full sets also decode a few letters of CP932.
_COMMON = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252", "euc_jp", "euc_kr"]
CANDIDATES = {"en": [*_COMMON, "gb18030"], "ja": [*_COMMON, "gb2312"]}
MESSY = 0.2  # the library's own bound on the share of characters that look garbled
TIE = 0.02

DECIDED = Message("The text was read as {encoding}. If it looks garbled, choose another.")
UNDECIDED = Message(
    "The encoding could not be told for certain, and the text was read as {encoding}. "
    "Check the questions, and choose another encoding if they look garbled."
)


def detect_encoding(content: bytes) -> tuple[str, tuple[Message, ...]]:
    """Return the likeliest encoding, and a note unless it is Unicode."""
    # No bound on the mess, which a sheet of ○ and × would pass in its right encoding.
    found = from_bytes(content, chunk_size=20_000, threshold=100, cp_isolation=CANDIDATES[current_language.get()])
    matches = [match for match in found if "\n" in str(match) or "\r" in str(match)]  # a table has lines
    if not matches:
        return "utf-8", ()  # reading it will fail, with a message that asks for the encoding
    best, *others = matches
    encoding = codecs.lookup(best.encoding).name
    if encoding.startswith("utf"):
        return encoding, ()
    if any(other.encoding == "utf_8" for other in others):  # no other text is valid UTF-8 by chance
        return "utf-8", ()
    is_tied = any(other.chaos < best.chaos + TIE and other.coherence > best.coherence - TIE for other in others)
    note = UNDECIDED if is_tied or best.chaos >= MESSY else DECIDED
    return encoding, (Message(note.template, encoding=encoding),)


def is_undecided(notes: Iterable[object]) -> bool:
    """Return whether a survey's notes say that the encoding of one of its files is in doubt."""
    messages = [note for note in notes if isinstance(note, Message)]
    return any(note.template == UNDECIDED.template or is_undecided(note.values.values()) for note in messages)
