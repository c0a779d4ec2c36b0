"""Users' text: reading it from bytes, comparing names, and quoting it in messages."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

# Latin-1 takes any bytes, so a file in another code page is still written back unchanged.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


class Text(NamedTuple):
    """`encoding` writes the text back as it was, with its byte-order mark."""

    text: str
    encoding: str


def decode(content: bytes) -> Text:
    """Text that was saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes

    found = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if found is None:
        raise ValueError("It is not a text file.")
    is_signed = found.bom and found.encoding == "utf_8"
    return Text(str(found), "utf_8_sig" if is_signed else found.encoding)


def folded(name: str) -> str:
    """A name as names are compared: in any letter case, width and spacing."""
    return " ".join(normalize("NFKC", name).casefold().split())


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


def suggestion(name: str, known: Iterable[str]) -> str:
    """ "Did you mean 'x'?", if a known name is like this one; and otherwise nothing."""
    near = nearest(folded(name), {folded(other): other for other in known})
    return f"Did you mean {quoted(near, 200)}?" if near else ""


def unknown(what: str, name: object, known: Iterable[str]) -> ValueError:
    """The error for a name that does not exist, with the nearest that do."""
    names = list(known)
    mend = suggestion(str(name), names) or f"Choose from: {', '.join(names[:20])}."
    return ValueError(f"There is no {what} {name!r}. {mend}")
