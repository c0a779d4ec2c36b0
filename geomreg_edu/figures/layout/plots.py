"""Panels for data, with numbered axes that each have their own scale."""

from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from geomreg_edu.figures.layout.axis import Axis
from geomreg_edu.figures.layout.cameras import Camera, Chart, Orbit
from geomreg_edu.figures.layout.labels import Labels
from geomreg_edu.figures.layout.panel import GRID, RULE, Panel
from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace.functions import clip, maximum, minimum, where


class Axes(Panel):
    axes: list[Axis]

    def _settle(self, points: Any, strays: Any, about: int) -> None:
        each = zip(self.axes, points.T, strays.T, strict=True)
        self._settled = [axis.opened(beyond).holding(run) for axis, run, beyond in each]
        self._ranges = np.array([[axis.low, axis.high] for axis in self._settled])
        self._ticks = [axis.marks(about) for axis in self._settled]


class Plot(Axes):
    """A chart in two dimensions."""

    equal = False

    def _camera(self, points: Any, strays: Any, labels: Labels) -> Camera:
        self._settle(points, strays, about=5)
        self._numbers = [
            {at: labels.new(text, small=True) for at, text in ticks.items()}
            for ticks in self._ticks
        ]
        x, y = self._settled
        left = reduce(maximum, [label.width for label in self._numbers[1].values()], 2) + 8
        top, right = 26 if y.label else 10, self._size[0] - 10
        bottom = self._size[1] - 4 - 20 * bool(self._numbers[0]) - 20 * bool(x.label)
        if self.equal:
            width, height = np.ptp(self._ranges, axis=1)
            scale = minimum((right - left) / width, (bottom - top) / height)
            across, down = (right - left - scale * width) / 2, (bottom - top - scale * height) / 2
            left, top, right, bottom = left + across, top + down, right - across, bottom - down
        camera = Chart(self._ranges, (left, top, right, bottom))
        if self.equal:
            camera.aspect = height / width + 0.12  # the names of the axes need some height
        return camera

    def _backdrop(self, pen: Pen) -> None:
        left, top, right, bottom = pen.camera.box
        (x0, x1), (y0, y1) = self._ranges
        x, y = self._settled
        if self._ticks[0] and not isinstance(x.ticks, dict):
            xs = self._tape.lift(list(self._ticks[0]))
            self._rule(pen, [xs, y0], [xs, y1], GRID)
        if self._ticks[1] and not isinstance(y.ticks, dict):
            ys = self._tape.lift(list(self._ticks[1]))
            self._rule(pen, [x0, ys], [x1, ys], GRID)
        self._rule(pen, [x0, y0], [x1, y0], RULE)
        self._rule(pen, [x0, y0], [x0, y1], RULE)
        if y0 < 0 < y1 and not isinstance(y.ticks, dict):
            self._rule(pen, [x0, 0], [x1, 0], RULE)
        if x0 < 0 < x1 and not isinstance(x.ticks, dict):
            self._rule(pen, [0, y0], [0, y1], RULE)
        for at, label in self._numbers[0].items():
            pen.labels.offer(label, pen.spot(self._point([at, y0])).x, bottom + 13)
        for at, label in self._numbers[1].items():
            # A number at either end steps inwards, clear of the axis's name and of the other axis.
            level = clip(pen.spot(self._point([x0, at])).y, top + 4, bottom - 4)
            pen.labels.offer(label, left - 6 - label.width / 2, level)
        if x.label:
            below = bottom + 13 + 20 * bool(self._numbers[0])
            pen.labels.pin(pen.labels.new(x.label, "ink"), (left + right) / 2, below)
        if y.label:
            label = pen.labels.new(y.label, "ink")
            pen.labels.pin(label, left - 10 + label.width / 2, top - 16)


class Plot3D(Axes):
    """A chart in three dimensions, in a box whose far walls carry the grid."""

    dimension = 3
    proportions: Any

    def _camera(self, points: Any, strays: Any, labels: Labels) -> Camera:
        self._settle(points, strays, about=3)
        corners = np.array(list(product(*self._ranges)))
        stretch = self.proportions / np.ptp(self._ranges, axis=1)
        camera = Orbit(corners, np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) * stretch, self.angles)
        camera.ranges = self._ranges
        camera.fit(self._tape, self._size, corners, [h.at for h in self._handles], [], margin=24)
        return camera

    def _backdrop(self, pen: Pen) -> None:
        low, high = self._ranges.T
        beyond = [eye > mid for eye, mid in zip(pen.camera.eye, (low + high) / 2, strict=True)]
        far, near = where(beyond, low, high), where(beyond, high, low)

        def moved(point: Any, axis: int, value: Any) -> Any:
            return self._point([*point[:axis], value, *point[axis + 1 :]])

        for axis, ticks in enumerate(self._ticks):
            lines = moved(far, axis, self._tape.lift([*ticks, low[axis], high[axis]]))
            for other in {0, 1, 2} - {axis}:
                self._rule(pen, lines, moved(lines, other, near[other]), GRID)
        # The numbered edges are the two near ones of the floor, and the leftmost upright.
        sides = [near[0], far[1], low[2]], [far[0], near[1], low[2]]
        on_left = pen.spot(self._point(sides[0])).x < pen.spot(self._point(sides[1])).x
        edges = [*[[near[0], near[1], low[2]]] * 2, where(on_left, *sides)]
        centre = pen.spot(self._point((low + high) / 2))
        for axis, edge in enumerate(edges):
            self._rule(pen, moved(edge, axis, low[axis]), moved(edge, axis, high[axis]), RULE)
            middle = pen.spot(moved(edge, axis, (low[axis] + high[axis]) / 2))
            across, down = middle.x - centre.x, (middle.y - centre.y) * (axis < 2)
            length = (across**2 + down**2 + 1e-9) ** 0.5
            away = across / length, down / length
            name = Style("ink", self._settled[axis].label)
            if axis < 2:
                pen.labels.beside(middle, away, name, gap=24)
            else:
                pen.labels.beside(pen.spot(moved(edge, 2, high[2])), (0, -1), name, gap=8)
            for at, text in self._ticks[axis].items():
                spot, label = pen.spot(moved(edge, axis, at)), pen.labels.new(text, small=True)
                x, y = spot.x + away[0] * (label.width / 2 + 6), spot.y + away[1] * 12
                pen.labels.offer(label, x, y)
