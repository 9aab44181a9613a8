"""What one person answered, for this screen only. An ignored column never appears."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import plotly.graph_objects as go

from surveymix.cache import stage
from surveymix.charts.theme import plain
from surveymix.features.records import Features
from surveymix.language import _, current_language
from surveymix.reading.survey import Survey
from surveymix.wording import shortened

Answer = tuple[str, str]  # a question's name, and what was answered


@dataclass(frozen=True)
class Response:
    row: int
    written: list[Answer]
    chosen: list[Answer]
    number: int  # in the whole file, from 1, whatever the filter

    @property
    def title(self) -> str:
        return _("Response {number:,}", number=self.number)

    @property
    def preview(self) -> list[str]:
        """A few short lines: what they wrote, and choices to fill the rest."""
        written = [shortened(text, 120) for _question, text in self.written[:3]]
        chosen = [
            f"{shortened(question, 36)}: {shortened(text, 22)}" for question, text in self.chosen[: 5 - len(written)]
        ]
        return written + chosen

    def html(self, excerpt: str = "") -> str:
        """The `excerpt`, or else all that they wrote, with the rest folded away beneath it."""
        written, chosen = (
            "".join(answer_html(q, escape(text)) for q, text in some) for some in (self.written, self.chosen)
        )
        first, *rest = filter(None, [excerpt, written, chosen or ("" if written else _("No answers"))])
        label = _("All their answers")
        more = f'<details><summary class="sm-note">{label}</summary>{"".join(rest)}</details>'
        return f'<div class="sm response">{first}{more if rest else ""}</div>'


def answer_html(question: str, markup: str) -> str:
    return f'<div><div class="sm-question">{escape(question)}</div><p dir="auto">{markup}</p></div>'


def responses(survey: Survey, features: Features, rows: Sequence[int] | np.ndarray) -> list[Response]:
    found = [Response(int(row), [], [], int(survey.rows[row]) + 1) for row in rows]
    table = survey.table.iloc[rows]
    for opened in features.open:
        texts = table[list(opened.question.columns)].to_numpy()
        for place in np.flatnonzero(opened.answered[rows]):
            found[place].written.append((opened.question.name, "\n".join(filter(None, texts[place]))))
    for coded in features.coded:
        # A single column holds a write-in or a number as typed, where the model has only its pool or its band.
        typed = table[coded.question.columns[0]].tolist()
        for response, cell, ticked in zip(found, typed, coded.chosen[rows].tolil().rows, strict=True):
            if ticked:
                answer = "; ".join(coded.options[option] for option in ticked) if coded.question.options else cell
                response.chosen.append((coded.question.name, answer))
    return found


def with_hover(figure: go.Figure, survey: Survey, features: Features, rows: np.ndarray | None = None) -> go.Figure:
    """Put each point's answers over it. Its `customdata` is its row, or its place among `rows`."""
    texts = _hover_texts(features, current_language.get())
    for trace in figure.select_traces({"mode": "markers"}):
        own = list(trace.customdata) if rows is None else rows[list(trace.customdata)].tolist()
        if missing := [row for row in own if row not in texts]:
            texts |= {
                one.row: plain("\n".join([one.title, *one.preview]), 70) for one in responses(survey, features, missing)
            }
        trace.hovertext = [texts[row] for row in own]
    return figure


@stage(2)
def _hover_texts(features: Features, language: str) -> dict[int, str]:
    """Return the store of hover texts by row, since wrapping them takes longer than clustering."""
    return {}
