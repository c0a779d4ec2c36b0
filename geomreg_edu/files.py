"""Reading the text files that users save, and writing pages without destroying their edits."""

import hashlib
from itertools import count
from pathlib import Path
from typing import NamedTuple

# Latin-1 takes any bytes, so a file in another code page is still written back unchanged.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_WITH_MARK = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}
_SEAL = "<!-- sha256 {} -->\n"
_SEAL_LENGTH = len(_SEAL.format(hashlib.sha256().hexdigest()))


class Text(NamedTuple):
    """`encoding` writes the text back as it was, with its byte-order mark."""

    text: str
    encoding: str


def decode(content: bytes) -> Text:
    """Text that was saved with a byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(content, user_encodings=_ENCODINGS)
    encoding = found.original_encoding or "utf-8"
    if found.detector.sniffed_encoding:
        encoding = _WITH_MARK.get(encoding, "utf-32")
    return Text(found.unicode_markup or "", encoding)


def sealed(html: str) -> bytes:
    """A page that ends with its own digest, by which any later edit is known."""
    return _with_seal(html.encode(errors="replace"))


def _with_seal(content: bytes) -> bytes:
    return content + _SEAL.format(hashlib.sha256(content).hexdigest()).encode()


def is_sealed(page: Path) -> bool:
    """Whether a file is a page of ours, just as we wrote it."""
    content = page.read_bytes()
    return content == _with_seal(content[:-_SEAL_LENGTH])


def would_lose(page: Path, new: bytes) -> bool:
    """Whether writing a sealed page here would destroy something that we did not write."""
    return page.exists() and not is_sealed(page) and page.read_bytes() != new[:-_SEAL_LENGTH]


def copy_name(path: Path) -> str:
    """A free name, beside a file, for a copy of it."""
    copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    return next(copy.name for copy in copies if not copy.exists())
