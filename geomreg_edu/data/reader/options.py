"""What a user can say about a file when its contents do not settle how to read it."""

from collections.abc import Sequence
from dataclasses import dataclass

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


@dataclass(frozen=True)
class Options:
    """How to read a table. None leaves the choice to the contents; `diagnose` describes each."""

    sheet: str | int | None = None
    header: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: Sequence[str] = ()
    # The name of one column, which helps to find the sheet and the header.
    wanted: str = ""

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

    @property
    def delimiter(self) -> str:
        """The separator as a character, or "" if none was given."""
        given = self.separator or ""
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(given, given)


def option(name: str, value: object) -> str:
    """An option as a message names it, for the command and for Python."""
    shown = f'"{value}"' if isinstance(value, str) and not value.isupper() else value
    return f"--{name} {shown} (in Python, {name}={shown})"
