"""What a user can say about a file when its contents do not settle how to read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a table. None leaves the choice to the contents; `diagnose` describes each."""

    sheet: str | int | None = None
    header: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: Sequence[str] = ()
    skip_rows: Sequence[int] = ()
    keep_rows: Sequence[int] = ()
    # Its name helps to find the sheet and the header.
    response: str = ""

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'The decimal mark must be "." or ",", not {self.decimal!r}.')
        if self.header is not None and (type(self.header) is not int or self.header < 0):
            raise ValueError(
                f"The header must be the number of its row, from 1, or 0 if there is none, "
                f"not {self.header!r}."
            )
        if self.separator is not None and len(self.delimiter.encode()) != 1:
            raise ValueError(
                f'The separator must be one character, "tab" or "space", not {self.separator!r}.'
            )
        for row in self.skip_rows:
            if row in self.keep_rows or row == self.header:
                raise ValueError(f"Row {row} cannot be both skipped and used. Name it once.")

    @property
    def delimiter(self) -> str:
        """The separator as a character, or "" if none was given."""
        given = self.separator or ""
        return _NAMED_SEPARATORS.get(given, given)


def option(name: str, value: object) -> str:
    """An option as a message names it, for the command and for Python."""
    is_placeholder = isinstance(value, str) and value in ("N", "NAME", "NAMES")
    shown = f'"{value}"' if isinstance(value, str) and not is_placeholder else value
    return f"--{name} {shown} (in Python, {name}={shown})"


def rows_option(name: str, rows: Iterable[object]) -> str:
    """The same for `skip_rows` or `keep_rows`.

    >>> rows_option("skip_rows", [2, 9])
    '--skip-rows 2,9 (in Python, skip_rows=[2, 9])'
    """
    numbers = [str(row) for row in rows]
    flag = name.replace("_", "-")
    return f"--{flag} {','.join(numbers)} (in Python, {name}=[{', '.join(numbers)}])"
