"""What a panel can draw: one kind of mark in each file.

A mark is a function of a ``Stage``. It checks its arguments, says which points the frame must
hold, and leaves a function that draws with a ``Pen``; ``point.py`` is the plainest. To add one,
write its file and name it in ``View``, below. No renderer needs to know of it.
"""

from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.marks.angle import angle, right_angle
from geomreg_edu.figures.marks.annotation import text
from geomreg_edu.figures.marks.arrow import arrow
from geomreg_edu.figures.marks.ball import ball
from geomreg_edu.figures.marks.bar import bar
from geomreg_edu.figures.marks.box import box
from geomreg_edu.figures.marks.cone import cone
from geomreg_edu.figures.marks.curve import curve, path
from geomreg_edu.figures.marks.ellipse import contours, ellipse
from geomreg_edu.figures.marks.handle import handle
from geomreg_edu.figures.marks.line import line
from geomreg_edu.figures.marks.plane import plane
from geomreg_edu.figures.marks.point import cloud, point
from geomreg_edu.figures.marks.polygon import polygon
from geomreg_edu.figures.marks.segment import drop, guide, segment
from geomreg_edu.figures.marks.surface import surface


class View(Stage):
    """What a scene draws on: a panel's stage, with each mark as a method."""

    angle = angle
    arrow = arrow
    ball = ball
    bar = bar
    box = box
    cloud = cloud
    cone = cone
    contours = contours
    curve = curve
    drop = drop
    ellipse = ellipse
    guide = guide
    handle = handle
    line = line
    path = path
    plane = plane
    point = point
    polygon = polygon
    right_angle = right_angle
    segment = segment
    surface = surface
    text = text
