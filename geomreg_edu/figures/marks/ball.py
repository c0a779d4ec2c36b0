"""Balls and discs."""

from itertools import product
from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ABOVE_RIGHT
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.marks.cone import perpendiculars
from geomreg_edu.figures.trace import Array, Scalar, Vector
from geomreg_edu.figures.trace.functions import apply, direction


def ball(stage: Stage, centre: Vector, radius: Scalar, **options: Unpack[StyleOptions]) -> None:
    """A translucent ball, or a disc in two dimensions."""
    style = Style("muted", width=1).given(options)
    middle = stage.coordinates(centre)
    is_solid = stage.dimension == 3
    ways = np.array([way for way in product((-1, 0, 1), repeat=stage.dimension) if any(way)])
    ways = ways / np.linalg.norm(ways, axis=1, keepdims=True)
    stage.keep_in_frame(style, middle + stage.coordinates(ways) * radius)

    def draw(pen: Pen) -> None:
        circle = direction(pen.tape.linspace(0, 360, 73))
        rim = _horizon(circle, pen.camera.eye - middle, radius) if is_solid else circle
        edge = pen.project(middle + rim * radius)
        # The whole outline is painted at the depth of the centre.
        starts, ends = pen.chain(pen.project(middle)._replace(x=edge.x, y=edge.y))
        pen.area([starts, ends], style.faded(0.1))
        pen.line(starts, ends, style.faded(0.7), GUIDES)
        if is_solid:
            cos, sin = circle
            right, _, front = pen.camera.stretch * pen.camera.radius
            equator = pen.project(middle + (right * cos + front * sin) * radius)
            starts, ends = pen.chain(equator)
            pen.line(starts, ends, style.faded(0.35), GUIDES)
        top_right = apply("argmin", edge.y - edge.x)
        pen.labels.beside(edge.at(top_right), ABOVE_RIGHT, style, gap=4)

    stage.draw_later(draw)


def _horizon(circle: Array, to_eye: Array, radius: Scalar) -> Array:
    """Unit vectors from a ball's centre to where lines from the eye touch it."""
    cos, sin = circle
    distance_squared = to_eye @ to_eye
    a, b = perpendiculars(to_eye)
    forwards = to_eye * (radius / distance_squared)
    sideways = (a * cos + b * sin) * (1 - radius**2 / distance_squared) ** 0.5
    return forwards + sideways
