"""Text as numbers, whichever marks its writer used for decimals and thousands.

"1.234" is a thousand times larger in Berlin than in Boston. So each cell is read under both
conventions. Which of them holds for a column is decided later, once its rows are known.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import polars as pl

from geomreg_edu.data.reader.patterns import CURRENCY, NO_NUMBER, NUMBER, UNIT

DECIMAL_MARKS = (".", ",")
# A column of this many rows is worth a short cut.
_MANY = 5000
_SCIENTIFIC = r"^[-+]?[0-9]*[.,]?[0-9]*[eE][-+]?[0-9]+$"
# Numbers that show M to be the decimal mark, as no thousands are grouped like this.
_TELLING = r"0?M[0-9]+|[0-9]{4,}M[0-9]*|[0-9]+M(?:[0-9]{0,2}|[0-9]{4,})"


class Numerals(NamedTuple):
    """The ways to read each cell of a column.

    Attributes
    ----------
    cells
        As they were given. They need not be text.
    text
        The cells with signs and spaces in plain form; null if missing.
    digits
        The text without its units.
    readings
        The values under each decimal mark that is worth trying; null where that fails.
    units
        Each cell's "currency" and "suffix", if any cell has one.
    """

    cells: pl.Series
    text: pl.Series
    digits: pl.Series
    readings: dict[str, pl.Series]
    units: pl.DataFrame | None = None

    def marks(self) -> list[str]:
        """The decimal marks under which every cell is a number."""
        missing = self.text.null_count()
        return [mark for mark, values in self.readings.items() if values.null_count() == missing]

    def is_ambiguous(self) -> bool:
        """Whether the values depend on a choice of mark that the column leaves open."""
        return len(self.marks()) == 2 and not self.readings["."].equals(self.readings[","])

    def gather(self, places: pl.Series) -> "Numerals":
        """The same for the cells at some places."""
        return Numerals(
            self.cells.gather(places),
            self.text.gather(places),
            self.digits.gather(places),
            {mark: values.gather(places) for mark, values in self.readings.items()},
            None if self.units is None else self.units.select(pl.all().gather(places)),
        )


def read_numerals(columns: dict[str, pl.Series]) -> dict[str, Numerals]:
    """Read every cell of every column."""
    if all(len(cells) <= _MANY for cells in columns.values()):
        return {name: _read_column(cells) for name, cells in columns.items()}
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return dict(zip(columns, pool.map(_read_column, columns.values()), strict=True))


def _read_column(cells: pl.Series) -> Numerals:
    if cells.dtype.is_float():
        return Numerals(cells, cells, cells, {".": cells})
    if cells.dtype != pl.String:  # Categories that the user declared.
        return Numerals(cells, cells, cells, {})
    if plain := _read_plain(cells):
        return plain
    if len(cells) > _MANY and cells.head(_MANY).n_unique() < _MANY / 10:
        distinct = cells.drop_nulls().unique()  # Categories: read each of them once.
        return _read_any(distinct).gather(cells.cast(pl.Enum(distinct)).to_physical())
    return _read_any(cells)


def _read_plain(cells: pl.Series) -> Numerals | None:
    """The quick way, for the commonest columns: bare numbers that leave no doubt of their mark."""
    first_cells = "\n".join(cells.head(200).drop_nulls().to_list())
    text = cells.str.strip_chars(" ") if " " in first_cells else cells
    marks = _evident_marks(text, first_cells)
    if not marks:
        return None
    with_points = text.str.replace_all(",", ".", literal=True) if marks == [","] else text
    # In one chunk, the values reach numpy without a copy.
    values = with_points.cast(pl.Float64, strict=False).rechunk()
    if values.null_count() > text.null_count():
        failed = values.is_null()
        if not _is_missing(text.filter(failed)).all():
            return None
        text = text.set(failed, None)
    return Numerals(cells, text, text, dict.fromkeys(marks, values))


def _evident_marks(text: pl.Series, first_cells: str) -> list[str]:
    """The mark that the first cells show; both for whole numbers; none if it is not evident."""

    def shows(pattern: str) -> bool:
        return re.search(f"(?m)^ *[-+]?(?:{pattern}) *$", first_cells) is not None

    if shows(_TELLING.replace("M", "[.]")):
        return ["."]
    if shows(_TELLING.replace("M", ",")):
        return [] if text.str.contains(".", literal=True).any() else [","]
    if shows("[0-9]+"):
        return [] if text.str.contains_any(list(DECIMAL_MARKS)).any() else list(DECIMAL_MARKS)
    return []


def _read_any(cells: pl.Series) -> Numerals:
    is_bare = cells.str.contains("^-?[0-9][0-9.,]*$").all()
    text = cells if is_bare else _with_plain_signs(cells)
    digits, units = (text, None) if is_bare else _split_units(text)
    readings = {mark: _values(digits, mark) for mark in DECIMAL_MARKS}
    return Numerals(cells, text, digits, readings, units)


def _is_missing(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().str.to_lowercase().is_in(NO_NUMBER).fill_null(True)


def _with_plain_signs(cells: pl.Series) -> pl.Series:
    text = cells.set(_is_missing(cells), None).str.strip_chars()
    if text.str.contains(r"[^0-9.,eE+-]|-$").any():
        text = text.str.normalize("NFKC").str.replace_all("[−–]", "-")
        text = text.str.replace(r"([0-9][.,])-+( ?[^0-9]*)$", "$1$2")  # 120,- is a round price.
        text = _brackets_as_minus(text).str.replace(r"^([^-]+)-$", "-$1")
    return text


def _brackets_as_minus(text: pl.Series) -> pl.Series:
    return text.str.replace(r"^\((.*)\)$", "-$1")


def _split_units(text: pl.Series) -> tuple[pl.Series, pl.DataFrame | None]:
    """Part "$12k" into the digits 12, the currency $ and the suffix k."""
    if not text.str.contains(r"[^0-9.,eE+ -]").any():
        return text, None
    currency = text.str.extract(f"({CURRENCY})")
    if currency.count():
        text = _brackets_as_minus(text.str.replace(f" ?{CURRENCY} ?", ""))
    has_suffix = text.str.contains(f"^{NUMBER}$") & ~text.str.contains(_SCIENTIFIC)
    if not has_suffix.any() and not currency.count():
        return text, None
    suffix = text.str.extract(f"[0-9.] ?({UNIT})$").set(~has_suffix.fill_null(False), None)
    digits = text.str.replace(f"([0-9.]) ?{UNIT}$", "$1").zip_with(suffix.is_not_null(), text)
    return digits, pl.DataFrame({"currency": currency, "suffix": suffix})


def _values(digits: pl.Series, mark: str) -> pl.Series:
    """The numbers under one decimal mark, and null for each cell that does not fit it."""
    group_marks = ", '’" if mark == "." else ". '’"
    wholes = ["[0-9]*", f"[1-9][0-9]{{0,2}}(?:[{group_marks}][0-9]{{3}})+"]
    if mark == ".":
        wholes.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # As in India: 12,34,567.
    decimal = f"(?:{'|'.join(wholes)})(?:[{mark}][0-9]*)?"
    fits = digits.str.contains(f"(?i)^[-+]?(?:{decimal}|inf|infinity)$")
    plain = digits.str.replace_many({mark: "."} | dict.fromkeys(group_marks, ""))
    if not fits.all():
        scientific = digits.set(~digits.str.contains(_SCIENTIFIC).fill_null(False), None)
        plain = plain.zip_with(fits, scientific.str.replace(",", ".", literal=True))
    return plain.cast(pl.Float64, strict=False)
