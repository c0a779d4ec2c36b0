"""Missing values: which rows are complete, and whether a whole group goes with the others."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from geomreg_edu.data.reader.data_table import DataColumn
from geomreg_edu.data.reader.options import option
from geomreg_edu.report.modelling.predictors import Predictor, is_constant
from geomreg_edu.text import counted, listed, quoted_name

# Fewer rows than this may all have a gap by accident.
_LEAST_GROUP = 3

# For each column that lacks some values, the rows in which it does.
Gaps = dict[str, np.ndarray]


class LostGroup(NamedTuple):
    """The rows in which `column` has one value, all dropped for gaps in the columns `causes`."""

    column: str
    value: str
    size: int
    causes: list[str]
    leaves_constant: bool
    is_response: bool

    def statement(self) -> str:
        causes = " or ".join(map(quoted_name, self.causes))
        return (
            f"{causes} is missing wherever {quoted_name(self.column)} is {self.value}, which "
            f"drops that whole group of {counted(self.size, 'row')}."
        )

    def question(self) -> str:
        mends = [
            "If an empty cell means none, write 0 in it.",
            f"To keep these rows without that column, give {option('exclude', self.causes[0])}.",
        ]
        if not self.leaves_constant:
            mends.append(f"To fit the other rows alone, give {option('predictors', 'NAMES')}.")
        elif not self.is_response:
            mends.append(f"To fit the other rows alone, exclude {quoted_name(self.column)}.")
        return " ".join([self.statement(), *mends])


def find_gaps(response: DataColumn, predictors: list[Predictor]) -> Gaps:
    """Where the response and each predictor are missing."""
    gaps = {response.name: np.isnan(response.values)}
    gaps |= {predictor.name: np.isnan(predictor.values) for predictor in predictors}
    return {name: gap for name, gap in gaps.items() if gap.any()}


def complete_rows(gaps: Gaps, n: int) -> np.ndarray:
    """Which rows have every value."""
    is_complete = np.ones(n, dtype=bool)
    for gap in gaps.values():
        is_complete &= ~gap
    if is_complete.sum() >= 2:
        return is_complete
    if not gaps:
        raise ValueError("A fit needs at least 2 complete rows.")
    counts = listed([f"{quoted_name(name)} lacks {gap.sum():,}" for name, gap in gaps.items()])
    raise ValueError(
        f"A fit needs at least 2 complete rows ({counts}). Leave out the emptiest with "
        f"{option('exclude', 'NAME')}."
    )


def lost_groups(
    response: DataColumn, predictors: list[Predictor], gaps: Gaps, is_complete: np.ndarray
) -> Iterator[LostGroup]:
    """Groups that no complete row stands for, as a trial's controls if they have no dose."""
    # A row with no response is of no use, whichever predictors are chosen.
    dropped = np.flatnonzero(~is_complete & ~np.isnan(response.values))
    if not len(dropped):
        return
    for column in [*predictors, Predictor(response.name, response.values, [])]:
        values = column.values[dropped]
        leaves_constant = _is_constant_in(column.values, is_complete)
        for value in _group_values(column, dropped, gaps, leaves_constant):
            rows = dropped[values == value]
            is_group = leaves_constant or len(rows) >= _LEAST_GROUP
            if not is_group or (is_complete & (column.values == value)).any():
                continue
            causes = [name for name, gap in gaps.items() if gap[rows].all()]
            if leaves_constant and not causes:
                causes = [name for name, gap in gaps.items() if gap[rows].any()]
            if causes:
                shown = _value_text(column, value)
                is_response = column.name == response.name
                yield LostGroup(column.name, shown, len(rows), causes, leaves_constant, is_response)


def _value_text(column: Predictor, value: float) -> str:
    return quoted_name(column.levels[int(value)]) if column.levels else f"{value:.15g}"


def _is_constant_in(values: np.ndarray, is_complete: np.ndarray) -> bool:
    first = values[:100][is_complete[:100]]  # These settle it for most columns.
    return (not len(first) or is_constant(first)) and is_constant(values[is_complete])


def _group_values(
    column: Predictor, dropped: np.ndarray, gaps: Gaps, leaves_constant: bool
) -> np.ndarray:
    """The values that may mark a group: any level, or a number shared by all rows with one gap."""
    values = column.values[dropped]
    if not (column.levels or leaves_constant):
        with_gap = (values[gap[dropped]] for gap in gaps.values())
        values = np.array([part[0] for part in with_gap if len(part) and not np.ptp(part)])
    return np.unique(values[~np.isnan(values)])
