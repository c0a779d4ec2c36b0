"""Text files: cells between commas, semicolons, tabs, bars or spaces."""

import csv
import json
import re
from itertools import pairwise

import numpy as np

from geomreg_edu.data.reader.options import SEPARATORS, Options, option
from geomreg_edu.data.reader.patterns import is_word
from geomreg_edu.data.reader.sources.body import read_rows
from geomreg_edu.data.reader.sources.header import HEAD, Layout, Rows, find_layout
from geomreg_edu.data.reader.sources.raw_table import Grid, trimmed
from geomreg_edu.data.reader.sources.separator import find_separator, split, usual_length
from geomreg_edu.text import counted, listed


def read_delimited(content: bytes, options: Options) -> Grid:
    """Every cell as text. Rows are numbered as a spreadsheet would show them."""
    content, notes = _as_utf8(content, options.encoding)
    count = HEAD + (options.header or 0)
    top = re.match(rb"(?:[^\n]*\n?){0,%d}" % (2 * count), content)
    text = top[0].decode() if top else ""
    if not text.strip():
        raise ValueError("The file is empty.")
    separator = options.delimiter or find_separator(text)
    notes.append(f"Cells are separated by {SEPARATORS.get(separator, repr(separator))}.")
    try:
        head = split(text, separator, count)
        layout = find_layout(head, options)
        layout, width = _match_header(layout, head[layout.start :], separator)
        body, lengths = read_rows(content, separator, head[: layout.start], width)
    except csv.Error as error:
        raise ValueError(f"The file is no table ({error}). Is a quote left open?") from None
    grid = trimmed(body, layout, notes)
    _check_lengths(grid, lengths[grid.rows - layout.start - 1], width, separator)
    return grid._replace(has_commas=separator == ",")


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    notes = []
    if encoding or b"\0" in content[:4] or not content.isascii():
        try:
            text = content.decode(encoding or json.detect_encoding(content))
        except (UnicodeError, LookupError) as error:
            if encoding:
                raise ValueError(f"Cannot read the file as {encoding}: {error}.") from None
            text = content.decode("cp1252", errors="replace")
            notes.append(
                "The text is not UTF-8, and was read as Western European Windows text. If names "
                f"look wrong, give their encoding, such as {option('encoding', 'cp1251')}."
            )
        content = text.removeprefix("\ufeff").encode()
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", content[:2000])) > 5:
        raise ValueError("This is neither a text file nor a workbook. Save it as CSV or xlsx.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content, notes


def _match_header(layout: Layout, rows: Rows, separator: str) -> tuple[Layout, int]:
    """The number of columns, with a name for each."""
    width, header = usual_length(rows), layout.header
    if not width:
        raise ValueError("The table has no rows of data.")
    if header is None:
        return layout, width
    header = [header[0].removeprefix("# "), *header[1:]]
    full = [row for row in rows if len(row) == width]
    if len(header) == width - 1 and separator != "," and _starts_with_row_names(full):
        header = ["", *header]
        layout.notes.append("The first column has no name, and was taken for row names, as R's.")
    return layout._replace(header=header), len(header)


def _starts_with_row_names(rows: Rows) -> bool:
    names = [row[0] for row in rows]
    if not any(row[-1].strip() for row in rows):
        return False
    for j in range(1, len(rows[0])):  # The extra cell may be the end of a number such as 1 234.
        if all(
            re.fullmatch(r"-?\d{1,3} \d{3}([.,]\d+)?", " ".join(r[j - 1 : j + 1])) for r in rows
        ):
            return False
    if all(name.isdecimal() for name in names):
        return all(int(a) < int(b) for a, b in pairwise(names))
    return len(set(names)) == len(names) and all(map(is_word, names))


def _check_lengths(grid: Grid, lengths: np.ndarray, width: int, separator: str) -> None:
    """Refuse a row whose cells might stand under the wrong names."""
    is_wrong = lengths != width if separator == " " else lengths > width
    if is_wrong.any():
        i = is_wrong.argmax()
        mend = "Write NA for a missing value, and put" if separator == " " else "Put"
        raise ValueError(
            f"Row {grid.rows[i]} has {counted(lengths[i], 'cell')}, but the table has "
            f"{counted(width, 'column')}. {mend} quotes round any name or number that holds "
            f"{SEPARATORS.get(separator, separator)}. If something else separates the cells, give "
            f"{option('separator', ';')}; if the names are in another row, {option('header', 'N')}."
        )
    if len(short := grid.rows[lengths < width]):
        grid.notes.append(
            f"Too few cells in {counted(len(short), 'row')} ({listed(short.tolist())}). "
            "The last ones were taken to be missing."
        )
