"""Reading the numbers that a reader passes to a figure."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.figures.trace.number_formats import round_step
from geomreg_edu.geometry import validation
from geomreg_edu.text import counted, listed

# Figures multiply squared lengths together, which must stay within float64.
SMALLEST = 1e-30
LARGEST = 1e30

ShapePattern: TypeAlias = tuple[int | None, ...]
"""The size of each axis, or None for any size."""


def numbers(value: object, name: str, shape: ShapePattern) -> np.ndarray:
    """A list, array, sympy matrix or table as finite floats of a given shape.

    Parameters
    ----------
    value
        What the reader passed.
    name
        What to call it in an error.
    shape
        The shape it must have; None allows any size. One column serves as a vector, and a
        vector as one column.
    """
    array = in_shape(value, name, shape)
    sizes = abs(np.atleast_1d(array)).max(axis=0)
    if np.any((sizes > 0) & (sizes < SMALLEST)):
        raise ValueError(f"{name} has a column with nothing above {SMALLEST:g}. Change its units.")
    return array


def require_pair(X: object, y: object, *, allow_y_alone: bool = True) -> None:
    """Refuse a reader's X with no y, or a y whose pandas rows are in another order.

    A y alone goes with the figure's own X, where that makes sense.
    """
    if not allow_y_alone and (X is None) != (y is None):
        raise ValueError("Give both X and y, or neither.")
    if X is not None and y is None:
        raise ValueError("Give a response y to go with your X.")
    validation.require_aligned(X, y)


def in_shape(value: object, name: str, shape: ShapePattern) -> np.ndarray:
    """As ``numbers``, but with no least size: a drag may leave any value near zero."""
    # A copy, since scenes change their arrays in place.
    array = np.array(validation.real_array(value, name), dtype=float)
    if len(shape) == 1 and array.ndim == 2 and 1 in array.shape:
        array = array.ravel()
    if len(shape) == 2 and array.ndim == 1:
        array = array[:, None]
    if not array.size or not _matches(array.shape, shape):
        raise ValueError(f"{name} must be {_in_words(shape)}, but is {_in_words(array.shape)}.")
    validation.finite(array, name)
    if abs(array).max() > LARGEST:
        raise ValueError(f"{name} has an entry beyond {LARGEST:g}. Change its units.")
    return array


def _matches(shape: tuple[int, ...], pattern: ShapePattern) -> bool:
    if len(shape) != len(pattern):
        return False
    return all(wanted in (None, size) for size, wanted in zip(shape, pattern, strict=True))


def _in_words(shape: ShapePattern) -> str:
    match shape:
        case ():
            return "one number"
        case (None,):
            return "a vector"
        case (int(length),):
            return f"a vector of {counted(length, 'number')}"
        case (None, None):
            return "a matrix"
        case (_, _):
            sizes = zip(shape, ("row", "column"), strict=True)
            parts = [counted(size, noun) for size, noun in sizes if size is not None]
            return f"a matrix with {listed(parts)}"
    return f"an array of shape {shape}"


def precision(values: ArrayLike) -> str:
    """The format that writes numbers of this size to about three digits, such as ".2f"."""
    power = math.floor(math.log10(np.abs(values).max() or 1))
    return f".{max(2 - power, 0)}f" if power > -6 else ".3g"


def column_names(X: ArrayLike) -> list[str]:
    """TeX for each column as the book writes it: a bold 1 for the ones, then x or x_1, x_2, ..."""
    are_ones = [bool(np.all(x == 1)) for x in np.transpose(X)]
    names = []
    number = 0
    for is_ones in are_ones:
        if is_ones:
            names.append(r"\mathbf{1}")
        elif are_ones.count(False) == 1:
            names.append("x")
        else:
            number += 1
            names.append(f"x_{{{number}}}")
    return names


def in_proportion(vector: ArrayLike, size: float, name: str) -> tuple[float, str]:
    """A round factor that brings a vector near a length, and the label of the scaled vector.

    A column of years would otherwise dwarf the rest of the picture. ``name`` is TeX.
    """
    length = float(np.linalg.norm(vector))
    if not length or 1 / 5 <= length / size <= 2:
        return 1.0, f"${name}$"
    ratio = round_step(max(size / length, length / size))
    factor = f"{ratio:.0f}"
    if ratio > 5000:
        power = round(math.log10(ratio))
        ratio = 10.0**power
        factor = f"10^{{{power}}}"
    if length > size:
        return 1 / ratio, f"${name}/{factor}$"
    times = r"\cdot " if name.startswith(r"\mathbf") else r"\,"
    return ratio, f"${factor}{times}{name}$"
