"""Where a table starts and ends among titles, units, totals and footnotes."""

import re
from collections.abc import Callable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from geomreg_edu.data.reader.options import Options, option
from geomreg_edu.data.reader.patterns import folded, is_number, is_word, tidy
from geomreg_edu.text import listed, quoted

Rows = list[list[str]]

# The header is sought in this many rows, and the last few of them stand for the data.
HEAD, SAMPLE = 120, 12
TOTAL = r"(?i)^\s*(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totaal|totale):?\s*$"
AVERAGE = r"(?i)^\s*(?:average|mean|median):?\s*$"


class Layout(NamedTuple):
    """The top of a table. Rows are counted from 0 here, and from 1 in notes."""

    header: list[str] | None
    start: int
    numeric: list[int]
    notes: list[str]


def find_layout(head: Rows, options: Options) -> Layout:
    """Tell the names and the first row of data from whatever stands above or between them."""
    header_row = options.header
    numeric = number_columns(head[header_row or 0 :])
    if header_row is None:
        at = _find_header(head, numeric, folded(options.wanted))
    elif header_row > len(head) or (header_row and not filled(head[header_row - 1])):
        raise ValueError(f"Row {header_row} is empty, so it is no header. Count rows from 1.")
    else:
        at = header_row - 1

    start = at + 1
    while start < len(head) and _is_preamble(head[start], numeric, has_header=at >= 0):
        start += 1
    skipped = [i for i in range(start) if i != at and filled(head[i])]
    notes = []
    if skipped:
        rows = listed([f"row {i + 1} ({as_quote(head[i])})" for i in skipped], 3)
        notes.append(f"Skipped above the data: {rows}.")
    if at < 0:
        notes.append("There is no header, so the columns are named 1, 2, 3 and so on.")
    elif skipped or any(map(is_number, head[at])):
        notes.append(f"The names come from row {at + 1}. To choose, give {option('header', 'N')}.")
    return Layout(head[at] if at >= 0 else None, start, numeric, notes)


def number_columns(rows: Rows) -> list[int]:
    """The columns that hold mostly numbers, judged away from any title."""
    rows = [row for row in rows if any(map(is_number, row))]
    columns = zip_longest(*rows[len(rows) // 3 :][-SAMPLE:], fillvalue="")
    return [
        j
        for j, cells in enumerate(columns)
        if sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]


def is_footer(row: list[str], numeric: list[int], is_unique: Callable[[str], bool]) -> bool:
    """Whether a row at the bottom is a total or a footnote. "Average" may also be a category."""
    cells = filled(row)
    if re.match(TOTAL, cells[0]) or cells[0].startswith(("# ", "```")):
        return True
    if re.match(AVERAGE, cells[0]) and is_unique(cells[0]):
        return True
    numbers, words = _count(row, numeric)
    return not numbers and (words > 0 or (len(cells) == 1 and is_word(cells[0])))


def filled(row: list[str]) -> list[str]:
    """The cells that are not blank."""
    return [cell for cell in row if cell.strip()]


def as_quote(row: list[str]) -> str:
    """The start of a row, for a message."""
    return quoted(tidy(" ".join(row)), 28)


def _count(row: list[str], numeric: list[int]) -> tuple[int, int]:
    """How many numbers and how many words a row has where numbers belong."""
    cells = [row[j] for j in numeric if j < len(row)]
    return sum(map(is_number, cells)), sum(map(is_word, cells))


def _is_preamble(row: list[str], numeric: list[int], has_header: bool) -> bool:
    numbers, words = _count(row, numeric)
    if not filled(row) or row[0].startswith("# "):
        return True
    if has_header:  # Units, or a rule.
        return words > numbers or (words > 0 and not re.search(r"[0-9]", "".join(row)))
    return not numbers or words > numbers


def _find_header(head: Rows, numeric: list[int], wanted: str) -> int:
    """The row above the data that looks most like names, or -1."""
    if not numeric:
        return next(i for i, row in enumerate(head) if filled(row))
    full = max(_count(row, numeric)[0] for row in head[-SAMPLE:] + head[:1])
    counts = (_count(row, numeric) for row in head)
    first = next((i for i, (n, words) in enumerate(counts) if not words and 2 * n > full), None)
    if first is not None and _numbers_the_columns(head[first : first + SAMPLE], numeric):
        return first
    width = max(_extent(row) for row in head[len(head) // 2 :])

    def has_wanted(row: list[str]) -> bool:
        return is_word(wanted) and wanted in map(folded, row)

    def could_name(i: int) -> bool:
        row, (numbers, words) = head[i], _count(head[i], numeric)
        is_data = numbers >= words and any(re.search("[0-9][.,][0-9]", cell) for cell in row)
        is_wide = 2 * len(filled(row)) >= max(min(width, len(numeric)), 3) or _extent(row) == width
        return words > 0 and is_wide and (has_wanted(row) or not is_data)

    def merit(i: int) -> tuple[int, ...]:
        row, (numbers, words) = head[i], _count(head[i], numeric)
        names, is_close = set(map(folded, filled(row))), all(map(filled, head[i:first]))
        fits = _extent(row) <= width
        return fits, has_wanted(row), words > numbers, min(len(names), width), is_close, -i

    return max(
        filter(could_name, range(len(head) if first is None else first)), key=merit, default=-1
    )


def _extent(row: list[str]) -> int:
    return max((j + 1 for j, cell in enumerate(row) if cell.strip()), default=0)


def _numbers_the_columns(rows: Rows, numeric: list[int]) -> bool:
    """Whether the first row is a header such as 0, 1, 2 or 2019, 2020, 2021."""
    columns = [cells for j, cells in enumerate(zip_longest(*rows, fillvalue="")) if j in numeric]
    columns = [cells for cells in columns if cells[0].strip()]
    if len(columns) < 3 or not all(cells[0].strip().isdecimal() for cells in columns):
        return False
    names = [int(cells[0]) for cells in columns]
    unlike = [not any(cell.strip().isdigit() for cell in cells[1:]) for cells in columns]
    in_order = all(b == a + 1 for a, b in pairwise(names))
    return in_order and len(rows) > 3 and (1900 < names[0] < 2100 or all(unlike))
