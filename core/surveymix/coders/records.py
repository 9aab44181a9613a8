"""What other readers made of the answers. These records are saved in projects; rows are those of the whole survey."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from surveymix.themes.clauses import clauses_of
from surveymix.themes.edits import Definition
from surveymix.themes.records import Theme, Themes


class Marks(Struct, frozen=True):
    """One coder's work, finished or not. It holds for as long as the answers have this digest."""

    kind: Literal["sheet", "model", "program"]
    coder: str  # the name of a file or a model
    questions: tuple[str, ...]
    digest: str
    themes: tuple[Definition, ...] = ()  # each with the `responses` that make its point
    read: tuple[int, ...] = ()  # the responses that the coder has judged
    rounds: int = 0  # the batches of answers from which a model has proposed points


class Sample(Struct, frozen=True):
    """Responses drawn at random, which the user codes without seeing the coding."""

    before: Marks  # the coding when they were drawn, which the sample is scored against
    rows: tuple[int, ...]
    said: tuple[tuple[str, ...], ...] = ()  # the ids of the themes that she found in each, so far

    @property
    def is_done(self) -> bool:
        return len(self.said) == len(self.rows)

    @property
    def marks(self) -> Marks:
        said = dict(zip(self.rows, self.said, strict=False))
        themes = tuple(
            structs.replace(one, responses=tuple(row for row in said if one.id in said[row]))
            for one in self.before.themes
        )
        return structs.replace(self.before, themes=themes, read=tuple(said))


def marks_of(themes: Themes, chosen: Iterable[Theme]) -> Marks:
    """Return who is counted in some of an unfiltered survey's themes, as if a coder had marked them."""
    defined = {key: one.definition for coding in themes.codings for key, one in coding.themes.items()}
    marked = tuple(
        Definition(one.id, own.name, own.polarity, own.points, responses=tuple(one.leanings[0].tolist()))
        for one in chosen
        if (own := defined[one.id])
    )
    writers = tuple(themes.wrote.nonzero()[0].tolist())
    return Marks("program", themes.reader, themes.questions, digest_of(themes), marked, writers)


def digest_of(themes: Themes) -> str:
    """Return what tells the answers to these questions from any others."""
    return clauses_of(themes.survey.whole, themes.questions, themes.word_lists, 0, None).digest
