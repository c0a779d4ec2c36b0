"""Curved surfaces, as a shaded mesh."""

from collections.abc import Callable
from typing import Unpack

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ABOVE_RIGHT, ScreenPoint
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.marks.curve import point_or_graph
from geomreg_edu.figures.trace import Array, Scalar, Tape, Vector
from geomreg_edu.figures.trace.functions import floor

WIRES = 13  # across a surface, each way
STEPS = 24  # along each wire


def surface(
    stage: Stage,
    f: Callable[[Scalar, Scalar], Scalar | Vector],
    s: Vector,
    t: Vector,
    **options: Unpack[StyleOptions],
) -> None:
    """A mesh of the points ``f(s, t)`` over two ranges; or the graph of f, for a number."""
    style = Style("space", width=0.8).given(options)

    def at(s_share: Scalar, t_share: Scalar) -> Array:
        u = s[0] + s_share * (s[1] - s[0])
        v = t[0] + t_share * (t[1] - t[0])
        return stage.coordinates(point_or_graph(f(u, v), u, v))

    wire, step = _cells(stage.tape, WIRES, STEPS)
    fixed = wire / (WIRES - 1)
    start = step / STEPS
    end = (step + 1) / STEPS
    wires_along_t = at(fixed, start), at(fixed, end)
    wires_along_s = at(start, fixed), at(end, fixed)
    row, column = _cells(stage.tape, STEPS, STEPS)
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    corners = [at((row + i) / STEPS, (column + j) / STEPS) for i, j in square]
    stage.keep_in_frame(style, *wires_along_t)

    def draw(pen: Pen) -> None:
        shade_cells(pen, [pen.project(corner) for corner in corners], style)
        for a, b in (wires_along_t, wires_along_s):
            pen.line(pen.project(a), pen.project(b), style.faded(0.55), GUIDES)
        pen.labels.beside(pen.project(at(1, 1)), ABOVE_RIGHT, style)

    stage.draw_later(draw)


def shade_cells(pen: Pen, corners: list[ScreenPoint], style: Style) -> None:
    """Fill the cells of a curved surface. Its two sides go apart, or their overlap would cancel."""
    a, b, c = corners[:3]
    clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)
    for side in (clockwise, 1 - clockwise):
        pen.area(corners, style.only_when(side).faded(0.11))


def _cells(tape: Tape, rows: int, columns: int) -> tuple[Scalar, Scalar]:
    """Runs of the row and the column of each cell of a grid."""
    index = tape.arange(rows * columns)
    row = floor(index / columns)
    return row, index - row * columns
