"""What differs between groups, what has changed, and what goes with the overall rating."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from surveymix.comparison.groups import Comparison
from surveymix.facts.differences import leading_differences
from surveymix.language import _
from surveymix.narrative.comparisons import could_miss, left_out, none_found
from surveymix.narrative.differences import sentence
from surveymix.reports.comparison_charts import driver_chart, estimates_note, overview_grid, question_chart
from surveymix.reports.document import Block, Heading, Text
from surveymix.study.comparing import drivers_of
from surveymix.study.reporting import Results
from surveymix.wording import cited, sentences

MOST_SENTENCES, MOST_CHARTS, MOST_DRIVERS, MOST_ROWS = 6, 2, 8, 24


def comparisons_section(results: Results) -> Iterator[Block]:
    blocks = [block for comparison in results.comparisons for block in _comparison(results, comparison)]
    if blocks:
        yield Heading(_("Comparisons"))
        if note := estimates_note(*results.comparisons):
            yield Text(note, "note", keeps_with_next=True)
    yield from blocks
    yield from _drivers(results, 2 if blocks else 1)


def _comparison(results: Results, comparison: Comparison) -> Iterator[Block]:
    if not comparison.n_tests:
        return
    is_own = comparison is results.against_the_rest
    if is_own:
        yield Heading(_("Beside the other groups"), 2)
    else:
        yield Heading(_("By {column}", column=cited(comparison.name)) if comparison.title else _("Before and after"), 2)
    leads = leading_differences(comparison, results.overall, MOST_SENTENCES, results.themes)
    if not leads and is_own:  # the limits are for a group of middling size
        yield Text(_("No clear difference from the other groups was found."))
    elif not leads:
        yield Text(sentences([none_found(comparison), *map(could_miss, comparison.sensitivity[:1])]))
    elif not any(one.certainty == "clear" for one in leads):
        yield Text(_("No difference in opinion is large enough to rule out chance. What follows is only a hint."))
    elif is_own and not (leads := [one for one in leads if not one.is_slight]):
        yield Text(_("The differences by {column} are slight.", column=cited(comparison.name)))
    yield from (Text(sentence(one), "bullet") for one in leads)
    if note := left_out(comparison):
        yield Text(note, "note")
    if is_own:  # the other groups' own results are for the report on the whole
        return
    overall = next((one for one in comparison.tallies if one.subject.title == results.overall), None)
    charted = [(overall.subject, "")] if overall and overall.everyone.bases[0] else []
    charted += [(one.subject, "" if one.subject.is_scored else one.option) for one in leads]
    for subject, option in list(dict.fromkeys(charted))[:MOST_CHARTS]:
        yield from question_chart(comparison, comparison.tally_of(subject), option)
    opinions = [one for one in comparison.tallies if not one.subject.background]
    # A choice has one row, for one of its options, and that says little unless the groups differ on it.
    differing = {one.subject for one in comparison.clear}
    telling = [one for one in opinions if one.subject.kind not in {"choice", "multi"} or one.subject in differing]
    if grid := overview_grid(comparison, telling, MOST_ROWS):
        yield Heading(_("The groups side by side"), 3)
        yield from grid


def _drivers(results: Results, level: Literal[1, 2]) -> Iterator[Block]:
    found = drivers_of(results.study, shareable=True)
    clear = tuple(one for one in found.drivers if one.is_clear) if found else ()
    if found and clear:
        yield Heading(_("What goes with {question}", question=cited(found.overall.name)), level)
        caution = _("These are associations. They do not show that changing one would change the other.")
        yield Text(caution, keeps_with_next=True)
        yield driver_chart(replace(found, drivers=clear), MOST_DRIVERS)
