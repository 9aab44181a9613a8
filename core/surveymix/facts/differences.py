"""Which of a comparison's differences a reader should be told."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from surveymix.comparison.findings import Difference, leading, stable_key
from surveymix.comparison.groups import Comparison
from surveymix.facts.counts import Answers
from surveymix.facts.ratings import GOOD
from surveymix.facts.records import Fact, Gap, Mood, NoGap
from surveymix.facts.themes import checked_ids
from surveymix.reading.columns.lists import OPENS_A_PHRASE
from surveymix.reading.scripts import KANJI, KATAKANA
from surveymix.themes.records import Themes

MOST_LINES, MOST_POSSIBLE = 3, 2
FEWEST_PEOPLE, MOST_GROUPS = 10, 10  # on each side, and in all, for a gap that may be chance to be told
WORD_START = re.compile(rf"\b[a-z]{{4}}|[{KANJI}{KATAKANA}]{{2}}")


def difference_facts(
    comparisons: Sequence[Comparison],
    overall: str | None,
    own: Comparison | None,
    told: Collection[str],
    asked: Sequence[Answers],
    pools: Sequence[Themes],
) -> list[Fact]:
    """Return the first page's differences. The comparisons take turns, so one with little to say leaves room.

    `own` sets the report's group against the rest. It does not repeat the questions that the page has `told`.
    """
    tested = [comparison for comparison in comparisons if comparison.n_tests]
    leads, circumstances = [], _circumstances(asked)
    for comparison in tested:
        is_of_groups = comparison.title and not comparison.periods  # a change over time is news, whatever it is in
        skipped = {*(circumstances if is_of_groups else ()), *(told if comparison is own else ())}
        ranked = leading_differences(comparison, overall, 2 * MOST_LINES, pools, skipped)
        news = [one for one in ranked if not one.is_slight and (not one.mix or one.subject.title == overall)]
        leads.append(news[:MOST_LINES])
    turns = [one for row in zip_longest(*leads) for one in row if one][: max(MOST_LINES, len(tested))]
    facts: list[Fact] = []
    for comparison, differences in zip(tested, leads, strict=True):
        facts += [gap_of(comparison, one, pools) for one in differences if one in turns]
        if not differences and comparison is not own:
            facts += _no_gap(comparison)
    return facts


def leading_differences(
    comparison: Comparison, overall: str | None, most: int, pools: Sequence[Themes], skipped: Collection[str] = ()
) -> list[Difference]:
    """Return the overall rating's gap, then the largest clear gaps in opinion, then a few that may be chance."""
    kept = [one for one in (*comparison.clear, *comparison.possible) if one.subject.title not in skipped]
    kept = [one for one in kept if _is_opinion(comparison, one)]
    clear = tuple(one for one in kept if one.certainty == "clear" and not _is_tautology(one, pools))
    possible = tuple(one for one in kept if one.certainty != "clear" and _is_worth_a_hint(comparison, one, overall))
    opinions = replace(comparison, clear=clear, possible=possible)
    # A fall in the overall rating leads even if it may be chance. Such a gap between groups waits for the clear ones.
    on_overall = [one for one in (*clear, *(possible if comparison.periods else ())) if one.subject.title == overall]
    first = [one for one in on_overall if one.is_of_conditions]
    first = first or sorted(on_overall, key=lambda one: (one.certainty != "clear", one.is_better is not False))[:1]
    # Groups are bound to differ in what they do and write about, so ratings and complaints come first.
    verdicts = leading((one for one in clear if one.subject.is_scored or one.subject.tone == "complaint"), most)
    ranked = [*first, *verdicts, *opinions.lead(most), *opinions.lead_possible(MOST_POSSIBLE)]
    return list(dict.fromkeys(ranked))[:most]


def gap_of(comparison: Comparison, difference: Difference, pools: Sequence[Themes]) -> Gap:
    """Return the fact of one difference."""
    latest = None
    if difference.contrast == "trend" and difference.subject.has_mean and not difference.within:
        is_alone = comparison.tally_of(difference.subject).bases[difference.index] == difference.group.base
        latest = None if is_alone else difference.index
    is_estimate = difference.subject.kind == "theme" and difference.option_id not in checked_ids(pools)
    return Gap(difference.key, comparison, difference, _mood(difference), latest, is_estimate)


def _mood(difference: Difference) -> Mood:
    """Return whether a gap is shown as good or bad. A good rating is not bad for being behind the rest."""
    scale, side = difference.subject.scale, difference.group
    if difference.certainty != "clear" or difference.mix or difference.is_better is None:
        return ""
    is_good = scale is not None and side.count is None and (scale.merit(side.value) or 0) >= GOOD
    return "good" if difference.is_better else "" if is_good else "bad"


def _no_gap(comparison: Comparison) -> Iterator[NoGap]:
    """Yield the fact that nothing differs, unless there are real differences that merely make no headline."""
    clear = [one for one in comparison.clear if _is_opinion(comparison, one)]
    if all(one.mix or one.is_slight for one in clear):
        mix = next((one.mix for one in clear if one.mix), "")
        yield NoGap(stable_key("no difference", comparison.title), comparison, bool(clear), mix)


def _is_opinion(comparison: Comparison, difference: Difference) -> bool:
    """Return False for who is in a group, for responses with no date among periods, and for a theme's absence."""
    subject, is_rest = difference.subject, difference.contrast == "rest"
    is_absence = subject.kind == "theme" and difference.gap < 0
    return not (subject.background or (is_rest and (comparison.periods > 1 or is_absence)))


def _circumstances(asked: Sequence[Answers]) -> set[str]:
    """Return the titles of the choices, other than yes or no, in a survey that asks for its opinions as ratings."""
    choices = [one for one in asked if one.question.role in {"choice", "multi"}]
    facts = (one for one in choices if OPENS_A_PHRASE.isdisjoint(re.split(r"\W+", " ".join(one.tally.options).lower())))
    return {one.subject.title for one in facts} if any(one.question.role == "rating" for one in asked) else set()


def _is_tautology(difference: Difference, pools: Sequence[Themes]) -> bool:
    """Return whether a neutral theme only echoes the group that raises it, as "math" does in "Mathematics"."""
    if difference.subject.kind != "theme" or difference.subject.tone:
        return False
    starts = set(WORD_START.findall((difference.group if difference.gap > 0 else difference.other).name.lower()))
    themes = ((pool, theme) for pool in pools for theme in pool.themes if theme.id == difference.option_id)
    said = [text.lower() for pool, theme in themes for text in pool.sentences["text"].iloc[theme.sentence_ids[:100]]]
    return 2 * sum(not starts.isdisjoint(WORD_START.findall(text)) for text in said) > len(said)


def _is_worth_a_hint(comparison: Comparison, difference: Difference, overall: str | None) -> bool:
    """Return whether to tell a gap that may be chance. Among many groups or themes, some gap always looks large.

    One between people with and without a disability, or the like, would be remembered without its hedge.
    """
    most_groups = MOST_GROUPS if difference.subject.title == overall else 2
    is_telling = difference.subject.is_scored and len(comparison.names) <= most_groups and not comparison.is_personal
    return is_telling and min(difference.group.base, difference.other.base) >= FEWEST_PEOPLE
