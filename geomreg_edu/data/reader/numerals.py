"""Text as numbers, whichever marks its writer used for decimals and thousands.

"1.234" is a thousand times larger in Berlin than in Boston. So a column is read under both
conventions, and it is ambiguous if both succeed and disagree.
"""

from typing import NamedTuple

import polars as pl

from geomreg_edu.data.reader.patterns import CURRENCY, NO_NUMBER, NUMBER, UNIT

MARKS = (".", ",")
# A column of this many rows is worth a short cut.
MANY = 5000
_SCIENTIFIC = r"^[-+]?[0-9]*[.,]?[0-9]*[eE][-+]?[0-9]+$"
# Numbers that show which mark is the decimal one, as no thousands are grouped like this.
_TELLING = r"^[-+]?(?:0?M[0-9]+|[0-9]{4,}M[0-9]*|[0-9]+M(?:[0-9]{0,2}|[0-9]{4,}))$"


class Numerals(NamedTuple):
    """The ways to read a column.

    Attributes
    ----------
    text
        The cells with signs and spaces in plain form and without their unit; null if missing.
    readings
        The values under each decimal mark that is worth trying; null where that fails.
    unit
        What stood beside the numbers.
    """

    text: pl.Series
    readings: dict[str, pl.Series]
    unit: str = ""

    def marks(self) -> list[str]:
        """The decimal marks under which every cell is a number."""
        missing = self.text.null_count()
        return [mark for mark, values in self.readings.items() if values.null_count() == missing]

    def is_ambiguous(self) -> bool:
        """Whether the values depend on a choice of mark that the column leaves open."""
        return len(self.marks()) == 2 and not self.readings["."].equals(self.readings[","])


def read_numerals(cells: pl.Series) -> Numerals:
    """Try the plain forms first, as they are quick and by far the commonest."""
    if cells.head(200).str.contains("^ | $").any():
        cells = cells.str.strip_chars(" ")
    for mark in MARKS:
        if cells.head(200).str.contains(_TELLING.replace("M", f"[{mark}]")).any():
            if mark == "," and cells.str.contains(".", literal=True).any():
                break
            plain = cells if mark == "." else cells.str.replace_all(",", ".", literal=True)
            if found := _read_plain(cells, plain, mark):
                return found
    may_be_whole = cells.head(200).str.contains("^[-+]?[0-9]+$").any()
    may_be_whole = may_be_whole and not cells.str.contains_any(list(MARKS)).any()
    if may_be_whole and (found := _read_plain(cells, cells, ".")):
        return found._replace(readings=dict.fromkeys(MARKS, found.readings["."]))

    if len(cells) > MANY and cells.head(MANY).n_unique() < MANY / 10:
        distinct = cells.drop_nulls().unique()  # Categories: read each of them once.
        place = cells.cast(pl.Enum(distinct)).to_physical()
        text, readings, unit = _read_any(distinct)
        return Numerals(text.gather(place), {m: r.gather(place) for m, r in readings.items()}, unit)
    return _read_any(cells)


def _read_any(cells: pl.Series) -> Numerals:
    is_bare = cells.str.contains("^-?[0-9][0-9.,]*$").all()
    text, unit = (cells, "") if is_bare else _without_unit(_plain_signs(cells))
    return Numerals(text, {mark: _read(text, mark) for mark in MARKS}, unit)


def _read_plain(cells: pl.Series, plain: pl.Series, mark: str) -> Numerals | None:
    values = plain.cast(pl.Float64, strict=False)
    if values.null_count() > cells.null_count():
        failed = values.is_null()
        if not _is_missing(cells.filter(failed)).all():
            return None
        cells = cells.set(failed, None)
    return Numerals(cells, {mark: values})


def _is_missing(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().str.to_lowercase().is_in(NO_NUMBER).fill_null(True)


def _plain_signs(cells: pl.Series) -> pl.Series:
    text = cells.set(_is_missing(cells), None).str.strip_chars()
    if text.str.contains(r"[^0-9.,eE+-]|-$").any():
        text = text.str.normalize("NFKC").str.replace_all("[−–]", "-")
        text = text.str.replace(r"([0-9][.,])-+( ?[^0-9]*)$", "$1$2")  # 120,- is a round price.
        text = text.str.replace(r"^\((.*)\)$", "-$1").str.replace(r"^([^-]+)-$", "-$1")
    return text


def _without_unit(text: pl.Series) -> tuple[pl.Series, str]:
    """Take off a currency sign if there is only one, and a unit that every cell has."""
    if not text.str.contains(r"[^0-9.,eE+ -]").any():
        return text, ""
    signs = text.str.extract(f"({CURRENCY})").drop_nulls().unique()
    if len(signs) == 1:
        bare = text.str.replace(f" ?{CURRENCY} ?", "").str.replace(r"^\((.*)\)$", "-$1")
        bare, unit = _without_suffix(bare)
        return bare, f"{unit} {signs[0]}".lstrip()
    return _without_suffix(text)


def _without_suffix(text: pl.Series) -> tuple[pl.Series, str]:
    if suffixes(text.drop_nulls().head(1)).count() and text.str.contains(f"^{NUMBER}$").all():
        units = suffixes(text.drop_nulls()).unique()
        singular = units.str.replace("^([A-Za-z]{3,})s$", "$1").unique()  # 1 room, 2 rooms
        if len(singular) == 1 and singular[0] and singular[0][0] not in "eE":
            unit = max(units, key=len)
            return text.str.strip_suffix(unit).str.strip_suffix(singular[0]).str.strip_chars(), unit
    return text, ""


def suffixes(text: pl.Series) -> pl.Series:
    """The unit after each number, or null."""
    return text.str.extract(f"[0-9.] ?({UNIT})$")


def _read(text: pl.Series, mark: str) -> pl.Series:
    group = "[, '’]" if mark == "." else "[. '’]"
    indian = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    whole = f"[0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{indian}"
    fits = text.str.contains(f"(?i)^[-+]?(?:(?:{whole})(?:[{mark}][0-9]*)?|inf|infinity)$")
    plain = text.str.replace_many({",": ".", ".": "."} | dict.fromkeys(group[1:-1], ""))
    if not fits.all():
        scientific = text.set(~text.str.contains(_SCIENTIFIC).fill_null(False), None)
        plain = plain.zip_with(fits, scientific.str.replace(",", ".", literal=True))
    return plain.cast(pl.Float64, strict=False)
