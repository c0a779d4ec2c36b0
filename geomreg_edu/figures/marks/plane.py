"""Planes in three dimensions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import AREAS, WALL, Pen
from geomreg_edu.figures.layout.screen import ScreenPoint
from geomreg_edu.figures.layout.stage import PlanePatch, Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Live, Scalar, Tape, Vector
from geomreg_edu.figures.trace.functions import apply, floor, maximum, run_of, start_of
from geomreg_edu.figures.trace.number_formats import round_step
from geomreg_edu.geometry import by_hand


def plane(
    stage: Stage,
    a: Vector,
    b: Vector,
    through: Vector | None = None,
    *,
    extent: Array | Sequence[Vector] | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """The plane along directions a and b, through a point (the origin), in a 3-D panel.

    It is as large as the other marks need, with a square grid. With ``extent=((s0, s1),
    (t0, t1))`` it is through + s a + t b, and its grid follows a and b. What lies behind a
    panel's first plane shows dimly through it.
    """
    if stage.dimension != 3:
        raise ValueError("A plane needs a 3-D panel: use space() or plot3d(), or polygon().")
    style = Style("space", width=1).given(options)
    first = stage.coordinates(a)
    second = stage.coordinates(b)
    base = stage.coordinates(through)
    if extent is None:
        first, second = by_hand.gram_schmidt(np.column_stack([first, second])).T
        patch = PlanePatch(
            base, by_hand.unit(first), by_hand.unit(second), (), style, stretches=True
        )
    else:
        patch = PlanePatch(base, first, second, extent, style, stretches=False)
    is_wall = not stage.patches
    stage.patches.append(patch)

    def draw(pen: Pen) -> None:
        layer = WALL if is_wall else AREAS
        corners = [pen.project(corner) for corner in patch.corners()]
        if is_wall:
            veil = "sheet" if style.role == "space" else "paper"
            pen.shape("area", corners, style.but(role=veil).faded(0.68), layer)
        if not is_wall or style.role != "space":
            pen.shape("area", corners, style.faded(0.15), layer)
        _draw_grid(pen, patch, layer)
        for start, end in pairwise([*corners, corners[0]]):
            pen.line(start, end, style.faded(0.6), layer)
            pen.labels.avoid_line(start, end, style.faded(0.4))
        _label_a_corner(pen, corners, style)

    stage.draw_later(draw)


def _draw_grid(pen: Pen, patch: PlanePatch, layer: int) -> None:
    (left, right), (low, high) = patch.extent
    longest = maximum(right - left, high - low)
    s = _rulings(pen.tape, left, right, longest)
    t = _rulings(pen.tape, low, high, longest)
    faint = patch.style.but(width=0.7).faded(0.22)
    for start, end, inside in (
        (patch.at(s, low), patch.at(s, high), s < right),
        (patch.at(left, t), patch.at(right, t), t < high),
    ):
        pen.line(pen.project(start), pen.project(end), faint.only_when(inside), layer)


def _rulings(tape: Tape, low: Scalar, high: Scalar, longest: Scalar) -> Live:
    """A run of round positions from the low end of a plane's side. Some pass the high end."""
    side = high - low
    # The cells are square, unless the sides are so unlike that they must be in different units.
    size = side if 0 < 5 * start_of(side) < start_of(longest) else longest
    # A plane that grows keeps about as many lines, by doubling their spacing.
    doublings = floor(apply("log", size / start_of(size)) / np.log(2) + 0.5)
    step = round_step(float(start_of(size)) / 9) * 2**doublings
    return (floor(low / step) + 1 + tape.arange(20)) * step


def _label_a_corner(pen: Pen, corners: list[ScreenPoint], style: Style) -> None:
    """Put the label just inside whichever corner is free."""
    in_order = [*corners[1:], corners[0]]
    parts = zip(*in_order, strict=True)
    run = ScreenPoint(*(pen.tape.lift(run_of(part)) for part in parts))
    middle = corners[0].towards(corners[2], 0.5)
    pen.labels.beside(run.towards(middle, 0.12), run.way_to(middle), style, patient=True)
