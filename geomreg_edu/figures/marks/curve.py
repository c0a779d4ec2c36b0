"""Lines through many points."""

from collections.abc import Callable, Sequence
from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import LINES, Pen
from geomreg_edu.figures.layout.screen import ABOVE_RIGHT, ScreenPoint
from geomreg_edu.figures.layout.stage import Points, Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Live, Scalar, Vector
from geomreg_edu.figures.trace.functions import apply, largest

POINTS = 97  # along a smooth curve


def path(stage: Stage, points: Points, **options: Unpack[StyleOptions]) -> None:
    """A line through the rows of an array of points, in order."""
    add_path(stage, stage.coordinates(points), Style(width=2).given(options))


def curve(
    stage: Stage,
    f: Callable[[Live], Scalar | Vector],
    low: Scalar,
    high: Scalar,
    **options: Unpack[StyleOptions],
) -> None:
    """The points ``f(t)`` for t from low to high; or the graph of f, if it gives a number."""
    t = stage.tape.linspace(low, high, POINTS)
    path(stage, point_or_graph(f(t), t), **options)


def point_or_graph(result: Scalar | Vector, *arguments: Scalar) -> Vector:
    """The point that a function gave; or, if it gave a number, the point of its graph."""
    if isinstance(result, np.ndarray | Sequence):
        return result
    return [*arguments, result]


def add_path(stage: Stage, run: Array, style: Style, layer: int = LINES, fill: float = 0) -> None:
    """Join a run of points, and shade what they enclose with the opacity ``fill``."""
    stage.keep_in_frame(style, run)

    def draw(pen: Pen) -> None:
        starts, ends = pen.chain(pen.project(run))
        if fill:
            pen.area([starts, ends], style.faded(fill))
        pen.line(starts, ends, style, layer)
        if style.label:
            shown = style.but(when=largest(style.when))
            pen.labels.beside(_last_seen(pen, ends), ABOVE_RIGHT, shown, gap=5)

    stage.draw_later(draw)


def _last_seen(pen: Pen, run: ScreenPoint) -> ScreenPoint:
    """The last point of a run that is in the frame, and two a little before it."""
    left, top, right, bottom = pen.camera.bounds
    seen = pen.tape.lift((run.x >= left) * (run.x <= right) * (run.y >= top) * (run.y <= bottom))
    last = apply("argmin", -seen * pen.tape.arange(seen.size))
    return run.at(last - pen.tape.lift([0, 0.06, 0.14]) * seen.size)
