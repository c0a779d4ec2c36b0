"""The rows of a text file, once its separator and width are known."""

import csv
import re
from io import StringIO
from typing import NamedTuple

import numpy as np
import polars as pl

from geomreg_edu.data.reader.patterns import is_word
from geomreg_edu.data.reader.sources.margins import TableTop
from geomreg_edu.data.reader.sources.raw_table import TextRows, filled
from geomreg_edu.data.reader.sources.separator import IN_QUOTES, SPACED_CELL, usual_length


class FileText(NamedTuple):
    """A file's text, and the same as the bytes that Polars reads."""

    text: str
    utf8: bytes


class TableBody(NamedTuple):
    """Columns of text, and the number of cells that each row really had."""

    cells: pl.DataFrame
    lengths: np.ndarray


def read_body(
    file: FileText, separator: str, head: TextRows, top: TableTop, width: int
) -> TableBody:
    """Everything below the top."""
    lines_above = sum(1 + "".join(row).count("\n") for row in head[: top.start])
    if regular := _read_regular(file, separator, lines_above, width):
        return regular
    if separator == " ":
        return _read_spaced(file, lines_above, width)
    return _read_irregular(file.text, separator, top, width)


def _read_regular(file: FileText, separator: str, lines_above: int, width: int) -> TableBody | None:
    """The quick way. None unless quotes enclose whole cells and each line is one whole row."""
    text = file.text
    has_quotes = '"' in text
    is_spaced = separator == " "
    if (has_quotes and f'{separator} "' in text) or (is_spaced and "\t" in text):
        return None
    try:
        cells = pl.read_csv(
            file.utf8,
            has_header=False,
            separator=separator,
            skip_lines=lines_above,
            schema={str(j): pl.String for j in range(width)},
        )
    except pl.exceptions.PolarsError:
        return None
    if has_quotes and lines_above + cells.height != text.count("\n", 0, -1) + 1:
        return None
    if is_spaced and any(column.has_nulls() for column in cells):
        return None
    if cells[:, -1].has_nulls() and _has_short_rows(text, separator, lines_above, cells):
        return None
    return TableBody(cells, np.full(cells.height, width))


def _has_short_rows(text: str, separator: str, lines_above: int, cells: pl.DataFrame) -> bool:
    """Polars fills a short row without a word, so the separators must be counted."""
    start = 0
    for _ in range(lines_above):
        start = text.find("\n", start) + 1
    separators = text.count(separator, start)
    if '"' in text:
        for column in cells:
            separators -= int(column.str.count_matches(separator, literal=True).sum())
    filled_rows = cells.select(pl.any_horizontal(pl.all().is_not_null()).sum()).item()
    return separators < filled_rows * (cells.width - 1)


def _read_irregular(text: str, separator: str, top: TableTop, width: int) -> TableBody:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = list(reader)[top.start :]
    if '"' in text:
        _check_quotes(rows, separator, top, width)
    # Empty cells past the last column are harmless if that is the file's habit. In one row alone,
    # they may have been pushed there.
    usual = max(usual_length(rows[:1000]), width)
    lengths = [width if len(row) == usual and not filled(row[width:]) else len(row) for row in rows]
    columns = {str(j): [row[j] if j < len(row) else None for row in rows] for j in range(width)}
    cells = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return TableBody(cells, np.array(lengths))


def _check_quotes(rows: TextRows, separator: str, top: TableTop, width: int) -> None:
    """Refuse a lone quote, such as a ditto mark, that has swallowed the cells after it."""

    def holds_a_row(cell: str) -> bool:
        pieces = re.split(f"[\n{re.escape(separator)}]", cell)
        numbers = sum(not is_word(piece) for piece in pieces)
        return "\n" in cell and cell.count(separator) >= width - 1 and numbers >= len(top.numeric)

    for i, row in enumerate(rows):
        is_short = len(row) < width
        is_last = i == len(rows) - 1
        if not (is_short or "\n" in "".join(row)):
            continue
        swallows_cells = is_short and any(cell.startswith(separator) for cell in row)
        never_closes = is_last and bool(row) and (row[-1] == "\n" or row[-1].count("\n") > 1)
        if swallows_cells or never_closes or any(map(holds_a_row, row)):
            raise ValueError(
                f'Row {top.start + i + 1} has a quote (") that runs on over the cells after it. '
                "If it is a ditto mark, write out the value that it stands for. Otherwise, close "
                "the quote or remove it."
            )


def _read_spaced(file: FileText, lines_above: int, width: int) -> TableBody:
    lines = pl.scan_lines(file.utf8).slice(lines_above)
    rows = lines.select(pl.col("line").str.extract_all(SPACED_CELL)).collect(engine="streaming")
    columns = [pl.col("line").list.get(j, null_on_oob=True).alias(str(j)) for j in range(width)]
    if '"' in file.text:
        columns = [column.str.replace(IN_QUOTES, "$1") for column in columns]
    return TableBody(rows.select(columns), rows["line"].list.len().to_numpy())
