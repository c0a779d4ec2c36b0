"""Straight marks."""

from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import GUIDES, LINES, Pen
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.functions import apply, maximum, minimum, where
from geomreg_edu.geometry import by_hand


class Lines(Canvas):
    def arrow(
        self, tip: Any, start: Any = None, *, along: bool = False, **look: Unpack[Look]
    ) -> None:
        """An arrow from ``start`` (the origin) to ``tip``, labelled at its tip or ``along`` it."""
        style = Style(width=2.5).given(look)
        start, tip = self._point(start), self._point(tip)
        self._keep(style, start, tip)

        def draw(pen: Pen) -> None:
            a, b = pen.spot(start), pen.spot(tip)
            pen.arrow(a, b, style, size=6 + 3 * style.width)
            if along:
                _label_along(pen, a, b, style)
            else:
                pen.labels.beside(b, (b.x - a.x, b.y - a.y), style)

        self._drawings.append(draw)

    def segment(self, a: Any, b: Any, **look: Unpack[Look]) -> None:
        """The segment from a to b; or one for each row, if they are arrays of points."""
        self._segment(self._point(a), self._point(b), Style(width=2).given(look), LINES)

    def guide(self, a: Any, b: Any, **look: Unpack[Look]) -> None:
        """A thin dashed segment that leads the eye, beneath the other lines."""
        style = Style("muted", dashed=True, width=1.1).given(look)
        self._segment(self._point(a), self._point(b), style, GUIDES)

    def drop(self, point: Any, level: Any = 0, **look: Unpack[Look]) -> None:
        """A guide from a point (or points) straight down to where its last coordinate is level."""
        style = Style("muted", dashed=True, width=1.1).given(look)
        top = self._point(point)
        foot = self._point([*top[:-1], level])
        self._segment(top, foot, style, GUIDES)
        self._drawings.append(lambda pen: pen.dots(pen.spot(foot), 1.8, style))

    def line(self, direction: Any, through: Any = None, **look: Unpack[Look]) -> None:
        """The whole line along a direction, through a point (the origin)."""
        style = Style().given(look)
        through, along = self._point(through), self._point(direction)

        def draw(pen: Pen) -> None:
            camera = pen.camera
            seen, to_centre = camera.stretch @ along, camera.stretch @ (camera.centre - through)
            radius = along / by_hand.length(seen)
            middle = through + radius * (by_hand.unit(seen) @ to_centre)
            reach = radius * (1.3 if self.dimension == 3 else 8)
            a, b = _within(pen.spot(middle - reach), pen.spot(middle + reach), camera.box)
            pen.line(a, b, style, GUIDES)
            spots = a.towards(b, self._tape.lift([0.92, 0.8, 0.08]))
            pen.labels.beside(spots, (b.y - a.y, a.x - b.x), style, gap=4, patient=True)

        self._drawings.append(draw)

    def _segment(self, start: Any, end: Any, style: Style, layer: int) -> None:
        self._keep(style, start, end)

        def draw(pen: Pen) -> None:
            a, b = pen.spot(start), pen.spot(end)
            pen.line(a, b, style, layer)
            _label_along(pen, a, b, style)

        self._drawings.append(draw)


def _label_along(pen: Pen, a: Spot, b: Spot, style: Style) -> None:
    if style.label:
        a, b = a.at(0), b.at(0)
        spots = a.towards(b, pen.tape.lift([0.5, 0.65, 0.35]))
        # The name of a segment that has shrunk to a point would seem to belong to another mark.
        long_enough = a.apart(b) > 6
        shown = style.but(when=apply("at", style.when, 0) * long_enough)
        pen.labels.beside(spots, (a.y - b.y, b.x - a.x), shown, gap=6)


def _within(a: Spot, b: Spot, box: Any) -> tuple[Spot, Spot]:
    """The part of a segment that lies in a box; NaN if there is none."""
    first, last = 0.0, 1.0
    for start, end, low, high in ((a.x, b.x, box[0], box[2]), (a.y, b.y, box[1], box[3])):
        enter, leave = ((edge - start) / (end - start + 1e-9) for edge in (low, high))
        first, last = maximum(first, minimum(enter, leave)), minimum(last, maximum(enter, leave))
    return a.towards(b, where(first <= last, first, np.nan)), a.towards(b, last)
