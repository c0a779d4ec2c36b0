"""Panels for data, with numbered axes that each have their own scale."""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TypeAlias

import numpy as np

from geomreg_edu.figures.layout.axis import Axis
from geomreg_edu.figures.layout.cameras import Camera, ChartCamera, OrbitCamera
from geomreg_edu.figures.layout.labels import Label, Labels
from geomreg_edu.figures.layout.panel import GRID, RULE, Panel, Subject
from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.screen import ABOVE, Bounds, Offset
from geomreg_edu.figures.layout.stage import Painter
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace import Array, Scalar, Vector
from geomreg_edu.figures.trace.functions import clip, maximum, minimum, where

LINE_HEIGHT = 20  # pixels for a row of numbers, or for the name of an axis
# Takes a point of a 3-D chart to its coordinates rightwards, upwards and towards the eye.
Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])

Ticks: TypeAlias = dict[float, Label]


@dataclass(eq=False, kw_only=True)
class Plot(Panel):
    """A chart in two dimensions."""

    axes: list[Axis]
    equal: bool

    def _set_up(self, subject: Subject, labels: Labels) -> tuple[Camera, Painter]:
        axes = _settled(self.axes, subject)
        ranges = _ranges(axes)
        x_ticks = _ticks(axes[0], labels)
        y_ticks = _ticks(axes[1], labels)
        bounds = self._inside_margins(x_ticks, y_ticks)
        if self.equal:
            width, height = np.ptp(ranges, axis=1)
            camera = ChartCamera(ranges, _in_shape(bounds, width, height))
            camera.aspect = height / width + 0.12  # the names of the axes need some height
        else:
            camera = ChartCamera(ranges, bounds)

        def draw_backdrop(pen: Pen) -> None:
            self._draw_rules(pen, ranges, x_ticks, y_ticks)
            self._label_axes(pen, ranges, x_ticks, y_ticks)

        return camera, draw_backdrop

    def _inside_margins(self, x_ticks: Ticks, y_ticks: Ticks) -> Bounds:
        """What is left of the panel after the numbers and the names of the axes."""
        x, y = self.axes
        widest: Scalar = 2
        for label in y_ticks.values():
            widest = maximum(widest, label.width)
        bottom = self._size.height - 4
        if x_ticks:
            bottom -= LINE_HEIGHT
        if x.label:
            bottom -= LINE_HEIGHT
        top = 26 if y.label else 10
        return Bounds(widest + 8, top, self._size.width - 10, bottom)

    def _draw_rules(self, pen: Pen, ranges: Array, x_ticks: Ticks, y_ticks: Ticks) -> None:
        x, y = self.axes
        (x0, x1), (y0, y1) = ranges
        if x_ticks and not x.has_own_text:
            xs = self._tape.lift(list(x_ticks))
            self._rule(pen, [xs, y0], [xs, y1], GRID)
        if y_ticks and not y.has_own_text:
            ys = self._tape.lift(list(y_ticks))
            self._rule(pen, [x0, ys], [x1, ys], GRID)
        self._rule(pen, [x0, y0], [x1, y0], RULE)
        self._rule(pen, [x0, y0], [x0, y1], RULE)
        if y0 < 0 < y1 and not y.has_own_text:
            self._rule(pen, [x0, 0], [x1, 0], RULE)
        if x0 < 0 < x1 and not x.has_own_text:
            self._rule(pen, [0, y0], [0, y1], RULE)

    def _label_axes(self, pen: Pen, ranges: Array, x_ticks: Ticks, y_ticks: Ticks) -> None:
        x, y = self.axes
        x0, y0 = ranges[:, 0]
        left, top, right, bottom = pen.camera.bounds
        for at, label in x_ticks.items():
            pen.labels.offer(label, self._project(pen, [at, y0]).x, bottom + 13)
        for at, label in y_ticks.items():
            # A number at either end steps inwards, clear of the axis's name and of the other axis.
            level = clip(self._project(pen, [x0, at]).y, top + 4, bottom - 4)
            pen.labels.offer(label, left - 6 - label.width / 2, level)
        if x.label:
            below = bottom + 13
            if x_ticks:
                below += LINE_HEIGHT
            pen.labels.pin(pen.labels.new(x.label, "ink"), (left + right) / 2, below)
        if y.label:
            label = pen.labels.new(y.label, "ink")
            pen.labels.pin(label, left - 10 + label.width / 2, top - 16)


@dataclass(eq=False, kw_only=True)
class Plot3D(Panel):
    """A chart in three dimensions, in a box whose far walls carry the grid."""

    axes: list[Axis]
    proportions: tuple[float, float, float]

    def _set_up(self, subject: Subject, labels: Labels) -> tuple[Camera, Painter]:
        axes = _settled(self.axes, subject)
        ranges = _ranges(axes)
        corners = np.array(list(product(*ranges)))
        stretch = self.proportions / np.ptp(ranges, axis=1)
        camera = OrbitCamera(corners, Z_UP * stretch, self.angles)
        camera.ranges = ranges
        camera.fit(self._size, corners, [handle.at for handle in self.stage.handles], margin=24)
        ticks = [axis.tick_labels(about=3) for axis in axes]
        return camera, partial(self._draw_box, ranges=ranges, ticks=ticks)

    def _draw_box(self, pen: Pen, ranges: Array, ticks: list[dict[float, str]]) -> None:
        low, high = ranges.T
        eye_is_above = [
            eye > mid for eye, mid in zip(pen.camera.eye, (low + high) / 2, strict=True)
        ]
        far = where(eye_is_above, low, high)
        near = where(eye_is_above, high, low)
        for axis in range(3):
            lines = _moved(far, axis, self._tape.lift([*ticks[axis], low[axis], high[axis]]))
            for other in range(3):
                if other != axis:
                    self._rule(pen, lines, _moved(lines, other, near[other]), GRID)

        # The numbered edges are the two near ones of the floor, and the leftmost upright.
        front = [near[0], near[1], low[2]]
        one_side = [near[0], far[1], low[2]]
        other_side = [far[0], near[1], low[2]]
        is_left = self._project(pen, one_side).x < self._project(pen, other_side).x
        leftmost = where(is_left, one_side, other_side)
        for axis, corner in enumerate([front, front, list(leftmost)]):
            self._number_edge(pen, ranges, axis, corner, ticks[axis])

    def _number_edge(
        self, pen: Pen, ranges: Array, axis: int, corner: Vector, ticks: dict[float, str]
    ) -> None:
        """Draw the edge along an axis from a corner, with its numbers and name on the outside."""
        low, high = ranges[axis]
        top = _moved(corner, axis, high)
        self._rule(pen, _moved(corner, axis, low), top, RULE)

        is_upright = axis == 2
        centre = self._project(pen, ranges.sum(axis=1) / 2)
        middle = self._project(pen, _moved(corner, axis, (low + high) / 2))
        across, down = centre.way_to(middle)
        if is_upright:
            down = 0
        length = (across**2 + down**2 + 1e-9) ** 0.5
        away = Offset(across / length, down / length)

        name = Style("ink", self.axes[axis].label)
        if is_upright:
            pen.labels.beside(self._project(pen, top), ABOVE, name, gap=8)
        else:
            pen.labels.beside(middle, away, name, gap=24)
        for at, text in ticks.items():
            tick = self._project(pen, _moved(corner, axis, at))
            label = pen.labels.new(text, small=True)
            x = tick.x + away.across * (label.width / 2 + 6)
            y = tick.y + away.down * 12
            pen.labels.offer(label, x, y)


def _settled(axes: list[Axis], subject: Subject) -> list[Axis]:
    """The axes with both their ends set."""
    columns = zip(axes, subject.points.T, subject.strays.T, strict=True)
    return [axis.widened_for(strays).holding(values) for axis, values, strays in columns]


def _ranges(axes: list[Axis]) -> Array:
    return np.array([[axis.low, axis.high] for axis in axes])


def _ticks(axis: Axis, labels: Labels) -> Ticks:
    return {at: labels.new(text, small=True) for at, text in axis.tick_labels().items()}


def _in_shape(bounds: Bounds, width: float, height: float) -> Bounds:
    """The largest rectangle of these proportions, in the middle of the bounds."""
    left, top, right, bottom = bounds
    scale = minimum((right - left) / width, (bottom - top) / height)
    across = (right - left - scale * width) / 2
    down = (bottom - top - scale * height) / 2
    return Bounds(left + across, top + down, right - across, bottom - down)


def _moved(point: Vector, axis: int, value: Scalar) -> list[Scalar]:
    """The point with one coordinate replaced."""
    return [*point[:axis], value, *point[axis + 1 :]]
