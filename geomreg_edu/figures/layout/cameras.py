"""From a panel's own coordinates to pixels. This is traced too, so no renderer repeats it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from geomreg_edu.figures.layout.screen import Bounds, ScreenPoint, Size
from geomreg_edu.figures.trace import Array, Live, Scalar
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

DISTANCE = 7.0  # from the eye to the centre, in radii: enough perspective to tell near from far
MARGIN = 26  # pixels around the framed points, left for their labels
LEAST_MARGIN = 12  # the view shifts, then widens, to keep handles and marks this far inside
MOST_REACH = 3  # how far it follows a mark, in half-widths of the panel


class Camera(ABC):
    """What every camera tells the marks."""

    bounds: Bounds
    """The area to draw in."""
    centre: Array
    radius: float
    """A ball about the centre with this radius holds the framed points."""
    pixel: Scalar
    """The length, in the panel's units, that one pixel shows."""
    setting: Scalar | Array = 1.0
    """The zoom and the shift, as one run. It is held still during a drag."""
    ranges: Array | None = None
    """For a plot, the low and high end of each axis."""
    aspect: float = 0.8
    """The height of the first view over its width."""
    eye: Array
    """In 3-D only: where the reader looks from."""
    stretch: Array
    """Takes a vector to radii rightwards, upwards and frontwards, before the view is turned."""

    @abstractmethod
    def project(self, point: Array) -> ScreenPoint:
        """Where a point shows."""

    def holds(self, points: Array) -> bool:
        """Whether these fixed points are all within the frame."""
        if self.ranges is None:
            distances = np.linalg.norm(points - self.centre, axis=1)
            return bool((distances <= 1.2 * self.radius).all())
        middle = self.ranges.mean(axis=1)
        half = np.ptp(self.ranges, axis=1) / 2
        return bool((abs(points - middle) <= 1.001 * half).all())


class ChartCamera(Camera):
    """Two ranges, each stretched over one side of a rectangle."""

    def __init__(self, ranges: Array, bounds: Bounds) -> None:
        spans = ranges[:, 1] - ranges[:, 0]
        self._low = ranges[:, 0]
        self._scale = (
            (bounds.right - bounds.left) / spans[0],
            (bounds.bottom - bounds.top) / spans[1],
        )
        self.bounds = bounds
        self.ranges = ranges
        self.centre = ranges.mean(axis=1)
        self.radius = float(np.hypot(*spans)) / 2
        self.pixel = 1 / self._scale[0]
        self.stretch = np.diag(2 / spans)

    def project(self, point: Array) -> ScreenPoint:
        across, up = (point - self._low) * self._scale
        return ScreenPoint(self.bounds.left + across, self.bounds.bottom - up)


class FittedCamera(Camera):
    """A view with one scale in all directions, as close as the framed points allow."""

    @abstractmethod
    def in_radii(self, point: Array) -> tuple[Scalar, Scalar, Scalar]:
        """Radii to the right of the centre and above it, and the magnification."""

    def fit(
        self,
        size: Size,
        points: Array,
        handles: Sequence[Array],
        marks: Sequence[Array] = (),
        margin: Scalar | None = None,
    ) -> None:
        """Choose the scale for the fixed points, and give way for live handles and marks."""
        if margin is None:
            margin = clip(size.width / 22, 18, MARGIN)  # a phone has no room to spare
        self.bounds = Bounds(0, 0, size.width, size.height)
        halves = np.array(size) / 2

        tape = size.width.tape
        fixed = self._on_film(np.array([tape.lift(run) for run in _outermost(points).T]))
        first = start_of(fixed).T
        self.aspect = float(abs(first[1]).max() / (abs(first[0]).max() + 1e-9))
        # The view draws back when it is turned, but never comes closer than it began.
        first_zoom = _zoom_to_hold(first, halves - margin)
        usual_zoom = minimum(first_zoom, _zoom_to_hold(fixed, halves - margin))

        # A mark may run off to infinity, and must not shrink the rest to nothing.
        far = halves * (MOST_REACH / usual_zoom)
        moving = [clip(self._on_film(mark), -far, far) for mark in marks]
        moving += [self._on_film(handle) for handle in handles]
        runs = [run_of(column) for column in zip(fixed, *moving, strict=True)]
        # The least of a run is minus the largest of its negatives.
        low = np.array([-1 * largest(-1 * run) for run in runs])
        high = np.array([largest(run) for run in runs])

        room = halves - LEAST_MARGIN
        zoom_across, zoom_up = 2 * room / (high - low)
        zoom = minimum(usual_zoom, minimum(zoom_across, zoom_up))
        reach = room / zoom
        shift = clip(0, high - reach, low + reach)
        self.setting = run_of([zoom, *shift])

        # All else is worked out from the setting, so that holding it holds the view.
        self._zoom = apply("at", self.setting, 0)
        right = apply("at", self.setting, 1)
        up = apply("at", self.setting, 2)
        self._middle = halves + np.array([-right, up]) * self._zoom
        self.pixel = self.radius / self._zoom

    def project(self, point: Array) -> ScreenPoint:
        across, up, near = self.in_radii(point)
        x = self._middle[0] + across * self._zoom
        y = self._middle[1] - up * self._zoom
        return ScreenPoint(x, y, near)

    def _on_film(self, point: Array) -> Array:
        across, up, _ = self.in_radii(point)
        return np.array([across, up])


class FlatCamera(FittedCamera):
    """A plane, seen from straight above."""

    def __init__(self, points: Array) -> None:
        self.centre, self.radius = ball_around(points)
        self.stretch = np.eye(2) / self.radius

    def in_radii(self, point: Array) -> tuple[Scalar, Scalar, Scalar]:
        across, up = (point - self.centre) / self.radius
        return across, up, 1.0


class OrbitCamera(FittedCamera):
    """An eye that circles the framed points.

    The rows of ``basis`` take a point to its coordinates rightwards, upwards and towards an eye
    at azimuth and elevation zero.
    """

    def __init__(self, points: Array, basis: Array, angles: Sequence[Live]) -> None:
        azimuth, elevation = angles
        cos, sin = direction(azimuth)
        level, rise = direction(elevation)
        turn = np.array(
            [
                [cos, 0, -sin],
                [-sin * rise, level, -cos * rise],
                [sin * level, rise, cos * level],
            ]
        )
        # Centre the points as the first view sees them.
        first_view = start_of(turn) @ basis
        middle, reach = ball_around(points @ first_view.T)
        self.centre = np.linalg.solve(first_view, middle)
        self.radius = reach / float(np.linalg.norm(basis, axis=1).min())
        self.stretch = basis / reach
        # As in an architect's drawing, height does not count as nearness: uprights stay upright.
        upright_turn = turn.copy()
        upright_turn[2, 1] = azimuth.tape.lift(0)
        self._matrix = upright_turn @ self.stretch
        self.eye = self.centre + np.linalg.inv(self.stretch) @ turn[2] * (DISTANCE / level**2)

    def in_radii(self, point: Array) -> tuple[Scalar, Scalar, Scalar]:
        across, up, towards = self._matrix @ (point - self.centre)
        near = DISTANCE / maximum(DISTANCE - towards, DISTANCE / 4)
        return across * near, up * near, near


def ball_around(points: Array) -> tuple[Array, float]:
    """The centre of the points' bounding box, and the distance from it to the farthest."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return centre, float(np.linalg.norm(points - centre, axis=1).max())


def _zoom_to_hold(runs: Array, room: Array) -> Scalar:
    """The most pixels to a radius at which runs across and up keep within this room."""
    across, up = room / np.array([largest(abs(run)) for run in runs])
    return minimum(across, up)


def _outermost(points: Array) -> Array:
    """The points that reach farthest in each of a spread of directions."""
    dimension = points.shape[1]
    directions = np.indices([5] * dimension).reshape(dimension, -1) - 2
    sizes = np.ptp(points, axis=0)
    reaches = points / np.where(sizes, sizes, 1) @ directions
    return points[np.unique(reaches.argmax(axis=0))]
