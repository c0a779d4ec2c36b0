"""A user's table, from a file or from memory, as named columns of known kinds."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from geomreg_edu.data.reader.columns import Column, number_column, text_column, written_numbers
from geomreg_edu.data.reader.numerals import MANY, Numerals, read_numerals
from geomreg_edu.data.reader.options import Options, option
from geomreg_edu.data.reader.patterns import folded, tidy
from geomreg_edu.data.reader.sources.delimited import read_delimited
from geomreg_edu.data.reader.sources.frames import read_frame
from geomreg_edu.data.reader.sources.raw_table import Grid, blanks
from geomreg_edu.data.reader.sources.workbook import read_workbook
from geomreg_edu.data.reader.totals import summary_rows
from geomreg_edu.text import WORKBOOK_SIGNATURES, listed, nearest, quoted


@dataclass(eq=False)
class Table:
    """Columns, what the user calls each row, and notes on how they were read."""

    columns: list[Column]
    rows: np.ndarray
    notes: list[str]
    has_header: bool

    def column(self, name: object) -> Column:
        """The column of that name, in any letter case unless that is ambiguous."""
        name = tidy(str(name))
        found = [column for column in self.columns if column.name == name]
        found = found or [column for column in self.columns if folded(column.name) == folded(name)]
        if len(found) == 1:
            return found[0]
        if found:
            names = listed([quoted(column.name) for column in found])
            raise ValueError(f"{quoted(name)} matches {names}. Type its case as in the table.")
        known = {folded(column.name): quoted(column.name) for column in self.columns}
        close = nearest(folded(name), known)
        advice = [f"Did you mean {close}?"] if close else self.notes[:]
        if not close and self.notes:
            advice.append(f"If the names are in another row, give {option('header', 'N')}.")
        names = listed(list(known.values()), 30)
        raise ValueError(
            " ".join([f"No column is named {quoted(name)}. There are {names}.", *advice])
        )


def read_table(source: Any, options: Options) -> Table:
    """Read a path or a table in memory."""
    grid = _read_grid(source, options)
    if not len(grid.rows):
        raise ValueError("The table has no rows of data.")
    table = _interpret(grid, options)
    if len(summaries := summary_rows(table.columns)):
        # Without them a column may be of another kind, so all are read again.
        kept = np.delete(np.arange(len(grid.rows)), summaries)
        rows = listed([f"row {row}" for row in grid.rows[summaries]])
        notes = [*grid.notes, f"Skipped as totals or statistics of the other rows: {rows}."]
        columns = [column.gather(kept) for column in grid.columns]
        return _interpret(
            grid._replace(columns=columns, rows=grid.rows[kept], notes=notes), options
        )
    return table


def _interpret(grid: Grid, options: Options) -> Table:
    grid = grid._replace(notes=grid.notes[:])
    named = _named_columns(grid)
    cells = {name: _without(column, options) for name, column in named.items()}
    texts = {name: column for name, column in cells.items() if column.dtype == pl.String}
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        each = pool.map if len(grid.rows) > MANY else map
        numerals = dict(zip(texts, each(read_numerals, texts.values()), strict=True))
    if options.decimal:
        numerals = {name: _under(options.decimal, found) for name, found in numerals.items()}
    shown = {found.marks()[0] for found in numerals.values() if len(found.marks()) == 1}

    def interpret(name: str, column: pl.Series) -> Column:
        if column.dtype == pl.Float64:
            return number_column(name, column, column, grid.rows)
        if name not in numerals:
            return Column(name, "text", column)
        found = numerals[name]
        if not found.marks():
            return text_column(name, column, found, grid.rows)
        mark = options.decimal or _decimal_mark(found, shown, grid.has_commas)
        return written_numbers(name, column, found, mark, grid.rows)

    columns = [interpret(name, column) for name, column in cells.items()]
    return Table(columns, grid.rows, grid.notes, grid.header is not None)


def _read_grid(source: Any, options: Options) -> Grid:
    if not isinstance(source, str | os.PathLike):
        return read_frame(source)
    try:
        content = Path(source).expanduser().read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {source}: {error.strerror}. Check the path.") from None
    if content.startswith(WORKBOOK_SIGNATURES):
        return read_workbook(content, options)
    return read_delimited(content, options)


def _named_columns(grid: Grid) -> dict[str, pl.Series]:
    """Give every column a name of its own. One with neither name nor values is only margin."""
    header = grid.header or [str(j + 1) for j in range(len(grid.columns))]
    named: dict[str, pl.Series] = {}
    for j, (written, column) in enumerate(zip(map(tidy, header), grid.columns, strict=True)):
        if written or not blanks(column).all():
            name, copy = written or f"unnamed {j + 1}", 1
            while name in named:
                copy += 1
                name = f"{written} ({copy})"
            if copy > 1:
                grid.notes.append(f"A later column named {quoted(written)} is {quoted(name)} here.")
            named[name] = column
    return named


def _without(column: pl.Series, options: Options) -> pl.Series:
    """The column with the user's own marks for a missing value taken out."""
    for mark in options.missing:
        if column.dtype == pl.String:
            column = column.set(column.str.strip_chars().eq_missing(mark.strip()), None)
        with suppress(ValueError):
            number = float(mark)
            if column.dtype in (pl.String, pl.Float64):
                column = column.set(column.cast(pl.Float64, strict=False).eq_missing(number), None)
    return column


def _under(mark: str, numerals: Numerals) -> Numerals:
    """An ambiguous column as the user says it is written. Any other speaks for itself."""
    if numerals.is_ambiguous():
        return numerals._replace(readings={mark: numerals.readings[mark]})
    return numerals


def _decimal_mark(numerals: Numerals, shown: set[str], has_commas: bool) -> str | None:
    """The mark for an ambiguous column, if the rest of the file leaves no real doubt."""
    if not numerals.is_ambiguous():
        return None
    written = "." if numerals.text.str.contains(".", literal=True).any() else ","
    if not shown and has_commas and written == ".":
        shown = {"."}
    # 987 or 1500 beside 1.234, and never 1.23, is how thousands look.
    looks_grouped = numerals.text.str.contains("^-?[0-9]{2,}$").any()
    if len(shown) != 1 or (written in shown and looks_grouped):
        return None
    return next(iter(shown))
