"""Panels for vectors, in which lengths and angles are true."""

from typing import Any

import numpy as np

from geomreg_edu.figures.layout.axis import Axis
from geomreg_edu.figures.layout.cameras import Camera, Flat, Orbit, ball_around
from geomreg_edu.figures.layout.labels import Labels
from geomreg_edu.figures.layout.panel import GRID, RULE, Panel
from geomreg_edu.figures.layout.pen import BACKDROP, GUIDES, Pen
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace.numerals import round_step
from geomreg_edu.geometry import by_hand


class Diagram(Panel):
    """A plane of vectors on squared paper."""

    grid = True
    tint = ""

    def _camera(self, points: Any, strays: Any, labels: Labels) -> Camera:
        return self._fit(Flat(points), points)

    def _backdrop(self, pen: Pen) -> None:
        right, bottom = (side - 0.5 for side in self._size)
        corners = [Spot(0.5, 0.5), Spot(right, 0.5), Spot(right, bottom), Spot(0.5, bottom)]
        if self.tint:
            pen.shape("area", corners, Style(self.tint, opacity=0.05), BACKDROP + 2)
        if not self.grid:
            return
        pen.shape("line", [*corners, corners[0]], GRID, BACKDROP)
        centre, radius = pen.camera.centre, pen.camera.radius
        step, far = round_step(radius / 3.5), 12 * radius
        for axis, order in enumerate((1, -1)):
            lines = step * (round(centre[axis] / step) + self._spread(-40, 40, 81))
            for at, style in ((lines, GRID), (0, RULE)):
                ends = [[at, centre[1 - axis] + reach][::order] for reach in (-far, far)]
                self._rule(pen, ends[0], ends[1], style)
        # A few numbered lines give the scale. Each number makes way for the marks.
        for at, text in Axis(ticks=[2 * step, -2 * step]).marks().items():
            across, up = (pen.spot(self._point(point)) for point in ([at, 0], [0, at]))
            label = pen.labels.new(text, small=True)
            pen.labels.offer(label, across.x, across.y + label.height / 2 + 2, shy=True)
            label = pen.labels.new(text, small=True)
            pen.labels.offer(label, up.x - label.width / 2 - 4, up.y, shy=True)


class Space(Panel):
    """Three dimensions, which the reader can turn."""

    dimension = 3
    up: Any
    across: Any
    axes: Any
    floor: bool

    def _camera(self, points: Any, strays: Any, labels: Labels) -> Camera:
        marked = np.vstack([self._marked, np.zeros(3)])
        self._low, self._high = marked.min(axis=0), marked.max(axis=0)
        _, radius = ball_around(marked)
        self._step = round_step(radius / 3.5)
        self._low = np.floor(self._low / self._step - 0.01) * self._step
        self._high = np.ceil(np.maximum(self._high, radius / 2) / self._step) * self._step
        if self.axes:
            points = np.vstack([points, np.diag(self._high), np.zeros(3)])
        if self.floor:
            xs, ys = np.column_stack([self._low, self._high])[:2]
            points = np.vstack([points, [[x, y, 0] for x in xs for y in ys]])
        return self._fit(Orbit(points, self._basis(), self.angles), points)

    def _basis(self) -> Any:
        # The coordinate axes stand in when a direction is zero or the two are parallel.
        candidates = np.column_stack([self.up, self.across, np.eye(3)[:, ::-1]])
        up, right, *_ = (by_hand.unit(q) for q in by_hand.gram_schmidt(candidates).T if q.any())
        return np.array([right, up, np.cross(right, up)])

    def _backdrop(self, pen: Pen) -> None:
        if self.floor:
            for axis, order in enumerate((1, -1)):
                count = round((self._high[axis] - self._low[axis]) / self._step) + 1
                lines = self._spread(self._low[axis], self._high[axis], count)
                ends = [[*[lines, end[1 - axis]][::order], 0] for end in (self._low, self._high)]
                self._rule(pen, ends[0], ends[1], GRID)
        origin = pen.spot(self._point(None))
        for name, end in zip(self.axes or (), np.diag(self._high), strict=False):
            tip = pen.spot(self._point(end))
            pen.line(origin, tip, RULE, GUIDES)
            away = tip.x - origin.x, tip.y - origin.y
            pen.labels.beside(tip, away, Style("muted", name), gap=4, small=True)
