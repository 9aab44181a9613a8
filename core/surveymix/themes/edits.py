"""What the user decided about themes. Sentences are known by their text, so decisions outlive filters and files."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Literal, get_args

from surveymix.errors import SurveyError
from surveymix.language import _

Purpose = Literal["praise", "complaint", "either"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
MOST_THEMES = 60


@dataclass(frozen=True)
class KeptTheme:
    """A theme that the user wrote, or that was found and has been kept."""

    name: str  # empty to have it named after its sentences
    examples: tuple[str, ...] = ()  # words or sentences that the user gave
    cores: tuple[tuple[str, ...], ...] = ()  # the sentences it was found from; a merged theme has several groups
    placed: tuple[str, ...] = ()  # sentences that the user moved here
    edited: bool = False  # by the user, so that it outlasts a change of the number of themes
    is_new: bool = False
    deleted: bool = False  # it still draws its sentences, so that they neither come back nor swell other themes


@dataclass(frozen=True)
class Codebook:
    """The themes of one open question, or of several that are read together."""

    questions: tuple[str, ...]  # titles, sorted
    n_themes: int | None = None  # how many there are to be, the kept ones included; None for the suggested number
    themes: tuple[KeptTheme, ...] = ()
    unplaced: tuple[str, ...] = ()  # sentences that the user took out of every theme
    kept_from: str = ""  # a digest of the answers in which the themes were kept; in any others, new ones are looked for

    def __post_init__(self) -> None:
        number = self.n_themes
        if number is not None and (
            isinstance(number, bool) or not isinstance(number, Integral) or not 1 <= number <= MOST_THEMES
        ):
            raise SurveyError(_("The number of themes must be a whole number from 1 to {most}.", most=MOST_THEMES))
        names = [theme.name for theme in self.themes if theme.name and not theme.deleted]
        if len(set(names)) < len(names):
            raise SurveyError(_("Each theme needs a name of its own. To join two themes, merge them."))


@dataclass(frozen=True)
class ThemeEdits:
    """The user's codebooks, and what each question asks for where its wording does not say."""

    codebooks: tuple[Codebook, ...] = ()
    purposes: Mapping[str, Purpose] = field(default_factory=dict)  # by question title

    def __post_init__(self) -> None:
        if not set(self.purposes.values()) <= set(PURPOSES):
            raise SurveyError(_("A question asks for one of: {purposes}.", purposes=", ".join(PURPOSES)))

    def codebook(self, questions: tuple[str, ...]) -> Codebook:
        """The codebook of these questions, in any order; an empty one if there is none."""
        key = tuple(sorted(questions))
        return next((book for book in self.codebooks if book.questions == key), Codebook(key))

    def with_codebook(self, codebook: Codebook) -> "ThemeEdits":
        """These edits, with `codebook` in place of the one for the same questions."""
        books = [book for book in self.codebooks if book.questions != codebook.questions]
        if codebook != Codebook(codebook.questions):
            books.append(codebook)
        return replace(self, codebooks=tuple(sorted(books, key=lambda book: book.questions)))
