"""Curved marks."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import GUIDES, LINES, Pen
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.functions import apply, bearing, direction, largest, maximum, minimum

POINTS = 97


class Curves(Canvas):
    def path(self, points: Any, **look: Unpack[Look]) -> None:
        """A line through the rows of an array of points, in order."""
        self._path(self._point(points), Style(width=2).given(look))

    def curve(self, f: Callable[[Any], Any], low: Any, high: Any, **look: Unpack[Look]) -> None:
        """The points ``f(t)`` for t from low to high; or the graph of f, if it gives a number."""
        t = self._spread(low, high, POINTS)
        point = f(t)
        point = point if np.iterable(point) else [t, point]
        self._path(self._point(point), Style(width=2).given(look))

    def ellipse(
        self, centre: Any, a: Any, b: Any, *, fill: float = 0.1, **look: Unpack[Look]
    ) -> None:
        """The points centre + a cos t + b sin t. The vectors a and b need not be perpendicular."""
        style = Style().given(look)
        self._path(self._ring(centre, a, b), style, GUIDES, fill)

    def contours(self, centre: Any, G: Any, levels: Sequence[Any], **look: Unpack[Look]) -> None:
        """Where the bowl (v − centre)ᵀ G (v − centre) has each level. G may be singular."""
        style = Style("muted", width=1.1, framed=False).given(look)
        (a, b), (_, c) = G
        steep = (a + c) / 2 + (((a - c) / 2) ** 2 + b**2) ** 0.5
        # A trough is drawn as a very long bowl.
        gentle = maximum((a * c - b**2) / steep, steep * 1e-8)
        across = direction(bearing(a - c, 2 * b) / 2)
        along = np.array([-across[1], across[0]])
        for level in levels if np.iterable(levels) else [levels]:
            short, long = (level / steep) ** 0.5, (level / gentle) ** 0.5
            ring = self._ring(centre, along * minimum(long, 1e4 * short), across * short)
            self._path(ring, style, GUIDES, fill=0.045)
            style = style.but(label="")

    def _ring(self, centre: Any, a: Any, b: Any) -> Any:
        cos, sin = direction(self._spread(0, 360, POINTS))
        return self._point(centre) + self._point(a) * cos + self._point(b) * sin

    def _path(self, run: Any, style: Style, layer: int = LINES, fill: float = 0) -> None:
        self._keep(style, run)

        def draw(pen: Pen) -> None:
            starts, ends = pen.chain(pen.spot(run))
            if fill:
                pen.area([starts, ends], style.faded(fill))
            pen.line(starts, ends, style, layer)
            if style.label:
                shown = style.but(when=largest(style.when))
                pen.labels.beside(_last_seen(pen, ends), (1, -1), shown, gap=5)

        self._drawings.append(draw)


def _last_seen(pen: Pen, run: Spot) -> Spot:
    left, top, right, bottom = pen.camera.box
    seen = (run.x >= left) * (run.x <= right) * (run.y >= top) * (run.y <= bottom)
    last = apply("argmin", -seen * pen.tape.record("count", seen.size))
    near_end = last - pen.tape.lift([0, 0.06, 0.14]) * seen.size
    return run.at(near_end)
