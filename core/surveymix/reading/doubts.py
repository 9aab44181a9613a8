"""The questions to put to the user, where the file cannot tell and the answer would change the first page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from surveymix.language import Message
from surveymix.reading.columns.scoring import some_titles
from surveymix.reading.columns.titles import OTHER_END, best_of_title
from surveymix.reading.files.repeats import further_rows
from surveymix.reading.question import Question
from surveymix.reading.survey import Survey

TOPS = (4, 5, 6, 7, 10)


@dataclass(frozen=True)
class Answer:
    """One way to settle a doubt."""

    value: str  # as the command takes it
    label: Message
    corrections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by title: fields of its Correction
    settings: Mapping[str, Any] = field(default_factory=dict)  # fields of every Source


@dataclass(frozen=True)
class Doubt:
    """One question about all the like columns together. Until it is answered, nothing that depends on it is claimed."""

    key: str  # unique among a survey's doubts
    titles: tuple[str, ...]
    question: Message
    answers: tuple[Answer, ...]


def doubts_of(survey: Survey) -> list[Doubt]:
    """Return the open doubts about the whole survey. Answering one may open another."""
    likes = defaultdict[tuple[str, int], list[Question]](list)
    for question in survey.questions:
        if question.role == "rating" and question.scoring and question.scoring.doubt:
            likes[question.scoring.doubt].append(question)
    doubts = [_repeats(further_rows(survey.whole.table, survey.questions)[1])] if without_repeats(survey) else []
    for (kind, top), like in likes.items():
        wording, answers = {"zero": _zero, "top": _top, "best": _best}[kind](like, top)
        key = kind if sum(other == kind for other, _top in likes) == 1 else f"{kind}{top}"
        message = Message(wording.template, titles=some_titles([one.name for one in like]), top=top)
        doubts.append(Doubt(key, tuple(one.title for one in like), message, tuple(answers)))
    return doubts


def without_repeats(survey: Survey) -> Survey | None:
    """Return the survey with one row from each address, as long as the user has not said which rows count."""
    if any(source.repeats for source in survey.sources):
        return None
    rows = survey.rows[~further_rows(survey.whole.table, survey.questions)[0][survey.rows]]
    return (
        survey.of_rows(rows, survey.filter.conditions if survey.filter else {}) if 0 < len(rows) < len(survey) else None
    )


def _repeats(count: int) -> Doubt:
    question = Message(
        "{count:,} rows come from one address or id. Are they one person's? For now they all count, "
        "but the first page gives only what holds either way.",
        count=count,
    )
    labels = {"last": Message("One person: keep only the last"), "all": Message("Different people: count all")}
    return Doubt("repeats", (), question, tuple(Answer(way, labels[way], settings={"repeats": way}) for way in labels))


def _zero(like: Sequence[Question], top: int) -> tuple[Message, list[Answer]]:
    def codes(*more: str) -> dict[str, dict]:
        return {question.title: {"no_answer": (*sorted(question.no_answer), *more)} for question in like}

    return Message("Is 0 a score in {titles}, or does it mean absent or not answered?"), [
        Answer("absent", Message("0 is no answer"), codes("0")),
        Answer("score", Message("0 is a score"), codes()),
    ]


def _top(like: Sequence[Question], top: int) -> tuple[Message, list[Answer]]:
    low = 0 if any(one.scoring and 0 in one.scoring.scores.values() for one in like) else 1
    return Message("Nobody gave more than {top} in {titles}. How far did the form go?"), [
        Answer(
            str(end),
            Message("Up to {top}", top=end),
            {question.title: {"order": range(low, end + 1)} for question in like},
        )
        for end in sorted({top, *TOPS})
        if end >= max(top, 3)
    ]


def _best(like: Sequence[Question], top: int) -> tuple[Message, list[Answer]]:
    ends = {question.title: best_of_title(question.title, numbered=True) for question in like}
    return Message("Most answers to {titles} are low numbers. Was the best mark 1 or {top}?"), [
        Answer("1", Message("{top} is best", top=1), {title: {"best": OTHER_END[end]} for title, end in ends.items()}),
        Answer(str(top), Message("{top} is best", top=top), {title: {"best": end} for title, end in ends.items()}),
    ]
