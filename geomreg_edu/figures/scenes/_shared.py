"""Data and helpers that the figures of several chapters use."""

import numpy as np

from geomreg_edu.figures import Array, View, in_proportion, literal
from geomreg_edu.geometry import by_hand

# The worked example of the chapters on holding a predictor fixed, and on tests.
ROOMS_AND_AREA = np.array([[1.0, 4], [3, 6], [1, 6], [5, 10], [3, 10], [5, 12]])
RENT = np.array([13.0, 13, 17, 23, 27, 27])


def orthonormal(X: Array) -> Array:
    """The columns of X, made perpendicular in turn and scaled to length 1."""
    return np.column_stack([by_hand.unit(q) for q in by_hand.gram_schmidt(X).T])


def shortened(name: str) -> str:
    """A column's name as a label that leaves room for the picture."""
    return literal(name if len(name) < 19 else name[:17] + "…")


def draw_columns(view: View, X: Array, names: list[str], size: float) -> str:
    """Draw two columns beside a response of this size, and return any remark that they need."""
    for x, name in zip(X.T, names, strict=True):
        factor, label = in_proportion(x, size / 1.5, name)
        view.arrow(x * factor, role="predictor", label=label, width=1.8)
    if by_hand.polar_sine(X) > 0.05:
        return ""
    q = by_hand.gram_schmidt(X)[:, 1]
    factor, label = in_proportion(q, size / 2, "q_2")
    view.arrow(q * factor, role="predictor", label=label, width=1.2, dashed=True)
    return "The columns nearly share a line; $q_2$ is the part of the second that leaves it."
