"""English and Japanese messages, from the gettext catalogues in locales/."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.pofile import read_po

from surveymix.errors import SurveyError

LANGUAGES = {"en": "English", "ja": "日本語"}
LOCALES = Path(__file__).with_name("locales")

# Not a global: the dashboard serves each visitor, in their own language, on a thread of their own.
current_language: ContextVar[str] = ContextVar("language", default="en")


def _(template: str, /, **values: object) -> str:
    """The message in the current language, with its {fields} filled in."""
    return catalogue(current_language.get()).get(template, template).format(**values)


class Message:
    """A message that is translated when it is shown, for constants and for records that outlive a language."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return _(self.template, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """None keeps the current language."""
    if language and language not in LANGUAGES:
        known = ", ".join(LANGUAGES)
        raise SurveyError(_("There is no report in “{language}”. Choose from {known}.", language=language, known=known))
    token = current_language.set(language or current_language.get())
    try:
        yield
    finally:
        current_language.reset(token)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Return a language's messages, which are kept in one file for each part of the product."""
    entries = (entry for path in LOCALES.glob(f"{language}/*.po") for entry in read_po(BytesIO(path.read_bytes())))
    return {str(entry.id): str(entry.string) for entry in entries if entry.id and entry.string}
