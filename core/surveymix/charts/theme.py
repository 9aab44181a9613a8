"""One look for every chart, card and report. A cluster's colour and shape follow its number, counted from 1."""

from __future__ import annotations  # naming go.Figure would load Plotly, which no report needs

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from surveymix import wording as phrases
from surveymix.features.records import Scale

# Okabe and Ito's colours, less the black and the yellow, which vanish on a dark and on a light page.
# Eight colours and nine shapes run out of step, so that no pair comes round again before cluster 73.
COLOURS = ("#1f7fc1", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8f8f2e", "#8c6bd1")
SHAPES = {
    "circle": "●",
    "square": "■",
    "triangle-up": "▲",
    "diamond": "◆",
    "triangle-down": "▼",
    "star": "★",
    "cross": "✚",
    "triangle-left": "◀",
    "x": "✖",
}
ABOVE, BELOW = "#8a4fd0", "#858585"  # neither reads as good or bad
INK, MUTED, GREY = "#1c232b", "#5f6770", "#8a9099"
GOOD, MIDDLE, BAD = "#1f7fc1", "#d0d3d8", "#d55e00"  # those who cannot tell red from green can tell these apart
NEUTRAL, DOT, RULE = "#6b8299", "#46688a", "#e1e4e8"  # plain bars, dots, and the lines behind them
MOODS = {"good": GOOD, "bad": BAD, "": NEUTRAL}
FAINT = "rgba(138, 144, 153, 0.3)"
FONT = "system-ui, Segoe UI, Hiragino Sans, Yu Gothic UI, Meiryo, Noto Sans CJK JP, Noto Sans JP, sans-serif"


def colour(number: int) -> str:
    return COLOURS[(number - 1) % len(COLOURS)]


def symbol(number: int) -> str:
    """The name of a Plotly marker."""
    return list(SHAPES)[(number - 1) % len(SHAPES)]


def glyph(number: int) -> str:
    """The marker as a character, for running text."""
    return SHAPES[symbol(number)]


def heat(gap: float) -> tuple[str, float]:
    """The hue and the opacity for a gap in standard deviations. Text stays readable on the strongest."""
    return ABOVE if gap > 0 else BELOW, 0.6 * min(abs(gap), 1)


def tint(colour: str, opacity: float, ground: str = "#ffffff") -> str:
    """The colour as it looks on the ground at this opacity."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(below + opacity * (above - below)) for above, below in pairs).hex()


def level_colour(scale: Scale, score: float, scores: Sequence[float]) -> str:
    """Orange for a scale's bad end and blue for its good one. Without such ends, deeper for higher `scores`."""
    low, high = (scores[0], scores[-1]) if scale.low is None or scale.high is None else (scale.low, scale.high)
    middle = (low + high) / 2 if scale.middle is None else scale.middle
    leaning = (score - middle) / (max(high - middle, middle - low) or 1)
    if scale.best == "middle":
        return tint(BAD if leaning > 0 else ABOVE, abs(leaning), MIDDLE)
    if scale.best and scale.has_ends:
        return tint(GOOD if (leaning > 0) == (scale.best == "high") else BAD, abs(leaning), MIDDLE)
    return tint(DOT, 0.58 + 0.42 * leaning)


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on the colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#ffffff" if 0.299 * red + 0.587 * green + 0.114 * blue < 140 else INK


def plain(text: str, width: int | None = None) -> str:
    """Text that Plotly shows as typed, in lines of about `width` Latin letters."""
    lines = text.splitlines()
    if width:
        lines = [piece for line in lines if line for piece in textwrap.wrap(line, _fitting(line, width))]
    # Plotly parses tags, reads $...$ as mathematics and %{...} as a field.
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;").replace("%{", "&#37;{") for line in lines)


def _fitting(line: str, width: int) -> int:
    return max(1, width * len(line) // phrases.width(line))


def plotly_config(filename: str = "chart") -> dict[str, Any]:
    """For st.plotly_chart and to_html: no button leads off the machine, and the camera saves an SVG."""
    return {
        "showSendToCloud": False,
        "displaylogo": False,
        "responsive": True,
        "toImageButtonOptions": {"format": "svg", "filename": filename},
    }


def new_figure(**layout: Any) -> go.Figure:
    """A transparent figure that takes the page's colours, light or dark."""
    figure = go.Figure(
        layout={
            "template": "none",
            "font": {"family": FONT},
            "colorway": COLOURS,
            "paper_bgcolor": "rgba(0, 0, 0, 0)",
            "plot_bgcolor": "rgba(0, 0, 0, 0)",
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "hoverlabel": {"align": "left"},
            "xaxis": {"gridcolor": FAINT, "zeroline": False, "automargin": True},
            "yaxis": {"gridcolor": FAINT, "zeroline": False, "automargin": True},
        }
    )
    return figure.update_layout(layout)
