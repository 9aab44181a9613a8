"""A question's answers as the lines of a form in which to correct them."""

from collections import defaultdict
from dataclasses import dataclass, replace

from surveymix.features.choices import answers_as_typed, code_question
from surveymix.reading.answers import key_of, number_in
from surveymix.reading.columns.numbers import point_in
from surveymix.reading.question import Question, Scoring
from surveymix.reading.survey import Survey

MOST_STEPS = 30  # amounts that were made a rating have no level for every whole number


@dataclass(frozen=True)
class Line:
    """One option, or one level of a scale."""

    spellings: tuple[str, ...]  # as typed, the commonest first
    count: int = 0
    label: str = ""
    score: float | None = None
    no_answer: bool = False
    ordered: bool = True  # False beside a scale, and for no answer

    @property
    def answer(self) -> str:
        return self.spellings[0]


def lines_of(survey: Survey, question: Question) -> list[Line]:
    """The options in their present order, then those outside it. A scale has a line for each unpicked level too."""
    counts = answers_as_typed(survey, question)
    labels = {key_of(answer): label for answer, label in question.correction.labels.items()}
    no_answer = question.no_answer | set(map(key_of, question.correction.no_answer or ()))
    scoring = question.scoring if question.coded_as == "rating" else None
    scores = scoring.scores if scoring else {}

    by_score, others = defaultdict[float, list[str]](list), []
    for answer, count in counts.items():
        key = key_of(answer)
        if key in scores:
            by_score[scores[key]].append(answer)
        else:
            declined = key in no_answer
            others.append(Line((answer,), count, no_answer=declined, ordered=not (declined or scores)))
    levels = [Line(tuple(typed), sum(map(counts.__getitem__, typed)), score=s) for s, typed in by_score.items()]
    if scoring:
        levels += [Line((name,), score=score) for score, name in _unpicked(survey, question, scoring).items()]

    place = {key_of(option): at for at, option in enumerate(code_question(survey, question).options)}
    lines = [replace(line, label=labels.get(key_of(line.answer), "")) for line in (*levels, *others)]
    return sorted(
        lines,
        key=lambda line: (
            line.no_answer,
            not line.ordered,
            place.get(key_of(line.label or line.answer), len(place)) if line.score is None else line.score,
        ),
    )


def _unpicked(survey: Survey, question: Question, scoring: Scoring) -> dict[float, str]:
    """The levels that nobody picked, named by the user's order, their number, or another question on the scale."""
    picked = set(scoring.scores.values())
    if not picked:
        return {}
    order = [level for level in question.correction.order if key_of(level) not in question.no_answer]
    numbered = all(point_in(key) for key in scoring.scores)
    low = min(picked) if scoring.low is None else scoring.low
    high = max(picked) if scoring.high is None else scoring.high
    steps = [float(step) for step in range(int(low), int(high) + 1)] if high - low < MOST_STEPS else []
    if order and len(order) != len(steps):  # numbers with gaps between them
        names = {number: level for level in order if (number := number_in(key_of(level))) is not None}
    elif order:
        names = dict(zip(steps, order, strict=True))
    elif scoring.low is None and not numbered:
        names = {}
    else:
        known = {} if numbered else _names_on_scale(survey, scoring)
        names = {step: known.get(step, f"{step:g}" if numbered else f"({step:g})") for step in steps}
    return {score: name for score, name in names.items() if score not in picked}


def _names_on_scale(survey: Survey, scoring: Scoring) -> dict[float, str]:
    names: dict[float, str] = {}
    for other in survey.questions:
        theirs = other.scoring
        if other.role == "rating" and theirs and theirs.high == scoring.high and not other.correction.labels:
            shared = theirs.scores.keys() & scoring.scores.keys()
            if shared and all(theirs.scores[key] == scoring.scores[key] for key in shared):
                scale = code_question(survey, other).scale
                names |= dict(zip(scale.scores, scale.levels, strict=True)) if scale else {}
    return names
