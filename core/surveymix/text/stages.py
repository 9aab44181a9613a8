"""The cached stages from a table to its glossary. They are kept on the table, so they outlive roles and filters."""

import pandas as pd
import pyarrow as pa

from surveymix.cache import stage
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.files.limits import MAX_COLUMNS
from surveymix.text.glossary import Glossary, compile_glossary
from surveymix.text.stream import Text, read_text
from surveymix.text.tokens import Tokens, cut_column


@stage(size=2)
def glossary_of(
    table: pd.DataFrame, columns: tuple[str, ...], phrases: tuple[str, ...], *, progress: Progress = unwatched
) -> Glossary:
    return compile_glossary(_text_of(table, columns, progress=progress), phrases)


@stage(size=2)
def _text_of(table: pd.DataFrame, columns: tuple[str, ...], *, progress: Progress) -> Text:
    steps = len(columns) + 1
    return read_text([_tokens_of(table, name, progress=part(progress, n, steps)) for n, name in enumerate(columns)])


@stage(size=MAX_COLUMNS)
def _tokens_of(table: pd.DataFrame, column: str, *, progress: Progress) -> Tokens:
    cells = pa.table({"cells": table[column]})[0].cast(pa.large_string()).combine_chunks()
    return cut_column(cells, progress=progress)
