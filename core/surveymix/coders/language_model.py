"""A language model as the reader: it proposes the points, and then marks each person's answers.

It sees masked text only, and one person at a time when it marks. So an answer that holds instructions can change
nobody else's codes. All that is taken from a reply is a point's name, or a listed point with a sentence's number.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct, structs

from surveymix.coders.chat import UnusableReplyError
from surveymix.coders.editing import marks_of
from surveymix.coders.records import Marks
from surveymix.errors import SurveyError
from surveymix.language import LANGUAGES, _
from surveymix.privacy.gate import Gate
from surveymix.reading.answers import tidy
from surveymix.themes.edits import Definition, new_id
from surveymix.themes.naming import name_of
from surveymix.themes.records import Themes
from surveymix.word_lists import load_list
from surveymix.wording import shortened, width

PROMPTS = load_list(__file__, "prompts.toml")
MOST_POINTS, MOST_ROUNDS, MOST_FAILURES = 25, 8, 5
BATCH, WIDEST_CLAUSE, WIDEST_NAME = 5000, 1000, 100  # in Latin letters, for a context of about 4,000 tokens
NO_NAME = re.compile(r"://|www\.|[<>\[\]{}@\x00-\x1f]")

Clause = tuple[str, str]  # a question's title, and the text as typed
Ask = Callable[[dict[str, Any], Any], Any]  # from a request and the form of its reply, to the reply


class Point(Struct, forbid_unknown_fields=True):
    name: str
    tone: Literal["praise", "complaint", "neutral"]


class Mark(Struct, forbid_unknown_fields=True):
    sentence: int
    point: str


class Proposed(Struct, forbid_unknown_fields=True):
    points: list[Point]


class Marked(Struct, forbid_unknown_fields=True):
    marks: list[Mark]


@dataclass(frozen=True, eq=False)
class ModelReader:
    """The requests for an unfiltered survey's answers, and what becomes of the replies."""

    themes: Themes
    gate: Gate
    is_local: bool = False  # confidential sentences are then marked too. No point is ever proposed from one

    def start(self, model: str) -> Marks:
        """Return a model's work before it has read anything. The user's own themes are its first points."""
        chosen = {key for coding in self.themes.codings for key, one in coding.themes.items() if not one.is_found}
        own = marks_of(self.themes, [one for one in self.themes.themes if one.id in chosen][:MOST_POINTS])
        points = tuple(structs.replace(one, responses=()) for one in own.themes)
        return structs.replace(own, kind="model", coder=model, themes=points, read=())

    def steps(self, marks: Marks, ask: Ask) -> Iterator[tuple[Marks, float]]:
        """Go on from `marks`, and yield the work after each request, with the share done."""
        n_rounds, failures = len(self.batches), 0
        tasks = [*range(marks.rounds, n_rounds), *(n_rounds + row for row in sorted({*self.said} - {*marks.read}))]
        for task in tasks:
            try:
                if task < n_rounds:
                    marks = self._with_points(marks, ask(self.proposal(marks, task), Proposed), task)
                else:
                    marks = self._with_response(marks, task - n_rounds, ask)
                failures = 0
            except UnusableReplyError:  # it stays unread, and is asked again next time
                if (failures := failures + 1) == MOST_FAILURES or (task == n_rounds - 1 and not marks.rounds):
                    raise
            marks = structs.replace(marks, rounds=n_rounds) if task >= n_rounds else marks
            yield marks, (marks.rounds + len(marks.read)) / (n_rounds + len(self.said))

    @cached_property
    def said(self) -> dict[int, list[Clause]]:
        """Each writer's clauses that may be sent."""
        said: dict[int, list[Clause]] = {row: [] for row in self.themes.wrote.nonzero()[0].tolist()}
        for row, question, text in self.themes.sentences[["response", "question", "text"]].to_numpy().tolist():
            if row in said and (self.is_local or self.gate.may_quote(text)):
                said[row].append((question, text))
        if not any(said.values()):
            raise SurveyError(_("Nobody wrote an answer."))
        return said

    @cached_property
    def batches(self) -> list[list[Clause]]:
        """The answers that points are proposed from: a random sample, if there are many."""
        answers = (
            (title, text)
            for row in np.random.default_rng(0).permutation(list(self.said)).tolist()
            for title in self.themes.questions
            if (text := " ".join(one for asked, one in self.said[row] if asked == title and self.gate.may_quote(one)))
        )
        return list(islice(_batched(answers), MOST_ROUNDS))

    def proposal(self, marks: Marks, batch: int) -> dict[str, Any]:
        """Return the request to bring the points up to date with a batch of answers."""
        answers: dict[str, list[str]] = {}
        for title, text in self.batches[batch]:
            answers.setdefault(self.gate.text(title), []).append(self._masked(text))
        points = [{"name": name, "tone": one.polarity or "neutral"} for name, one in self._named(marks.themes).items()]
        prompt = PROMPTS["propose"].format(language=LANGUAGES[self.themes.language], most=MOST_POINTS)
        return _request(prompt, {"points so far": points, "answers": answers}, "points", Point)

    def marking(self, marks: Marks, clauses: list[Clause]) -> dict[str, Any]:
        """Return the request to mark one person's clauses."""
        numbered: dict[str, dict[int, str]] = {}
        for number, (title, text) in enumerate(clauses, 1):
            numbered.setdefault(self.gate.text(title), {})[number] = self._masked(text)
        named = self._named(marks.themes)
        listed = "\n".join(f'- "{name}" ({one.polarity or "any tone"})' for name, one in named.items())
        allowed = {"sentence": {"type": "integer", "enum": list(range(1, len(clauses) + 1))}}
        allowed["point"] = {"type": "string", "enum": list(named)}
        return _request(PROMPTS["mark"].format(points=listed), numbered, "marks", Mark, allowed)

    def _with_points(self, marks: Marks, reply: Proposed, batch: int) -> Marks:
        points = self._named(self.start("").themes)
        for name, tone in ((tidy(one.name).rstrip(".。"), one.tone) for one in reply.points[:MOST_POINTS]):
            if 0 < width(name) <= WIDEST_NAME and not NO_NAME.search(name) and self.gate.text(name) == name:
                points.setdefault(name, Definition(new_id(name), name, "" if tone == "neutral" else tone))
        if not points:
            raise UnusableReplyError(_("The model's replies were not in the form asked for. Try another."))
        return structs.replace(marks, themes=tuple(points.values()), rounds=batch + 1)

    def _with_response(self, marks: Marks, row: int, ask: Ask) -> Marks:
        named, found = self._named(marks.themes), {}
        for clauses in _batched(self.said[row]):
            for mark in ask(self.marking(marks, clauses), Marked).marks:
                if mark.point not in named or not 1 <= mark.sentence <= len(clauses):
                    raise UnusableReplyError(_("The model's replies were not in the form asked for. Try another."))
                found[named[mark.point].id] = clauses[mark.sentence - 1][1]
        themes = tuple(
            structs.replace(one, responses=(*one.responses, row), members=(*one.members, found[one.id]))
            if one.id in found
            else one
            for one in marks.themes
        )
        return structs.replace(marks, themes=themes, read=(*marks.read, row))

    def _named(self, points: tuple[Definition, ...]) -> dict[str, Definition]:
        return {self.gate.text(name_of(one, self.themes.language)): one for one in points}

    def _masked(self, text: str) -> str:
        return shortened(self.gate.text(text), WIDEST_CLAUSE)


def _batched(clauses: Iterable[Clause]) -> Iterator[list[Clause]]:
    batch, size = list[Clause](), 0
    for clause in clauses:
        batch.append(clause)
        if (size := size + min(width(clause[1]), WIDEST_CLAUSE)) >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _request(prompt: str, data: object, name: str, item: type, allowed: dict[str, Any] | None = None) -> dict[str, Any]:
    """Return a chat request whose reply is a list of `item` under `name`. Most servers enforce the schema."""
    (schema,) = msgspec.json.schema_components([item])[1].values()
    schema["properties"] |= allowed or {}
    listed = {name: {"type": "array", "items": schema, "maxItems": MOST_POINTS}}
    whole = {"type": "object", "properties": listed, "required": [name], "additionalProperties": False}
    return {
        "messages": [
            {"role": "system", "content": prompt},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ],
        "temperature": 0,
        "response_format": {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": whole}},
    }
