"""A panel: marks, a frame that holds them, and the flat drawing that results."""

from collections.abc import Sequence
from itertools import compress, product
from typing import Any

import numpy as np

from geomreg_edu.figures.layout.cameras import Camera, Lens
from geomreg_edu.figures.layout.labels import Labels
from geomreg_edu.figures.layout.pen import BACKDROP, Pen
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.marks import Marks
from geomreg_edu.figures.trace.functions import where
from geomreg_edu.figures.trace.replay import Replay
from geomreg_edu.figures.trace.tape import Live, Tape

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

    def _camera(self, points: Any, strays: Any, labels: Labels) -> Camera:
        raise NotImplementedError

    def _backdrop(self, pen: Pen) -> None:
        raise NotImplementedError

    def drawing(self, states: list[dict[int, float]], strays: Any = ()) -> dict[str, Any]:
        """Shapes, labels and handles in pixels, framed for these states of the inputs.

        The frame also holds the points ``strays``, even if that widens an axis with set limits.
        """
        replays = [Replay(self._tape, state) for state in states]
        strays = np.reshape(strays, (-1, self.dimension))
        places = [self._places([mark], replays) for mark in self._framed]
        self._marked = points = _spread_out(np.vstack([*places, strays]))
        for sheet in self._sheets:
            sheet.cover(self._marked)
            corners = [(at, sheet.style.when * sheet.style.framed) for at in sheet.corners()]
            points = np.vstack([points, self._places(corners, replays)])
        labels = Labels(self._tape, self._size)
        if self.angles:
            labels.reserve(self._size[0] - 42, 8, 80, 14)  # for "drag to turn"
        pen = Pen(self._tape, camera := self._camera(points, strays, labels), labels)
        if self._sheets:
            wall = self._sheets[0]
            pen.set_wall(wall.through, wall.a, wall.b)
        for draw in self._drawings:
            draw(pen)
        self._backdrop(pen)
        return {
            "size": self._size,
            "box": [self._tape.lift(edge) for edge in camera.box],
            "setting": self._tape.lift(camera.setting),
            "angles": self.angles,
            "shapes": pen.shapes,
            "labels": labels.place(camera.box),
            "handles": [self._handle(pen, handle) for handle in self._handles],
            "draggable": labels.draggable,
            "camera": camera,
            # The rest are cut off on purpose, as a parabola is by the top of its plot.
            "whole": list(compress(self._framed, map(camera.holds, places))),
        }

    def strays(self, drawing: dict[str, Any], replay: Replay) -> Any:
        """Where the marks are now, if the drawing's frame would cut one that it first held."""
        places = self._places(drawing["whole"], [replay])
        return () if drawing["camera"].holds(places) else places

    def _fit(self, camera: Lens, points: Any) -> Lens:
        shown = (where(when, at, camera.centre) for at, when in self._framed)
        marks = [at for at in shown if all(self._tape.lift(x).size == 1 for x in at)]
        camera.fit(
            self._tape, self._size, points, [h.at for h in self._handles], marks, margin=None
        )
        return camera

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

    def _places(self, marks: list[tuple[Any, Any]], replays: list[Replay]) -> Any:
        """Every place where one of these points shows, in any of the replays."""
        found = [np.empty((0, self.dimension))]
        for replay, (point, when) in product(replays, marks):
            rows = np.atleast_2d(replay([*point, when]))
            found.append(rows[(rows[:, -1] > 0) & np.isfinite(rows).all(axis=1), :-1])
        return np.vstack(found)


def _spread_out(points: Any) -> Any:
    """The points; or, if they are one point or none, some around it to give the frame a size."""
    if len(points) and np.ptp(points, axis=0).any():
        return points
    centre = points[0] if len(points) else np.zeros(points.shape[1])
    reach = np.eye(len(centre)) * (abs(centre).max() or 1)
    return np.vstack([centre - reach, centre + reach])
