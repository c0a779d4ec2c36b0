"""Points and obstacles on the screen, in pixels."""

from typing import Any, NamedTuple

import numpy as np

from geomreg_edu.figures.trace.functions import apply, where
from geomreg_edu.figures.trace.tape import Tape

MOST_SAMPLES = 120  # obstacles that stand for one mark


class Spot(NamedTuple):
    """A point on the screen, or a run of them."""

    x: Any
    y: Any
    near: Any = 1.0
    height: Any = 1.0
    """Positive on the eye's side of the wall, and negative behind it."""

    def towards(self, other: "Spot", share: Any) -> "Spot":
        return Spot(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def at(self, index: Any) -> "Spot":
        """The point, or points, at an index of a run."""
        return Spot(*(apply("at", part, index) for part in self))

    def apart(self, other: "Spot") -> Any:
        """Pixels across plus pixels down to the other, which is cheaper than the distance."""
        return abs(self.x - other.x) + abs(self.y - other.y)


class Obstacles:
    """A growing set of things that labels avoid, kept as one run for each of their numbers.

    With the measure "overlap" each is a rectangle: x and y of its centre, width and height. With
    "crossing" it is a segment: x and y of its start, the way across and down, and a weight.
    """

    def __init__(self, tape: Tape, measure: str) -> None:
        self._tape, self._measure = tape, measure
        self._rows: list[list[Any]] = []

    def add(self, x: Any, *rest: Any, when: Any) -> None:
        row = [self._tape.lift(part) for part in (where(when, x, np.nan), *rest)]
        count = max(part.size for part in row)
        if count > 1:
            kept = min(count, MOST_SAMPLES)
            index = self._tape.record("count", kept) * (count / kept)
            row = [part if part.size == count == kept else apply("at", part, index) for part in row]
        self._rows.append(row)

    def covered(self, x: Any, y: Any, width: Any, height: Any) -> Any:
        """How much of them a rectangle of this size covers, at each centre."""
        if len(self._rows) > 1:
            self._rows = [[apply("join", *runs) for runs in zip(*self._rows, strict=True)]]
        if not self._rows:
            return self._tape.lift(0)
        return apply(self._measure, x, y, width, height, *self._rows[0])
