"""Subtotals that have no label, as a spreadsheet's AutoSum leaves them under each group."""

import numpy as np

# Small whole numbers add up by chance, so a lone subtotal must account for this many cells.
_ENOUGH_CELLS = 24
# The search gives up after this many sums in a row that could be chance.
_MOST_DOUBTFUL = 20


def unlabelled_subtotals(numbers: list[np.ndarray]) -> list[int]:
    """The places of the rows that each add up all the rows since the one before."""
    found: list[int] = []
    telling: list[int] = []  # The cells that each subtotal beyond doubt adds up.
    start = doubtful = 0
    while doubtful < _MOST_DOUBTFUL and (place := _next_sum(numbers, start)) is not None:
        cells = [_telling_cells(values[start : place + 1]) for values in numbers]
        if np.count_nonzero(cells) > 1:
            telling.append(sum(cells))
            doubtful = 0
        else:
            doubtful += 1
        found.append(place)
        start = place + 1
    if len(telling) < 2 and sum(telling) < _ENOUGH_CELLS:
        return []
    with_next = [*found, start] if start < len(numbers[0]) else found
    has_grand_total = len(found) in _sums_from_top([values[with_next] for values in numbers])
    return with_next if has_grand_total else found


def _next_sum(numbers: list[np.ndarray], start: int) -> int | None:
    """Look in ever longer stretches, so that many short groups cost no more than one long one."""
    length, n = 64, len(numbers[0])
    while start < n:
        if len(places := _sums_from_top([values[start : start + length] for values in numbers])):
            return start + int(places[0])
        if start + length >= n:
            break
        length *= 16
    return None


def _sums_from_top(numbers: list[np.ndarray]) -> np.ndarray:
    """Rows with two or more sums. Their other cells are empty, or repeat the group's, as a year."""
    places = np.arange(1, len(numbers[0]))
    sums = np.zeros(len(places), dtype=int)
    for values in numbers:
        if not len(places):
            break
        written, above = values[places], np.nancumsum(values[: places[-1]])[places - 1]
        is_sum = _is_sum(written, above)
        fits = is_sum | np.isnan(written) | (written == values[places - 1])
        places, sums = places[fits], (sums + (is_sum & (written != 0)))[fits]
    return places[sums > 1]


def _telling_cells(group: np.ndarray) -> int:
    """How many values the last one sums, if three or more of one sign, as data seldom do."""
    terms = group[:-1][np.abs(group[:-1]) > 0]
    is_telling = len(terms) > 2 and np.ptp(np.sign(terms)) == 0 and _is_sum(group[-1], terms.sum())
    return len(terms) if is_telling else 0


def _is_sum(written: np.ndarray, true: np.ndarray) -> np.ndarray:
    """A file holds the cells as they were shown, so each may have been rounded."""
    return np.abs(written - true) <= 1e-3 * np.abs(true)
