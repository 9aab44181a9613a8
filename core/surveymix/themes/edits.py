"""What the user decided about themes. These records are saved in projects and codebooks.

Themes are known by id and clauses by their text, so decisions outlive renaming, filters and the order of the rows.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from numbers import Integral
from typing import Literal, get_args

from msgspec import Struct, structs

from surveymix.errors import SurveyError
from surveymix.language import _

Purpose = Literal["praise", "complaint", "either", "neutral"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
Polarity = Literal["", "praise", "complaint"]
MOST_THEMES = 60


class Definition(Struct, frozen=True, omit_defaults=True):
    """What a theme is: teaching points, clauses that are in it, or the user's examples."""

    id: str
    name: str = ""  # empty for a teaching point, which has a name in each language
    polarity: Polarity = ""  # the tone of all its clauses; "" if each has its own
    points: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # clauses that are not in it. If there are any, new clauses are judged by both lists
    examples: tuple[str, ...] = ()  # words or sentences
    cores: tuple[tuple[str, ...], ...] = ()  # of a topic of format version 2: the clauses that it was found from
    responses: tuple[int, ...] = ()  # the rows of those who say it, according to the codebook's reader
    deleted: bool = False  # it is in a codebook only so that it is not found again


class Change(Struct, frozen=True, tag_field="change", tag=str.lower):
    """One edit. Edits are replayed in order, each on the themes that the ones before it left."""

    theme: str  # its id


class Keep(Change, frozen=True):
    """A theme that the user added, or a found one as it stood when she first changed it."""

    definition: Definition
    questions: tuple[str, ...]
    was_found: bool = True


class Rename(Change, frozen=True):
    name: str


class Delete(Change, frozen=True):
    pass


class Merge(Change, frozen=True):
    into: str


class Split(Change, frozen=True):
    """The theme's clauses with these texts go to a new one."""

    part: Definition


class Move(Change, frozen=True):
    """These clauses go to the theme and no other. With the theme "", they go to none."""

    texts: tuple[str, ...]


class Answer(Struct, frozen=True):
    """Whether one person makes a point. It holds for as long as that response has these clauses."""

    response: int  # row of the whole survey
    texts: tuple[str, ...]
    says_it: bool
    was_expected: bool = False  # the coding said the same before she answered


class Check(Change, frozen=True):
    answers: tuple[Answer, ...]


class Codebook(Struct, frozen=True):
    """Some questions that are read together, and the themes to look for in their answers."""

    questions: tuple[str, ...] = ()  # titles, sorted
    themes: tuple[Definition, ...] = ()
    n_themes: int | None = None  # the most themes, these included; None gives every point a theme of its own
    reader: str = ""  # the person or model who coded the answers. No other theme is then looked for
    digest: str = ""  # of the answers that the reader coded
    is_complete: bool = False  # a person coded every answer, so the counts are no estimates
    moves: tuple[Move, ...] = ()  # the sentences that were placed by hand in format version 2
    version: int = 3

    def __post_init__(self) -> None:
        number = self.n_themes
        if number is not None and (
            isinstance(number, bool) or not isinstance(number, Integral) or not 1 <= number <= MOST_THEMES
        ):
            raise SurveyError(_("The number of themes must be a whole number from 1 to {most}.", most=MOST_THEMES))


AnyChange = Keep | Rename | Delete | Merge | Split | Move | Check


@dataclass(frozen=True)
class ThemeEdits:
    """All that decides the coding, beside the answers."""

    codebooks: tuple[Codebook, ...] = ()  # no question is in two
    purposes: Mapping[str, Purpose] = field(default_factory=dict)  # by title, where the user corrected one
    changes: tuple[AnyChange, ...] = ()

    def __post_init__(self) -> None:
        if not set(self.purposes.values()) <= set(PURPOSES):
            raise SurveyError(_("A question asks for one of: {purposes}.", purposes=", ".join(PURPOSES)))

    def codebook(self, questions: tuple[str, ...]) -> Codebook:
        """Return the codebook of exactly these questions, or else an empty one."""
        key = tuple(sorted(questions))
        return next((book for book in self.codebooks if book.questions == key), Codebook(key))

    def with_codebook(self, codebook: Codebook) -> "ThemeEdits":
        """Return these edits with `codebook` applied. Its questions leave any other codebook."""
        books = [
            structs.replace(book, questions=left)
            for book in self.codebooks
            if (left := tuple(title for title in book.questions if title not in codebook.questions))
        ]
        if codebook != Codebook(codebook.questions):
            books.append(codebook)
        return replace(self, codebooks=tuple(sorted(books, key=lambda book: book.questions)))

    def then(self, *changes: AnyChange) -> "ThemeEdits":
        """Return these edits with some more changes."""
        return replace(self, changes=(*self.changes, *changes))


def new_id(*parts: str) -> str:
    """Return an id in lower-case letters only, which no mask takes for a name or a number."""
    return "".join(chr(ord("a") + byte % 26) for byte in sha256(repr(parts).encode()).digest()[:12])
