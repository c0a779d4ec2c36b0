"""What each column holds: numbers, categories, or something that cannot enter a model."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import polars as pl

from geomreg_edu.data.reader.numerals import MARKS, Numerals, suffixes
from geomreg_edu.data.reader.options import option
from geomreg_edu.data.reader.patterns import DATE, MISSING, NUMBER, folded, tidy
from geomreg_edu.geometry.validation import LARGEST_VALUE
from geomreg_edu.text import listed, quoted

Kind = Literal["numbers", "text", "dates", "mixed", "empty", "unreadable"]
_OTHER_MENDS = (
    "To take the column as categories or to leave it out, name it in --categories or --exclude."
)


@dataclass(eq=False)
class Column:
    """One column of a table.

    Attributes
    ----------
    cells
        As they were read.
    values
        For numbers, the floats, with NaN where one is missing.
    remark
        What to tell a user of this column. For a mixed or unreadable one, the fault and its mend.
    unit
        What stood beside every number, such as "k" or "%". The values are in this unit.
    """

    name: str
    kind: Kind
    cells: pl.Series
    values: np.ndarray = field(default_factory=lambda: np.empty(0))
    remark: str = ""
    unit: str = ""

    def categories(self) -> tuple[np.ndarray, list[str], str]:
        """Each row's place among the sorted levels (NaN if missing), the levels, and a remark."""
        if self.kind == "numbers":
            found = np.unique(self.values[~np.isnan(self.values)])
            codes = np.where(np.isnan(self.values), np.nan, np.searchsorted(found, self.values))
            return codes, [f"{value:.15g}" for value in found], ""
        if isinstance(declared := self.cells.dtype, pl.Enum):
            return self.cells.to_physical().cast(float).to_numpy(), list(declared.categories), ""
        cells = self.cells.cast(pl.String)
        counts = cells.drop_nulls().alias("text").value_counts().sort("count", "text")
        keys = {text: _level(text) for text in counts["text"] if folded(text) not in MISSING}
        commonest = {key: tidy(text) for text, key in keys.items()}
        place = {key: float(i) for i, key in enumerate(sorted(commonest))}
        places = {text: place[key] for text, key in keys.items()}
        merged = [quoted(tidy(text)) for text, key in keys.items() if tidy(text) != commonest[key]]
        remark = f"{listed(merged)} joined the level of like spelling" if merged else ""
        found_codes = cells.replace_strict(places, default=None, return_dtype=pl.Float64)
        return found_codes.to_numpy(), [commonest[key] for key in place], remark


def _level(text: str) -> str:
    """Spellings that share a key are one level. In codes such as "Aa", the case matters."""
    key = folded(text).removesuffix(".")
    return tidy(text) if len(key) < 3 and key != "no" else key


def number_column(
    name: str, cells: pl.Series, values: pl.Series, rows: np.ndarray, remark: str = ""
) -> Column:
    """A column whose cells are all numbers or missing."""
    array = values.to_numpy()
    low, high = np.fmin.reduce(array), np.fmax.reduce(array)
    if max(-low, high) > LARGEST_VALUE:
        i = int(np.nanargmax(np.abs(array)))
        return Column(name, "unreadable", cells, remark=_fault(name, rows[i], str(cells[i])))
    return Column(name, "empty" if np.isnan(low) else "numbers", cells, array, remark)


def written_numbers(
    name: str, cells: pl.Series, numerals: Numerals, mark: str | None, rows: np.ndarray
) -> Column:
    """A column of numbers in text, given the file's decimal mark if that is known."""
    marks, text = numerals.marks(), numerals.text
    if numerals.is_ambiguous() and mark is None:
        i = (numerals.readings["."] != numerals.readings[","]).arg_true()[0]
        point, comma = (f"{numerals.readings[mark][i]:.15g}" for mark in MARKS)
        fault = (
            f"Column {quoted(name)} has {quoted(cells[i])} in row {rows[i]}, which could be "
            f"{point} or {comma}. For the first, give {option('decimal', '.')}; "
            'for the second, give "," there.'
        )
        return Column(name, "unreadable", cells, remark=fault)
    mark = mark if mark in marks else marks[0]
    found = []
    if mark == "," and text.str.contains(",", literal=True).any():
        found.append("decimal commas")
    if (
        len(numerals.readings) == 2
        and text.str.contains(f"[ '’{'.,'.replace(mark, '')}][0-9]{{3}}(?:[^0-9eE]|$)").any()
    ):
        found.append("marks between thousands")
    if numerals.is_ambiguous() and text.str.contains(mark, literal=True).any():
        found.append(f"1{mark}234 as a little over 1, not over 1000")
    if numerals.unit:
        found.append(f"the unit {quoted(numerals.unit)}")
    column = number_column(name, cells, numerals.readings[mark], rows, listed(found))
    return replace(column, unit=numerals.unit)


def text_column(name: str, cells: pl.Series, numerals: Numerals, rows: np.ndarray) -> Column:
    """A column that is not all numbers. One that was meant to be must not pass for categories."""
    text = numerals.text
    first = text.drop_nulls().head(1000)
    if first.str.contains(DATE).sum() > 0.8 * len(first):
        return Column(name, "dates", cells)
    values = min(numerals.readings.values(), key=pl.Series.null_count)
    distinct = text.drop_nulls().unique()
    numeric = f'^(?:[<>≤≥~≈]=? ?|[A-Z]{{3}} |R\\$ ?|[=\'"]+)?{NUMBER}["*]*$'
    is_mostly_numbers = 2 * values.count() >= text.count()
    looks_numeric = 2 * distinct.str.contains(numeric).sum() >= len(distinct)
    # A few codes that recur, such as 1st, 2nd and 3rd, are categories.
    are_codes = not values.count() and len(distinct) <= min(8, text.count() / 3)
    are_codes = are_codes and not distinct.str.contains("^[0-9]+[.,][0-9]|^=").any()
    are_codes = are_codes and not distinct.str.contains("^[0-9]+ ?[kKM]$").all()
    if are_codes or not (is_mostly_numbers or looks_numeric):
        marks = cells.unique()
        marks = marks.filter(marks.str.strip_chars().str.to_lowercase().is_in(MISSING))
        return Column(name, "text", cells.set(cells.is_in(marks.to_list()).fill_null(False), None))

    failed = values.is_null() & text.is_not_null()
    i = failed.arg_true()[0]
    is_systematic = text.filter(failed).n_unique() > 10 and not distinct.str.contains(numeric).all()
    kind: Kind = "mixed" if is_systematic else "unreadable"
    is_stray = failed.sum() == 1 and values.count() > 8
    fault = "" if is_stray else _mixed_units(name, cells, text, rows)
    return Column(name, kind, cells, remark=fault or _fault(name, rows[i], cells[i].strip()))


def _mixed_units(name: str, cells: pl.Series, text: pl.Series, rows: np.ndarray) -> str:
    """The fault of a column such as 900, 12k, 1.5M. Only its owner knows what the 900 is in."""
    if not text.str.contains(f"^{NUMBER}$").all():
        return ""
    units = suffixes(text).fill_null("").set(text.is_null(), None)
    firsts = (units.is_first_distinct() & units.is_not_null()).arg_true().head(2)
    examples = [f"{quoted(cells[i].strip())} in row {rows[i]}" for i in firsts]
    fault = (
        f"Column {quoted(name)} mixes units: it has {listed(examples)}. Write all its numbers in "
        f"one unit. {_OTHER_MENDS}"
    )
    return fault if len(examples) == 2 else ""


def _fault(name: str, row: object, cell: str) -> str:
    return (
        f"Column {quoted(name)} holds numbers, but row {row} has {quoted(cell)}, which does not "
        f"read as one of them. Correct it, or if it marks a missing value give "
        f"{option('missing', tidy(cell)[:40])}. {_OTHER_MENDS}"
    )
