"""Flat pieces: planes, polygons and bars."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import AREAS, GUIDES, WALL, Pen
from geomreg_edu.figures.layout.screen import Spot
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.functions import apply, clip, floor, maximum, run_of, start_of, where
from geomreg_edu.figures.trace.numerals import round_step
from geomreg_edu.geometry import by_hand


@dataclass(eq=False)
class Sheet:
    """The drawn part of a plane: through + s a + t b, with s and t in the rows of ``extent``."""

    through: Any
    a: Any
    b: Any
    extent: Any
    style: Style
    stretches: bool

    def at(self, s: Any, t: Any) -> Any:
        return self.through + self.a * s + self.b * t

    def corners(self) -> list[Any]:
        (left, right), (low, high) = self.extent
        return [self.at(left, low), self.at(right, low), self.at(right, high), self.at(left, high)]

    def cover(self, points: Any) -> None:
        """Unless the scene chose the extent, make it hold the shadows of these points."""
        if self.stretches:
            shadows = (points - start_of(self.through)) @ start_of([self.a, self.b]).T
            low, high = shadows.min(axis=0), shadows.max(axis=0)
            size = max(*(high - low), np.ptp(points, axis=0).max() / 2)
            half = np.maximum((high - low) / 2 + 0.12 * size, 0.38 * size)
            step = round_step(size / 10)
            ends = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])
            self.extent = np.round(ends / step) * step


class Planes(Canvas):
    def plane(
        self, a: Any, b: Any, through: Any = None, *, extent: Any = None, **look: Unpack[Look]
    ) -> None:
        """The plane along directions a and b, through a point (the origin), in a 3-D panel.

        It is as large as the other marks need, with a square grid. With ``extent=((s0, s1),
        (t0, t1))`` it is through + s a + t b, and its grid follows a and b. What lies behind a
        panel's first plane shows dimly through it.
        """
        if self.dimension != 3:
            raise ValueError("A plane needs a 3-D panel: use space() or plot3d(), or polygon().")
        style = Style("space", width=1).given(look)
        a, b = self._point(a), self._point(b)
        if extent is None:
            a, b = (by_hand.unit(q) for q in by_hand.gram_schmidt(np.column_stack([a, b])).T)
        sheet = Sheet(self._point(through), a, b, extent, style, stretches=extent is None)
        self._sheets.append(sheet)
        self._drawings.append(lambda pen: _draw_sheet(pen, sheet, sheet is self._sheets[0]))

    def polygon(self, corners: Any, *, fill: float = 0.14, **look: Unpack[Look]) -> None:
        """A filled polygon. ``width=0`` leaves out its outline."""
        style = Style(width=1).given(look)
        corners = [self._point(corner) for corner in corners]
        self._keep(style, *corners)

        def draw(pen: Pen) -> None:
            spots = [pen.spot(corner) for corner in corners]
            pen.area(spots, style.faded(fill))
            for a, b in pairwise([*spots, spots[0]] if style.width else []):
                pen.line(a, b, style, GUIDES)
            pen.labels.beside(pen.spot(sum(corners) / len(corners)), (0, -1), style, gap=-7)

        self._drawings.append(draw)

    def bar(
        self,
        at: Any,
        value: Any,
        *,
        base: Any = 0,
        thickness: float = 0.62,
        sideways: bool = False,
        **look: Unpack[Look],
    ) -> None:
        """A bar from ``base`` to ``value`` in a plot, labelled at its end."""
        style = Style(opacity=0.85).given(look)

        def place(offset: float, level: Any) -> Any:
            return self._point([at + offset, level][:: -1 if sideways else 1])

        half = thickness / 2
        corners = [place(-half, base), place(half, base), place(half, value), place(-half, value)]
        self._keep(style, *corners)

        def draw(pen: Pen) -> None:
            pen.area([pen.spot(corner) for corner in corners], style)
            foot, whole = pen.spot(place(0, base)), pen.spot(place(0, value))
            left, top, right, bottom = pen.camera.box
            end = Spot(clip(whole.x, left, right), clip(whole.y, top, bottom))
            pen.labels.avoid_line(foot, end, style.but(width=8))
            # A slanted gap shows that the bar goes on beyond the axes.
            cut = Style("paper", when=style.when * (end.apart(whole) > 1), width=3)
            sides = [pen.spot(place(side, base)) for side in (-half, half)]
            way = (end.x - foot.x, end.y - foot.y)
            shares = [1 - back / foot.apart(end) for back in (15, 8)]
            gap = [
                Spot(a.x + k * way[0], a.y + k * way[1]) for a, k in zip(sides, shares, strict=True)
            ]
            pen.shape("line", gap, cut, GUIDES)
            if style.label:
                label = pen.labels.new(style.label, style.role, small=True)
                outwards = where(value < base, -1, 1)
                x = end.x + sideways * outwards * (label.width / 2 + 4)
                y = end.y - (not sideways) * outwards * 10
                pen.labels.offer(label, x, y, style.when)

        self._drawings.append(draw)


def _rulings(pen: Pen, ends: Any, longest: Any) -> Any:
    """A run of round positions from the low end of a plane's side. Some pass the high end."""
    low, high = ends
    # The cells are square, unless the sides are so unlike that they must be in different units.
    size = high - low if 0 < 5 * start_of(high - low) < start_of(longest) else longest
    # A plane that grows keeps about as many lines, by doubling their spacing.
    doublings = floor(apply("log", size / start_of(size)) / np.log(2) + 0.5)
    step = round_step(float(start_of(size)) / 9) * 2**doublings
    return (floor(low / step) + 1 + pen.tape.record("count", 20)) * step


def _draw_sheet(pen: Pen, sheet: Sheet, is_wall: bool) -> None:
    style, layer = sheet.style, WALL if is_wall else AREAS
    spots = [pen.spot(corner) for corner in sheet.corners()]
    if is_wall:
        veil = "sheet" if style.role == "space" else "paper"
        pen.shape("area", spots, style.but(role=veil).faded(0.68), layer)
    if not is_wall or style.role != "space":
        pen.shape("area", spots, style.faded(0.15), layer)
    (left, right), (low, high) = sheet.extent
    longest = maximum(right - left, high - low)
    s, t = (_rulings(pen, ends, longest) for ends in sheet.extent)
    across = sheet.at(s, low), sheet.at(s, high), s < right
    for a, b, inside in (across, (sheet.at(left, t), sheet.at(right, t), t < high)):
        rule = style.but(width=0.7, when=style.when * inside).faded(0.22)
        pen.line(pen.spot(a), pen.spot(b), rule, layer)
    for a, b in pairwise([*spots, spots[0]]):
        pen.line(a, b, style.faded(0.6), layer)
        pen.labels.avoid_line(a, b, style.faded(0.4))
    corners = Spot(*map(run_of, zip(*spots[1:], spots[0], strict=True)))
    middle = spots[0].towards(spots[2], 0.5)
    inward = middle.x - corners.x, middle.y - corners.y
    pen.labels.beside(corners.towards(middle, 0.12), inward, style, patient=True)
