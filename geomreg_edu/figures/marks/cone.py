"""Cones in three dimensions."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ABOVE
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.marks.surface import shade_cells
from geomreg_edu.figures.trace import Array, Scalar, Vector
from geomreg_edu.figures.trace.functions import apply, direction, where
from geomreg_edu.geometry import by_hand


def cone(
    stage: Stage,
    axis: Vector,
    degrees: Scalar,
    at: Vector | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """In 3-D, the vectors as long as ``axis`` and at an angle to it, from an apex."""
    style = Style("muted", width=1).given(options)
    along = stage.coordinates(axis)
    apex = stage.coordinates(at)
    first, second = perpendiculars(along)
    length = by_hand.length(along)
    height, spread = direction(degrees)

    def rim(count: int) -> Array:
        cos, sin = direction(stage.tape.linspace(0, 360, count))
        outwards = first * length * cos + second * length * sin
        return apex + along * height + outwards * spread

    stage.keep_in_frame(style, apex, rim(13))

    def draw(pen: Pen) -> None:
        tip = pen.project(apex)
        starts, ends = pen.chain(pen.project(rim(73)))
        shade_cells(pen, [tip, starts, ends], style)
        pen.line(starts, ends, style.faded(0.8), GUIDES)
        pen.line(tip, pen.project(rim(13)), style.but(width=0.7).faded(0.3), GUIDES)
        highest = apply("argmin", starts.y)
        pen.labels.beside(starts.at(highest), ABOVE, style)

    stage.draw_later(draw)


def perpendiculars(axis: Array) -> tuple[Array, Array]:
    """Two unit vectors, perpendicular to each other and to the axis."""
    axis = by_hand.unit(axis)
    not_parallel = where(abs(axis[2]) > 0.9, [1, 0, 0], [0, 0, 1])
    side = by_hand.unit(by_hand.cross(axis, not_parallel))
    return side, by_hand.cross(axis, side)
