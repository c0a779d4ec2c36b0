"""Dots."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.screen import ABOVE_RIGHT
from geomreg_edu.figures.layout.stage import Points, Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Scalar


def point(
    stage: Stage,
    at: Points,
    *,
    size: Scalar = 4,
    hollow: bool = False,
    **options: Unpack[StyleOptions],
) -> None:
    """A dot whose radius is ``size`` pixels; or one for each row of an array of points."""
    style = Style().given(options)
    centre = stage.coordinates(at)
    stage.keep_in_frame(style, centre)

    def draw(pen: Pen) -> None:
        seen = pen.project(centre)
        pen.dots(seen, size, style, hollow)
        pen.labels.beside(seen, ABOVE_RIGHT, style, gap=size + 4)

    stage.draw_later(draw)


def cloud(stage: Stage, points: Points, **options: Unpack[StyleOptions]) -> None:
    """Many small, translucent dots."""
    options.setdefault("opacity", 0.45)
    point(stage, points, size=2.2, **options)
