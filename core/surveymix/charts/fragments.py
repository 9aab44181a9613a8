"""The templates of what is drawn as plain HTML, and the styles of running text that the pages share."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix.charts import theme
from surveymix.language import _
from surveymix.narrative.clusters.records import Card

TEMPLATES = Environment(
    loader=PackageLoader("surveymix.charts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update({"_": _, "theme": theme})
TEMPLATES.filters.update(number="{:,}".format, extent="{:.1%}".format)


@cache
def stylesheet(name: str = "fragments.css") -> str:
    return f"<style>{TEMPLATES.get_template(name).render()}</style>"


def card_html(card: Card, *, header: bool = True) -> str:
    """Return a cluster's card, which needs `stylesheet("cards.css")`. A page that edits the name draws the header."""
    return TEMPLATES.get_template("cards.html").render(card=card, header=header)
