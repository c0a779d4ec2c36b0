"""Words that stand alone."""

from typing import Unpack

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.screen import ABOVE
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Vector


def text(canvas: Canvas, at: Vector, words: str, **options: Unpack[StyleOptions]) -> None:
    """A label near a point, with no mark."""
    style = Style(label=words).given(options)
    anchor = canvas.coordinates(at)
    canvas.keep_in_frame(style, anchor)

    def draw(pen: Pen) -> None:
        pen.labels.beside(pen.project(anchor), ABOVE, style, gap=2)

    canvas.draw_later(draw)
