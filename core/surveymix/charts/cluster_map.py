"""The picture of the clusters: each response where the verdict sees it, as plain numbers and as a figure."""

from __future__ import annotations  # naming go.Figure would load Plotly, which no report needs

from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from surveymix.charts.simplex import add_points, drawn_rows, scattered
from surveymix.charts.theme import colour, new_figure, symbol
from surveymix.evaluation.picture import positions
from surveymix.evaluation.records import Assessment
from surveymix.language import _
from surveymix.study.clusters import Clusters
from surveymix.wording import sentences

HEIGHT = 0.6  # of the picture, whose width is 1
MARGIN = 0.04
BADGE = 0.08  # the room that a cluster's number takes
SMOOTHING = 0.04  # of the width, over which a band's thickness is averaged
SPREAD = 0.018  # people who answered alike would otherwise hide each other


@dataclass(frozen=True, eq=False, repr=False)
class ClusterMap:
    """The points are in order from left to right, which tells nothing of the file's rows."""

    points: np.ndarray  # n x 2: x from 0 to 1, and y from 0 (the foot) to HEIGHT
    numbers: np.ndarray  # n: the number of each point's cluster
    unsure: np.ndarray  # n, bool; drawn hollow
    centres: dict[int, tuple[float, float]]  # where to write each number
    caption: str
    rows: np.ndarray  # n: the survey's row of each point, for the user's own screen only


def cluster_map(clusters: Clusters) -> ClusterMap:
    """Return the places of the responses, or of a sample of a large survey, and the caption that explains them."""
    rows = drawn_rows(clusters.labels)
    places, assessment = positions(clusters.features, clusters.settings, clusters.clustering, rows), clusters.assessed
    # The verdict on two clusters, or on bands, rests on one direction. A gap in any other would mislead.
    is_line = clusters.clustering.n_clusters < 3 or bool(assessment and assessment.is_scale)
    points = _along_a_line(places[:, 0]) if is_line else _fitted(places)
    order = np.lexsort(points.T[::-1])
    points, rows = points[order], rows[order]
    numbers = np.array(clusters.numbers)[clusters.labels[rows]]
    centres = _badge_places(points, numbers)
    caption = _caption(assessment, is_line, len(rows), int((clusters.labels >= 0).sum()))
    return ClusterMap(points, numbers, clusters.clustering.unsure[rows], centres, caption, rows)


def map_figure(picture: ClusterMap) -> go.Figure:
    """Draw the picture. A point gives its row as `customdata`, and can be selected and take hover text."""
    hidden = {"visible": False, "fixedrange": True}
    figure = new_figure(
        showlegend=False,
        dragmode="lasso",
        xaxis={**hidden, "range": [0, 1]},
        yaxis={**hidden, "range": [0, HEIGHT], "scaleanchor": "x"},
    )
    for number, (x, y) in picture.centres.items():
        inside = picture.numbers == number
        shapes = np.where(picture.unsure[inside], f"{symbol(number)}-open", symbol(number)).tolist()
        add_points(figure, number, picture.points[inside], picture.rows[inside], shapes, len(inside))
        look = {"font": {"color": "#222", "size": 14}, "bgcolor": "rgba(255, 255, 255, 0.85)", "borderwidth": 2}
        figure.add_annotation(x=x, y=y, text=f"<b>{number}</b>", showarrow=False, bordercolor=colour(number), **look)
    return figure


def _badge_places(points: np.ndarray, numbers: np.ndarray) -> dict[int, tuple[float, float]]:
    """Return, for each cluster, the place nearest to its median point at which its number covers no other."""
    free, places = np.mgrid[MARGIN : 1 - MARGIN : 0.005, MARGIN : HEIGHT - MARGIN : 0.005].reshape(2, -1).T, {}
    for number in np.unique(numbers).tolist():
        median = np.median(points[numbers == number], axis=0)
        x, y = free[np.linalg.norm(free - median, axis=1).argmin()] if len(free) else median
        places[number], free = (float(x), float(y)), free[abs(free - (x, y)).max(axis=1) >= BADGE]
    return places


def _along_a_line(places: np.ndarray) -> np.ndarray:
    """A sina plot: each point keeps its place from left to right, and the band is as thick as people are many."""
    x = 0.5 + (1 - 2 * MARGIN) * (places - (places.min() + places.max()) / 2) / (np.ptp(places) or 1)
    density = np.exp(-0.5 * ((x[:, None] - x) / SMOOTHING) ** 2).sum(axis=1)
    ranks = np.argsort(np.argsort(x, kind="stable"))
    across, along = np.random.default_rng(0).uniform(-1, 1, (len(x), 2))[ranks].T
    y = HEIGHT / 2 + (HEIGHT / 2 - MARGIN) * across * density / density.max()
    return np.column_stack([x + SPREAD / 2 * along, y]).astype(np.float32)


def _fitted(places: np.ndarray) -> np.ndarray:
    """Centre the points in the frame. Both axes keep one scale, so that no gap is stretched."""
    low, high = places.min(axis=0), places.max(axis=0)
    frame = np.array([1, HEIGHT])
    extent = np.max((high - low) / (frame - 2 * MARGIN))
    points = (places - (low + high) / 2) / (extent or 1) + frame / 2
    # Spread in the order of their places, so that the file's order leaves no trace.
    turn, reach = scattered(len(points))[np.argsort(np.lexsort(points.T))].T
    offsets = np.sqrt(reach)[:, None] * np.column_stack([np.sin(2 * np.pi * turn), np.cos(2 * np.pi * turn)])
    return (points + SPREAD * offsets).astype(np.float32)


def _caption(assessment: Assessment | None, is_line: bool, drawn: int, placed: int) -> str:
    said = [
        _("Each point is a person, seen from the side that best tells the clusters apart. Hollow points are unsure.")
    ]
    if is_line:
        said.append(_("Only left and right count; the band is thicker where there are more people."))
    if assessment and assessment.verdict == "none":
        said.append(_("The clusters lie no further apart than chance would put them."))
    elif assessment and assessment.is_scale:
        said.append(_("The colours cut one scale into parts."))
    if drawn < placed:
        said.append(_("A random {drawn:,} of {total:,} responses are drawn.", drawn=drawn, total=placed))
    return sentences(said)
