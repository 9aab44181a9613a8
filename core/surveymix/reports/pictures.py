"""Pictures as PNG for Word, and the outlines of their marks, which SVG shares."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from surveymix.charts.theme import symbol
from surveymix.reports.document import Marks, Picture, Stroke

PIXELS = 24  # a millimetre, before the picture is halved to smooth its edges
TICK_SIZE = 2.7  # millimetres
# Each shape's corners: their distances from its centre, in turn, and the first one's angle from the top.
OUTLINES = {
    "circle": ([1.0] * 16, 0),
    "square": ([1.25] * 4, 45),
    "triangle-up": ([1.4] * 3, 0),
    "diamond": ([1.25] * 4, 0),
    "triangle-down": ([1.4] * 3, 180),
    "star": ([1.5, 0.65] * 5, 0),
    "cross": ([1.4, 0.55] * 4, 0),
    "triangle-left": ([1.4] * 3, 270),
    "x": ([1.4, 0.55] * 4, 45),
}


def polygons(marks: Marks) -> np.ndarray:
    """Return each mark's outline, as an array of marks x corners x 2."""
    distances, first = OUTLINES[symbol(marks.shape)]
    angles = np.radians(first) + 2 * np.pi * np.arange(len(distances)) / len(distances)
    outline = marks.radius * np.array(distances)[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])
    return marks.points[:, None] + outline


def png(picture: Picture) -> bytes:
    image = Image.new("RGB", (round(PIXELS * picture.width), round(PIXELS * picture.height)), "white")
    draw = ImageDraw.Draw(image, "RGBA")
    for part in picture.parts:
        if isinstance(part, Stroke):
            if len(part.points):
                draw.line((PIXELS * part.points).ravel().tolist(), part.colour, round(PIXELS * part.width))
        elif isinstance(part, Marks):
            ink = (*ImageColor.getrgb(part.colour), round(255 * part.opacity))
            for corners in PIXELS * polygons(part):
                draw.polygon(corners.ravel().tolist(), ink)
        else:
            draw.text((PIXELS * part.x, PIXELS * part.y), part.text, part.colour, _font(), anchor="mm")
    content = BytesIO()
    image.reduce(2).save(content, "PNG")
    return content.getvalue()


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(round(PIXELS * TICK_SIZE))  # Pillow's own, so no system font is needed
