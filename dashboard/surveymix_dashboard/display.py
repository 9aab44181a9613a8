"""Putting users' text and charts on a page, safely."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix.charts import theme
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.document import Block
from surveymix.reports.web import blocks_html

# Links, emoji, icons and arrows are found after backslashes are read, so an invisible joiner must break them up.
_SHORTCUT = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_MARKUP = re.compile(r"[\\`*_\[\]<$~]|&(?=\S+;)")
_FULL_WIDTH = 0xFEE0


ASSETS = Path(__file__).with_name("assets")
_TEMPLATES = Environment(
    loader=PackageLoader("surveymix_dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def rendered(template: str, **values: object) -> str:
    """Return the HTML of a file in templates/, in which all that users wrote is escaped."""
    return _TEMPLATES.get_template(template).render(values, _=_, theme=theme)


def component(name: str, **options: Any) -> Callable[..., Any]:
    """Return the component that runs the script of this name in assets/."""
    return st.components.v2.component(f"surveymix_{name}", js=(ASSETS / f"{name}.js").read_text("utf-8"), **options)


def literal(text: object) -> str:
    """Return Markdown that shows the text as typed, on one line. Streamlit reads nearly every label as Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", _SHORTCUT.sub("\u2060", " ".join(str(text).split())))


def field_label(text: object) -> str:
    """Users' text as the label of an input. A screen reader would read out `literal`'s backslashes, so this has none:
    the few signs that Markdown acts on become their full-width twins."""
    widened = _MARKUP.sub(lambda sign: chr(ord(sign[0]) + _FULL_WIDTH), " ".join(str(text).split()))
    return "\u2060" + _SHORTCUT.sub("\u2060", widened)  # the first joiner keeps "1." from starting a list


def mark(number: int) -> str:
    """A cluster's or a category's shape in its colour, for HTML and for Plotly."""
    return f'<span style="color: {theme.colour(number)}">{theme.glyph(number)}</span>'


def badge(number: int) -> str:
    return f'<span class="sm-badge">{mark(number)} {number}</span>'


def chart(figure: go.Figure, name: str, **options: Any) -> Any:
    """Draw a figure, whose downloads are called `name`. The options are those of st.plotly_chart."""
    # assets/saving.js puts an SVG and a PNG button in the camera's place.
    unwanted = ["toImage", "zoomIn2d", "zoomOut2d", "autoScale2d", "pan2d"]
    config = theme.plotly_config(name) | {"modeBarButtonsToRemove": unwanted}
    return st.plotly_chart(figure, config=config, **{"key": name, **options})


def tabs(name: str, sections: Mapping[str, Callable[..., object]], *arguments: object) -> None:
    """A tab for each section. Only the open one is called, with the `arguments`."""
    panels = st.tabs(list(sections), key=f"{name}:{next(iter(sections))}", on_change="rerun")
    for panel, section in zip(panels, sections.values(), strict=True):
        if panel.open:
            with panel, refusals():
                section(*arguments)


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal as one message, and go on after the block."""
    try:
        yield
    except SurveyError as error:
        show_refusal(error)


def show_refusal(message: object) -> None:
    st.error(literal(message), icon=":material/error:")


def draw(*blocks: Block) -> None:
    """Show some of a report's blocks."""
    if blocks:
        st.html(blocks_html(blocks))
