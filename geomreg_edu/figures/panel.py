"""A panel: marks, a frame that holds them, and the flat drawing that results."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from geomreg_edu.figures.cameras import Camera
from geomreg_edu.figures.functions import where
from geomreg_edu.figures.labels import Labels
from geomreg_edu.figures.marks import Marks
from geomreg_edu.figures.pen import BACKDROP, Pen
from geomreg_edu.figures.program import Replay
from geomreg_edu.figures.style import Style
from geomreg_edu.figures.tracing import Live, Tape

GRID = Style("grid", width=1)
RULE = Style("rule", width=1)


class Panel(Marks):
    """One picture in a figure. Each kind of panel adds its camera and its backdrop."""

    angles: Sequence[Live] = ()
    """In 3-D, the inputs for the camera's azimuth and elevation."""

    def __init__(self, tape: Tape, title: str, share: float, height: int | None) -> None:
        super().__init__(tape)
        self.title, self.share, self.height = title, share, height
        self._size = tape.input(600), tape.input(400)

    def _camera(self, points: Any, labels: Labels) -> Camera:
        raise NotImplementedError

    def _backdrop(self, pen: Pen) -> None:
        raise NotImplementedError

    def drawing(self, states: list[dict[int, float]]) -> dict[str, Any]:
        """Shapes, labels and handles in pixels, framed for each of these states of the inputs."""
        framed = list(self._framed)
        points = self._positions(framed, states)
        self._marked = points
        for sheet in self._sheets:
            sheet.cover(points)
            framed += [
                (corner, sheet.style.when * sheet.style.framed) for corner in sheet.corners()
            ]
        if self._sheets:
            points = self._positions(framed, states)
        labels = Labels(self._tape, self._size)
        if self.angles:
            labels.reserve(self._size[0] - 42, 8, 80, 14)  # for "drag to turn"
        pen = Pen(self._tape, self._camera(points, labels), labels)
        if self._sheets:
            wall = self._sheets[0]
            pen.set_wall(wall.through, wall.a, wall.b)
        for draw in self._drawings:
            draw(pen)
        self._backdrop(pen)
        return {
            "size": self._size,
            "box": [self._tape.lift(edge) for edge in pen.camera.box],
            "zoom": self._tape.lift(pen.camera.zoom),
            "aspect": pen.camera.aspect,
            "draggable": labels.draggable,
            "angles": self.angles,
            "shapes": pen.shapes,
            "labels": labels.place(pen.camera.box),
            "handles": [self._handle(pen, handle) for handle in self._handles],
        }

    def _rule(self, pen: Pen, a: Any, b: Any, style: Style) -> None:
        layer = BACKDROP + (style is RULE)
        pen.line(pen.spot(self._point(a)), pen.spot(self._point(b)), style, layer)

    def _handle(self, pen: Pen, handle: Any) -> dict[str, Any]:
        spot, style = pen.spot(handle.at), handle.style
        return {
            "at": [self._tape.lift(where(style.when, spot.x, np.nan)), self._tape.lift(spot.y)],
            "moves": handle.moves,
            "snap": handle.snap,
            "role": style.role,
            "label": style.label,
        }

    def _positions(self, framed: list[tuple[Any, Any]], states: list[dict[int, float]]) -> Any:
        """Every place where a framed point shows, in any of the states."""
        found = [np.empty((0, self.dimension))]
        for state in states:
            replay = Replay(self._tape, state)
            for point, when in framed:
                rows = np.atleast_2d(replay([*point, when]))
                found.append(rows[(rows[:, -1] > 0) & np.isfinite(rows).all(axis=1), :-1])
        points = np.vstack(found)
        if not len(points) or not np.ptp(points, axis=0).any():
            centre = points[0] if len(points) else np.zeros(self.dimension)
            reach = np.eye(self.dimension) * (abs(centre).max() or 1)
            return np.vstack([centre - reach, centre + reach])
        return points
