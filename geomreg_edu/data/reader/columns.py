"""What each column holds: numbers, text, dates, or something that cannot enter a model."""

from dataclasses import replace

import numpy as np
import polars as pl

from geomreg_edu.data.reader.data_table import ColumnKind, DataColumn
from geomreg_edu.data.reader.options import option
from geomreg_edu.data.reader.patterns import CURRENCY, DATE, MISSING, NUMBER, NUMBER_LIKE, tidy
from geomreg_edu.data.reader.readings import Numerals
from geomreg_edu.geometry.validation import LARGEST_VALUE
from geomreg_edu.text import listed, quoted, quoted_name

_OTHER_MENDS = (
    "To take the column as categories or to leave it out, name it in --categories or --exclude. "
    "If a file's row is no data, name it in --skip-rows."
)


def classify_columns(
    numerals: dict[str, Numerals], rows: np.ndarray, decimal: str | None, has_commas: bool
) -> list[DataColumn]:
    """Decide each column's kind, and for numbers their unit and decimal mark."""
    numerals = {name: _without_odd_units(found) for name, found in numerals.items()}
    written = [found for found in numerals.values() if found.cells.dtype == pl.String]
    marks_shown = {found.marks()[0] for found in written if len(found.marks()) == 1}

    def classify(name: str, found: Numerals) -> DataColumn:
        if found.cells.dtype.is_float():
            return _number_column(name, found.cells, found.cells, rows)
        if found.cells.dtype != pl.String:
            return DataColumn(name, "text", found.cells)
        if not found.marks():
            return _text_column(name, found, rows)
        if not found.is_ambiguous():
            return _written_numbers(name, found, found.marks()[0], rows, is_assumed=False)
        mark = decimal or _likely_mark(found, marks_shown, has_commas)
        if mark is None:
            return DataColumn(name, "unreadable", found.cells, remark=_ask_mark(name, found, rows))
        return _written_numbers(name, found, mark, rows, is_assumed=not decimal)

    return [classify(name, found) for name, found in numerals.items()]


# Units


def _without_odd_units(numerals: Numerals) -> Numerals:
    """A column may have one currency, and a suffix that every cell has. Others spoil their cell."""
    if numerals.units is None:
        return numerals
    currency = numerals.units["currency"]
    suffix = numerals.units["suffix"]
    singulars = suffix.drop_nulls().unique().str.replace("^([A-Za-z]{3,})s$", "$1")
    is_odd = pl.repeat(False, len(suffix), eager=True)
    if currency.drop_nulls().n_unique() > 1:
        is_odd |= currency.is_not_null()
    if singulars.n_unique() > 1 or suffix.count() < numerals.text.count():
        is_odd |= suffix.is_not_null()
    readings = {mark: values.set(is_odd, None) for mark, values in numerals.readings.items()}
    return numerals._replace(readings=readings)


def _shared_unit(units: pl.DataFrame | None) -> str:
    """Such as "k $". Of "room" and "rooms", the plural."""
    if units is None:
        return ""
    parts = [units[part].drop_nulls().unique() for part in ("suffix", "currency")]
    return " ".join(max(spellings, key=len) for spellings in parts if len(spellings))


# Numbers


def _likely_mark(numerals: Numerals, marks_shown: set[str], has_commas: bool) -> str | None:
    """The mark for an ambiguous column, if the rest of the file leaves no real doubt."""
    written = "." if numerals.digits.str.contains(".", literal=True).any() else ","
    if not marks_shown and has_commas and written == ".":
        marks_shown = {"."}
    # 987 or 1500 beside 1.234, and never 1.23, is how thousands look.
    looks_grouped = numerals.digits.str.contains("^-?[0-9]{2,}$").any()
    if len(marks_shown) != 1 or (written in marks_shown and looks_grouped):
        return None
    return next(iter(marks_shown))


def _written_numbers(
    name: str, numerals: Numerals, mark: str, rows: np.ndarray, is_assumed: bool
) -> DataColumn:
    """Numbers that were text, with a remark on whatever was not plain about them."""
    digits = numerals.digits
    unit = _shared_unit(numerals.units)
    other_mark = "," if mark == "." else "."
    thousands = f"[ '’{other_mark}][0-9]{{3}}(?:[^0-9eE]|$)"
    features = []
    if mark == "," and digits.str.contains(",", literal=True).any():
        features.append("decimal commas")
    # A column with one reading was read the quick way, which allows no such marks.
    if len(numerals.readings) == 2 and digits.str.contains(thousands).any():
        features.append("marks between thousands")
    if is_assumed and digits.str.contains(mark, literal=True).any():
        features.append(f"1{mark}234 as a little over 1, not over 1000")
    if unit:
        features.append(f"the unit {quoted(unit)}")
    column = _number_column(name, numerals.cells, numerals.readings[mark], rows)
    if column.kind != "numbers":
        return column
    return replace(column, remark=listed(features), unit=unit)


def _number_column(name: str, cells: pl.Series, values: pl.Series, rows: np.ndarray) -> DataColumn:
    array = values.cast(pl.Float64).to_numpy()
    largest = np.fmax(-np.fmin.reduce(array), np.fmax.reduce(array))
    if largest > LARGEST_VALUE:
        i = int(np.nanargmax(np.abs(array)))
        return DataColumn(name, "unreadable", cells, remark=_stray_cell(name, rows[i], cells[i]))
    return DataColumn(name, "empty" if np.isnan(largest) else "numbers", cells, array)


# Text


def _text_column(name: str, numerals: Numerals, rows: np.ndarray) -> DataColumn:
    """A column that is not all numbers. One that was meant to be must not pass for categories."""
    cells = numerals.cells
    text = numerals.text
    first = text.drop_nulls().head(1000)
    if first.str.contains(DATE).sum() > 0.8 * len(first):
        return DataColumn(name, "dates", cells)

    values = min(numerals.readings.values(), key=pl.Series.null_count)
    distinct = text.drop_nulls().unique()
    is_number_like = distinct.str.contains(NUMBER_LIKE)
    looks_numeric = 2 * values.count() >= text.count() or 2 * is_number_like.sum() >= len(distinct)
    are_codes = not values.count() and _are_codes(distinct, text.count())
    if are_codes or not looks_numeric:
        return DataColumn(name, "text", _missing_as_null(cells))

    failed = values.is_null() & text.is_not_null()
    has_many_words = text.filter(failed).n_unique() > 10 and not is_number_like.all()
    kind: ColumnKind = "mixed" if has_many_words else "unreadable"
    is_one_slip = failed.sum() == 1 and values.count() > 8
    fault = "" if is_one_slip else _mixed_units(name, numerals, rows)
    i = failed.arg_true()[0]
    return DataColumn(name, kind, cells, remark=fault or _stray_cell(name, rows[i], cells[i]))


def _are_codes(distinct: pl.Series, count: int) -> bool:
    """Whether a few values recur that are no amounts, such as 1st, 2nd and 3rd."""
    recur = len(distinct) <= min(8, count / 3)
    has_amounts = distinct.str.contains(f"^{CURRENCY}|^[0-9]+[.,][0-9]|^=").any()
    are_thousands = distinct.str.contains("^[0-9]+ ?[kKM]$").all()
    return recur and not has_amounts and not are_thousands


def _missing_as_null(cells: pl.Series) -> pl.Series:
    distinct = cells.unique()
    marks = distinct.filter(distinct.str.strip_chars().str.to_lowercase().is_in(MISSING))
    return cells.set(cells.is_in(marks.to_list()).fill_null(False), None)


# Faults


def _ask_mark(name: str, numerals: Numerals, rows: np.ndarray) -> str:
    with_point = numerals.readings["."]
    with_comma = numerals.readings[","]
    i = (with_point != with_comma).arg_true()[0]
    return (
        f"Column {quoted_name(name)} has {quoted(numerals.cells[i])} in row {rows[i]}, which "
        f"could be {with_point[i]:.15g} or {with_comma[i]:.15g}. For the first, give "
        f'{option("decimal", ".")}; for the second, give "," there.'
    )


def _mixed_units(name: str, numerals: Numerals, rows: np.ndarray) -> str:
    """The fault of a column such as 900, 12k, 1.5M. Only its owner knows what the 900 is in."""
    if numerals.units is None or not numerals.text.str.contains(f"^{NUMBER}$").all():
        return ""
    units = numerals.units["currency"].fill_null("") + numerals.units["suffix"].fill_null("")
    units = units.set(numerals.text.is_null(), None)
    firsts = (units.is_first_distinct() & units.is_not_null()).arg_true().head(2)
    if len(firsts) < 2:
        return ""
    examples = [f"{quoted(numerals.cells[i].strip())} in row {rows[i]}" for i in firsts]
    return (
        f"Column {quoted_name(name)} mixes units: it has {listed(examples)}. Write all its "
        f"numbers in one unit. {_OTHER_MENDS}"
    )


def _stray_cell(name: str, row: object, cell: object) -> str:
    text = str(cell).strip()
    return (
        f"Column {quoted_name(name)} holds numbers, but row {row} has {quoted(text)}, which "
        f"does not read as one of them. Correct it, or if it marks a missing value give "
        f"{option('missing', tidy(text)[:40])}. {_OTHER_MENDS}"
    )
