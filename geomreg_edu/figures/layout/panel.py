"""A panel: a frame that holds the marks of a stage, and the flat drawing that results."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from geomreg_edu.figures.layout.cameras import Camera, FittedCamera
from geomreg_edu.figures.layout.labels import Labels, PlacedLabel
from geomreg_edu.figures.layout.pen import BACKDROP, Pen, ScreenShape
from geomreg_edu.figures.layout.screen import ScreenPoint, Size
from geomreg_edu.figures.layout.stage import FramedPoint, Handle, Painter, Stage
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace import Array, Changes, Live, Replay, Vector
from geomreg_edu.figures.trace.functions import where

GRID = Style("grid", width=1)
RULE = Style("rule", width=1)


class PlacedHandle(NamedTuple):
    """A handle and its centre. While it is hidden, x is NaN."""

    handle: Handle
    x: Live
    y: Live


@dataclass(frozen=True, eq=False)
class Drawing:
    """A panel in pixels, which is all that a renderer needs. Its numbers are live."""

    size: Size
    bounds: list[Live]
    """The left, top, right and bottom at which shapes are cut off."""
    setting: Live
    """The camera's zoom and shift."""
    angles: Sequence[Live]
    shapes: list[ScreenShape]
    labels: list[PlacedLabel]
    handles: list[PlacedHandle]
    draggable: Live
    camera: Camera
    held: list[FramedPoint]
    """The marks that the frame holds whole. Others are cut off on purpose, as a parabola is."""


class Subject(NamedTuple):
    """What a camera is aimed at: plain points, one in each row."""

    marks: Array
    """Every place that a framed mark takes."""
    points: Array
    """Those, and the corners of the planes."""
    strays: Array
    """Those among them for which even an axis with set limits must widen."""


@dataclass(eq=False)
class Panel(ABC):
    """One picture in a figure. Each kind of panel adds its camera and its backdrop."""

    stage: Stage
    title: str
    share: float
    height: int | None
    angles: Sequence[Live] = ()
    """In 3-D, the inputs for the camera's azimuth and elevation."""

    def __post_init__(self) -> None:
        self._tape = self.stage.tape
        self._size = Size(self._tape.input(600), self._tape.input(400))

    @abstractmethod
    def _set_up(self, subject: Subject, labels: Labels) -> tuple[Camera, Painter]:
        """A camera for the subject, and what draws the backdrop."""

    def drawing(self, states: list[Changes], strays: Sequence[Array] = ()) -> Drawing:
        """Shapes, labels and handles in pixels, framed for these states of the inputs.

        The frame also holds the points ``strays``, even if that widens an axis with set limits.
        """
        stage = self.stage
        replays = [Replay(self._tape, state) for state in states]
        places = [self._places([mark], replays) for mark in stage.framed]
        subject = self._subject(places, strays, replays)

        labels = Labels(self._tape, self._size)
        if self.angles:
            labels.reserve(self._size.width - 42, 8, 80, 14)  # for "drag to turn"
        camera, draw_backdrop = self._set_up(subject, labels)
        pen = Pen(self._tape, camera, labels)
        if stage.patches:
            wall = stage.patches[0]
            pen.set_wall(wall.through, wall.a, wall.b)
        for draw in stage.painters:
            draw(pen)
        draw_backdrop(pen)

        return Drawing(
            size=self._size,
            bounds=[self._tape.lift(edge) for edge in camera.bounds],
            setting=self._tape.lift(camera.setting),
            angles=self.angles,
            shapes=pen.shapes,
            labels=labels.place(camera.bounds),
            handles=[_placed(pen, handle) for handle in stage.handles],
            draggable=labels.draggable,
            camera=camera,
            held=[mark for mark, at in zip(stage.framed, places, strict=True) if camera.holds(at)],
        )

    def strays(self, drawing: Drawing, replay: Replay) -> list[Array]:
        """Where the marks are now, if the drawing's frame would cut one that it first held."""
        places = self._places(drawing.held, [replay])
        return [] if drawing.camera.holds(places) else list(places)

    def _subject(
        self, places: list[Array], strays: Sequence[Array], replays: list[Replay]
    ) -> Subject:
        stray_rows = np.array(strays).reshape(-1, self.stage.dimension)
        marks = _spread_out(np.vstack([*places, stray_rows]))
        points = marks
        for patch in self.stage.patches:
            patch.cover(marks)
            if patch.style.framed:
                corners = [FramedPoint(corner, patch.style.when) for corner in patch.corners()]
                points = np.vstack([points, self._places(corners, replays)])
        return Subject(marks, points, stray_rows)

    def _places(self, marks: list[FramedPoint], replays: list[Replay]) -> Array:
        """Every place where one of these points shows, in any of the replays."""
        found = [np.empty((0, self.stage.dimension))]
        for replay in replays:
            for mark in marks:
                rows = np.atleast_2d(replay([*mark.at, mark.when]))
                shown = (rows[:, -1] > 0) & np.isfinite(rows).all(axis=1)
                found.append(rows[shown, :-1])
        return np.vstack(found)

    def _fit(self, camera: FittedCamera, points: Array) -> None:
        """Fit a camera to the fixed points, and have it follow the handles and single marks."""
        shown = [where(mark.when, mark.at, camera.centre) for mark in self.stage.framed]
        single = [at for at in shown if all(self._tape.lift(x).size == 1 for x in at)]
        camera.fit(self._size, points, [handle.at for handle in self.stage.handles], single)

    def _project(self, pen: Pen, point: Vector) -> ScreenPoint:
        return pen.project(self.stage.coordinates(point))

    def _rule(self, pen: Pen, a: Vector, b: Vector, style: Style) -> None:
        """A line of the backdrop, or a run of them. Axes lie above the grid."""
        layer = BACKDROP + 1 if style is RULE else BACKDROP
        pen.line(self._project(pen, a), self._project(pen, b), style, layer)


def _placed(pen: Pen, handle: Handle) -> PlacedHandle:
    centre = pen.project(handle.at)
    shown_x = where(handle.style.when, centre.x, np.nan)
    return PlacedHandle(handle, pen.tape.lift(shown_x), pen.tape.lift(centre.y))


def _spread_out(points: Array) -> Array:
    """The points; or, if they are one point or none, some around it to give the frame a size."""
    if len(points) and np.ptp(points, axis=0).any():
        return points
    centre = points[0] if len(points) else np.zeros(points.shape[1])
    reach = np.eye(len(centre)) * (abs(centre).max() or 1)
    return np.vstack([centre - reach, centre + reach])
