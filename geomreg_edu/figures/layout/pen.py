"""What marks draw with: it makes flat shapes, each with a place in the order of painting."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from geomreg_edu.figures.layout.cameras import Camera
from geomreg_edu.figures.layout.labels import Labels
from geomreg_edu.figures.layout.screen import ScreenPoint
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace import Array, Live, Scalar, Tape
from geomreg_edu.figures.trace.functions import clip, maximum, total, where
from geomreg_edu.geometry import by_hand

# Shapes are painted by layer, and within a layer from far to near.
BACKDROP = 0
BEHIND = 10
WALL = 20
AREAS = 30
GUIDES = 40
LINES = 50
HEADS = 60
DOTS = 70

ShapeKind: TypeAlias = Literal["line", "area", "dots", "rings"]


class ScreenShape(NamedTuple):
    """All that a renderer can paint. It skips the parts that have a NaN in them."""

    kind: ShapeKind
    x: list[Live]
    y: list[Live]
    """One number for each corner. Where they are runs, the shape is painted once for each entry."""
    radius: Live
    order: Live
    opacity: Live
    role: str
    width: float
    dashed: bool


class Wall(NamedTuple):
    """A panel's first plane. Its normal points to the eye's side."""

    through: Array
    normal: Array


class Pen:
    """Collects the shapes and labels of one panel.

    Lines are cut where they cross the wall, and the far part is painted beneath it, so that it
    shows dimly through.
    """

    def __init__(self, tape: Tape, camera: Camera, labels: Labels) -> None:
        self.tape = tape
        self.camera = camera
        self.labels = labels
        self.shapes: list[ScreenShape] = []
        self._wall: Wall | None = None

    def set_wall(self, through: Array, a: Array, b: Array) -> None:
        """Take as the wall the plane through a point, along two directions."""
        stretch = self.camera.stretch
        normal = stretch.T @ by_hand.unit(by_hand.cross(stretch @ a, stretch @ b))
        facing = where(normal @ (self.camera.eye - through) < 0, -1, 1)
        self._wall = Wall(through, normal * facing)

    def project(self, point: Array) -> ScreenPoint:
        """Where a point shows, and on which side of the wall."""
        seen = self.camera.project(point)
        if self._wall is None:
            return seen
        # What lies in the wall counts as in front of it, in spite of rounding.
        height = self._wall.normal @ (point - self._wall.through) + 1e-6
        return seen._replace(height=height * seen.near)

    def line(self, a: ScreenPoint, b: ScreenPoint, style: Style, layer: int = LINES) -> None:
        """A segment, or a run of segments. Those that meet end to end are joined."""
        if layer >= GUIDES:
            self.labels.avoid_line(a, b, style)
        if self._wall is None or layer < GUIDES:
            self.shape("line", [a, b], style, layer)
            return
        cut = a.towards(b, clip(a.height / (a.height - b.height + 1e-300), 0, 1))
        for side, part_layer in ((-1, BEHIND), (1, layer)):
            keeps_a = a.height * side >= 0
            keeps_b = b.height * side >= 0
            start = _kept_or_cut(keeps_a, a, cut)
            end = _kept_or_cut(keeps_b, b, cut)
            shown = maximum(keeps_a, keeps_b) * (start.apart(end) > 0.01)
            self.shape("line", [start, end], style.only_when(shown), part_layer)

    def chain(self, run: ScreenPoint) -> tuple[ScreenPoint, ScreenPoint]:
        """The starts and ends of the segments that join a run of points."""
        count = max(self.tape.lift(part).size for part in run)
        index = self.tape.arange(count - 1)
        return run.at(index), run.at(index + 1)

    def area(self, corners: Sequence[ScreenPoint], style: Style, layer: int = AREAS) -> None:
        """A filled polygon, on the side of the wall where its middle is."""
        height = total(sum(corner.height for corner in corners))
        self.shape("area", corners, style, where(height >= 0, layer, BEHIND))

    def dots(self, at: ScreenPoint, radius: Scalar, style: Style, hollow: bool = False) -> None:
        """A dot, or a run of dots."""
        self.labels.avoid_dots(at, 2 * radius + 2, style)
        kind: ShapeKind = "rings" if hollow else "dots"
        if self._wall is None:
            self.shape(kind, [at], style, DOTS, radius)
        else:
            self.shape(kind, [at], style.only_when(at.height < 0), BEHIND, radius)
            self.shape(kind, [at], style.only_when(at.height >= 0), DOTS, radius)

    def shape(
        self,
        kind: ShapeKind,
        corners: Sequence[ScreenPoint],
        style: Style,
        layer: Scalar,
        radius: Scalar = 0,
    ) -> None:
        """Record a shape as it is: the wall does not cut it, and labels do not avoid it."""
        lift = self.tape.lift
        xs = [corner.x for corner in corners]
        xs[0] = where(style.when, xs[0], np.nan)
        order = layer
        # The parts of a backdrop or a wall lie in one plane, and keep the order of their making.
        if not (isinstance(layer, int) and layer in (BACKDROP, WALL)):
            near = lift(corners[0].near + corners[-1].near)
            order = layer + total(near) / near.size
        shape = ScreenShape(
            kind=kind,
            x=[lift(x) for x in xs],
            y=[lift(corner.y) for corner in corners],
            radius=lift(radius),
            order=lift(order),
            opacity=lift(style.opacity),
            role=style.role,
            width=style.width,
            dashed=style.dashed,
        )
        self.shapes.append(shape)


def _kept_or_cut(keep: Scalar, end: ScreenPoint, cut: ScreenPoint) -> ScreenPoint:
    return ScreenPoint(where(keep, end.x, cut.x), where(keep, end.y, cut.y), end.near)
