"""Segments, and the thin ones that lead the eye."""

from typing import Unpack

from geomreg_edu.figures.layout.pen import GUIDES, LINES, Pen
from geomreg_edu.figures.layout.screen import Offset, ScreenPoint
from geomreg_edu.figures.layout.stage import Points, Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.trace import Array, Scalar
from geomreg_edu.figures.trace.functions import apply

GUIDE_STYLE = Style("muted", dashed=True, width=1.1)


def segment(stage: Stage, a: Points, b: Points, **options: Unpack[StyleOptions]) -> None:
    """The segment from a to b; or one for each row, if they are arrays of points."""
    style = Style(width=2).given(options)
    _add_segment(stage, stage.coordinates(a), stage.coordinates(b), style, LINES)


def guide(stage: Stage, a: Points, b: Points, **options: Unpack[StyleOptions]) -> None:
    """A thin dashed segment that leads the eye, beneath the other lines."""
    style = GUIDE_STYLE.given(options)
    _add_segment(stage, stage.coordinates(a), stage.coordinates(b), style, GUIDES)


def drop(stage: Stage, point: Points, level: Scalar = 0, **options: Unpack[StyleOptions]) -> None:
    """A guide from a point (or points) straight down to where its last coordinate is level."""
    style = GUIDE_STYLE.given(options)
    top = stage.coordinates(point)
    foot = stage.coordinates([*top[:-1], level])
    _add_segment(stage, top, foot, style, GUIDES)
    stage.draw_later(lambda pen: pen.dots(pen.project(foot), 1.8, style))


def label_along(pen: Pen, a: ScreenPoint, b: ScreenPoint, style: Style) -> None:
    """Put the style's label beside the middle of a segment, or of the first of a run."""
    if not style.label:
        return
    a, b = a.at(0), b.at(0)
    anchors = a.towards(b, pen.tape.lift([0.5, 0.65, 0.35]))
    sideways = Offset(a.y - b.y, b.x - a.x)
    # The name of a segment that has shrunk to a point would seem to belong to another mark.
    long_enough = a.apart(b) > 6
    shown = style.but(when=apply("at", style.when, 0) * long_enough)
    pen.labels.beside(anchors, sideways, shown, gap=6)


def _add_segment(stage: Stage, start: Array, end: Array, style: Style, layer: int) -> None:
    stage.keep_in_frame(style, start, end)

    def draw(pen: Pen) -> None:
        a = pen.project(start)
        b = pen.project(end)
        pen.line(a, b, style, layer)
        label_along(pen, a, b, style)

    stage.draw_later(draw)
