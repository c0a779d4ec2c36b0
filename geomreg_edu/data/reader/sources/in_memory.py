"""Tables that are already in memory. pandas is optional, so its types are known by their look."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from geomreg_edu.data.datasets import Dataset
from geomreg_edu.data.reader.sources.raw_table import RawTable, as_series
from geomreg_edu.geometry.validation.frames import is_pandas


def read_frame(table: Any) -> RawTable:
    """A pandas or Polars DataFrame, a dict of columns, a bundled data set or a list of rows."""
    has_index = is_pandas(table) and table.ndim == 2
    if isinstance(table, Dataset):
        table = _dataset_columns(table)
    elif isinstance(table, pl.DataFrame):
        table = table.to_dict()

    if has_index or isinstance(table, Mapping):
        header = [str(name) for name, _ in table.items()]
        columns = [_series(values) for _, values in table.items()]
    else:
        header = None
        columns = [_series(values) for values in _matrix(table).T]

    lengths = {len(column) for column in columns}
    if len(lengths) > 1:
        raise ValueError(
            f"The columns have from {min(lengths)} to {max(lengths)} rows. Make them equal."
        )
    rows = table.index.to_numpy() if has_index else np.arange(max(lengths, default=0))
    if rows.dtype.kind == "M":  # In nanoseconds, a date would show as a number.
        rows = rows.astype("M8[us]")
    return RawTable(header, columns, rows, notes=[], is_from_file=False)


def _dataset_columns(data: Dataset) -> dict[str, np.ndarray | list[str]]:
    columns: dict[str, np.ndarray | list[str]] = {data.response: data.y}
    columns.update(zip(data.names, data.X.T, strict=True))
    if data.labels:
        columns["name"] = data.labels
    return columns


def _matrix(table: object) -> np.ndarray:
    array = table if isinstance(table, np.ndarray) else np.array(table, dtype=object)
    if array.ndim != 2:
        raise ValueError(
            "The table must be a path, a DataFrame, a dict of columns or a list of equally "
            f"long rows, not this {type(table).__name__}."
        )
    return array


def _series(values: Any) -> pl.Series:
    """Numbers, text, or categories that the user declared."""
    if isinstance(values, pl.Series):
        if values.dtype.is_numeric() and values.dtype != pl.Float32:
            return values.cast(pl.Float64)
        if values.dtype in (pl.Float32, pl.Categorical, pl.Enum, pl.String):
            return values
        return as_series(values.to_list())
    if str(getattr(values, "dtype", "")) == "category":
        names = [str(level) for level in values.cat.categories]
        levels = pl.Series([*names, None], dtype=pl.Enum(list(dict.fromkeys(names))))
        return levels.gather(values.cat.codes.to_numpy().astype(int))  # The code -1 is missing.
    if np.ma.isMaskedArray(values):
        return as_series(values.tolist())
    kind = getattr(getattr(values, "dtype", None), "kind", "O")
    if kind in "fiu":
        is_single = str(values.dtype).lower() == "float32"  # Its precision bears on the rank.
        return pl.Series(np.asarray(values, dtype=np.float32 if is_single else float))
    if kind in "mM":  # Durations and dates, which are left out alike.
        return pl.Series(np.asarray(values, dtype=f"{kind}8[ms]").view("M8[ms]")).cast(pl.String)
    if hasattr(values, "isna"):
        values = values.to_numpy(dtype=object, na_value=None)
    if np.ndim(values) != 1:
        raise ValueError("Each column must be a flat list, with one value for each row.")
    return as_series(list(values))
