"""Ellipses, alone and as the contours of a bowl."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from geomreg_edu.figures.layout.pen import GUIDES
from geomreg_edu.figures.layout.stage import Stage
from geomreg_edu.figures.layout.style import Style, StyleOptions
from geomreg_edu.figures.marks.curve import POINTS, add_path
from geomreg_edu.figures.trace import Array, Scalar, Vector
from geomreg_edu.figures.trace.functions import bearing, direction, maximum, minimum


def ellipse(
    stage: Stage,
    centre: Vector,
    a: Vector,
    b: Vector,
    *,
    fill: float = 0.1,
    **options: Unpack[StyleOptions],
) -> None:
    """The points centre + a cos t + b sin t. The vectors a and b need not be perpendicular."""
    style = Style().given(options)
    add_path(stage, _ring(stage, centre, a, b), style, GUIDES, fill)


def contours(
    stage: Stage,
    centre: Vector,
    G: Array | Sequence[Vector],
    levels: Scalar | Vector,
    **options: Unpack[StyleOptions],
) -> None:
    """Where the bowl (v − centre)ᵀ G (v − centre) has each level. G may be singular."""
    style = Style("muted", width=1.1, framed=False).given(options)
    (a, b), (_, c) = G
    # The two eigenvalues of G. A trough is drawn as a very long bowl.
    steep = (a + c) / 2 + (((a - c) / 2) ** 2 + b**2) ** 0.5
    gentle = maximum((a * c - b**2) / steep, steep * 1e-8)
    across = direction(bearing(a - c, 2 * b) / 2)
    along = np.array([-across[1], across[0]])
    for level in np.atleast_1d(np.asarray(levels, dtype=object)):
        short = (level / steep) ** 0.5
        long = minimum((level / gentle) ** 0.5, 1e4 * short)
        ring = _ring(stage, centre, along * long, across * short)
        add_path(stage, ring, style, GUIDES, fill=0.045)
        style = style.but(label="")  # only the first is named


def _ring(stage: Stage, centre: Vector, a: Vector, b: Vector) -> Array:
    cos, sin = direction(stage.tape.linspace(0, 360, POINTS))
    return stage.coordinates(centre) + stage.coordinates(a) * cos + stage.coordinates(b) * sin
