"""Points, rectangles and obstacles on the screen, in pixels from its top left corner."""

from typing import Literal, NamedTuple

import numpy as np

from geomreg_edu.figures.trace import Live, Scalar, Tape
from geomreg_edu.figures.trace.functions import apply, where

MOST_SAMPLES = 120  # obstacles that stand for one mark


class ScreenPoint(NamedTuple):
    """A point on the screen, or a run of them."""

    x: Scalar
    y: Scalar
    near: Scalar = 1.0
    """The magnification of perspective, which is larger for what is nearer."""
    height: Scalar = 1.0
    """Positive on the eye's side of the wall, and negative behind it."""

    def towards(self, other: "ScreenPoint", share: Scalar) -> "ScreenPoint":
        """The point that lies this share of the way to the other."""
        return ScreenPoint(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def at(self, index: Scalar) -> "ScreenPoint":
        """The point, or points, at an index of a run."""
        return ScreenPoint(*(apply("at", part, index) for part in self))

    def moved(self, across: Scalar, down: Scalar) -> "ScreenPoint":
        """The point so many pixels away, at the same depth."""
        return self._replace(x=self.x + across, y=self.y + down)

    def way_to(self, other: "ScreenPoint") -> "Offset":
        return Offset(other.x - self.x, other.y - self.y)

    def apart(self, other: "ScreenPoint") -> Scalar:
        """Pixels across plus pixels down to the other, which is cheaper than the distance."""
        return apply("abs", self.x - other.x) + apply("abs", self.y - other.y)


class Offset(NamedTuple):
    """A step, or a direction, on the screen."""

    across: Scalar
    down: Scalar


ABOVE = Offset(0, -1)
ABOVE_RIGHT = Offset(1, -1)


class Bounds(NamedTuple):
    """The edges of a rectangle."""

    left: Scalar
    top: Scalar
    right: Scalar
    bottom: Scalar


class Size(NamedTuple):
    """Two inputs, which the renderer sets to what it measures."""

    width: Live
    height: Live


class Obstacles:
    """A growing set of things that labels avoid, kept as one run for each of their numbers.

    With the measure "overlap" each is a rectangle: x and y of its centre, width and height. With
    "crossing" it is a segment: x and y of its start, the way across and down, and a weight.
    """

    def __init__(self, tape: Tape, measure: Literal["overlap", "crossing"]) -> None:
        self._tape = tape
        self._measure = measure
        self._rows: list[list[Live]] = []

    def add(self, x: Scalar, *rest: Scalar, when: Scalar) -> None:
        """Add one obstacle, or a run of them, which counts only while a condition holds."""
        row = [self._tape.lift(part) for part in (where(when, x, np.nan), *rest)]
        count = max(part.size for part in row)
        if count > 1:
            kept = min(count, MOST_SAMPLES)
            sample = self._tape.arange(kept) * (count / kept)
            for i, part in enumerate(row):
                # Sampling also makes a run of a single number.
                if count > kept or part.size < count:
                    row[i] = self._tape.record("at", part, sample)
        self._rows.append(row)

    def covered(self, x: Scalar, y: Scalar, width: Scalar, height: Scalar) -> Live:
        """How much of them a rectangle of this size covers, at each centre."""
        if not self._rows:
            return self._tape.lift(0)
        if len(self._rows) > 1:
            columns = zip(*self._rows, strict=True)
            self._rows = [[self._tape.record("join", *column) for column in columns]]
        return self._tape.record(self._measure, x, y, width, height, *self._rows[0])
