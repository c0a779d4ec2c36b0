"""The cells of a table before their meaning is known, whatever they were read from."""

from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from geomreg_edu.data.reader.sources.header import Layout, as_quote, filled, is_footer
from geomreg_edu.text import listed

# A table may have this many rows of totals and footnotes.
LONGEST_FOOTER = 30


class Grid(NamedTuple):
    """Columns of equal length, each of numbers or of text.

    Attributes
    ----------
    header
        The names as written, or None.
    rows
        What the user calls each row: its number in a spreadsheet, or its label in a DataFrame.
    notes
        What was decided on the way, in sentences.
    has_commas
        Whether commas separate the cells, which speaks for a decimal point.
    """

    header: list[str] | None
    columns: list[pl.Series]
    rows: np.ndarray
    notes: list[str]
    has_commas: bool = False


def trimmed(body: pl.DataFrame, layout: Layout, notes: list[str]) -> Grid:
    """The rows of a file from the start of its data, less empty rows, totals and footnotes."""
    is_blank = np.ones(body.height, dtype=bool)
    for column in body:
        if is_blank.any():
            is_blank[is_blank] = blanks(column.filter(is_blank))
    kept = np.flatnonzero(~is_blank)

    def is_unique(text: str) -> bool:
        return sum((column == text).sum() for column in body if column.dtype == pl.String) == 1

    footer = []
    for i in kept[::-1][:LONGEST_FOOTER].tolist():
        row = [as_text(value) for value in body.row(i)]
        if filled(row) and not is_footer(row, layout.numeric, is_unique):
            break
        footer.append(f"row {layout.start + i + 1} ({as_quote(row)})")
    kept = kept[: len(kept) - len(footer)]
    notes = [*notes, *layout.notes]
    if footer:
        notes.append(f"Skipped below the data: {listed(footer[::-1], 3)}.")
    body = body[kept] if is_blank[: len(kept)].any() else body.head(len(kept))
    return Grid(layout.header, body.get_columns(), kept + layout.start + 1, notes)


def blanks(column: pl.Series) -> np.ndarray:
    """Which cells hold nothing but spaces."""
    if column.dtype == pl.String:
        return column.str.strip_chars().eq("").fill_null(True).to_numpy()
    return column.is_null().to_numpy()


def as_series(values: Sequence[Any]) -> pl.Series:
    """Python values as a column of numbers if they all are, and otherwise of text."""
    values = [None if isinstance(value, str) and not value else value for value in values]
    if set(map(type, values)) <= {float, int, type(None)}:
        return pl.Series(values, dtype=pl.Float64, strict=False)
    return pl.Series([as_text(value) for value in values], dtype=pl.String)


def as_text(value: Any) -> str:
    """A cell as text. A fraction gets an exponent, so that 1.234 cannot be taken for 1234."""
    if value is None:
        return ""
    if isinstance(value, timedelta):
        return "0:00 " + str(value)  # Reads as a time of day, and is left out like one.
    if isinstance(value, date | time | bool) or not isinstance(value, Real | Decimal):
        return str(value)
    text = repr(float(value))
    if text.endswith(".0"):
        return text[:-2]
    return text + "e0" if "." in text and "e" not in text else text
