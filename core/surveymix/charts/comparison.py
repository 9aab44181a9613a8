"""From a comparison to the records of its charts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from surveymix.charts.comparison_records import Axis, Bar, Bars, Cell, Chart, Dot, Dots, Grid, Mark, Row
from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Drivers
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import Subject
from surveymix.comparison.series import Series, series
from surveymix.comparison.significance import ratio
from surveymix.language import Message, _
from surveymix.narrative.differences import label
from surveymix.narrative.rankings import driver_result
from surveymix.privacy.small_groups import FEW
from surveymix.rounding import mean_text, percent_text
from surveymix.themes.clauses import FEW_WRITERS
from surveymix.wording import quoted

# Orange to blue through grey, which those who cannot tell red from green can tell apart.
LOW, MIDDLE, HIGH = (213, 94, 0), (208, 211, 216), (31, 127, 193)
MOST_LEVELS = 11
MOST_TICKS = 5
SHADES = Message("Blue is above the average, and orange below.")


def charts_of(comparison: Comparison, counted: Tally, option: str = "") -> tuple[Chart, ...]:
    """The charts of one question: dots for its mean or for one option, then its whole distribution."""
    if not counted.options and not counted.subject.has_mean:
        return ()
    main = dots(comparison, counted, option)
    if counted.subject.kind == "rating" and 1 < len(counted.options) <= MOST_LEVELS:
        return main, bars(comparison, counted)
    if counted.subject.is_scored or len(counted.options) < 2:
        return (main,)
    rows = tuple(_row(comparison, counted, one, name=one) for one in counted.options)
    return main, _grid(comparison, label(counted.subject), rows)


def dots(comparison: Comparison, counted: Tally, option: str = "") -> Dots:
    """Each group's mean, or its share of `option`; by default, of the option on which groups differ most."""
    numbers = series(counted, option or telling_options(comparison, counted)[0])
    marks = _marks(comparison, counted, numbers.option)
    is_trend = comparison.periods > 2
    order = list(range(comparison.periods)) if is_trend else _order(comparison, numbers)
    if is_trend and len(answered := np.flatnonzero(counted.bases[: comparison.periods])):
        order = order[answered[0] : answered[-1] + 1]
    everyone = _dot(_("All"), series(counted.everyone, numbers.option), 0)
    note = _("Means, with 95% intervals.") if counted.subject.has_mean else _("Shares, with 95% intervals.")
    return Dots(
        title=label(counted.subject, numbers.option),
        note=note,
        axis=_axis(counted, numbers),
        dots=tuple(_dot(comparison.names[group], numbers, group, marks.get(group, "")) for group in order),
        everyone=everyone if comparison.title and everyone.value is not None else None,
        is_trend=is_trend,
    )


def bars(comparison: Comparison, counted: Tally) -> Bars:
    """A scale's levels in each group, diverging from its middle."""
    scale = counted.subject.scale
    low, high = counted.limits if counted.subject.has_mean else counted.scores[[0, -1]]
    middle = scale.middle if scale and scale.middle is not None else (low + high) / 2
    leanings = (counted.scores - middle) / (max(high - middle, middle - low) or 1)
    ends = (HIGH, LOW) if scale and scale.best == "low" else (LOW, HIGH)
    shares = counted.shares
    return Bars(
        title=counted.subject.name,
        levels=counted.options,
        colours=tuple(_blend(ends[int(leaning > 0)], abs(leaning)) for leaning in leanings),
        sides=tuple(((1 - np.sign(leanings)) / 2).tolist()),
        bars=tuple(
            Bar(comparison.names[group], tuple(shares[group].tolist()), _("n = {size:,}", size=counted.bases[group]))
            for group in _order(comparison, series(counted))
            if not np.isnan(shares[group]).any()
        ),
    )


def overview_grid(comparison: Comparison, tallies: Iterable[Tally] | None = None) -> Grid:
    """Questions by groups: each mean, and of every other question the options that differ most."""
    shown = [
        (counted, option)
        for counted in sorted(
            comparison.tallies if tallies is None else tallies, key=lambda one: one.subject.background
        )
        if counted.everyone.bases[0] and (counted.options or counted.subject.has_mean)
        for option in telling_options(comparison, counted)[:3]
        if counted.subject.kind != "theme" or (counted.subject.tone and _marks(comparison, counted, option))
    ]
    names = _labels([(counted.subject, series(counted, option).option) for counted, option in shown])
    return _grid(comparison, "", tuple(_row(comparison, *one, name) for one, name in zip(shown, names, strict=True)))


def timeline_grid(names: Sequence[str], periods: Sequence[str], tallies: Sequence[Tally], option: str = "") -> Grid:
    """Groups by periods, from each group's tally of one question over the periods."""
    numbers = [series(counted, option) for counted in tallies]
    values, bases = np.nan_to_num([one.values for one in numbers]), np.array([one.bases for one in numbers])
    centre = float(ratio((values * bases).sum(), bases.sum()))
    deviation = float(np.mean([one.deviation for one in numbers if one.deviation > 0] or [1]))
    used = np.flatnonzero(bases.sum(axis=0)).tolist()
    rows = tuple(
        Row(name, tuple(_cell(one, period, centre, deviation) for period in used))
        for name, one in zip(names, numbers, strict=True)
    )
    title, note = _("{question}, period by period", question=label(tallies[0].subject, numbers[0].option)), str(SHADES)
    return Grid(title, note, tuple(periods[period] for period in used), rows)


def complaint_dots(comparison: Comparison, group: int, most: int = 6) -> list[tuple[Subject, Dots]]:
    """For each open question, the themes on which most of one group's writers complained."""
    charts = []
    for counted in comparison.tallies:
        if counted.subject.tone != "complaint":
            continue
        counts, base = counted.counts[group], counted.bases[group]
        # One voice among many writers is no pattern, and would bury the complaints that are.
        raised = np.flatnonzero(counts >= (1 if base < FEW_WRITERS else 2))
        if not len(raised):
            continue
        others = ratio(counted.everyone.counts[0] - counts, counted.everyone.bases[0] - base)
        marks = {option: _marks(comparison, counted, option).get(group, "") for option in counted.options}
        # A complaint that is clearly the group's own is listed even if others are commoner.
        ranked = sorted(raised, key=lambda at: (marks[counted.options[at]] != "above", -counts[at]))
        shown = []
        for column in sorted(ranked[:most], key=lambda at: -counts[at]):
            option = counted.options[column]
            dot = _dot(option, series(counted, option), group, marks[option])
            own = _("{count:,} of its {base:,}", count=counts[column], base=base)
            rest = "" if np.isnan(others[column]) else _("; the rest {share}", share=percent_text(others[column]))
            shown.append(replace(dot, base=own + rest))
        axis = _round_axis(0, float(counted.share_intervals[1][group].max()), are_shares=True)
        note = _("Shares of those who wrote an answer, with 95% intervals.")
        charts.append((counted.subject, Dots(counted.subject.name, note, axis, tuple(shown))))
    return charts


def driver_dots(found: Drivers, most: int = 12) -> Dots:
    """How closely each rating and complaint goes with the overall rating, beside how well it did."""
    # Ratings always go closely together, and would leave no room for a complaint.
    complaints = [one for one in found.drivers if one.subject.tone and one.is_clear][: most // 3]
    kept = {one.key for one in [*complaints, *(one for one in found.drivers if one not in complaints)][:most]}
    shown = [one for one in found.drivers if one.key in kept]
    names = _labels([(one.subject, one.option if one.subject.tone else "") for one in shown])
    # On a scale with its best answer in the middle, what is correlated is how near to that an answer is.
    names = [
        _("{question}: nearer to {option}", question=name.rstrip("?？"), option=quoted(one.option))
        if (scale := one.subject.scale) and scale.middle in scale.scores
        else name
        for one, name in zip(shown, names, strict=True)
    ]
    low = -1 if any(one.interval[0] < 0 for one in shown) else 0
    return Dots(
        title=found.overall.name,
        note=_("Correlations, with 95% intervals. On the right is each item's own result."),
        axis=Axis(low, 1, tuple((tick, f"{tick:g}") for tick in np.linspace(low, 1, 5).tolist())),
        dots=tuple(
            Dot(
                name,
                one.correlation,
                one.interval,
                f"{one.correlation:+.2f}",
                driver_result(one),
                _mark(one.correlation) if one.is_clear else "",
            )
            for one, name in zip(shown, names, strict=True)
        ),
    )


def telling_options(comparison: Comparison, counted: Tally) -> list[str]:
    """The options with a clear difference, largest first; without any, the likeliest or else the first."""
    if counted.subject.is_scored:
        return [""]
    clear = [one.option for one in comparison.differences_on(counted.subject) if one.certainty != "possible"]
    possible = [one.option for one in comparison.differences_on(counted.subject)]
    return list(dict.fromkeys(clear or possible[:1] or counted.options[:1]))


def _order(comparison: Comparison, numbers: Series) -> list[int]:
    """Groups with no order of their own are ranked."""
    if not comparison.nominal:
        return list(range(len(comparison.names)))
    return np.argsort(-numbers.values, kind="stable").tolist()


def _mark(gap: float) -> Mark:
    return "above" if gap > 0 else "below"


def _marks(comparison: Comparison, counted: Tally, option: str) -> dict[int, Mark]:
    marks = {}
    for one in comparison.differences_on(counted.subject):
        is_as_drawn = one.contrast not in {"trend", "order"} and not (one.within or one.is_of_conditions)
        if one.certainty == "clear" and is_as_drawn and (counted.subject.is_scored or one.option == option):
            marks[one.index] = _mark(one.gap)
    return marks


def _texts(numbers: Series, group: int) -> tuple[str, str]:
    if numbers.counts is None:
        return mean_text(numbers.values[group]), _("n = {size:,}", size=numbers.bases[group])
    base = _("{count:,} of {base:,}", count=numbers.counts[group], base=numbers.bases[group])
    return percent_text(numbers.values[group]), base


def _dot(name: str, numbers: Series, group: int, mark: Mark = "") -> Dot:
    value, low, high = (float(array[group]) for array in (numbers.values, numbers.low, numbers.high))
    if math.isnan(value):
        return Dot(name, None, None, "–", "")
    is_few = bool(numbers.bases[group] < FEW)
    return Dot(name, value, None if math.isnan(low) else (low, high), *_texts(numbers, group), mark, is_few)


def _cell(numbers: Series, group: int, centre: float, deviation: float, mark: Mark = "") -> Cell:
    if math.isnan(numbers.values[group]):
        return Cell("", "")
    # Two or three people are often far from the average by chance, and would otherwise catch the eye first.
    trust = numbers.bases[group] / (numbers.bases[group] + FEW)
    gap = trust * (numbers.values[group] - centre) / deviation if deviation > 0 else 0
    return Cell(*_texts(numbers, group), float(gap), mark)


def _labels(items: Sequence[tuple[Subject, str]]) -> list[str]:
    """Two open questions may each have a theme of one name. Then each is told by its question."""
    labels = [label(subject, option) for subject, option in items]
    return [
        text + _(" ({text})", text=subject.name) if subject.kind == "theme" and labels.count(text) > 1 else text
        for text, (subject, _option) in zip(labels, items, strict=True)
    ]


def _row(comparison: Comparison, counted: Tally, option: str, name: str = "") -> Row:
    numbers, marks = series(counted, option), _marks(comparison, counted, option)
    centre = float(np.nan_to_num(series(counted.everyone, option).values[0]))
    groups = range(len(comparison.names))
    cells = tuple(_cell(numbers, group, centre, numbers.deviation, marks.get(group, "")) for group in groups)
    return Row(name or label(counted.subject, numbers.option), cells)


def _grid(comparison: Comparison, title: str, rows: tuple[Row, ...]) -> Grid:
    return Grid(title, str(SHADES), comparison.names, rows)


def _axis(counted: Tally, numbers: Series) -> Axis:
    """A rating's whole scale; for shares, from zero; for numbers, round ends that hold every mean."""
    if counted.subject.has_mean and counted.subject.scale:
        low, high = counted.limits
        ticks = np.arange(low, high + 0.5) if high - low <= 10 else np.linspace(low, high, MOST_TICKS)
        return Axis(low, high, tuple((tick, f"{tick:g}") for tick in ticks.tolist()))
    enough = numbers.bases >= FEW
    held = np.concatenate([numbers.values, numbers.low[enough], numbers.high[enough]])
    held = held[~np.isnan(held)] if not np.isnan(held).all() else np.zeros(1)
    if counted.subject.has_mean:
        return _round_axis(held.min(), held.max(), are_shares=False)
    return _round_axis(0, held.max(), are_shares=True)


def _round_axis(low: float, high: float, are_shares: bool) -> Axis:
    rough = ((high - low) or 1) / MOST_TICKS
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    ticks = (np.arange(first, max(math.ceil(high / step - 1e-9), first + 1) + 1) * step).tolist()
    texts = (f"{100 * tick:.3g}%" if are_shares else f"{tick:,.10g}" for tick in ticks)
    return Axis(ticks[0], ticks[-1], tuple(zip(ticks, texts, strict=True)))


def _blend(end: tuple[int, int, int], strength: float) -> str:
    return "#" + "".join(
        f"{round(grey + (part - grey) * strength):02x}" for grey, part in zip(MIDDLE, end, strict=True)
    )
