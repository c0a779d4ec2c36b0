"""Words that stand alone."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.screen import ABOVE
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Vector


def text(stage: Stage, at: Vector, words: str, **options: Unpack[StyleOptions]) -> None:
    """A label near a point, with no mark."""
    style = Style(label=words).given(options)
    anchor = stage.coordinates(at)
    stage.keep_in_frame(style, anchor)

    def draw(pen: Pen) -> None:
        pen.labels.beside(pen.project(anchor), ABOVE, style, gap=2)

    stage.draw_later(draw)
