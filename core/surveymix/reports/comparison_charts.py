"""A comparison's charts, for the Compare page and the report alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Drivers
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Subject
from surveymix.comparison.significance import ratio, share_interval
from surveymix.language import _
from surveymix.narrative.comparisons import driver_result
from surveymix.narrative.differences import label
from surveymix.reports.charts import (
    MOST_LEVELS,
    Axis,
    Dot,
    dot_table,
    grid_tables,
    level_table,
    round_axis,
    trend_figure,
)
from surveymix.reports.document import Block, Cell, Heading, Table
from surveymix.rounding import mean_text, percent_text
from surveymix.study.comparing import Timeline
from surveymix.themes.clauses import FEW_WRITERS
from surveymix.wording import quoted

MOST_PERIODS = 16  # left to right; more are listed downwards
MOST_OPTIONS, MOST_COMPLAINTS = 3, 6
NOTHING = "–", ""  # the figure and the base where there is none to show
HALF_TRUSTED = 5  # people. A few are often far from the average by chance, so their shade is paler


def question_chart(comparison: Comparison, counted: Tally, option: str = "") -> Iterator[Block]:
    """Yield each group's mean, or its share of `option`; by default, of the option on which groups differ most."""
    option = counted.shown_option(option) if option else telling_options(comparison, counted)[0]
    title, dots = label(counted.subject, option), dots_of(comparison, counted, option)
    note = _("Means, with 95% intervals.") if counted.subject.has_mean else _("Shares, with 95% intervals.")
    yield Heading(title, 3)
    if 2 < comparison.periods <= MOST_PERIODS:
        yield trend_figure(dots[: comparison.periods], _axis(counted, dots), note, title)
    else:
        (everyone,) = _dots([""], counted.everyone, option)
        ranked = [dots[group] for group in _order(comparison, dots)]
        yield dot_table(ranked, _axis(counted, dots), note, everyone if comparison.title and everyone.base else None)


def distribution_chart(comparison: Comparison, counted: Tally) -> Iterator[Block]:
    """Yield every answer's share in each group: bars for a scale, and a grid for options and themes."""
    scale = counted.subject.scale
    if scale and scale.levels == counted.options and len(scale.levels) <= MOST_LEVELS:
        order = _order(comparison, dots_of(comparison, counted, counted.shown_option("")))
        yield level_table([(Cell(comparison.names[group]), scale, counted.counts[group]) for group in order], Cell())
    elif not counted.subject.is_scored and len(counted.options) > 1:
        yield from grid_tables([(option, dots_of(comparison, counted, option)) for option in counted.options])


def overview_grid(comparison: Comparison, tallies: Iterable[Tally], most_rows: int | None = None) -> list[Table]:
    """Return questions by groups: each mean, and of every other question the options that differ most."""
    shown = [
        (counted, option)
        for counted in sorted(tallies, key=lambda one: one.subject.background)
        if counted.everyone.bases[0] and (counted.options or counted.subject.has_mean)
        for option in telling_options(comparison, counted)[:MOST_OPTIONS]
        if counted.subject.kind != "theme" or (counted.subject.tone and _arrows(comparison, counted, option))
    ]
    names = _labels([(counted.subject, option) for counted, option in shown])
    rows = [(name, dots_of(comparison, *one)) for name, one in zip(names, shown, strict=True)]
    return list(grid_tables(rows, most_rows)) if rows else []


def timeline_grid(names: Sequence[str], timeline: Timeline, option: str) -> list[Block]:
    """Return groups by periods, from each group's tally of one question over the periods."""
    periods, tallies = timeline
    option = tallies[0].shown_option(option)
    rows = [(name, _dots(periods, one, option)) for name, one in zip(names, tallies, strict=True)]
    return [
        Heading(_("{question}, period by period", question=label(tallies[0].subject, option)), 3),
        *grid_tables(rows),
    ]


def complaint_chart(comparison: Comparison, counted: Tally, group: int) -> Table:
    """Return the complaints that most of one group's writers made, and any that is clearly the group's own."""
    counts, base, dots = counted.counts[group], counted.bases[group], []
    others = ratio(counted.everyone.counts[0] - counts, counted.everyone.bases[0] - base)
    # One voice among many writers is no pattern, and would bury the complaints that are.
    for at in np.flatnonzero(counts >= (1 if base < FEW_WRITERS else 2)):
        rest = "" if np.isnan(others[at]) else _("; the rest {share}", share=percent_text(others[at]))
        dot = dots_of(comparison, counted, counted.options[at])[group]
        dots.append(replace(dot, label=counted.options[at], base=dot.base + rest))
    kept = sorted(dots, key=lambda dot: (dot.arrow != "↑", -dot.value))[:MOST_COMPLAINTS]
    axis = round_axis(0, max((dot.interval[1] for dot in kept), default=1), are_shares=True)
    note = _("Shares of those who wrote an answer, with 95% intervals.")
    return dot_table(sorted(kept, key=lambda dot: -dot.value), axis, note)


def driver_chart(found: Drivers, most: int = 12) -> Table:
    """Return how closely each rating and complaint goes with the overall rating, beside how well it did."""
    # Ratings always go closely together, and would leave no room for a complaint.
    complaints = [one for one in found.drivers if one.subject.tone and one.is_clear][: most // 3]
    shown = sorted(sorted(found.drivers, key=lambda one: one not in complaints)[:most], key=found.drivers.index)
    names, dots = _labels([(one.subject, one.option if one.subject.tone else "") for one in shown]), []
    for one, name in zip(shown, names, strict=True):
        if one.subject.has_best_in_middle:  # what is correlated is how near to that an answer is
            name = _("{question}: nearer to {option}", question=name.rstrip("?？"), option=quoted(one.option))
        arrow = _arrow(one.correlation) if one.is_clear else ""
        dots.append(Dot(name, one.correlation, one.interval, f"{one.correlation:+.2f}", driver_result(one), arrow))
    axis = round_axis(-1 if any(one.interval[0] < 0 for one in shown) else 0, 1, are_shares=False)
    return dot_table(dots, axis, _("Correlations, with 95% intervals. On the right is each item's own result."))


def estimates_note(*comparisons: Comparison) -> str:
    """Return the caution for comparisons that count themes, and "" for others."""
    has_themes = any(one.subject.kind == "theme" for comparison in comparisons for one in comparison.tallies)
    return _("A theme's counts are estimates, unless that theme has been checked.") if has_themes else ""


def telling_options(comparison: Comparison, counted: Tally) -> list[str]:
    """Return the options with a clear difference, largest first; without any, the likeliest or else the first."""
    if counted.subject.is_scored:
        return [counted.shown_option("")]
    clear = [one.option for one in comparison.differences_on(counted.subject) if one.certainty != "possible"]
    possible = [one.option for one in comparison.differences_on(counted.subject)]
    return list(dict.fromkeys(clear or possible[:1] or counted.options[:1]))


def dots_of(comparison: Comparison, counted: Tally, option: str) -> list[Dot]:
    """Return a dot for each group, with an arrow where it clearly differs."""
    arrows, dots = _arrows(comparison, counted, option), _dots(comparison.names, counted, option)
    return [replace(dot, arrow=arrows.get(group, "")) for group, dot in enumerate(dots)]


def _dots(names: Sequence[str], counted: Tally, option: str) -> list[Dot]:
    everyone, bases = counted.everyone, counted.bases
    if counted.subject.has_mean:
        values, (low, high) = counted.means, counted.mean_intervals
        centre, variance = everyone.means, everyone.variances
        texts = [
            (mean_text(mean), _("n = {size:,}", size=n)) if n else NOTHING
            for mean, n in zip(values, bases, strict=True)
        ]
    else:
        (counts, bases), centre = counted.counts_of(option), ratio(*everyone.counts_of(option))
        values, (low, high), variance = ratio(counts, bases), share_interval(counts, bases), centre * (1 - centre)
        texts = [
            (percent_text(count / n), _("{count:,} of {base:,}", count=count, base=n)) if n else NOTHING
            for count, n in zip(counts, bases, strict=True)
        ]
    gaps = np.nan_to_num(ratio((values - centre) * bases / (bases + HALF_TRUSTED), np.sqrt(variance)))
    return [Dot(name, values[at], (low[at], high[at]), *texts[at], gap=gaps[at]) for at, name in enumerate(names)]


def _order(comparison: Comparison, dots: Sequence[Dot]) -> list[int]:
    """Return the groups' places from top to bottom. Those with no order of their own are ranked."""
    return np.argsort([-dot.value if comparison.nominal else 0 for dot in dots], kind="stable").tolist()


def _arrow(gap: float) -> str:
    return "↑" if gap > 0 else "↓"  # in a Japanese report, ▲ before a number is a minus sign


def _arrows(comparison: Comparison, counted: Tally, option: str) -> dict[int, str]:
    arrows = {}
    for one in comparison.differences_on(counted.subject):
        is_as_drawn = one.contrast not in {"trend", "order"} and not (one.within or one.is_of_conditions)
        if one.certainty == "clear" and is_as_drawn and (counted.subject.is_scored or one.option == option):
            arrows[one.index] = _arrow(one.gap)
    return arrows


def _labels(items: Sequence[tuple[Subject, str]]) -> list[str]:
    """Return a label for each question and option. Themes that share a name also get their question's."""
    labels = [label(subject, option) for subject, option in items]
    return [
        text + _(" ({text})", text=subject.name) if subject.kind == "theme" and labels.count(text) > 1 else text
        for text, (subject, _option) in zip(labels, items, strict=True)
    ]


def _axis(counted: Tally, dots: Sequence[Dot]) -> Axis:
    """Return a rating's whole scale, or round ticks that hold every dot and the intervals of all but small groups."""
    if counted.subject.has_mean and counted.subject.scale:
        low, high = counted.limits
        return {tick: f"{tick:g}" for tick in np.linspace(low, high, int(high - low) + 1 if high - low <= 10 else 5)}
    ends = (end for dot, n in zip(dots, counted.bases, strict=True) if n >= HALF_TRUSTED for end in dot.interval)
    held = [one for one in (*ends, *(dot.value for dot in dots)) if not np.isnan(one)] or [0]
    return round_axis(min(held) if counted.subject.has_mean else 0, max(held), not counted.subject.has_mean)
