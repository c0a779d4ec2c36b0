"""Users' text: reading it from a file, comparing names, and quoting it in messages."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

# How a zip archive, such as an xlsx file, and an old Excel file begin.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# If several fit, the earlier wins: a comma may also be a decimal mark.
_DELIMITERS = "\t;|,"
# Latin-1 takes any bytes, so a file in another code page is still written back unchanged.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_WITH_MARK = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}


class Text(NamedTuple):
    """`encoding` writes the text back as it was, with its byte-order mark."""

    text: str
    encoding: str


def decode(content: bytes, encoding: str | None = None) -> Text:
    """Text that was saved with a byte-order mark, or else as UTF-8, or else as Windows-1252.

    If the user has named the encoding, the text is in that one or is refused.
    """
    if encoding:
        try:
            return Text(content.decode(encoding), encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(f"Cannot read the file as {encoding}: {error}.") from None

    if not content:  # The library would warn of it.
        return Text("", "utf-8")

    from bs4 import UnicodeDammit

    found = UnicodeDammit(content, user_encodings=_ENCODINGS)
    encoding = found.original_encoding or "utf-8"
    if found.detector.sniffed_encoding:
        encoding = _WITH_MARK.get(encoding, "utf-32")
    return Text(found.unicode_markup or "", encoding)


def find_delimiter(text: str) -> str | None:
    """The comma, semicolon, tab or bar between the cells of a CSV file, if it has any.

    >>> find_delimiter("Prices, 2024\\nwall;roof\\n1,5;2,5\\n3,5;4,5\\n")
    ';'
    """
    # The sniffer is misled by quotes and apostrophes, so it sees only the delimiters.
    bare = re.sub(f'"[^"]*"|[^{_DELIMITERS}\r\n"]+|"', "", text[:500_000])
    lines = [line for line in bare.splitlines() if line][:120]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    # It needs lines that are alike, which titles and footnotes are not.
    for length in (10, 3, 2, 1):
        for start in range(len(lines) - length + 1):
            with suppress(csv.Error):
                sample = "\n".join(lines[start : start + length])
                return sniffer.sniff(sample, _DELIMITERS).delimiter
    return None


def folded(name: str) -> str:
    """A name as names are compared: in any letter case, width and spacing."""
    return " ".join(normalize("NFKC", name).casefold().split())


def quoted(text: str, longest: int = 40) -> str:
    """Someone's text, short enough for a message, with control characters spelled out."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def quoted_name(name: str) -> str:
    """A name in full, since long ones often differ only at the end."""
    return quoted(name, 500)


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that they cannot reach a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def listed(items: Sequence[object], most: int = 6) -> str:
    """The items as "a, b and c", or the first few and how many more."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: float, noun: str) -> str:
    """A count and its noun, as in "1 row", "2 rows" and "0.33 points"."""
    shown = f"{round(count, 2):,.15g}"
    return f"{shown} {noun}" if shown == "1" else f"{shown} {noun}s"


def nearest(key: str, names: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The name whose key is most like this one, if any is like enough."""
    matches = get_close_matches(key, names, n=1, cutoff=cutoff)
    return names[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str]) -> str:
    """The question "Did you mean 'x'?" if a known name is like this one, or else nothing."""
    near = nearest(folded(name), {folded(other): other for other in known})
    return f"Did you mean {quoted_name(near)}?" if near else ""


def unknown(what: str, name: object, known: Iterable[str]) -> ValueError:
    """The error for a name that does not exist, with the nearest that do."""
    names = list(known)
    mend = suggestion(str(name), names) or f"Choose from: {', '.join(names[:20])}."
    return ValueError(f"There is no {what} {name!r}. {mend}")
