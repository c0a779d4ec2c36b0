"""Marks at the corner between two directions. Their size is set in pixels."""

from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ScreenPoint
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Scalar, Vector
from geomreg_edu.figures.trace.functions import angle_between, clip, direction, maximum, minimum
from geomreg_edu.geometry import by_hand

VISIBLE = 0.5  # pixels; a shorter side has no direction to speak of
LABEL_ROOM = 26  # pixels between the sides of an angle, at which its label fits


def right_angle(
    stage: Stage,
    a: Vector,
    b: Vector,
    at: Vector | None = None,
    *,
    size: float = 12,
    **options: Unpack[StyleOptions],
) -> None:
    """A square of ``size`` pixels between directions a and b, while they are perpendicular."""
    style = Style("muted", width=1.2).given(options)
    a = stage.coordinates(a)
    b = stage.coordinates(b)
    corner = stage.coordinates(at)

    def draw(pen: Pen) -> None:
        side, seen = _fitted_size(pen, size, a, b)
        first = by_hand.unit(a)
        second = by_hand.unit(b)
        shown = style.only_when(seen).only_when(abs(first @ second) < 0.005)
        on_a = pen.project(corner + first * side)
        between = pen.project(corner + (first + second) * side)
        on_b = pen.project(corner + second * side)
        pen.line(on_a, between, shown, GUIDES)
        pen.line(between, on_b, shown, GUIDES)

    stage.draw_later(draw)


def angle(
    stage: Stage,
    a: Vector,
    b: Vector,
    at: Vector | None = None,
    *,
    size: float = 38,
    **options: Unpack[StyleOptions],
) -> None:
    """An arc of radius ``size`` pixels, from direction a to direction b at a corner."""
    style = Style(width=1.2).given(options)
    a = stage.coordinates(a)
    b = stage.coordinates(b)
    corner = stage.coordinates(at)
    along = by_hand.unit(a)
    across = by_hand.unit(by_hand.residual(a, b))
    degrees = angle_between(a, b)

    def draw(pen: Pen) -> None:
        def on_arc(share: Scalar, radius: Scalar) -> ScreenPoint:
            cos, sin = direction(degrees * share)
            return pen.project(corner + along * (radius * cos) + across * (radius * sin))

        radius, seen = _fitted_size(pen, size, a, b)
        shown = style.only_when(seen).only_when(degrees > 1e-4)
        apex = pen.project(corner)
        starts, ends = pen.chain(on_arc(pen.tape.linspace(0, 1, 25), radius))
        pen.area([apex, starts, ends], shown.faded(0.14))
        pen.line(starts, ends, shown, GUIDES)

        # In a narrow angle the label moves out to where it fits between the sides.
        chord = on_arc(1, radius).way_to(on_arc(0, radius))
        opening = by_hand.length(np.array(chord))
        longer = maximum(by_hand.length(a), by_hand.length(b))
        far = clip(radius * LABEL_ROOM / (opening + 1e-9), radius, 0.7 * longer)
        anchors = on_arc(0.5, radius + (far - radius) * pen.tape.lift([0, 0.5, 1]))
        pen.labels.beside(anchors, apex.way_to(anchors), shown, gap=4, pull=35)

    stage.draw_later(draw)


def _fitted_size(pen: Pen, pixels: float, a: Vector, b: Vector) -> tuple[Scalar, Scalar]:
    """A length that fits both sides of the corner, and whether both sides can be seen."""
    shorter = minimum(by_hand.length(a), by_hand.length(b))
    length = minimum(pen.camera.pixel * pixels, 0.7 * shorter)
    return length, shorter > pen.camera.pixel * VISIBLE
