"""Whole lines."""

from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import Bounds, Offset, ScreenPoint
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Scalar, Vector
from geomreg_edu.figures.trace.functions import maximum, minimum, where
from geomreg_edu.geometry import by_hand


def line(
    stage: Stage,
    direction: Vector,
    through: Vector | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """The whole line along a direction, through a point (the origin)."""
    style = Style().given(options)
    base = stage.coordinates(through)
    along = stage.coordinates(direction)
    radii_drawn = 1.3 if stage.dimension == 3 else 8

    def draw(pen: Pen) -> None:
        camera = pen.camera
        seen = camera.stretch @ along
        to_centre = camera.stretch @ (camera.centre - base)
        one_radius = along / by_hand.length(seen)
        middle = base + one_radius * (by_hand.unit(seen) @ to_centre)
        reach = one_radius * radii_drawn
        a, b = _within(pen.project(middle - reach), pen.project(middle + reach), camera.bounds)
        pen.line(a, b, style, GUIDES)

        anchors = a.towards(b, pen.tape.lift([0.92, 0.8, 0.08]))
        sideways = Offset(b.y - a.y, a.x - b.x)
        pen.labels.beside(anchors, sideways, style, gap=4, patient=True)

    stage.draw_later(draw)


def _within(a: ScreenPoint, b: ScreenPoint, bounds: Bounds) -> tuple[ScreenPoint, ScreenPoint]:
    """The part of a segment that lies within the bounds; NaN if there is none."""
    # The shares of the way from a to b at which it enters them, and leaves them.
    enters: Scalar = 0.0
    leaves: Scalar = 1.0
    for start, end, low, high in (
        (a.x, b.x, bounds.left, bounds.right),
        (a.y, b.y, bounds.top, bounds.bottom),
    ):
        step = end - start + 1e-9
        at_low = (low - start) / step
        at_high = (high - start) / step
        enters = maximum(enters, minimum(at_low, at_high))
        leaves = minimum(leaves, maximum(at_low, at_high))
    return a.towards(b, where(enters <= leaves, enters, np.nan)), a.towards(b, leaves)
