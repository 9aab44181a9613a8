"""The sentences for the facts on fixed-choice questions."""

from collections.abc import Sequence
from dataclasses import replace

from surveymix.facts.counts import Answers
from surveymix.facts.records import AllGood, NetScore, Ranking, Rating
from surveymix.language import _
from surveymix.narrative.differences import direction_note, scaled_mean, wild_note, with_legend, with_n
from surveymix.narrative.findings import Finding
from surveymix.rounding import mean_text
from surveymix.wording import cited, either, is_number, quoted, sentences


def rating_finding(fact: Rating) -> Finding:
    """Return the mean, if there is one to tell, and how many gave the answers on the side that tells the most."""
    answers, count = fact.answers, fact.answers.count(fact.levels)
    subject, values = answers.subject, _values(answers, fact.levels)
    numbers: dict[str, float] = {"count": count.count} if fact.levels or subject.has_good_end else {}
    # A fair mean does not show why a line is flagged.
    if fact.role == "off balance" or (fact.role == "weak" and (answers.merit or 0) >= 0.5):
        return _by_count(fact)
    if fact.levels and (not subject.has_mean or (subject.scale and subject.scale.middle is not None)):
        text = _("On {question}, {count} answered {levels}.", **values)
        if answers.question.is_ranking:
            text = _("On {question}, {count} put {levels} first.", **values)
        return _finding(fact, text, count.figure, numbers)
    numbers["mean"], mean = answers.mean, scaled_mean(subject, answers.mean)
    said = [
        _("{question} averaged {mean}; {count} answered {levels}.", mean=mean, **values)
        if fact.levels
        else _("{question} averaged {mean} (n = {n:,}).", mean=mean, n=answers.base, **values),
        direction_note(subject),
        wild_note(subject),
    ]
    if answers.whole is not None and answers.whole.bases[0]:
        numbers |= {"whole_mean": float(answers.whole.means[0]), "whole_base": int(answers.whole.bases[0])}
        said.append(_all_groups(answers, with_n(numbers["whole_mean"], numbers["whole_base"])))
    return _finding(fact, sentences(said), mean_text(answers.mean), numbers)


def _by_count(fact: Rating) -> Finding:
    answers, count, values = fact.answers, fact.answers.count(fact.levels), _values(fact.answers, fact.levels)
    numbers: dict[str, float] = {"count": count.count}
    text = _("On {question}, {count} answered {levels}.", **values)
    if fact.role == "off balance":
        numbers["opposite"] = less = answers.count(fact.opposite).count
        text = _("On {question}, {count} answered {levels}, and nobody the opposite.", **values)
        if less:
            values |= {"less": less, "others": _values(answers, fact.opposite)["levels"]}
            text = _("On {question}, {count} answered {levels}, and {less:,} answered {others}.", **values)
    if answers.whole is not None and answers.whole.bases[0]:
        whole = replace(answers, tally=answers.whole).count(fact.levels)
        numbers |= {"whole_count": whole.count, "whole_base": whole.base}
        text = sentences([text, _all_groups(answers, whole.text)])
    return _finding(fact, text, count.figure, numbers)


def net_score_finding(fact: NetScore) -> Finding:
    answers, score = fact.answers, 100 * (fact.promoters - fact.detractors) / fact.answers.base
    counts = {"promoters": fact.promoters, "passives": fact.passives, "detractors": fact.detractors}
    figure = ("+" if score >= 0.5 else "") + mean_text(score, 0).replace("-", "−")
    text = _(
        "On {question}, {promoters:,} of {base:,} are promoters (9 or 10), {passives:,} passives (7 or 8) and"
        " {detractors:,} detractors (0 to 6). The promoters' percentage less the detractors' is {score}.",
        question=cited(answers.subject.name),
        score=figure,
        base=answers.base,
        **counts,
    )
    numbers = {**counts, "base": answers.base, "net_score": score}
    return Finding(fact.id, "ratings", _("Net score"), text, figure, numbers, (answers.subject.title,), fact=fact)


def ranking_finding(fact: Ranking) -> Finding:
    questions, base = [one.question for one in fact.items], min(one.base for one in fact.items)
    places = [
        quoted(one.correction.name or one.item or one.name) + _(" ({text})", text=mean_text(item.mean))
        for one, item in zip(questions, fact.items, strict=True)
    ]
    text = _(
        "On {question}, from first to last by mean place: {places} (n = {n:,}).",
        question=cited(questions[0].stem or questions[0].name),
        places=_(", ").join(places),
        n=base,
    )
    numbers = {f"mean {place}": one.mean for place, one in enumerate(fact.items, 1)} | {"base": base}
    return Finding(
        fact.id, "ratings", _("Ranking"), text, "", numbers, tuple(one.title for one in questions), fact=fact
    )


def all_good_finding(fact: AllGood) -> Finding:
    low, high = min(one.mean for one in fact.ratings), max(one.mean for one in fact.ratings)
    means, (bottom, top) = mean_text(high), fact.ratings[0].tally.limits
    if mean_text(low) != means:
        means = _("between {low} and {high}", low=mean_text(low), high=means)
    values = {"count": len(fact.ratings), "means": means, "bottom": bottom, "top": top}
    if len(fact.ratings) == fact.n_asked:
        text = _("All {count:,} ratings averaged {means}, on a scale of {bottom:g} to {top:g}.", **values)
    else:
        text = _("{count:,} of the ratings averaged {means}, on a scale of {bottom:g} to {top:g}.", **values)
    text = sentences([text, direction_note(fact.ratings[0].subject)])
    numbers = {"questions": len(fact.ratings), "lowest_mean": low, "highest_mean": high}
    titles, label = tuple(one.subject.title for one in fact.ratings), _("Good throughout")
    figure = "–".join(dict.fromkeys([mean_text(low), mean_text(high)]))
    return Finding(fact.id, "ratings", label, text, figure, numbers, titles, "good", fact=fact)


def _finding(fact: Rating, text: str, figure: str, numbers: dict[str, float]) -> Finding:
    labels = {"overall": _("Overall"), "strong": _("Rated well"), "weak": _("Needs attention")}
    answers, label = fact.answers, (labels | {"off balance": _("Off balance")}).get(fact.role, "")
    subject = answers.subject.title, *(answers.tally.options[level] for level in fact.levels)
    numbers = {**numbers, "base": answers.base}
    return Finding(fact.id, "ratings", label, text, figure, numbers, subject, fact.mood, fact=fact)


def _values(answers: Answers, levels: Sequence[int]) -> dict[str, object]:
    options = [answers.tally.options[level] for level in levels]
    named = either(option if is_number(option) else quoted(option) for option in options)
    if len(options) > 2 and all(map(is_number, options)):
        named = _("{first} to {last}", first=options[0], last=options[-1])
    named = with_legend(named, answers.subject, levels)
    return {"question": cited(answers.subject.name), "count": answers.count(levels).text, "levels": named}


def _all_groups(answers: Answers, value: str) -> str:
    if answers.differs:
        return _("All groups: {value}, a clear difference.", value=value)
    return _("All groups: {value}.", value=value)
