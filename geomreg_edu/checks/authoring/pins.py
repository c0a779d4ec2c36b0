"""The draw that each variant was handed out with, kept as data.

Which draw is accepted depends on the marking code and on the named mistakes. Once it is pinned,
either can be mended with no change to anyone's numbers.
"""

import json
import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from geomreg_edu import content
from geomreg_edu.checks.authoring.draws import POOL

FORMAT = 1
BOOK_FILE = Path(__file__).with_name("book_draws.json")
_FINGERPRINT_DIGITS = 6
_TABLES = ("attempts", "fingerprints")


class Pin(NamedTuple):
    """A variant's accepted attempt, counted from 0, and the fingerprint that it gave, or its start.

    The book's pins have no fingerprint, since its tests see that its questions never change.
    """

    attempt: int
    fingerprint: str = ""


def file_for(folder: Path) -> Path:
    """Where the pins of a folder of exercises are kept."""
    return BOOK_FILE if folder == content.EXERCISES else folder / "draws.json"


def read(file: Path | None, id: str) -> list[Pin]:
    """The pin of each variant of an exercise; none, if it has not been pinned."""
    if file is None:
        return []
    tables = _tables(file)
    attempts = tables["attempts"].get(id, "").split()
    if not attempts:
        return []
    fingerprints = tables["fingerprints"].get(id, "").split() or [""] * POOL
    if not (len(attempts) == len(fingerprints) == POOL and "".join(attempts).isdecimal()):
        raise _damaged(file)
    return [Pin(int(attempt), start) for attempt, start in zip(attempts, fingerprints, strict=True)]


def write(file: Path, id: str, pins: Sequence[Pin]) -> None:
    """Store one exercise's pins beside those of the others."""
    tables = {name: dict(table) for name, table in _tables(file).items()}
    tables["attempts"][id] = " ".join(str(pin.attempt) for pin in pins)
    if file != BOOK_FILE:
        tables["fingerprints"][id] = " ".join(pin.fingerprint[:_FINGERPRINT_DIGITS] for pin in pins)
    # A run that is stopped half way must not leave half a file.
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_text(json.dumps({"format": FORMAT, **tables}, indent=1) + "\n", "utf-8")
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _tables(file: Path) -> Mapping[str, Mapping[str, str]]:
    if not file.is_file():
        return {name: {} for name in _TABLES}
    return _parsed(file, file.read_bytes())


@lru_cache(maxsize=8)
def _parsed(file: Path, text: bytes) -> Mapping[str, Mapping[str, str]]:
    try:
        data = json.loads(text)
        if data["format"] == FORMAT:
            return {name: {id: str(row) for id, row in data[name].items()} for name in _TABLES}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _damaged(file) from None
    raise ValueError(f"This release reads format {FORMAT} of {file}. Upgrade geomreg-edu.")


def _damaged(file: Path) -> ValueError:
    return ValueError(f"{file} is damaged. Restore it from a copy, or delete it to draw afresh.")
