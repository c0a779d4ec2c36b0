"""Boxes, surfaces, balls and cones."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import AREAS, GUIDES, Pen
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.functions import apply, direction, floor, maximum, where
from geomreg_edu.geometry import by_hand

MESH, FINE = 13, 25  # lines across a surface, and points along each
LIGHT = by_hand.unit([-0.45, 1.0, 0.1])


class Solids(Canvas):
    def box(self, *edges: Any, start: Any = None, **look: Unpack[Look]) -> None:
        """The parallelogram on two edges, or the parallelepiped on three, from ``start``."""
        if not 2 <= len(edges) <= self.dimension:
            raise ValueError(f"A box here takes from 2 to {self.dimension} edges.")
        style = Style("space", width=1.1).given(look)
        matrix = np.column_stack([self._point(edge) for edge in edges])
        corners = {
            steps: self._point(start) + matrix @ steps
            for steps in product((0, 1), repeat=len(edges))
        }
        self._keep(style, *corners.values())
        self._drawings.append(lambda pen: _draw_box(pen, corners, matrix, style))

    def surface(self, f: Callable[[Any, Any], Any], s: Any, t: Any, **look: Unpack[Look]) -> None:
        """A mesh of the points ``f(s, t)`` over two ranges; or the graph of f, for a number."""
        style = Style("space", width=0.8).given(look)

        def at(across: Any, along: Any) -> Any:
            u, v = s[0] + across * (s[1] - s[0]), t[0] + along * (t[1] - t[0])
            point = f(u, v)
            return self._point(point if np.iterable(point) else [u, v, point])

        line, step = self._grid(MESH, FINE - 1)
        line, ends = line / (MESH - 1), [(step + i) / (FINE - 1) for i in (0, 1)]
        wires = [[at(line, end) for end in ends], [at(end, line) for end in ends]]
        row, column = self._grid(FINE - 1, FINE - 1)
        steps = ((0, 0), (1, 0), (1, 1), (0, 1))
        cells = [at((row + i) / (FINE - 1), (column + j) / (FINE - 1)) for i, j in steps]
        self._keep(style, *wires[0])

        def draw(pen: Pen) -> None:
            _shade(pen, [pen.spot(corner) for corner in cells], style)
            for a, b in wires:
                pen.line(pen.spot(a), pen.spot(b), style.faded(0.55), GUIDES)
            pen.labels.beside(pen.spot(at(1, 1)), (1, -1), style)

        self._drawings.append(draw)

    def ball(self, centre: Any, radius: Any, **look: Unpack[Look]) -> None:
        """A translucent ball, or a disc in two dimensions."""
        style, centre = Style("muted", width=1).given(look), self._point(centre)
        ways = np.array([way for way in product((-1, 0, 1), repeat=self.dimension) if any(way)])
        ways = ways / np.linalg.norm(ways, axis=1, keepdims=True)
        self._keep(style, centre + self._point(ways) * radius)

        def draw(pen: Pen) -> None:
            cos, sin = direction(self._spread(0, 360, 73))
            rim = np.array([cos, sin])
            if self.dimension == 3:
                # The outline is the circle where lines from the eye touch the ball.
                to_eye = pen.camera.eye - centre
                nearer = radius**2 / (to_eye @ to_eye)
                a, b = _across(to_eye)
                rim = (
                    to_eye * (radius / (to_eye @ to_eye))
                    + (a * cos + b * sin) * (1 - nearer) ** 0.5
                )
            edge, middle = pen.spot(centre + rim * radius), pen.spot(centre)
            outline = pen.chain(Spot(edge.x, edge.y, *middle[2:]))
            pen.area(list(outline), style.faded(0.1))
            pen.line(*outline, style.faded(0.7), GUIDES)
            if self.dimension == 3:
                right, _, front = pen.camera.stretch * pen.camera.radius
                equator = pen.spot(centre + (right * cos + front * sin) * radius)
                pen.line(*pen.chain(equator), style.faded(0.35), GUIDES)
            corner = apply("argmin", edge.y - edge.x)
            pen.labels.beside(edge.at(corner), (1, -1), style, gap=4)

        self._drawings.append(draw)

    def cone(self, axis: Any, degrees: Any, at: Any = None, **look: Unpack[Look]) -> None:
        """In 3-D, the vectors as long as ``axis`` and at an angle to it, from an apex."""
        style = Style("muted", width=1).given(look)
        axis, at = self._point(axis), self._point(at)
        sides = [side * by_hand.length(axis) for side in _across(axis)]
        height, spread = direction(degrees)

        def rim(count: int) -> Any:
            cos, sin = direction(self._spread(0, 360, count))
            return at + axis * height + (sides[0] * cos + sides[1] * sin) * spread

        self._keep(style, at, rim(13))

        def draw(pen: Pen) -> None:
            apex, edge = pen.spot(at), pen.chain(pen.spot(rim(73)))
            _shade(pen, [apex, *edge], style)
            pen.line(*edge, style.faded(0.8), GUIDES)
            pen.line(apex, pen.spot(rim(13)), style.but(width=0.7).faded(0.3), GUIDES)
            top = apply("argmin", edge[0].y)
            pen.labels.beside(edge[0].at(top), (0, -1), style)

        self._drawings.append(draw)

    def _grid(self, rows: int, columns: int) -> tuple[Any, Any]:
        """Runs of the row and the column of each cell of a grid."""
        index = self._tape.record("count", rows * columns)
        row = floor(index / columns)
        return row, index - row * columns


def _across(axis: Any) -> tuple[Any, Any]:
    """Two unit vectors, perpendicular to each other and to the axis."""
    axis = by_hand.unit(axis)
    side = by_hand.unit(by_hand.cross(axis, where(abs(axis[2]) > 0.9, [1, 0, 0], [0, 0, 1])))
    return side, by_hand.cross(axis, side)


def _shade(pen: Pen, corners: list[Spot], style: Style) -> None:
    """Fill the cells of a curved surface. Its two sides go apart, or their overlap would cancel."""
    a, b, c = corners[:3]
    facing = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)
    for side in (facing, ~facing):
        pen.area(corners, style.but(when=style.when * side).faded(0.11))


def _draw_box(pen: Pen, corners: dict[Any, Any], matrix: Any, style: Style) -> None:
    spots = {steps: pen.spot(corner) for steps, corner in corners.items()}
    count = matrix.shape[1]
    facing: dict[Any, Any] = {}
    if count == 2:
        pen.area([spots[steps] for steps in ((0, 0), (1, 0), (1, 1), (0, 1))], style.faded(0.16))
    else:
        handed = where(by_hand.determinant(matrix) < 0, -1, 1)
        for axis, end in product(range(3), (0, 1)):
            ring = [np.roll((end, i, j), axis) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
            normal = by_hand.cross(matrix[:, axis - 2], matrix[:, axis - 1]) * (2 * end - 1)
            towards = pen.camera.eye - corners[tuple(ring[0])]
            facing[axis, end] = (normal @ towards) * handed > 0
            lit = abs(by_hand.unit(pen.camera.stretch @ normal) @ LIGHT)
            face = style.but(when=style.when * facing[axis, end]).faded(0.36 - 0.28 * lit)
            pen.area([spots[tuple(steps)] for steps in ring], face, AREAS)
    for a, b in combinations(spots, 2):
        shared = [(axis, a[axis]) for axis in range(count) if a[axis] == b[axis]]
        if len(shared) == count - 1:
            seen = maximum(*(facing[face] for face in shared)) if facing else 1
            pen.line(spots[a], spots[b], style.faded(0.3 + 0.7 * seen), GUIDES)
    middle = spots[(0,) * count].towards(spots[(1,) * count], 0.5)
    pen.labels.beside(middle, (0, -1), style, gap=-7)
