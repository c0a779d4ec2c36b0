"""Rows that sum up other rows: subtotals among the data, or statistics under it.

A label alone proves nothing, as "Total" is also a firm and "Max" a name. The numbers must agree.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl

from geomreg_edu.data.reader.columns import Column
from geomreg_edu.data.reader.subtotals import unlabelled_subtotals

_TOTAL = r"(?i)\b(?:(?:sub)?tota(?:l|ls|le|al)|sum|(?:zwischen)?summe|(?:ins)?gesamt|ergebnis)\b"
_STATISTICS: dict[str, list[Callable[[np.ndarray], float | np.floating]]] = {
    "total|overall|all|mean|average|avg|mittelwert|durchschnitt|moyenne|media": [np.mean],
    "median": [np.median],
    "min|minimum": [np.min],
    "max|maximum": [np.max],
    r"sd|std|st(?:d|andard)?[. ]*dev(?:iation)?": [np.std, partial(np.std, ddof=1)],
    "n|count": [len],
}
_STATISTIC = r"(?i)^\s*(?:{})[.:]?\s*(?:\(.*\))?$"
_ANY = f"{_TOTAL}|{_STATISTIC.format('|'.join(_STATISTICS))}"


def summary_rows(columns: list[Column]) -> np.ndarray:
    """The places of the rows that their numbers, and any label, show to be summaries."""
    numbers = [column.values for column in columns if column.kind == "numbers"]
    texts = [c.cells for c in columns if c.kind != "numbers" and c.cells.dtype == pl.String]
    found: list[int] = []
    for cells in texts if numbers else []:
        if cells.str.contains(_ANY).any():
            is_sum = _matches(cells, _TOTAL)
            is_single = _matches(cells, _ANY) & cells.is_unique().to_numpy()
            if is_sum.any():
                found += _sums(np.flatnonzero(is_sum), numbers, ~is_sum & ~is_single)
            found += _statistics(cells, is_single, numbers, ~is_sum & ~is_single)
    if not found and len(numbers) > 1:
        found = unlabelled_subtotals(numbers)
    return np.unique(np.array(found, dtype=int))


def _sums(places: np.ndarray, numbers: list[np.ndarray], is_data: np.ndarray) -> list[int]:
    """Those that add up the group above them, the group below, or all the data."""
    above, below = [], []
    for values in numbers:
        running = np.where(is_data, np.nan_to_num(values), 0).cumsum()
        groups = np.diff(running[places], prepend=0, append=running[-1])
        above.append(groups[:-1])
        below.append(groups[1:])
    written = np.array([values[places] for values in numbers])
    whole = np.array([[np.nansum(values[is_data])] for values in numbers])
    is_sum = np.any([_agree(written, np.array(sums)) for sums in (above, below, whole)], axis=0)
    # In a category that is really called "Total", a few rows may agree by chance.
    return places[is_sum].tolist() if is_sum.mean() > 0.5 else []


def _statistics(
    cells: pl.Series, is_single: np.ndarray, numbers: list[np.ndarray], is_data: np.ndarray
) -> list[int]:
    """Those that hold the statistic of all the data that their label names."""
    found = []
    for label, statistics in _STATISTICS.items():
        places = np.flatnonzero(is_single & _matches(cells, _STATISTIC.format(label)))
        written = np.array([values[places] for values in numbers])
        for statistic in statistics if len(places) else []:
            data = (values[is_data & ~np.isnan(values)] for values in numbers)
            true = np.array([[statistic(values) if len(values) > 2 else np.nan] for values in data])
            found += places[_agree(written, true)].tolist()
    return found


def _agree(written: np.ndarray, true: np.ndarray) -> np.ndarray:
    """For each candidate, whether most of its numbers are the true ones, perhaps rounded."""
    is_telling = np.abs(written) > 0
    is_close = np.isclose(written, true, rtol=1e-3, atol=0)
    for digits in range(4):
        is_close |= written == true.round(digits)
    return 2 * (is_close & is_telling).sum(axis=0) > is_telling.sum(axis=0)


def _matches(cells: pl.Series, pattern: str) -> np.ndarray:
    return cells.str.contains(pattern).fill_null(False).to_numpy()
