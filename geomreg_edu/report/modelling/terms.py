"""Predictors, and the columns of X that each becomes."""

import re
from typing import NamedTuple

import numpy as np

from geomreg_edu.data.reader.columns import Column
from geomreg_edu.data.reader.options import option
from geomreg_edu.data.reader.sources.header import TOTAL
from geomreg_edu.geometry.validation import LAST_BIT
from geomreg_edu.report.modelling.choice import could_be_dates, counts_rows
from geomreg_edu.text import counted, listed, quoted

# Beyond these, the work would take minutes or exhaust memory.
MOST_COLUMNS, MOST_ENTRIES = 2000, 500_000_000


class Term(NamedTuple):
    """A predictor: its numbers, or for categories the place of each row among the levels."""

    name: str
    values: np.ndarray
    levels: list[str]


def as_term(column: Column, as_category: bool, notes: list[str]) -> Term:
    """A column as a predictor. Anything that its user should know is added to the notes."""
    if column.kind == "numbers" and not as_category:
        if len(column.values) > 9 and counts_rows(column.values):
            notes.append(
                f"{quoted(column.name)} counts the rows. If it is only an index, exclude it."
            )
        if could_be_dates(column.values):
            notes.append(
                f"{quoted(column.name)} is used as numbers, but could be spreadsheet dates."
            )
        return Term(column.name, column.values, [])
    if column.kind == "empty" or not (as_category or column.kind == "text"):
        raise ValueError(why_unusable(column, "a predictor"))
    if (count := column.cells.n_unique()) > MOST_COLUMNS:
        raise ValueError(
            f"{quoted(column.name)} has {count:,} different values, and a category may have "
            f"{MOST_COLUMNS:,}. Group them, or leave the column out."
        )
    codes, levels, remark = column.categories()
    if totals := [quoted(level) for level in levels if re.match(TOTAL, level)]:
        notes.append(f"{quoted(column.name)} has rows of {listed(totals)}. If sums, remove them.")
    if remark:
        notes.append(f"In {quoted(column.name)}, {remark}.")
    return Term(column.name, codes, levels)


def why_unusable(column: Column, role: str) -> str:
    """The message for a column that cannot play a role in the model."""
    if column.kind in ("mixed", "unreadable"):
        return column.remark
    if column.kind == "empty":
        return f"{quoted(column.name)} is empty, so it cannot be {role}."
    example = quoted(str(column.cells.drop_nulls()[0]))
    return (
        f"{quoted(column.name)} holds {column.kind}, such as {example}, so it cannot be {role}. "
        "Turn it into numbers, or choose another column."
    )


def is_constant(values: np.ndarray) -> bool:
    """Differences in the last bits are rounding, as between 0.3 and 0.1 + 0.2."""
    return bool(np.ptp(values) <= 4 * LAST_BIT * abs(values[0]))


def in_rows(term: Term, rows: slice | np.ndarray) -> Term:
    """The term in the complete rows, without levels that no longer occur."""
    values = term.values[rows]
    if not term.levels:
        return term._replace(values=values)
    codes = values.astype(int)
    occurs = np.bincount(codes) > 0
    levels = [term.levels[k] for k in np.flatnonzero(occurs)]
    return Term(term.name, (occurs.cumsum() - 1)[codes], levels)


def design_of(terms: list[Term]) -> tuple[np.ndarray, list[str], dict[str, list[int]]]:
    """X, the names of its columns, and the columns of each term."""
    names: list[str] = []
    groups = {}
    for term in terms:
        own = [f"{term.name}[{level}]" for level in term.levels[1:]] or [term.name]
        groups[term.name] = list(range(len(names), len(names) + len(own)))
        names += own
    n = len(terms[0].values)
    if len(names) > MOST_COLUMNS or n * len(names) > MOST_ENTRIES:
        raise ValueError(
            f"The model would have {counted(n, 'row')} and {counted(len(names), 'column')}; the "
            f"limits are {MOST_COLUMNS:,} columns and {MOST_ENTRIES:,} entries. Choose fewer "
            f"with {option('predictors', 'NAMES')}."
        )
    X = np.empty((n, len(names)), order="F")
    for term in terms:
        for level, j in enumerate(groups[term.name], 1):
            X[:, j] = term.values == level if term.levels else term.values
    return X, names, groups
