"""Marks at the corner between two directions. Their size is set in pixels."""

from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.functions import angle_between, clip, direction, maximum, minimum
from geomreg_edu.geometry import by_hand

VISIBLE = 0.5  # pixels; a shorter side has no direction to speak of
LABEL_ROOM = 26  # pixels between the sides of an angle, at which its label fits


class Angles(Canvas):
    def right_angle(
        self, a: Any, b: Any, at: Any = None, *, size: float = 12, **look: Unpack[Look]
    ) -> None:
        """A square of ``size`` pixels between directions a and b, while they are perpendicular."""
        style = Style("muted", width=1.2).given(look)
        a, b, at = self._point(a), self._point(b), self._point(at)

        def draw(pen: Pen) -> None:
            side, seen = _size(pen, size, a, b)
            first, second = by_hand.unit(a), by_hand.unit(b)
            shown = style.but(when=style.when * seen * (abs(first @ second) < 0.005))
            corners = (first, first + second, second)
            spots = [pen.spot(at + corner * side) for corner in corners]
            pen.line(spots[0], spots[1], shown, GUIDES)
            pen.line(spots[1], spots[2], shown, GUIDES)

        self._drawings.append(draw)

    def angle(
        self, a: Any, b: Any, at: Any = None, *, size: float = 38, **look: Unpack[Look]
    ) -> None:
        """An arc of radius ``size`` pixels, from direction a to direction b at a corner."""
        style = Style(width=1.2).given(look)
        a, b, at = self._point(a), self._point(b), self._point(at)
        first, second = by_hand.unit(a), by_hand.unit(by_hand.residual(a, b))
        degrees = angle_between(a, b)

        def draw(pen: Pen) -> None:
            radius, seen = _size(pen, size, a, b)
            shown = style.but(when=style.when * seen * (degrees > 1e-4))

            def on_arc(share: Any, radius: Any = radius) -> Any:
                cos, sin = direction(degrees * share)
                return pen.spot(at + first * (radius * cos) + second * (radius * sin))

            corner, one, other = pen.spot(at), on_arc(0), on_arc(1)
            starts, ends = pen.chain(on_arc(self._spread(0, 1, 25)))
            pen.area([corner, starts, ends], shown.faded(0.14))
            pen.line(starts, ends, shown, GUIDES)
            # In a narrow angle the label moves out to where it fits between the sides.
            chord = by_hand.length(np.array([one.x - other.x, one.y - other.y]))
            longer = maximum(by_hand.length(a), by_hand.length(b))
            far = clip(radius * LABEL_ROOM / (chord + 1e-9), radius, 0.7 * longer)
            spots = on_arc(0.5, radius + (far - radius) * pen.tape.lift([0, 0.5, 1]))
            away = spots.x - corner.x, spots.y - corner.y
            pen.labels.beside(spots, away, shown, gap=4, pull=35)

        self._drawings.append(draw)


def _size(pen: Pen, pixels: float, a: Any, b: Any) -> tuple[Any, Any]:
    """A length that fits both sides of the corner, and whether both sides can be seen."""
    shorter = minimum(by_hand.length(a), by_hand.length(b))
    return minimum(pen.camera.pixel * pixels, 0.7 * shorter), shorter > pen.camera.pixel * VISIBLE
