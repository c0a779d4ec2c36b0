"""Lists, arrays and frames as arrays of real numbers, and how finely those were stored."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import SupportsFloat

import numpy as np

from geomreg_edu.geometry.validation import frames

# Leaves room to add and subtract entries without overflow.
LARGEST_VALUE = 1e300

# The share of a number that rounding may have changed: one for all columns, or one for each.
Roundoff = float | np.ndarray
LAST_BIT = 2.0**-53
_COARSE_ROUNDOFF: dict[type, float] = {np.float32: 2.0**-24, np.float16: 2.0**-11}

# Entries of these types need no look one by one.
_PLAIN_NUMBERS = {bool, int, float, np.bool_, np.int32, np.int64, np.float32, np.float64}


def as_array(value: object, name: str) -> tuple[np.ndarray, Roundoff]:
    """An array and its roundoff. Whatever numpy alone would disguise as a number is refused."""
    if type(value) is np.ndarray:
        array = value
    elif frames.is_frame(value):
        dtypes = frames.numeric_dtypes(value, name)
        return np.asarray(value), np.array([_roundoff(dtype.type) for dtype in dtypes])
    elif isinstance(value, list | tuple):
        array = _from_rows(value, name)
    elif isinstance(value, np.ndarray):
        _require_unmasked(np.ma.getmaskarray(value), name)
        array = np.asarray(value)
    else:
        frames.require_not_categorical(value, name)
        array = np.asarray(value)

    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to real numbers.")
    if array.dtype.kind != "O":
        return array, _roundoff(array.dtype.type)

    kinds = set(map(type, array.flat))
    if kinds == {float}:
        return array.astype(float), LAST_BIT
    if any(hasattr(kind, "filled") for kind in kinds):  # Asking np.ma would load it for everyone.
        _require_unmasked(np.vectorize(np.ma.is_masked)(array), name)
    if array.ndim == 2 and not kinds.isdisjoint(_COARSE_ROUNDOFF):
        return array, np.array([_coarsest(map(type, column)) for column in array.T])
    return array, _coarsest(kinds)


def real_array(value: object, name: str) -> np.ndarray:
    """Real numbers in any shape, copied only if need be. They may not all be finite."""
    array, _ = as_array(value, name)
    return _real(array, value, name)


def numbers(value: object, name: str) -> tuple[np.ndarray, Roundoff]:
    """`real_array` and its roundoff, for a flat list or a table of rows."""
    array, roundoff = as_array(value, name)
    if array.ndim not in (1, 2):
        found = f"an array of shape {array.shape}" if array.ndim else f"one {type(value).__name__}"
        raise ValueError(f"{name} must be a list of numbers or a table of rows, not {found}.")
    if not len(array):
        raise ValueError(f"{name} has no rows. Give at least one observation.")
    return _real(array, value, name), roundoff


def vector(value: object, name: str) -> np.ndarray:
    """`numbers`, for a flat list or a single column."""
    array, _ = numbers(value, name)
    return single_column(array, name)


def single_column(array: np.ndarray, name: str) -> np.ndarray:
    """A flat array, from one that is flat or has one column."""
    if array.ndim == 1:
        return array
    if array.shape[1] != 1:
        raise ValueError(f"{name} has {array.shape[1]} columns. Give a single one.")
    return array[:, 0]


def finite(array: np.ndarray, name: str, columns: list[str] | None = None) -> np.ndarray:
    """The array as floats, once it is known to hold no NaN or infinity."""
    array = array.astype(float, copy=False)
    is_usable = np.abs(array) <= LARGEST_VALUE
    if is_usable.all():
        return array
    index = tuple(np.argwhere(~is_usable)[0])
    place = _place(index, columns)
    if np.isnan(array[index]):
        raise ValueError(f"{name} has a missing value (NaN){place}. Drop or fill it.")
    if np.isinf(array[index]):
        raise ValueError(f"{name} has an infinite value{place}. Drop or correct it.")
    raise ValueError(f"{name} exceeds {LARGEST_VALUE:g}{place}. Use larger units.")


def _from_rows(rows: Sequence[object], name: str) -> np.ndarray:
    """Each entry stays the object that it was: numpy would drop a mask, and widen a float32."""
    kinds = set(map(type, rows))
    try:
        if kinds == {np.ndarray}:
            return np.array(rows)
        if kinds <= {list, tuple, int, float}:
            return np.array(rows, dtype=object)
        entries = np.array([_opened(row) for row in rows], dtype=object)
    except ValueError:
        raise _unequal_rows(name) from None
    frames.require_aligned(*rows, names=f"The Series in {name}")
    return entries


def _opened(row: object) -> object:
    if isinstance(row, np.ndarray) and row.ndim == 1:
        return list(row)
    return list(row.to_numpy()) if frames.is_pandas(row) else row


def _roundoff(kind: type) -> float:
    return _COARSE_ROUNDOFF.get(kind, LAST_BIT)


def _coarsest(kinds: Iterable[type]) -> float:
    return max(map(_roundoff, kinds), default=LAST_BIT)


def _require_unmasked(mask: np.ndarray, name: str) -> None:
    if mask.any():
        place = _place(tuple(np.argwhere(mask)[0]), None)
        raise ValueError(f"{name} has a missing (masked) value{place}. Drop or fill it.")


def _real(array: np.ndarray, original: object, name: str) -> np.ndarray:
    if array.dtype.kind in "fiub":
        return array
    entries = array.astype(object, copy=False)
    if set(map(type, entries.flat)) <= _PLAIN_NUMBERS:
        with suppress(OverflowError):
            return entries.astype(float)
    columns = frames.column_names(original)
    floats = np.empty(entries.shape)
    for index, entry in np.ndenumerate(entries):
        floats[index] = _float(entry, name, _place(index, columns))
    return floats


def _float(entry: object, name: str, place: str) -> float:
    if isinstance(entry, str | bytes):
        raise ValueError(
            f"{name} has the text {entry!r}{place}. Convert it to numbers; "
            "a category needs columns of 0 and 1."
        )
    if np.iterable(entry):
        raise _unequal_rows(name)
    if isinstance(entry, complex | np.complexfloating):
        raise ValueError(f"{name} has the complex number {entry!r}{place}. Give real numbers.")
    if isinstance(entry, SupportsFloat) and not isinstance(entry, np.datetime64 | np.timedelta64):
        try:
            return float(entry)
        except OverflowError:
            return float(np.finfo(float).max)  # `finite` refuses this as too large.
        except (TypeError, ValueError):
            pass  # A symbol, for instance.
    raise ValueError(
        f"{name} has {entry!r}{place}, which is missing or not a real number. "
        "Drop it, or put a number in its place. (For symbols, use by_hand.)"
    )


def _place(index: tuple[int, ...], columns: list[str] | None) -> str:
    """Where an entry is, ready to follow a word. A lone number needs no place."""
    if not index:
        return ""
    if len(index) == 1:
        return f" at row {index[0]}"
    column = repr(columns[index[1]]) if columns else index[1]
    return f" at row {index[0]}, column {column}"


def _unequal_rows(name: str) -> ValueError:
    return ValueError(f"The rows of {name} have unequal lengths. Make them equal.")
