"""The labels and column types of pandas and Polars objects, read without importing either.

An object is known by its class, since pandas also offers each of its labels as an attribute.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, TypeGuard

import numpy as np

from geomreg_edu.text import quoted

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl


def is_pandas(value: object) -> TypeGuard[pd.DataFrame | pd.Series]:
    kind: type = type(value)
    return _defines(kind, "iloc")


def is_frame(value: object) -> TypeGuard[pd.DataFrame | pl.DataFrame]:
    kind: type = type(value)
    return _defines(kind, "columns", "dtypes", "__array__")


@lru_cache  # Failing to find an attribute of a class is slow, beside a small fit.
def _defines(kind: type, *attributes: str) -> bool:
    return all(hasattr(kind, attribute) for attribute in attributes)


def column_names(value: object) -> list[str] | None:
    """The names that a DataFrame or a Series carries."""
    if is_frame(value):
        return [str(name) for name in value.columns]
    name = getattr(value, "name", None)
    return None if name is None or str(name) == "" else [str(name)]


def row_labels(value: object) -> pd.Index | None:
    """The index of a pandas object. Nothing else labels its rows."""
    return value.index if is_pandas(value) else None


def require_aligned(*values: object, names: str = "X and y") -> None:
    """Refuse pandas objects whose rows would be paired wrongly by position."""
    first = None
    for value in values:
        if first is None:
            first = row_labels(value)
        else:
            require_row_labels(first, value, names)


def require_row_labels(labels: pd.Index | None, value: object, names: str = "X and y") -> None:
    """Refuse a pandas object with as many rows as `labels`, but labelled otherwise."""
    if labels is None or not is_pandas(value):
        return
    if len(labels) == len(value) and not labels.equals(value.index):
        raise ValueError(f"{names} have different row labels. Align them, as in y.loc[X.index].")


def _is_plain(dtype: object) -> TypeGuard[np.dtype]:
    """Whether this is one of numpy's own types of real number."""
    return isinstance(dtype, np.dtype) and dtype.kind in "fiub"


def numeric_dtypes(frame: pd.DataFrame | pl.DataFrame, name: str) -> list[np.dtype]:
    """The type of each column, once each is known to hold numbers.

    The frame as one array cannot tell: there a date has become a count of days, and a float32
    claims digits that it never had.
    """
    dtypes = list(frame.dtypes)
    in_numpy: dict[object, np.dtype] = {}
    for j, dtype in enumerate(dtypes):
        if dtype in in_numpy:
            continue
        if _is_plain(dtype):
            in_numpy[dtype] = dtype
        else:
            column = frame.iloc[:, j] if is_pandas(frame) else frame[:, j]
            in_numpy[dtype] = _numeric_dtype(column, f"Column {quoted(str(column.name))} of {name}")
    return [in_numpy[dtype] for dtype in dtypes]


def _numeric_dtype(column: pd.Series | pl.Series, name: str) -> np.dtype:
    """The type of a column, unless it is declared to hold dates, times or categories."""
    require_not_categorical(column, name)
    is_temporal = column.dtype.kind in "mM" if is_pandas(column) else column.dtype.is_temporal()
    if is_temporal:
        raise ValueError(
            f"{name} holds {column.dtype} values. Convert them to numbers in a unit of your "
            "choice, such as days since the first."
        )
    return np.asarray(column.head(1)).dtype


def require_not_categorical(value: object, name: str) -> None:
    """Refuse pandas' categories, whose levels may look like amounts. Those of Polars are text."""
    dtype = getattr(value, "dtype", None)
    if not _is_plain(dtype) and str(dtype) == "category":
        raise ValueError(
            f"{name} holds categories. Give a column of 0 and 1 for each level but one, or "
            "convert it with astype(float) if its levels are amounts."
        )
