"""Every operation that a figure can record. ``browser/operations.js`` holds the same table.

A value is one number or a *run* of numbers, such as the heights of all the points of a cloud.
Arithmetic on a run acts on each of its entries, so a whole curve costs as little as one point.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Value: TypeAlias = float | np.ndarray
"""One number, or a run of them."""


def _at(run: Value, index: Value) -> Value:
    entries = np.atleast_1d(run)
    nearest = np.floor(np.nan_to_num(index) + 0.5)
    return entries[np.clip(nearest, 0, len(entries) - 1).astype(int)]


def _overlap(x: Value, y: Value, width: float, height: float, *boxes: Value) -> Value:
    """For a box centred at each (x, y), the area that it shares with all the other boxes."""
    xs, ys, widths, heights = boxes

    def shared(centres: Value, size: float, others: Value, sizes: Value) -> Value:
        apart = abs(np.reshape(centres, (-1, 1)) - others)
        return np.clip((size + sizes) / 2 - apart, 0, np.minimum(size, sizes))

    return np.nansum(shared(x, width, xs, widths) * shared(y, height, ys, heights), axis=1)


def _crossing(x: Value, y: Value, width: float, height: float, *segments: Value) -> Value:
    """For a box centred at each (x, y), the weighted length of all the segments inside it."""
    xs, ys, acrosses, downs, weights = segments
    # The shares of the way along each segment at which it enters the box, and leaves it.
    enters: Value = 0.0
    leaves: Value = 1.0
    # A segment that only runs along an edge is outside. This is decided as a browser decides it.
    is_near: bool | np.ndarray = True
    for centres, size, starts, steps in ((x, width, xs, acrosses), (y, height, ys, downs)):
        column = np.reshape(centres, (-1, 1))
        is_near &= abs(column - (starts + steps / 2)) < (size + np.abs(steps)) / 2
        rate = 1 / np.where(steps == 0, 1e-9, steps)
        middle = (column - starts) * rate
        half = abs(size / 2 * rate)
        enters = np.maximum(enters, middle - half)
        leaves = np.minimum(leaves, middle + half)
    inside = np.maximum(leaves - enters, 0) * is_near
    return np.nansum(inside * np.hypot(acrosses, downs) * weights, axis=1)


OPERATIONS: dict[str, Callable[..., ArrayLike]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "<": np.less,
    "<=": np.less_equal,
    "==": np.equal,
    "pow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "atan2": np.arctan2,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "sin": np.sin,
    "cos": np.cos,
    "exp": np.exp,
    "log": np.log,
    "floor": np.floor,
    "if": lambda condition, yes, no: np.where(np.greater(condition, 0), yes, no),
    # The rest make, index and reduce runs.
    "count": np.arange,
    "join": lambda *parts: np.hstack(parts),
    "at": _at,
    "sum": np.sum,
    "argmin": lambda run: np.argmin(np.where(np.isnan(run), np.inf, run)),
    "overlap": _overlap,
    "crossing": _crossing,
}


def compute(name: str, *values: Value) -> Value:
    """Apply one operation as a browser would: in float64, where 1/0 is infinite."""
    with np.errstate(all="ignore"):
        result = np.asarray(OPERATIONS[name](*values), dtype=float)
    return result.item() if result.size == 1 else result
