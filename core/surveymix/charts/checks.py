"""The charts that defend a clustering: curves along λ, K and S, and who moves with λ."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from surveymix.charts.theme import FAINT, GREY, colour, new_figure, plain, symbol
from surveymix.evaluation.comparison import CLUSTERING_NAMES
from surveymix.evaluation.records import Suggestion
from surveymix.evaluation.suggestion import STANDS_OUT
from surveymix.evaluation.sweeps import WeightShifts
from surveymix.language import _
from surveymix.models.records import Method

HEIGHT = 320
PERCENT = {"tickformat": ".0%", "rangemode": "tozero"}


def stability_figure(stability: Sequence[float], numbers: Sequence[int], names: Sequence[str]) -> go.Figure:
    order = np.argsort(numbers)[::-1]
    figure = _axes(_("Overlap after resampling"), "", x={"range": [0, 1], "tickformat": ".0%"})
    return figure.add_bar(
        x=[stability[cluster] for cluster in order],
        y=[f"{numbers[cluster]} {plain(names[cluster], 28)} " for cluster in order],
        marker_color=[colour(numbers[cluster]) for cluster in order],
        orientation="h",
        texttemplate="%{x:.0%}",
        hoverinfo="skip",
        width=0.55,
    ).update_layout(height=max(HEIGHT, 40 * len(order)), yaxis_type="category")


def suggestion_figure(suggestion: Suggestion) -> go.Figure:
    figure = _axes(_("Clusters (S)"), _("Separation"), x={"type": "category"})
    return figure.add_hline(STANDS_OUT, line={"color": GREY, "dash": "dash"}).add_bar(
        x=list(suggestion.separation),
        y=list(suggestion.separation.values()),
        marker_color=[colour(1) if count == suggestion.n_clusters else FAINT for count in suggestion.separation],
        texttemplate="%{y:.2f}",
        hoverinfo="skip",
    )


def shifts_figure(shifts: WeightShifts, numbers: Sequence[int]) -> go.Figure:
    """A column for each λ. Between them run bands of people, in the colour of their cluster at present."""
    shown, order = np.array(numbers)[shifts.labels[:, (shifts.labels >= 0).all(axis=0)]], sorted(numbers)
    columns = [
        {"label": f"λ = {weight:g}: " + _("{share:.0%} move", share=moved), "values": own, "categoryarray": order}
        for weight, moved, own in zip(shifts.weights, shifts.moved, shown, strict=True)
    ]
    scale = [colour(number) for number in range(max(numbers) + 1)]
    line = {
        "color": shown[np.argmin(shifts.moved)],
        "colorscale": scale,
        "cmin": 0,
        "cmax": max(numbers),
        "shape": "hspline",
    }
    figure = new_figure(height=HEIGHT, margin={"l": 70, "r": 70, "t": 30})
    return figure.add_parcats(dimensions=columns, line=line, arrangement="fixed", hoverinfo="count")


def error_by_weight_figure(runs: pd.DataFrame) -> go.Figure:
    """Draw the runs of `sweeps.error_curves`."""
    figure = _axes(_("λ (0 is text alone, 1 is choices alone)"), _("Clustering error"), y=PERCENT)
    is_vs = runs["method"] == "kmeans"
    for number, (states, curve) in enumerate(runs[~is_vs].groupby("n_states"), 1):
        _add_curve(figure, curve.set_index("choice_weight")["error"], f"K = {states}", number)
    line = {"color": GREY, "dash": "dash"}
    return figure.add_scatter(
        x=[0, 1], y=[runs["error"][is_vs].mean()] * 2, mode="lines", line=line, name="VS (k-means)"
    )


def add_own_errors(figure: go.Figure, weights: Sequence[float], errors: Sequence[float], method: Method) -> None:
    """Draw the chosen method's line over the paper's curves."""
    line = {"color": colour(4), "width": 4}
    figure.add_scatter(x=weights, y=errors, mode="lines+markers", line=line, name=str(CLUSTERING_NAMES[method]))


def error_by_states_figure(runs: pd.DataFrame) -> go.Figure:
    figure = _axes(_("States (K)"), _("Clustering error"), y=PERCENT).update_layout(showlegend=False)
    return _add_curve(figure, runs.set_index("n_states")["error"], _("Clustering error"), 1)


def likelihood_figure(runs: pd.DataFrame) -> go.Figure:
    figure, by_states = _axes(_("States (K)"), _("Log-likelihood")), runs.set_index("n_states")
    _add_curve(figure, by_states["log_likelihood"], _("Log-likelihood"), 1)
    _add_curve(figure, by_states["mdl"], "MDL", 2)
    for trace in figure.data[2:]:
        trace.yaxis = "y2"
    second = {"title": _("MDL (lower is better)"), "overlaying": "y", "side": "right", "showgrid": False}
    return figure.update_layout(yaxis2={**second, "tickmode": "auto", "automargin": True, "fixedrange": True})


def f_measure_figure(curves: pd.DataFrame) -> go.Figure:
    figure = _axes(_("Clusters (S)"), _("F-measure"), x={"dtick": 1}, y={"range": [0, 1.02]})
    for number, (method, name) in enumerate((pair for pair in CLUSTERING_NAMES.items() if pair[0] in curves), 1):
        _add_curve(figure, curves[method], str(name), number)
    return figure


def _axes(across: str, up: str, x: Mapping[str, Any] = {}, y: Mapping[str, Any] = {}) -> go.Figure:
    return new_figure(
        height=HEIGHT,
        xaxis={"title": across, "fixedrange": True, **x},
        yaxis={"title": up, "fixedrange": True, **y},
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
    )


def _add_curve(figure: go.Figure, values: pd.Series, name: str, number: int) -> go.Figure:
    """Draw the mean of the `values` at each x in their index, in a band from the lowest to the highest."""
    at = values.groupby(level=0)
    x = at.mean().index.tolist()
    band = {"x": x + x[::-1], "y": [*at.max(), *at.min().iloc[::-1]], "fill": "toself"}
    figure.add_scatter(**band, mode="none", fillcolor=_pale(number, 0.15), hoverinfo="skip", showlegend=False)
    marker = {"color": colour(number), "symbol": symbol(number), "size": 8}
    line = {"color": colour(number)}
    return figure.add_scatter(x=x, y=[*at.mean()], name=name, mode="lines+markers", marker=marker, line=line)


def _pale(number: int, opacity: float) -> str:
    return f"rgba{(*hex_to_rgb(colour(number)), opacity)}"
