"""How it went: a fact for each fixed-choice question, and the few that a reader should see first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from surveymix.comparison.findings import stable_key
from surveymix.facts.counts import Answers, ranked_options
from surveymix.facts.records import AllGood, Fact, NetScore, Ranking, Rating
from surveymix.wording import is_number

GOOD, POOR = 0.7, 0.65  # a mean's merit, from 0 to 1: a strength from the first, and no worry from the second
UNHAPPY = 0.2  # the share on a scale's bad side that calls for attention
HAPPY = 0.75  # the share on the good side that makes a strength, where there is no mean to go by
LOPSIDED = 0.25  # the share on one side of "about right" that calls for a change, if it is twice the other side's
FAR = 0.2  # of a scale's length, between one mean and those of the other ratings on the scale
MOST_WORRIES, MOST_GRAVE, FEWEST_LINES = 3, 6, 3  # lines; a worry is grave if most people share it


def rating_facts(asked: Sequence[Answers], overall: str | None) -> list[Fact]:
    """Return the overall rating, strengths and worries. If they are few, whatever stands out most fills the part."""
    rankings, asked = list(_rankings(asked)), [one for one in asked if not _is_place(one)]
    facts = [fact_of(one, overall) for one in asked]
    harms = [one for one in facts if isinstance(one, Rating) and one.answers.subject.is_of_harm]
    ratings = [one for one in facts if isinstance(one, Rating) and one not in harms]
    asked = [one for one in asked if not one.subject.is_of_harm]
    lead = [one for one in ratings if one.role == "overall"]
    judged = [one for one in ratings if (one.answers.subject.has_good_end or one.mood) and not one.role]
    judged.sort(key=lambda one: _standing(one.answers), reverse=True)
    all_good = list(_all_good(asked))
    strong = [one for one in judged if one.mood == "good"][: 1 if lead or all_good or len(judged) < 6 else 2]
    weak = [one for one in reversed(judged) if one.mood == "bad" and _concerns_many(one)]
    weak = [one for at, one in enumerate(weak) if at < MOST_WORRIES or _share(one) > 0.5][:MOST_GRAVE]
    weak += [one for one in harms if one.mood == "bad"]
    leaning = sorted((one for one in ratings if one.role == "off balance"), key=_share, reverse=True)
    worries = [*(replace(one, role="weak") for one in weak), *leaning[:MOST_WORRIES]]
    found: list[Fact] = [*lead, *(one for one in facts if isinstance(one, NetScore)), *all_good]
    found += [replace(one, role="strong") for one in strong]
    found += [*sorted(worries, key=lambda one: -one.answers.count(one.levels).count), *rankings]

    told = {one.id for one in found}
    others = [one for one in ratings if not one.role and one.id not in told]
    # These say nothing: a middling rating beside good and bad ones, a single option, and a bare number beside ratings.
    others = [one for one in others if one.answers.merit is None or len(judged) < FEWEST_LINES or not found]
    others = [one for one in others if len(one.answers.tally.options) > 1 or one.answers.subject.is_scored]
    if any(one.subject.kind == "rating" for one in asked):
        others = [one for one in others if one.answers.subject.kind != "number" or one.answers.whole]
    if any(one.subject.is_scored for one in asked):
        others = [one for one in others if one.answers.subject.is_scored or _share(one) >= HAPPY]
    far = [one for one in others if _is_far(one.answers, asked)]
    others.sort(key=lambda one: (one in far, *_prominence(one)), reverse=True)
    return [*found, *others[: max(FEWEST_LINES - len(found), bool(far))]]


def fact_of(answers: Answers, overall: str | None = None) -> Rating | NetScore:
    """Return what there is to say of one question."""
    key, scale = stable_key("answers", answers.subject.title), answers.subject.scale
    commonest = tuple(ranked_options(answers.tally)[:1])
    if answers.question.is_recommendation:
        counts, scores = answers.tally.counts[0], answers.tally.scores
        promoters, detractors = int(counts[scores >= 9].sum()), int(counts[scores <= 6].sum())
        return NetScore(key, answers, promoters, answers.base - promoters - detractors, detractors)
    if scale and scale.middle is not None:
        below = tuple(level for level, score in enumerate(scale.scores) if score < scale.middle)
        above = tuple(level for level, score in enumerate(scale.scores) if score > scale.middle)
        less, more = sorted([below, above], key=lambda side: answers.count(side).count)
        if answers.count(more).share >= max(LOPSIDED, 2 * answers.count(less).share):
            return Rating(key, answers, more, "off balance", "bad", opposite=less)
        return Rating(key, answers, commonest)
    bad, scoring = answers.side(is_good=False), answers.question.scoring
    is_harm_done = answers.subject.is_of_harm and scoring and scoring.best != scoring.affirming
    if (is_harm_done and answers.count(bad).count) or (not scale and answers.count(bad).share >= UNHAPPY):
        return Rating(key, answers, bad, mood="bad")
    if not answers.subject.has_good_end:
        return Rating(key, answers, _fuller_side(answers) if answers.subject.has_mean else commonest)
    good, merit = answers.side(is_good=True), answers.merit
    is_strong = answers.count(good).share >= HAPPY if merit is None else merit >= GOOD
    is_weak = (not is_strong if merit is None else merit < POOR) and answers.count(bad).share >= UNHAPPY
    levels = bad if is_weak else good
    if not answers.count(levels).count:
        levels = commonest if merit is None else ()
    is_overall = answers.subject.title == overall
    return Rating(
        key, answers, levels, "overall" if is_overall else "", "bad" if is_weak else "good" if is_strong else ""
    )


def _fuller_side(answers: Answers) -> tuple[int, ...]:
    """Return the levels on the side of the midpoint that more people took, where words say what that side means."""
    scale = answers.subject.scale
    if not scale or (all(map(is_number, scale.levels)) and not scale.legend):
        return ()
    offsets = [(scale.position(score) or 0) - 0.5 for score in scale.scores]
    sides = (tuple(level for level, offset in enumerate(offsets) if sign * offset > 0) for sign in (1, -1))
    return max((), *sides, key=lambda side: answers.count(side).count)


def _is_place(answers: Answers) -> bool:
    return answers.question.is_ranking and answers.subject.has_mean


def _rankings(asked: Sequence[Answers]) -> Iterator[Ranking]:
    places = sorted(filter(_is_place, asked), key=lambda one: one.mean)
    for stem in dict.fromkeys(one.question.stem for one in places):
        yield Ranking(stable_key("ranking", stem), tuple(one for one in places if one.question.stem == stem))


def _standing(answers: Answers) -> tuple[bool, float]:
    """Return a sort key: the mean's merit, or without a mean the share of good answers less that of bad ones."""
    if answers.merit is not None:
        return True, answers.merit
    return False, answers.count(answers.side(is_good=True)).share - answers.count(answers.side(is_good=False)).share


def _share(fact: Rating) -> float:
    return fact.answers.count(fact.levels).share


def _concerns_many(fact: Rating) -> bool:
    """Return whether enough of all who were asked are unhappy, counting those who answered "No textbook" too."""
    answers = fact.answers
    return answers.count(fact.levels).count >= UNHAPPY * (answers.base + answers.tally.declined[0].sum())


def _position(answers: Answers) -> float | None:
    scale = answers.subject.scale
    return scale.position(answers.mean) if scale and scale.middle is None else None


def _ends(answers: Answers) -> tuple:
    scale = answers.subject.scale
    return (scale.low, scale.high, scale.best) if scale else ()


def _is_far(answers: Answers, asked: Sequence[Answers]) -> bool:
    """Return whether a rating with no good end lies far above or below all the others on its scale."""
    own = _position(answers)
    if own is None or answers.subject.has_good_end:
        return False
    gaps = [own - (_position(one) or 0) for one in asked if one is not answers and _ends(one) == _ends(answers)]
    return len(gaps) > 1 and abs(fmean(gaps)) >= FAR and min(gaps) * max(gaps) > 0


def _prominence(fact: Rating) -> tuple[bool, bool, float]:
    """Rank ratings first and yes or no last, which is lopsided most easily; then by distance from an even split."""
    answers, position = fact.answers, _position(fact.answers)
    even = 1 / max(len(answers.tally.options), 2)
    distance = (_share(fact) - even) / (1 - even) if position is None else abs(2 * position - 1)
    is_rating = answers.subject.kind == "rating"
    return is_rating, is_rating or (even < 0.5 and bool(fact.levels)), round(distance, 9)


def _all_good(asked: Sequence[Answers]) -> Iterator[AllGood]:
    """Yield one fact for all the ratings, if they share a scale and their means are all good."""
    scales = [one for one in asked if one.subject.scale and one.subject.scale.middle is None]
    ratings = tuple(one for one in scales if one.merit is not None)
    is_one_scale = len(ratings) >= max(3, 0.75 * len(scales)) and len(set(map(_ends, ratings))) == 1
    if is_one_scale and all((one.merit or 0) >= GOOD for one in ratings):
        yield AllGood(stable_key("all ratings"), ratings, len(scales))
