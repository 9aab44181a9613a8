"""What other readers made of the answers. These records are saved in projects; rows are those of the whole survey."""

from typing import Literal

from msgspec import Struct, structs

from surveymix.themes.edits import Definition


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
