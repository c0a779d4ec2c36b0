"""Parallelograms and parallelepipeds."""

from itertools import combinations, product
from typing import TypeAlias, Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ABOVE, ScreenPoint
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Scalar, Vector
from geomreg_edu.figures.trace.functions import maximum, where
from geomreg_edu.geometry import by_hand

LIGHT = by_hand.unit([-0.45, 1.0, 0.1])
SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))

Corner: TypeAlias = tuple[int, ...]
"""For each edge, 1 if the way to the corner goes along it, and 0 if not."""
Face: TypeAlias = tuple[int, int]
"""The edge that leaves the face, and the end of that edge at which the face lies."""


def box(
    stage: Stage, *edges: Vector, start: Vector | None = None, **options: Unpack[StyleOptions]
) -> None:
    """The parallelogram on two edges, or the parallelepiped on three, from ``start``."""
    count = len(edges)
    if not 2 <= count <= stage.dimension:
        raise ValueError(f"A box here takes from 2 to {stage.dimension} edges.")
    style = Style("space", width=1.1).given(options)
    matrix = np.column_stack([stage.coordinates(edge) for edge in edges])
    base = stage.coordinates(start)
    points = {corner: base + matrix @ corner for corner in product((0, 1), repeat=count)}
    stage.keep_in_frame(style, *points.values())

    def draw(pen: Pen) -> None:
        seen = {corner: pen.project(point) for corner, point in points.items()}
        if count == 2:
            pen.area([seen[corner] for corner in SQUARE], style.faded(0.16))
            facing = {}
        else:
            facing = _draw_faces(pen, matrix, points, seen, style)
        for a, b in combinations(seen, 2):
            shared_faces = [(axis, a[axis]) for axis in range(count) if a[axis] == b[axis]]
            if len(shared_faces) == count - 1:
                in_front = maximum(*(facing[face] for face in shared_faces)) if facing else 1
                pen.line(seen[a], seen[b], style.faded(0.3 + 0.7 * in_front), GUIDES)
        first, *_, opposite = seen.values()
        pen.labels.beside(first.towards(opposite, 0.5), ABOVE, style, gap=-7)

    stage.draw_later(draw)


def _draw_faces(
    pen: Pen,
    matrix: Array,
    points: dict[Corner, Array],
    seen: dict[Corner, ScreenPoint],
    style: Style,
) -> dict[Face, Scalar]:
    """Shade the faces that are turned to the eye, and return which those are."""
    handedness = where(by_hand.determinant(matrix) < 0, -1, 1)
    facing = {}
    for axis, end in product(range(3), (0, 1)):
        corners = [tuple(np.roll((end, i, j), axis)) for i, j in SQUARE]
        outwards = 1 if end else -1
        normal = by_hand.cross(matrix[:, axis - 2], matrix[:, axis - 1]) * outwards
        to_eye = pen.camera.eye - points[corners[0]]
        facing[axis, end] = (normal @ to_eye) * handedness > 0
        lit = abs(by_hand.unit(pen.camera.stretch @ normal) @ LIGHT)
        shade = style.only_when(facing[axis, end]).faded(0.36 - 0.28 * lit)
        pen.area([seen[corner] for corner in corners], shade)
    return facing
