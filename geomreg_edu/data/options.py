"""What a user can say about a file when its contents do not settle how to read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
# How a zip archive and an old Excel file begin.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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


def quoted(text: str, longest: int = 40) -> str:
    """Someone's text, short enough for a message, with control characters spelled out."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def listed(items: Sequence[object], most: int = 6) -> str:
    """The items as "a, b and c", or the first few and how many more."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """ "1 row", "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(key: str, names: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The name whose key is most like this one, if any is like enough."""
    return next((names[close] for close in get_close_matches(key, names, 1, cutoff)), None)
