"""The bars of a bar chart."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import GUIDES, Pen
from geomreg_edu.figures.layout.screen import ScreenPoint
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Scalar
from geomreg_edu.figures.trace.functions import clip, where


def bar(
    stage: Stage,
    at: Scalar,
    value: Scalar,
    *,
    base: Scalar = 0,
    thickness: float = 0.62,
    sideways: bool = False,
    **options: Unpack[StyleOptions],
) -> None:
    """A bar from ``base`` to ``value`` in a plot, labelled at its end."""
    style = Style(opacity=0.85).given(options)

    def place(offset: float, level: Scalar) -> Array:
        if sideways:
            return stage.coordinates([level, at + offset])
        return stage.coordinates([at + offset, level])

    half = thickness / 2
    corners = [place(-half, base), place(half, base), place(half, value), place(-half, value)]
    stage.keep_in_frame(style, *corners)

    def draw(pen: Pen) -> None:
        outline = [pen.project(corner) for corner in corners]
        pen.area(outline, style)
        foot = pen.project(place(0, base))
        true_end = pen.project(place(0, value))
        left, top, right, bottom = pen.camera.bounds
        end = ScreenPoint(clip(true_end.x, left, right), clip(true_end.y, top, bottom))
        pen.labels.avoid_line(foot, end, style.but(width=8))

        # A slanted gap shows that the bar goes on beyond the axes.
        gap_style = Style("paper", when=style.when * (end.apart(true_end) > 1), width=3)
        across, down = foot.way_to(end)
        gap = []
        for side, pixels_from_end in ((outline[0], 15), (outline[1], 8)):
            share = 1 - pixels_from_end / foot.apart(end)
            gap.append(ScreenPoint(side.x + share * across, side.y + share * down))
        pen.shape("line", gap, gap_style, GUIDES)

        if style.label:
            label = pen.labels.new(style.label, style.role, small=True)
            outwards = where(value < base, -1, 1)
            if sideways:
                pen.labels.offer(label, end.x + outwards * (label.width / 2 + 4), end.y, style.when)
            else:
                pen.labels.offer(label, end.x, end.y - outwards * 10, style.when)

    stage.draw_later(draw)
