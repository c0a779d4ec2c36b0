"""Turning marks into flat shapes, each with a place in the order of painting."""

from typing import Any

import numpy as np

from geomreg_edu.figures.layout.cameras import Camera
from geomreg_edu.figures.layout.labels import Labels
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace.functions import clip, maximum, minimum, total, where
from geomreg_edu.figures.trace.tape import Tape
from geomreg_edu.geometry import by_hand

# Shapes are painted by layer, and within a layer from far to near.
BACKDROP, BEHIND, WALL, AREAS, GUIDES, LINES, HEADS, DOTS = range(0, 80, 10)


class Pen:
    """Collects the shapes and labels of one panel.

    The *wall* is the panel's first plane. Lines are cut where they cross it, and the far part is
    painted beneath it, so that it shows dimly through.
    """

    def __init__(self, tape: Tape, camera: Camera, labels: Labels) -> None:
        self.tape, self.camera, self.labels = tape, camera, labels
        self.shapes: list[dict[str, Any]] = []
        self._wall: tuple[Any, Any] | None = None

    def set_wall(self, through: Any, a: Any, b: Any) -> None:
        stretch = self.camera.stretch
        normal = stretch.T @ by_hand.unit(by_hand.cross(stretch @ a, stretch @ b))
        facing = where(normal @ (self.camera.eye - through) < 0, -1, 1)
        self._wall = through, normal * facing

    def spot(self, point: Any) -> Spot:
        x, y, near = self.camera.project(point)
        if self._wall is None:
            return Spot(x, y, near)
        through, normal = self._wall
        # What lies in the wall counts as in front of it, in spite of rounding.
        return Spot(x, y, near, (normal @ (point - through) + 1e-6) * near)

    def line(self, a: Spot, b: Spot, style: Style, layer: int = LINES) -> None:
        """A segment, or a run of segments. Those that meet end to end are joined."""
        if layer >= GUIDES:
            self.labels.avoid_line(a, b, style)
        if self._wall is None or layer < GUIDES:
            return self.shape("line", [a, b], style, layer)
        cut = a.towards(b, clip(a.height / (a.height - b.height + 1e-300), 0, 1))
        for side, part_layer in ((-1, BEHIND), (1, layer)):
            kept = [end.height * side >= 0 for end in (a, b)]
            ends = [
                Spot(where(keep, end.x, cut.x), where(keep, end.y, cut.y), end.near)
                for end, keep in zip((a, b), kept, strict=True)
            ]
            shown = maximum(*kept) * (ends[0].apart(ends[1]) > 0.01)
            self.shape("line", ends, style.but(when=style.when * shown), part_layer)

    def chain(self, run: Spot) -> tuple[Spot, Spot]:
        """The starts and ends of the segments that join a run of points."""
        count = max(self.tape.lift(part).size for part in run)
        index = self.tape.record("count", count - 1)
        return run.at(index), run.at(index + 1)

    def area(self, corners: list[Spot], style: Style, layer: int = AREAS) -> None:
        """A filled polygon, on the side of the wall where its middle is."""
        height = total(sum(corner.height for corner in corners))
        self.shape("area", corners, style, where(height >= 0, layer, BEHIND))

    def dots(self, at: Spot, radius: float, style: Style, hollow: bool = False) -> None:
        self.labels.avoid_dots(at, 2 * radius + 2, style)
        sides = [(1, DOTS)]
        if self._wall is not None:
            sides = [(at.height < 0, BEHIND), (at.height >= 0, DOTS)]
        for shown, layer in sides:
            part = style.but(when=style.when * shown)
            self.shape("rings" if hollow else "dots", [at], part, layer, radius)

    def arrow(self, tail: Spot, tip: Spot, style: Style, size: float) -> None:
        along, down = tip.x - tail.x, tip.y - tail.y
        length = (along**2 + down**2 + 1e-12) ** 0.5
        share = minimum(size / length, 0.7)

        def corner(back: float, aside: float) -> Spot:
            x = tip.x - (along * back + down * aside) * share
            y = tip.y - (down * back - along * aside) * share
            return tip._replace(x=x, y=y)

        self.line(tail, tail.towards(tip, 1 - 0.7 * share), style)
        self.area([tip, corner(1, 0.36), corner(0.78, 0), corner(1, -0.36)], style, HEADS)

    def shape(self, kind: str, spots: list[Spot], style: Style, layer: Any, size: Any = 0) -> None:
        """Record a shape. A renderer skips the parts that have a NaN in them."""
        lift = self.tape.lift
        xs = [where(style.when, spots[0].x, np.nan), *(spot.x for spot in spots[1:])]
        near = lift(spots[0].near + spots[-1].near)
        flat = isinstance(layer, int) and layer in (BACKDROP, WALL)
        self.shapes.append(
            {
                "kind": kind,
                "x": [lift(x) for x in xs],
                "y": [lift(spot.y) for spot in spots],
                "radius": lift(size),
                "order": lift(layer if flat else layer + total(near) / near.size),
                "opacity": lift(style.opacity),
                "role": style.role,
                "width": style.width,
                "dashed": style.dashed,
            }
        )
