"""A cluster's card as plain HTML, for the page and the report alike. Show `stylesheet()` once beside the cards."""

from functools import cache

from surveymix.charts.fragments import TEMPLATES
from surveymix.narrative.clusters.records import Card


@cache
def stylesheet() -> str:
    return f"<style>{TEMPLATES.get_template('cards.css').render()}</style>"


def card_html(card: Card, *, header: bool = True) -> str:
    """A page that lets the user edit the name draws a header of its own."""
    return TEMPLATES.get_template("cards.html").render(card=card, header=header)
