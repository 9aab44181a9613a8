"""A comparison's charts as HTML with no script, for the page and the report. Show `stylesheet()` once beside them."""

from functools import cache
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix.charts import theme
from surveymix.charts.comparison_records import Bars, Chart, Dots, Grid
from surveymix.language import _
from surveymix.rounding import percent_text

MANY_COLUMNS = 15  # with more, their labels are turned upright and the bases move into tooltips


def chart_html(chart: Chart) -> str:
    """All text in it is escaped."""
    macros = _templates().get_template("comparison.html").module
    if isinstance(chart, Grid):
        return str(macros.grid(chart, len(chart.columns) > MANY_COLUMNS))  # type: ignore[attr-defined]
    if isinstance(chart, Bars):
        left = max((chart.left(bar) for bar in chart.bars), default=0)
        right = max((1 - chart.left(bar) for bar in chart.bars), default=1)
        return str(macros.bars(chart, left, left + right))  # type: ignore[attr-defined]
    if chart.is_trend:
        return str(macros.trend(chart, _line(chart), len(chart.dots) > MANY_COLUMNS))  # type: ignore[attr-defined]
    return str(macros.dots(chart))  # type: ignore[attr-defined]


@cache
def stylesheet() -> str:
    return f"<style>{_templates().get_template('comparison.css').render()}</style>"


@cache
def _templates() -> Environment:
    loader = PackageLoader("surveymix.charts")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals.update({"_": _, "theme": theme, "zip": zip})
    templates.filters.update(percent=percent_text, extent="{:.2%}".format)
    return templates


def _line(chart: Dots) -> list[tuple[float, float, float, float]]:
    """The segments that join a trend's dots, as fractions of the plot from its top left corner."""
    points = [
        ((place + 0.5) / len(chart.dots), 1 - chart.axis.place(dot.value))
        for place, dot in enumerate(chart.dots)
        if dot.value is not None and not dot.is_few
    ]
    return [(*start, *end) for start, end in pairwise(points)]
