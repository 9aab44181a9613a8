"""The report as one HTML file with no script and nothing fetched, and its blocks for the dashboard."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from surveymix.charts import theme
from surveymix.reports.document import Block, Document
from surveymix.reports.pictures import TICK_SIZE, polygons
from surveymix.wording import quoted


def _path(points: np.ndarray) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points.tolist()) if len(points) else ""


def _data_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


TEMPLATES = Environment(
    loader=PackageLoader("surveymix.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(theme=theme, polygons=polygons, quoted=quoted, zip=zip, TICK_SIZE=TICK_SIZE)
TEMPLATES.filters.update(
    path=_path, data_address=_data_address, extent="{:.2%}".format, kind=lambda record: type(record).__name__
)


def write_html(document: Document) -> bytes:
    content = TEMPLATES.get_template("report.html").render(document=document, as_images=False).encode(errors="replace")
    # Streamlit tells large downloads apart by samples of them, and one sample is the start.
    return f"<!doctype html>\n<!-- SHA-256 of what follows: {sha256(content).hexdigest()} -->\n".encode() + content


def blocks_html(blocks: Iterable[Block]) -> str:
    """Return blocks for a page that has the `stylesheet`. Pictures are images, as Streamlit strips inline SVG."""
    return TEMPLATES.get_template("fragment.html").render(blocks=list(blocks), as_images=True)


@cache
def stylesheet() -> str:
    return f"<style>{TEMPLATES.get_template('blocks.css').render()}</style>"
