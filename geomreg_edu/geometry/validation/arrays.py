"""Turning what a user passes into arrays, or into an error that says what to mend."""

from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np

# Leaves room to add and subtract entries without overflow.
LARGEST_VALUE = 1e300
LAST_BIT = 2.0**-53
# An n × n array of this many rows fills 2 GB, and computing it takes a few such arrays.
LARGEST_SQUARE = 16_000


def numbers(value: Any, name: str) -> np.ndarray:
    """An array of real numbers, copied only if need be. They may not all be finite."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"The rows of {name} have unequal lengths. Make them equal.") from None
    if array.ndim not in (1, 2):
        found = f"an array of shape {array.shape}" if array.ndim else f"one {type(value).__name__}"
        raise ValueError(f"{name} must be a list of numbers or a table of rows, not {found}.")
    if not len(array):
        raise ValueError(f"{name} has no rows. Give at least one observation.")
    if hasattr(value, "filled"):  # A masked entry is a missing one.
        return value.astype(float).filled(np.nan)
    return array if array.dtype.kind in "fiub" else _from_objects(value, array, name)


def table(value: Any, name: str = "X") -> np.ndarray:
    """Like `numbers`, with a flat list taken as one column."""
    array = numbers(value, name)
    return array if array.ndim == 2 else array[:, None]


def finite(array: np.ndarray, name: str, labels: list[str] | None = None) -> np.ndarray:
    """The array as floats, once it is known to hold no NaN or infinity."""
    array = array.astype(float, copy=False)
    usable = np.abs(array) <= LARGEST_VALUE
    if usable.all():
        return array
    index = tuple(np.argwhere(~usable)[0])
    entry, where = array[index], _place(index, labels)
    if np.isnan(entry):
        raise ValueError(f"{name} has a missing value (NaN) at {where}. Drop or fill that row.")
    if np.isinf(entry):
        raise ValueError(f"{name} has an infinite value at {where}. Drop or correct that row.")
    raise ValueError(f"{name} exceeds {LARGEST_VALUE:g} at {where}. Use larger units.")


def matrix(value: Any, name: str = "X") -> np.ndarray:
    """A two-dimensional array of finite floats."""
    return finite(table(value, name), name, column_names(value))


def vector(value: Any, name: str) -> np.ndarray:
    """Like `numbers`, for a flat list or a single column."""
    array = numbers(value, name)
    if array.ndim == 1:
        return array
    if array.shape[1] != 1:
        raise ValueError(f"{name} has {array.shape[1]} columns. Give a single one.")
    return array[:, 0]


def observations(X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """The predictors and the response, checked to describe the same rows."""
    predictors, response = table(X), vector(y, "y")
    require_rows(len(predictors), response, "y")
    require_aligned(X, y)
    return predictors, response


def finite_observations(X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """`observations`, as finite floats."""
    predictors, response = observations(X, y)
    return finite(predictors, "X", column_names(X)), finite(response, "y")


def column_names(X: Any) -> list[str] | None:
    """The names that a DataFrame or a Series carries."""
    if hasattr(X, "columns"):
        return [str(name) for name in X.columns]
    name = getattr(X, "name", None)
    return None if name is None else [str(name)]


def require_rows(n: int, array: np.ndarray, name: str, other: str = "X") -> None:
    """Refuse an array that does not have n rows."""
    if len(array) != n:
        raise ValueError(f"{other} has {n} rows but {name} has {len(array)}. Give equal lengths.")


def require_aligned(X: Any, y: Any) -> None:
    """Refuse pandas objects whose rows would be paired wrongly by position."""
    if (
        hasattr(X, "iloc")
        and hasattr(y, "iloc")
        and len(X) == len(y)
        and not X.index.equals(y.index)
    ):
        raise ValueError("X and y have different row labels. Align them, as in y.loc[X.index].")


def require_choice(method: str, choices: Iterable[str]) -> None:
    """Refuse an unknown method."""
    if method not in choices:
        raise ValueError(f"Unknown method {method!r}. Use one of: {', '.join(choices)}.")


def require_count(value: Any, name: str, least: int, most: float = np.inf) -> None:
    """Refuse anything but a whole number in a range."""
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"of at least {least}" if most == np.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")


def require_amount(value: Any, name: str) -> None:
    """Refuse anything but a finite number that is not negative."""
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}.")


def require_square_fits(n: int) -> None:
    """Refuse to build an n × n array that would exhaust memory."""
    if n > LARGEST_SQUARE:
        raise ValueError(
            f"A {n:,} × {n:,} matrix needs {8e-9 * n * n:,.1f} GB of memory; the limit is "
            f"{LARGEST_SQUARE:,} rows. Use residual(X, y), or Projector(X) for many responses: "
            "with the default method neither forms that matrix."
        )


def _from_objects(value: Any, array: np.ndarray, name: str) -> np.ndarray:
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to real numbers.")
    entries = np.asarray(value, dtype=object)
    if all(issubclass(kind, int | float) for kind in set(map(type, entries.flat))):
        with suppress(OverflowError):
            return entries.astype(float)
    floats = np.empty(entries.shape)
    for index, entry in np.ndenumerate(entries):
        if isinstance(entry, str | bytes):
            where = _place(index, column_names(value))
            raise ValueError(
                f"{name} has the text {entry!r} at {where}. Convert it to numbers; "
                "a category needs columns of 0 and 1."
            )
        try:
            floats[index] = float(entry)
        except OverflowError:
            floats[index] = np.finfo(float).max  # `finite` refuses this as too large.
        except (TypeError, ValueError):
            where = _place(index, column_names(value))
            raise ValueError(
                f"{name} has {entry!r} at {where}, which is missing or not a real number. "
                "Drop or fill that row. (For symbols, use by_hand.)"
            ) from None
    return floats


def _place(index: tuple[int, ...], labels: list[str] | None) -> str:
    if len(index) == 1:
        return f"row {index[0]}"
    return f"row {index[0]}, column {repr(labels[index[1]]) if labels else index[1]}"
