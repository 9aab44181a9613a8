"""A lesson as a deck of slides, on the page or in a file of its own. The same assets play both."""

import hashlib
import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st
from jinja2 import Template

from surveymix.cache import stage
from surveymix.charts import simplex, theme
from surveymix.language import _, current_language
from surveymix.lesson.records import Frame, Lesson
from surveymix.lesson.sample import MOST_STATES
from surveymix_dashboard.classroom.script import labels, script


def _asset(*names: str) -> str:
    return "\n".join((Path(__file__).with_name("assets") / name).read_text(encoding="utf-8") for name in names)


# The scripts share one scope, because neither a component nor a single file can import a module.
ASSETS: dict[str, Any] = {
    "html": _asset("player.html"),
    "css": _asset("player.css"),
    "js": _asset("figures.js", "formulas.js", "scenes.js", "player.js"),
}


@stage(1)
def deck_of(lesson: Lesson, example: str | None, language: str) -> str:
    """All that the player needs, as JSON. `language` is the current one."""
    numbers = range(1, MOST_STATES + 1)
    look = {
        "colours": [theme.colour(number) for number in numbers],
        "symbols": [theme.symbol(number) for number in numbers],
        "grey": theme.GREY,
        "font": theme.FONT,
        "corners": {count: simplex.corners(count) for count in numbers},
        "heights": simplex.positions(np.ones((lesson.size, 2)))[:, 1] / simplex.BAND,
    }
    words = {"script": script(lesson), "text": labels(lesson, example), "language": language}
    return json.dumps({"lesson": lesson, "look": look, **words}, default=_plain, separators=(",", ":"))


def show(lesson: Lesson, example: str | None) -> None:
    player = st.components.v2.component("classroom_player", **ASSETS)
    deck = deck_of(lesson, example, current_language.get())
    player(key="player", data={"deck": deck}, on_scene_change=_keep_scene)


def _keep_scene() -> None:
    st.query_params["scene"] = st.session_state.player.scene


def as_file(lesson: Lesson, example: str | None) -> bytes:
    """One offline HTML file."""
    deck = deck_of(lesson, example, current_language.get())
    page = Template(_asset("export.html"), autoescape=True).render(
        ASSETS,
        data={"deck": deck},
        digest=hashlib.sha256(deck.encode()).hexdigest(),  # Streamlit tells large downloads apart by samples of them
        language=current_language.get(),
        title=_("EM finds the groups"),
    )
    return page.encode()


def _plain(value: Any) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    parts = {part.name: getattr(value, part.name) for part in fields(value)}
    if isinstance(value, Frame):  # nearly all of the deck: a thousandth is under a pixel
        parts["memberships"] = value.memberships.round(3)
    return parts
