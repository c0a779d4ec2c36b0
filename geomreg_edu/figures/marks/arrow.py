"""Arrows."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import HEADS, Pen
from geomreg_edu.figures.layout.screen import ScreenPoint
from geomreg_edu.figures.layout.stage import Points, Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.marks.segment import label_along
from geomreg_edu.figures.trace.functions import minimum


def arrow(
    stage: Stage,
    tip: Points,
    start: Points | None = None,
    *,
    along: bool = False,
    **options: Unpack[StyleOptions],
) -> None:
    """An arrow from ``start`` (the origin) to ``tip``, labelled at its tip or ``along`` it."""
    style = Style(width=2.5).given(options)
    tail = stage.coordinates(start)
    head = stage.coordinates(tip)
    stage.keep_in_frame(style, tail, head)

    def draw(pen: Pen) -> None:
        a = pen.project(tail)
        b = pen.project(head)
        _draw_arrow(pen, a, b, style)
        if along:
            label_along(pen, a, b, style)
        else:
            pen.labels.beside(b, a.way_to(b), style)

    stage.draw_later(draw)


def _draw_arrow(pen: Pen, tail: ScreenPoint, tip: ScreenPoint, style: Style) -> None:
    across, down = tail.way_to(tip)
    length = (across**2 + down**2 + 1e-12) ** 0.5
    head_pixels = 6 + 3 * style.width
    head_share = minimum(head_pixels / length, 0.7)

    def corner(back: float, aside: float) -> ScreenPoint:
        """A point near the tip, in lengths of the head."""
        x = tip.x - (across * back + down * aside) * head_share
        y = tip.y - (down * back - across * aside) * head_share
        return tip._replace(x=x, y=y)

    pen.line(tail, tail.towards(tip, 1 - 0.7 * head_share), style)
    pen.area([tip, corner(1, 0.36), corner(0.78, 0), corner(1, -0.36)], style, HEADS)
