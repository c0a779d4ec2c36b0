"""Filled polygons."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ABOVE
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Vector


def polygon(
    stage: Stage,
    corners: Array | Sequence[Vector],
    *,
    fill: float = 0.14,
    **options: Unpack[StyleOptions],
) -> None:
    """A filled polygon. ``width=0`` leaves out its outline."""
    style = Style(width=1).given(options)
    points = [stage.coordinates(corner) for corner in corners]
    stage.keep_in_frame(style, *points)

    def draw(pen: Pen) -> None:
        outline = [pen.project(point) for point in points]
        pen.area(outline, style.faded(fill))
        if style.width:
            for a, b in pairwise([*outline, outline[0]]):
                pen.line(a, b, style, GUIDES)
        middle = np.sum(points, axis=0) / len(points)
        pen.labels.beside(pen.project(middle), ABOVE, style, gap=-7)

    stage.draw_later(draw)
