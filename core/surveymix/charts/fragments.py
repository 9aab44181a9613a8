"""Summaries as plain HTML, drawn once for the page and the report. Show `stylesheet()` once beside them."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix import wording as phrases
from surveymix.charts import theme
from surveymix.comparison.records import Card, Comparison, Cross, Overview
from surveymix.language import _

TEMPLATES = Environment(
    loader=PackageLoader("surveymix.charts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update({"_": _, "theme": theme, "phrases": phrases, "zip": zip})
TEMPLATES.filters.update(percent="{:.0%}".format, number="{:,}".format, extent="{:.1%}".format)


@cache
def stylesheet() -> str:
    return f"<style>{TEMPLATES.get_template('fragments.css').render()}</style>"


def card_html(card: Card, *, header: bool = True) -> str:
    """A page that lets the user edit the name draws a header of its own."""
    return _draw("card", card, header)


def overview_html(overview: Overview) -> str:
    return _draw("overview", overview.questions)


def comparison_html(comparison: Comparison) -> str:
    return _draw("heat_map", comparison)


def cross_html(cross: Cross) -> str:
    return _draw("cross", cross)


def _draw(macro: str, *arguments: object) -> str:
    return str(getattr(TEMPLATES.get_template("fragments.html").module, macro)(*arguments))
