"""A question's answers as the lines of a form in which to correct them."""

from collections import defaultdict
from dataclasses import dataclass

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
    """Return the options in their present order, then those outside it. Unpicked levels have lines too."""
    counts, correction = answers_as_typed(survey, question), question.correction
    scoring = question.scoring if question.coded_as == "rating" else None
    scores, no_answer = scoring.scores if scoring else {}, question.no_answer | correction.no_answer_keys
    spellings = defaultdict[float | str, list[str]](list)
    for answer in counts:
        spellings[scores.get(key_of(answer), answer)].append(answer)
    for step, name in _step_names(survey, question, scoring).items() if scoring and scores else ():
        spellings.setdefault(step, [name])

    place = {key_of(option): at for at, option in enumerate(code_question(survey, question).options)}
    lines = {}
    for level, typed in spellings.items():
        score, label = None if isinstance(level, str) else level, correction.label_by_key.get(key_of(typed[0]), "")
        declined = score is None and key_of(typed[0]) in no_answer
        ordered = score is not None or not (declined or scores)
        line = Line(tuple(typed), sum(counts.get(one, 0) for one in typed), label, score, declined, ordered)
        rank = place.get(key_of(label or typed[0]), len(place)) if score is None else score
        lines[line] = declined, not ordered, rank
    return sorted(lines, key=lines.__getitem__)


def _step_names(survey: Survey, question: Question, scoring: Scoring) -> dict[float, str]:
    """Return a name for each step of a scale: from the user's order, its number, or another question on the scale."""
    order = [level for level in question.correction.order if key_of(level) not in question.no_answer]
    numbered, picked = all(map(point_in, scoring.scores)), scoring.scores.values()
    low, high = min(picked) if scoring.low is None else scoring.low, scoring.high or max(picked)
    steps = [float(step) for step in range(int(low), int(high) + 1)] if high - low < MOST_STEPS else []
    if order and len(order) != len(steps):  # numbers with gaps between them
        return {number: level for level in order if (number := number_in(key_of(level))) is not None}
    if order or numbered:
        return dict(zip(steps, order or [f"{step:g}" for step in steps], strict=True))
    names = {step: f"({step:g})" for step in steps if scoring.high}
    for other in (one for one in survey.questions if one.role == "rating" and not one.correction.labels):
        scale = code_question(survey, other).scale
        theirs = dict(zip(scale.scores, scale.levels, strict=True)) if scale and scale.high == scoring.high else {}
        if names and any(scoring.scores.get(key_of(level)) == score for score, level in theirs.items()):
            names |= theirs
    return names
