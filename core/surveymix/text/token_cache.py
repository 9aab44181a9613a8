"""What is remembered of a survey's text, so that a new role or word list does not mean reading it all again."""

import threading
import weakref

import pandas as pd
import pyarrow as pa

from surveymix.progress import Progress, part
from surveymix.text.glossary import Glossary, compile_glossary
from surveymix.text.stream import Text, read_text
from surveymix.text.tokens import Tokens, cut_column


class _Memory:
    """The tokens of every column that was ever free text, and the latest glossary."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.columns: dict[str, tuple[pd.Series, Tokens]] = {}
        self.latest: tuple[tuple[str, ...], Glossary] | None = None

    def tokens(self, cells: pd.Series, progress: Progress) -> Tokens:
        # A caller may have edited the table; copy-on-write leaves the remembered cells as they were.
        if cells.name not in self.columns or not self.columns[cells.name][0].equals(cells):
            answers = pa.table({"cells": cells})[0].cast(pa.large_string()).combine_chunks()
            self.columns[cells.name] = cells, cut_column(answers, progress=progress)
        return self.columns[cells.name][1]

    def glossary(self, columns: tuple[Tokens, ...], phrases: tuple[str, ...]) -> Glossary:
        text: Text | None = None
        if self.latest and self.latest[1].text.columns == columns:
            if self.latest[0] == phrases:
                return self.latest[1]
            text = self.latest[1].text
        self.latest = phrases, compile_glossary(text or read_text(columns), phrases)
        return self.latest[1]


_memories: dict[int, _Memory] = {}  # by the id of a table, and forgotten with it


def glossary_of(table: pd.DataFrame, columns: list[str], phrases: tuple[str, ...], progress: Progress) -> Glossary:
    fresh = _Memory()
    memory = _memories.setdefault(id(table), fresh)
    if memory is fresh:
        weakref.finalize(table, _memories.pop, id(table))
    steps = len(columns) + 1
    with memory.lock:
        tokens = (memory.tokens(table[name], part(progress, step, steps)) for step, name in enumerate(columns))
        return memory.glossary(tuple(tokens), phrases)
