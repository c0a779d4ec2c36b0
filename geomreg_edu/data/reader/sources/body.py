"""The rows of a text file, once its separator and width are known."""

import csv
from io import StringIO

import numpy as np
import polars as pl

from geomreg_edu.data.reader.sources.header import Rows, filled
from geomreg_edu.data.reader.sources.separator import SPACED_CELL, usual_length

# Columns of text, and the number of cells that each row really had.
Body = tuple[pl.DataFrame, np.ndarray]


def read_rows(content: bytes, separator: str, above: Rows, width: int) -> Body:
    """Everything below the rows `above`."""
    lines = sum(1 + "".join(row).count("\n") for row in above)
    if regular := _read_regular(content, separator, lines, width):
        return regular
    if separator == " ":
        return _read_spaced(content, lines, width)
    return _read_irregular(content, separator, len(above), width)


def _read_regular(content: bytes, separator: str, lines: int, width: int) -> Body | None:
    """The quick way. None unless quotes enclose whole cells and each line is one whole row."""
    has_quotes, is_spaced = b'"' in content, separator == " "
    if (has_quotes and f'{separator} "'.encode() in content) or (is_spaced and b"\t" in content):
        return None
    try:
        body = pl.read_csv(
            content,
            has_header=False,
            separator=separator,
            skip_lines=lines,
            schema={str(j): pl.String for j in range(width)},
        )
    except pl.exceptions.PolarsError:
        return None
    if has_quotes and body.height + lines != content.count(b"\n") + (content[-1:] != b"\n"):
        return None
    if is_spaced and any(column.has_nulls() for column in body):
        return None
    if body[:, -1].has_nulls():  # Polars fills a short row without a word.
        rows = body.select(pl.any_horizontal(pl.all().is_not_null()).sum()).item()
        top = b"".join(content.split(b"\n", lines)[:lines])
        if content.count(separator.encode()) - top.count(separator.encode()) < rows * (width - 1):
            return None
    return body, np.full(body.height, width)


def _read_irregular(content: bytes, separator: str, start: int, width: int) -> Body:
    text = StringIO(content.decode(), newline="")
    rows = list(csv.reader(text, delimiter=separator, skipinitialspace=True))[start:]
    if rows and rows[-1] and rows[-1][-1].count("\n") > 1:
        raise ValueError(f"Row {start + len(rows)} opens a quote that never closes. Mend it.")
    # Empty cells past the last column are harmless if that is the file's habit. In one row alone,
    # they may have been pushed there.
    usual = max(usual_length(rows[:1000]), width)
    lengths = [width if len(row) == usual and not filled(row[width:]) else len(row) for row in rows]
    columns = {str(j): [row[j] if j < len(row) else None for row in rows] for j in range(width)}
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String)), np.array(lengths)


def _read_spaced(content: bytes, start: int, width: int) -> Body:
    cells = pl.col("line").str.extract_all(SPACED_CELL)
    rows = pl.scan_lines(content).slice(start).select(cells).collect(engine="streaming")
    column = pl.col("line").list.get
    body = rows.select(
        column(j, null_on_oob=True).str.strip_chars('"').alias(str(j)) for j in range(width)
    )
    return body, rows["line"].list.len().to_numpy()
