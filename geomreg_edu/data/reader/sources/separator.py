"""Which character separates the cells of a text file."""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import islice

from geomreg_edu.data.reader.options import SEPARATORS, option
from geomreg_edu.data.reader.patterns import is_number
from geomreg_edu.data.reader.sources.header import HEAD, SAMPLE, Rows, filled

# One cell of a table that is laid out with spaces and tabs.
SPACED_CELL = r'"(?:[^"]|"")*"|[^ \t\r]+'


def split(text: str, separator: str, most: int = HEAD) -> Rows:
    """The first rows of some text."""
    if separator == " ":
        lines = (line.removeprefix("# ") for line in text.split("\n", most)[:most])
        return [[cell.strip('"') for cell in re.findall(SPACED_CELL, line)] for line in lines]
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, most))


def find_separator(text: str) -> str:
    """Of the separators that split most rows, the one that uncovers the most digits."""
    heads = {separator: _head(text, separator) for separator in SEPARATORS}
    samples = {separator: rows[-SAMPLE:] for separator, rows in heads.items()}
    digits = {
        separator: _digits(rows) for separator, rows in samples.items() if usual_length(rows) > 1
    }
    if not digits:
        raise ValueError(
            "No comma, semicolon, tab or space splits this file into columns. A table needs at "
            f"least two. If another character separates them, give {option('separator', ':')}."
        )
    spaced = digits.pop(" ", -1)
    best = max(digits, key=digits.__getitem__, default=" ")
    if best == " " or spaced < digits[best]:
        return best
    # Spaces also stand inside names, so they win only where the other separator clearly fails.
    only_aligns = best == "\t" and _is_even(heads[" "]) and not _is_even(heads[best])
    is_packed = _is_packed(samples[best]) and _is_even(heads[" "][-SAMPLE:])
    hides_numbers = spaced > digits[best] and (not digits[best] or is_packed)
    return " " if only_aligns or hides_numbers else best


def usual_length(rows: Rows) -> int:
    """The commonest number of cells in a row."""
    lengths = Counter(len(row) for row in reversed(rows) if filled(row))
    return lengths.most_common(1)[0][0] if lengths else 0


def _head(text: str, separator: str) -> Rows:
    """The first rows that are not blank."""
    if separator not in text.replace("\t", "\t "):
        return []
    try:
        return [row for row in split(text, separator) if "".join(row).strip()]
    except csv.Error:  # A quote that this separator leaves open.
        return []


def _is_even(rows: Rows) -> bool:
    return len(set(map(len, rows))) == 1


def _digits(rows: Rows) -> int:
    return sum(sum(map(str.isdigit, cell)) for row in rows for cell in row if is_number(cell))


def _is_packed(rows: Rows) -> bool:
    def is_packed(cell: str) -> bool:
        return not is_number(cell) and sum(map(is_number, cell.split())) > 1

    return 2 * sum(any(map(is_packed, row)) for row in rows) > len(rows)
