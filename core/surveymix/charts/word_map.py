"""A co-occurrence map as a figure."""

import numpy as np
import plotly.graph_objects as go

from surveymix.charts.theme import FAINT, colour, new_figure, plain
from surveymix.retrieval.cooccurrence import HEIGHT, WIDTH, WordMap

PIXELS = 4.2  # a millimetre


def word_map_figure(drawn: WordMap) -> go.Figure:
    """Return the map. A point's `customdata` is its place among the labels."""
    hidden = {"visible": False, "fixedrange": True}
    figure = new_figure(height=PIXELS * HEIGHT + 40, showlegend=False, dragmode=False)
    figure.update_layout(xaxis={**hidden, "range": [-4, WIDTH + 4]}, yaxis={**hidden, "range": [HEIGHT + 2, -2]})
    for (x, y), width in zip(drawn.points[drawn.links].transpose(0, 2, 1), drawn.thickness, strict=True):
        figure.add_scatter(x=x, y=y, mode="lines", line={"color": FAINT, "width": 6 * width}, hoverinfo="skip")
    marker = {"size": 2 * PIXELS * drawn.radii, "color": [*map(colour, drawn.islands)], "opacity": 0.45}
    return figure.add_scatter(
        x=drawn.points[:, 0],
        y=drawn.points[:, 1],
        mode="markers+text",
        text=[*map(plain, drawn.labels)],
        marker=marker | {"symbol": np.where(drawn.is_group, "square", "circle").tolist()},
        customdata=list(range(len(drawn.labels))),
        hovertext=[f"{plain(label)}: {count:,}" for label, count in zip(drawn.labels, drawn.counts, strict=True)],
        hoverinfo="text",
    )
