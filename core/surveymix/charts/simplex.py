"""Memberships as points between corners: a line for two, a triangle for three, a polygon above."""

from __future__ import annotations  # naming go.Figure would load Plotly, which no report needs

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from surveymix.charts.theme import GREY, colour, new_figure, symbol
from surveymix.language import _

HEIGHT = 350  # pixels
MOST_POINTS = 2000
MOST_NAMED = 6  # corners; with more, their names would run into each other
FRAME_MS = 250
BAND = 0.3  # half the height over which the points of a line are spread


def corners(count: int) -> np.ndarray:
    """Corners x 2: left and right for two, otherwise clockwise from the top of the unit circle."""
    if count < 3:
        return np.array([[-1.0, 0.0], [1.0, 0.0]]) if count == 2 else np.zeros((1, 2))
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), np.cos(angles)])


def positions(memberships: np.ndarray) -> np.ndarray:
    """(... x responses x corners) to (... x responses x 2). A response keeps its height on a line in every frame."""
    *_frames, size, count = memberships.shape
    points = memberships @ corners(count)
    if count < 3:
        points = points + BAND * (2 * scattered(size) - 1) * [count == 1, 1]
    return points.astype(np.float32)


def scattered(size: int) -> np.ndarray:
    """Points x 2 in the unit square: multiples of these two irrationals fill it evenly, with no clumps."""
    return np.arange(1, size + 1)[:, None] * [0.7548776662, 0.5698402910] % 1


def drawn_rows(labels: np.ndarray) -> np.ndarray:
    """The rows that have a cluster, or a fixed random sample of them."""
    rows = np.flatnonzero(labels >= 0)
    return (
        rows if len(rows) <= MOST_POINTS else np.sort(np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False))
    )


def corner_labels(texts: Sequence[str]) -> list[dict[str, Any]]:
    """An annotation outside each corner. The texts are Plotly markup: pass what users wrote through `plain`."""
    labels = []
    for (x, y), text in zip(corners(len(texts)), texts, strict=True):
        if len(texts) < 3:
            place = {"x": x, "y": BAND, "yanchor": "bottom", "yshift": 10}
        elif len(texts) > MOST_NAMED:
            place = {"x": 1.15 * x, "y": 1.15 * y, "font": {"size": 12 if len(texts) <= 16 else 10}}
        else:
            beside = abs(y) < 0.45
            place = {
                "x": x,
                "y": y,
                "xanchor": ("left" if x > 0 else "right") if beside else "center",
                "yanchor": "middle" if beside else "bottom" if y > 0 else "top",
                "xshift": 10 * np.sign(x) * beside,
                "yshift": 10 * np.sign(y) * (not beside),
            }
        labels.append({"text": text, "showarrow": False, **place})
    return labels


def axes(count: int) -> dict[str, dict[str, Any]]:
    """Hidden axes of equal scale, with room for the corners' labels."""
    heights = corners(count)[:, 1]
    low, high = (-BAND - 0.15, BAND + 0.35) if count < 3 else (heights.min() - 0.45, 1.45)
    reach = 1.5 if count < 4 else 2
    if count > MOST_NAMED:
        low, high, reach = -1.3, 1.3, 1.3
    return {
        "xaxis": {"visible": False, "range": [-reach, reach]},
        "yaxis": {"visible": False, "range": [low, high], "scaleanchor": "x"},
    }


def animated_simplex(
    steps: Sequence[int] | np.ndarray, memberships: np.ndarray, labels: np.ndarray, numbers: Sequence[int]
) -> go.Figure:
    """Draw an EMPath's steps and memberships (frames x responses x states), with the points marked by their `labels`.

    It shows the last step until it is played. The outline comes first, then one trace a cluster,
    whose `customdata` are the rows.
    """
    rows, n_states = np.flatnonzero(labels >= 0), memberships.shape[2]
    path, members = positions(memberships[:, rows]), [labels[rows] == cluster for cluster in range(len(numbers))]
    states = range(1, n_states + 1)
    notes = corner_labels([_("State {number}", number=one) if n_states <= MOST_NAMED else str(one) for one in states])
    figure = new_figure(annotations=notes, showlegend=False, dragmode=False, height=HEIGHT, **axes(n_states))
    x, y = corners(n_states)[[*range(n_states), 0]].T
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": GREY, "width": 1}, hoverinfo="skip")
    for number, inside in zip(numbers, members, strict=True):
        add_points(figure, number, path[-1, inside], rows[inside], symbol(number), len(rows))
    figure.frames = [
        {
            "name": str(step),
            "data": [{"type": "scatter", "x": points[inside, 0], "y": points[inside, 1]} for inside in members],
            "traces": list(range(1, len(members) + 1)),
        }
        for step, points in zip(steps, path, strict=True)
    ]
    return figure.update_layout(playback([str(step) for step in steps]), margin_t=0, margin_b=100)


def add_points(figure: go.Figure, number: int, points: np.ndarray, rows: np.ndarray, shape: Any, crowd: int) -> None:
    """Add one cluster's people, who are drawn smaller in a large `crowd`. Each gives its row as `customdata`."""
    marker = {"color": colour(number), "symbol": shape, "size": 9 if crowd < 500 else 6, "opacity": 0.75}
    reading = {"customdata": rows.tolist(), "hoverinfo": "text"}
    figure.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers", name=str(number), marker=marker, **reading)


def playback(frames: Sequence[str]) -> dict[str, Any]:
    """The layout of a play button, a pause button and a slider over the named frames. All run in the browser."""

    def move(duration: int) -> dict[str, Any]:
        return {
            "mode": "immediate",
            "fromcurrent": True,
            "frame": {"duration": duration, "redraw": False},
            "transition": {"duration": duration, "easing": "linear"},
        }

    buttons = [
        {"label": "▶", "method": "animate", "args": [None, move(FRAME_MS)]},
        {"label": "❚❚", "method": "animate", "args": [[None], move(0)]},
    ]
    stops = [{"label": frame, "method": "animate", "args": [[frame], move(FRAME_MS)]} for frame in frames]
    slider = {"steps": stops, "active": len(stops) - 1, "currentvalue": {"prefix": _("EM step") + " "}}
    menu = {"type": "buttons", "direction": "left", "showactive": False, "font": {"color": GREY}, "pad": {"t": 28}}
    return {
        "updatemenus": [{**menu, "buttons": buttons, "x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}],
        "sliders": [{**slider, "x": 0.28, "len": 0.72, "y": 0}],
    }
