"""Spreadsheets: xlsx, and whatever else calamine reads."""

from io import BytesIO
from itertools import islice
from typing import Any

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from geomreg_edu.data.reader.options import Options, option
from geomreg_edu.data.reader.patterns import folded, is_number
from geomreg_edu.data.reader.sources.header import HEAD, Rows, find_layout
from geomreg_edu.data.reader.sources.raw_table import Grid, as_series, as_text, trimmed
from geomreg_edu.text import listed, quoted


def read_workbook(content: bytes, options: Options) -> Grid:
    """The sheet that the options name, or the only one with a table that has the wanted column."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False)
            for name in _candidates(book, options.sheet)
        }
    except CalamineError as error:
        raise ValueError(
            f"Cannot open this file as a workbook ({error}). Unpack it, remove its password, or "
            "save it again as xlsx or CSV."
        ) from None
    heads = {name: _head(sheet.iter_rows()) for name, sheet in sheets.items() if sheet.height}
    name = _choose(heads, options.wanted)
    rows = sheets[name].to_python(skip_empty_area=False)
    rows = [row[(sheets[name].start or (0, 0))[1] :] for row in rows]
    layout = find_layout(_head(rows, HEAD + (options.header or 0)), options)
    if layout.header is not None:  # A number that serves as a name needs no exponent.
        layout = layout._replace(
            header=[cell.removesuffix("e0") if is_number(cell) else cell for cell in layout.header]
        )
    columns = zip(*rows[layout.start :], strict=True)
    body = pl.DataFrame({str(j): as_series(cells) for j, cells in enumerate(columns)})
    return trimmed(body, layout, [f"The table is on the sheet {quoted(name)}."])


def _candidates(book: CalamineWorkbook, asked: str | int | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if asked is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets]
    known = {str(i): name for i, name in enumerate(names, 1)} | {folded(n): n for n in names}
    if folded(str(asked)) not in known:
        raise ValueError(
            f"There is no sheet {asked!r}. Use {listed(list(map(quoted, names)), 20)}."
        )
    return [known[folded(str(asked))]]


def _head(rows: Any, count: int = HEAD) -> Rows:
    return [[as_text(value) for value in row] for row in islice(rows, count)]


def _choose(heads: dict[str, Rows], wanted: str) -> str:
    tables = [name for name, head in heads.items() if sum(any(map(is_number, r)) for r in head) > 1]
    named = [n for n in tables if any(folded(wanted) in map(folded, row) for row in heads[n])]
    found = named or tables
    if not found:
        raise ValueError("Found no sheet with rows of numbers.")
    if len(found) > 1:
        raise ValueError(
            f"The sheets {listed(list(map(quoted, found)), 20)} each hold a table. "
            f"Choose one, as in {option('sheet', found[0])}."
        )
    return found[0]
