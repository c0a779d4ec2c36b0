"""Reading the numbers that a reader passes to a figure."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from geomreg_edu.figures.trace.numerals import round_step
from geomreg_edu.geometry import validation

# Figures multiply squared lengths together, which must stay within float64.
SMALLEST, LARGEST = 1e-30, 1e30


def numbers(value: Any, name: str, shape: tuple[int | None, ...]) -> NDArray[np.float64]:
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
    array = finite(value, name, shape)
    sizes = abs(np.atleast_1d(array)).max(axis=0)
    if np.any((sizes > 0) & (sizes < SMALLEST)):
        raise ValueError(f"{name} has a column with nothing above {SMALLEST:g}. Change its units.")
    return array


def require_pair(X: Any, y: Any) -> None:
    """Refuse a reader's X with no y, or a y whose pandas rows are in another order."""
    if X is not None and y is None:
        raise ValueError("Give a response y to go with your X.")
    validation.require_aligned(X, y)


def finite(value: Any, name: str, shape: tuple[int | None, ...]) -> NDArray[np.float64]:
    """As ``numbers``, but with no least size: a drag may leave any value near zero."""
    try:
        if np.iscomplexobj(value):
            raise TypeError
        array = np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length. "
            "Leave out text, and substitute a value for each symbol."
        ) from None
    if len(shape) == 1 and array.ndim == 2 and 1 in array.shape:
        array = array.ravel()
    if len(shape) == 2 and array.ndim == 1:
        array = array[:, None]
    sizes = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or not array.size or any(w not in (None, h) for h, w in sizes):
        raise ValueError(f"{name} must be {_in_words(shape)}, but is {_in_words(array.shape)}.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} has a missing or infinite value. Remove or replace it.")
    if abs(array).max() > LARGEST:
        raise ValueError(f"{name} has an entry beyond {LARGEST:g}. Change its units.")
    return array


def _in_words(shape: tuple[int | None, ...]) -> str:
    if len(shape) == 0:
        return "one number"
    if len(shape) == 1:
        return "a vector" + (f" of {shape[0]} numbers" if shape[0] is not None else "")
    if len(shape) > 2:
        return f"an array of shape {shape}"
    parts = zip(shape, ("rows", "columns"), strict=True)
    sizes = " and ".join(f"{size} {word}" for size, word in parts if size is not None)
    return "a matrix" + (f" with {sizes}" if sizes else "")


def precision(values: Any) -> str:
    """The format that writes numbers of this size to about three digits, such as ".2f"."""
    power = math.floor(math.log10(np.abs(values).max() or 1))
    return f".{max(2 - power, 0)}f" if power > -6 else ".3g"


def column_names(X: Any) -> list[str]:
    """TeX for each column as the book writes it: a bold 1 for the ones, then x or x_1, x_2, ..."""
    ones = [bool(np.all(x == 1)) for x in np.transpose(X)]
    count = ones.count(False)
    others = iter(["x"] if count == 1 else [f"x_{{{j + 1}}}" for j in range(count)])
    return [r"\mathbf{1}" if is_ones else next(others) for is_ones in ones]


def in_proportion(vector: Any, size: float, name: str) -> tuple[float, str]:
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
        ratio, factor = 10.0**power, f"10^{{{power}}}"
    if length > size:
        return 1 / ratio, f"${name}/{factor}$"
    times = r"\cdot " if name.startswith(r"\mathbf") else r"\,"
    return ratio, f"${factor}{times}{name}$"
