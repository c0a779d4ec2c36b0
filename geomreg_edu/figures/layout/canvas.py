"""What all marks share. A mark says which points it needs in the frame, and draws later."""

from collections.abc import Callable
from typing import Any

import numpy as np

from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace.functions import run_of
from geomreg_edu.figures.trace.tape import Live, Tape


class Canvas:
    """A panel's marks, waiting until the frame that holds them all is known."""

    dimension = 2

    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._framed: list[tuple[Any, Any]] = []
        self._drawings: list[Callable[[Pen], None]] = []
        self._sheets: list[Any] = []
        self._handles: list[Any] = []

    def include(self, points: Any) -> None:
        """Keep a point, or each row of an array of points, inside the frame."""
        self._keep(Style(), self._point(points))

    def _keep(self, style: Style, *points: Any) -> None:
        if style.framed:
            self._framed += [(point, style.when) for point in points]

    def _point(self, value: Any) -> Any:
        """One live coordinate for each axis. Rows of points become runs; None is the origin."""
        entries = np.zeros(self.dimension) if value is None else np.asarray(value, dtype=object)
        if entries.ndim not in (1, 2) or entries.shape[-1] != self.dimension or not entries.size:
            raise ValueError(
                f"This panel takes a point of {self.dimension} numbers, or an array with one such "
                f"point in each row, not an array of shape {entries.shape}."
            )
        coordinates = entries if entries.ndim == 1 else map(run_of, entries.T)
        return np.array([self._tape.lift(coordinate) for coordinate in coordinates])

    def _spread(self, low: Any, high: Any, count: int) -> Live:
        """A run of evenly spaced numbers from low to high."""
        return low + self._tape.record("count", count) * ((high - low) / (count - 1))
