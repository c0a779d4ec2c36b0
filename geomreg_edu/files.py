"""Writing a page without destroying what somebody has put in its place."""

import hashlib
from itertools import count
from pathlib import Path

_SEAL = "<!-- sha256 {} -->\n"
_SEAL_LENGTH = len(_SEAL.format(hashlib.sha256().hexdigest()))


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
