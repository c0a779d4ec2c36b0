"""From a panel's own coordinates to pixels. This is traced too, so no renderer repeats it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from geomreg_edu.figures.trace.functions import (
    apply,
    clip,
    direction,
    largest,
    maximum,
    minimum,
    run_of,
    start_of,
)
from geomreg_edu.figures.trace.tape import Live, Tape

DISTANCE = 7.0  # from the eye to the centre, in radii: enough perspective to tell near from far
MARGIN = 26  # pixels around the framed points, left for their labels
LEAST_MARGIN = 12  # the view shifts, then widens, to keep handles and marks this far inside
MOST_REACH = 3  # how far it follows a mark, in half-widths of the panel


class Camera:
    """What every camera tells the marks."""

    box: Sequence[Any]
    """The left, top, right and bottom of the area to draw in."""
    centre: Any
    radius: float
    """A ball about the centre with this radius holds the framed points."""
    pixel: Any
    """The length, in the panel's units, that one pixel shows."""
    setting: Any = 1.0
    """The zoom and the shift, as one run. It is held still during a drag."""
    ranges: Any = None
    """For a plot, the low and high end of each axis."""
    aspect: float = 0.8
    """The height of the first view over its width."""
    eye: Any = None
    """In 3-D, where the reader looks from."""
    stretch: Any
    """Takes a vector to radii rightwards, upwards and frontwards, before the view is turned."""

    def project(self, point: Any) -> tuple[Any, Any, Any]:
        """Pixels from the left and from the top, and a magnification that is larger when near."""
        raise NotImplementedError

    def holds(self, points: Any) -> bool:
        """Whether these fixed points are all within the frame."""
        if self.ranges is None:
            return bool((np.linalg.norm(points - self.centre, axis=1) <= 1.2 * self.radius).all())
        middle, half = self.ranges.mean(axis=1), np.ptp(self.ranges, axis=1) / 2
        return bool((abs(points - middle) <= 1.001 * half).all())


class Chart(Camera):
    """Two ranges, stretched over a box."""

    def __init__(self, ranges: Any, box: Sequence[Any]) -> None:
        self.box, self._low, size = box, ranges[:, 0], ranges[:, 1] - ranges[:, 0]
        self.ranges = ranges
        self.centre, self.radius = ranges.mean(axis=1), float(np.hypot(*size)) / 2
        self._scale = (box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]
        self.pixel, self.stretch = 1 / self._scale[0], np.diag(2 / size)

    def project(self, point: Any) -> tuple[Any, Any, Any]:
        x, y = (point - self._low) * self._scale
        return self.box[0] + x, self.box[3] - y, 1.0


class Lens(Camera):
    """A view with one scale in all directions, as close as the framed points allow."""

    def fit(
        self, tape: Tape, size: Sequence[Live], points: Any, handles: Any, marks: Any, margin: Any
    ) -> None:
        """Choose the scale for the fixed points, and give way for live handles and marks."""
        margin = margin or clip(size[0] / 22, 18, MARGIN)  # a phone has no room to spare
        self.box, halves = (0, 0, *size), np.array(size) / 2

        def room(runs: Any) -> Any:
            return minimum(*((halves - margin) / [largest(abs(run)) for run in runs]))

        fixed = self.view(np.array([tape.lift(run) for run in _outermost(points).T]))[:2]
        first = [start_of(run) for run in fixed]
        self.aspect = float(abs(first[1]).max() / (abs(first[0]).max() + 1e-9))
        usual = minimum(room(first), room(fixed))

        # A mark may run off to infinity, and must not shrink the rest to nothing.
        far = halves * (MOST_REACH / usual)
        live = [clip(np.array(self.view(at)[:2]), -far, far) for at in marks]
        live += [np.array(self.view(at)[:2]) for at in handles]
        runs = [run_of(column) for column in zip(fixed, *live, strict=True)]
        low, high = (np.array([way * largest(way * run) for run in runs]) for way in (-1, 1))
        zoom = minimum(usual, minimum(*(2 * (halves - LEAST_MARGIN) / (high - low))))
        reach = (halves - LEAST_MARGIN) / zoom
        self.setting = run_of([zoom, *clip(0, high - reach, low + reach)])
        self._zoom, right, up = (apply("at", self.setting, index) for index in range(3))
        self._middle = halves + np.array([-right, up]) * self._zoom
        self.pixel = self.radius / self._zoom

    def view(self, point: Any) -> tuple[Any, Any, Any]:
        """Radii to the right of the centre and above it, and the magnification."""
        raise NotImplementedError

    def project(self, point: Any) -> tuple[Any, Any, Any]:
        across, up, near = self.view(point)
        return self._middle[0] + across * self._zoom, self._middle[1] - up * self._zoom, near


class Flat(Lens):
    """A plane, seen from straight above."""

    def __init__(self, points: Any) -> None:
        self.centre, self.radius = ball_around(points)
        self.stretch = np.eye(2) / self.radius

    def view(self, point: Any) -> tuple[Any, Any, Any]:
        across, up = (point - self.centre) / self.radius
        return across, up, 1.0


class Orbit(Lens):
    """An eye that circles the framed points.

    The rows of ``basis`` take a point to its coordinates rightwards, upwards and towards an eye
    at azimuth and elevation zero.
    """

    def __init__(self, points: Any, basis: Any, angles: Sequence[Live]) -> None:
        (cos, sin), (level, rise) = direction(angles[0]), direction(angles[1])
        turn = np.array(
            [[cos, 0, -sin], [-sin * rise, level, -cos * rise], [sin * level, rise, cos * level]]
        )
        # Centre the points as the first view sees them.
        first = start_of(turn) @ basis
        middle, reach = ball_around(points @ first.T)
        self.centre = np.linalg.solve(first, middle)
        self.radius = reach / float(np.linalg.norm(basis, axis=1).min())
        self.stretch = basis / reach
        # As in an architect's drawing, height does not count as nearness: uprights stay upright.
        self._matrix = turn * [[1, 1, 1], [1, 1, 1], [1, 0, 1]] @ self.stretch
        self.eye = self.centre + np.linalg.inv(self.stretch) @ turn[2] * (DISTANCE / level**2)

    def view(self, point: Any) -> tuple[Any, Any, Any]:
        across, up, towards = self._matrix @ (point - self.centre)
        near = DISTANCE / maximum(DISTANCE - towards, DISTANCE / 4)
        return across * near, up * near, near


def ball_around(points: Any) -> tuple[Any, float]:
    """The centre of the points' bounding box, and the distance from it to the farthest."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return centre, float(np.linalg.norm(points - centre, axis=1).max())


def _outermost(points: Any) -> Any:
    """The points that reach farthest in each of a spread of directions."""
    dimension = points.shape[1]
    directions = np.indices([5] * dimension).reshape(dimension, -1) - 2
    sizes = np.ptp(points, axis=0)
    return points[np.unique((points / np.where(sizes, sizes, 1) @ directions).argmax(axis=0))]
