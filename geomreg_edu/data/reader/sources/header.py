"""Which row of a file holds the names of its columns. Rows are counted from 0 here."""

import re
from itertools import zip_longest

from geomreg_edu.data.reader.options import ReadOptions, option
from geomreg_edu.data.reader.patterns import is_number, is_word
from geomreg_edu.data.reader.sources.raw_table import TextRows, filled, numbers_and_words
from geomreg_edu.text import folded, quoted

# The header is sought in the first rows, and the last few of those stand for the data.
HEAD_LENGTH = 120
SAMPLE_LENGTH = 12


def number_columns(rows: TextRows) -> list[int]:
    """The columns that hold mostly numbers, judged away from any title."""
    rows = [row for row in rows if any(map(is_number, row))]
    sample = rows[len(rows) // 3 :][-SAMPLE_LENGTH:]
    return [
        j
        for j, cells in enumerate(zip_longest(*sample, fillvalue=""))
        if sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]


def find_header(head: TextRows, numeric: list[int], options: ReadOptions) -> int | None:
    """The row that the user named, or else the one above the data that looks most like names."""
    if options.header == 0:
        return None
    if options.header is not None:
        if options.header > len(head) or not filled(head[options.header - 1]):
            raise ValueError(
                f"Row {options.header} is empty, so it is no header. Count rows from 1."
            )
        return options.header - 1
    if not numeric:
        return next((i for i, row in enumerate(head) if filled(row)), None)

    first = _first_row_of_numbers(head, numeric)
    worded = _row_of_words(head, first, numeric, options.response)
    if first == len(head) or (worded is not None and _names(head[worded], options.response)):
        return worded
    rows = [row for row in head[first:] if filled(row)][:SAMPLE_LENGTH]
    is_header = _numbers_the_columns(rows, numeric)
    if is_header is None and worded is None:
        raise ValueError(
            f"Row {first + 1} ({quoted(' '.join(rows[0]).strip())}) could be the names of the "
            f"columns, or data. For names, give {option('header', first + 1)}. For data, give 0 "
            "there: the columns are then named 1, 2, 3 and so on."
        )
    return first if is_header else worded


def _first_row_of_numbers(head: TextRows, numeric: list[int]) -> int:
    full = max(numbers_and_words(row, numeric)[0] for row in head[-SAMPLE_LENGTH:] + head[:1])
    for i, row in enumerate(head):
        numbers, words = numbers_and_words(row, numeric)
        if not words and 2 * numbers > full:
            return i
    return len(head)


def _row_of_words(head: TextRows, first: int, numeric: list[int], response: str) -> int | None:
    """Of the rows above the first row of numbers, the one most like names."""
    width = max(_extent(row) for row in head[len(head) // 2 :])
    enough_cells = max(min(width, len(numeric)), 3) / 2

    def could_name(i: int) -> bool:
        row = head[i]
        numbers, words = numbers_and_words(row, numeric)
        has_decimals = any(re.search("[0-9][.,][0-9]", cell) for cell in row)
        is_data = numbers >= words and has_decimals and not _names(row, response)
        is_wide = len(filled(row)) >= enough_cells or _extent(row) == width
        return words > 0 and is_wide and not is_data

    def merit(i: int) -> tuple[int, ...]:
        """What speaks for a row, weightiest first."""
        row = head[i]
        numbers, words = numbers_and_words(row, numeric)
        fits = _extent(row) <= width
        different_names = min(len(set(map(folded, filled(row)))), width)
        adjoins_the_data = all(map(filled, head[i:first]))
        return fits, _names(row, response), words > numbers, different_names, adjoins_the_data, -i

    return max(filter(could_name, range(first)), key=merit, default=None)


def _names(row: list[str], response: str) -> bool:
    return not is_number(response) and folded(response) in map(folded, filled(row))


def _extent(row: list[str]) -> int:
    return max((j + 1 for j, cell in enumerate(row) if cell.strip()), default=0)


def _numbers_the_columns(rows: TextRows, numeric: list[int]) -> bool | None:
    """Whether the first row is a header such as 0, 1, 2 or 2019, 2020, 2021. None if it may be."""
    columns = list(zip_longest(*rows, fillvalue=""))
    named = [cells for cells in columns if cells[0].strip().isdecimal()]
    has_other_numbers = numbers_and_words(rows[0], numeric)[0] > len(named)
    names = [int(cells[0]) for cells in named]
    if len(names) < 2 or has_other_numbers or len(set(names)) < len(names):
        return False

    count_up = names == list(range(names[0], names[0] + len(names)))
    are_years = 1900 < names[0] < 2100
    has_whole_numbers = any(cell.strip().isdecimal() for cells in named for cell in cells[1:])
    are_unlike_the_data = len(rows) > 3 and not has_whole_numbers
    if count_up and len(names) > 2 and (are_years or are_unlike_the_data):
        return True
    # pandas numbers columns from 0, and other programs from 1.
    are_positions = max(names) == len(names) - 1 or (count_up and names[:3] == [1, 2, 3])
    return None if are_positions or are_unlike_the_data else False
