"""From a table to X and y, with a record of everything that was decided on the way."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from geomreg_edu.data.reader.columns import Column
from geomreg_edu.data.reader.options import option
from geomreg_edu.data.reader.read import Table
from geomreg_edu.report.modelling.choice import holds_names, reason_to_leave_out
from geomreg_edu.report.modelling.terms import (
    Term,
    as_term,
    design_of,
    in_rows,
    is_constant,
    why_unusable,
)
from geomreg_edu.text import listed, quoted


@dataclass(eq=False)
class Model:
    """A design without its ones column.

    Attributes
    ----------
    names, groups
        The name of each column of X, and the columns that belong to each predictor.
    rows, labels
        What the user calls each row that was kept, and its entry in a column of names, if any.
    dropped, missing
        The rows that were not kept, and how many values each column lacks.
    categories, left_out
        The levels of each category, baseline first; the reason for each column left out.
    units
        The unit of the response and of each predictor whose cells were written with one.
    """

    response: str
    X: np.ndarray
    y: np.ndarray
    names: list[str]
    groups: dict[str, list[int]]
    rows: np.ndarray
    labels: pl.Series | None
    dropped: np.ndarray
    missing: dict[str, int]
    categories: dict[str, list[str]]
    left_out: dict[str, str]
    units: dict[str, str]
    notes: list[str]


def build_model(
    table: Table,
    response: str,
    predictors: list[str] | None,
    categories: list[str],
    exclude: list[str],
) -> Model:
    """Choose the columns, drop incomplete rows, and turn categories into columns of 0 and 1."""
    target = table.column(response)
    if target.kind != "numbers":
        raise ValueError(why_unusable(target, "the response"))
    forced = [table.column(name) for name in categories]
    columns, left_out = _choose(table, target, predictors, forced, exclude)
    notes = [*table.notes, *_remarks([target, *columns])]
    terms = [as_term(column, column in forced, notes) for column in columns]

    gaps = {
        term.name: np.isnan(term.values) for term in [Term(target.name, target.values, []), *terms]
    }
    missing = {name: int(gap.sum()) for name, gap in gaps.items() if gap.any()}
    kept = ~np.logical_or.reduce(list(gaps.values()))
    dropped = table.rows[~kept]
    if _ends_with_sums([target, *columns]):
        kept[-1] = False
        notes.append(f"Skipped row {table.rows[-1]}: it holds the sums of the rows above it.")
    if kept.sum() < 2:
        worst = [f"{quoted(name)} lacks {count:,}" for name, count in missing.items()]
        advice = f" ({listed(worst)}). Leave out the emptiest with {option('exclude', 'NAME')}"
        raise ValueError(f"A fit needs at least 2 complete rows{advice * bool(missing)}.")
    rows = slice(None) if kept.all() else kept
    y = target.values[rows]
    if is_constant(y):
        raise ValueError(f"The response {quoted(target.name)} never varies. Choose another.")

    terms = [in_rows(term, rows) for term in terms]
    left_out |= {term.name: "it is constant" for term in terms if is_constant(term.values)}
    terms = [term for term in terms if term.name not in left_out]
    if not terms:
        reasons = listed([f"{quoted(name)} ({why})" for name, why in left_out.items()])
        advice = f" Left out: {reasons}. To use one anyway, give {option('predictors', 'NAME')}."
        raise ValueError("There is no predictor." + advice * bool(left_out))
    X, names, groups = design_of(terms)
    labels = next((c.cells.filter(kept) for c in table.columns if holds_names(c)), None)
    levels = {term.name: term.levels for term in terms if term.levels}
    numeric = [c for c in [target, *columns] if c.name not in left_out and c.name not in levels]
    units = {column.name: column.unit for column in numeric if column.unit}
    return Model(
        target.name, X, y, names, groups, table.rows[rows], labels, dropped, missing, levels,
        left_out, units, notes,
    )  # fmt: skip


def _choose(
    table: Table,
    target: Column,
    predictors: list[str] | None,
    forced: list[Column],
    exclude: list[str],
) -> tuple[list[Column], dict[str, str]]:
    left_out = {table.column(name).name: "as you asked" for name in exclude}
    if predictors is None:
        columns = [column for column in table.columns if column is not target]
        for column in columns:
            if column not in forced and (reason := reason_to_leave_out(column, table)):
                left_out.setdefault(column.name, reason)
    else:
        columns = list(dict.fromkeys(table.column(name) for name in predictors))
    if target in columns or target in forced or target.name in left_out:
        raise ValueError(f"{quoted(target.name)} is the response. Name it nowhere else.")
    return [column for column in columns if column.name not in left_out], left_out


def _remarks(columns: list[Column]) -> list[str]:
    names = defaultdict(list)
    for column in columns:
        if column.kind == "numbers" and column.remark:
            names[column.remark].append(quoted(column.name))
    return [f"Read with {remark}: {listed(found)}." for remark, found in names.items()]


def _ends_with_sums(columns: list[Column]) -> bool:
    """Whether the last row is a total that has no label to say so."""
    numbers = [c.values for c in columns if c.kind == "numbers" and abs(c.values[-1]) > 0]
    return len(numbers) > 1 and all(
        np.count_nonzero(values) > 4 and np.isclose(np.nansum(values[:-1]), values[-1], 1e-6, 0)
        for values in numbers
    )
