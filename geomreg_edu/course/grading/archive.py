"""The answers of every submission graded into a marks folder, so that a late one joins its class.

Each file's records are kept, and never its mark: every run marks them all afresh.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from geomreg_edu.checks import records
from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.inbox import File
from geomreg_edu.course.grading.last_run import VERSION, read_stored
from geomreg_edu.course.grading.results import ANSWERS, on_disk, safe_name
from geomreg_edu.course.grading.rows import Note
from geomreg_edu.course.grading.senders import Sender
from geomreg_edu.course.grading.submissions import refusal, student_of
from geomreg_edu.course.grading.work import OldMarks, Work

_PLAIN_FIELDS = ("digest", "typed_id", "is_script", "names_sheet", "problem", "last_run")
_RECORD_FIELDS = ("records", "saved", "later")


class Entry(NamedTuple):
    """What is needed to place a file without holding its answers in memory.

    `source` is the folder, zip or file that it was graded from, or is empty for a row of format 1.
    `sender` is the platform's word on whose it is.
    """

    stored: Path
    source: str
    path: str
    digest: str
    sender: tuple[str, ...]
    student: str
    is_usable: bool

    @property
    def person(self) -> object:
        return self.sender or self.student

    @property
    def row(self) -> object:
        """Entries that agree in this are one person's attempts."""
        if not self.source:  # Only its marks are left, and those cannot be pooled.
            return self.stored
        return self.sender or (self.path, self.student or self.digest)


class Archive:
    """The entries in `out`, and those that this run adds in `staged`."""

    def __init__(self, out: Path, staged: Path, assignment: Assignment) -> None:
        self.staged, self.assignment = staged, assignment
        self.added: list[Entry] = []
        self.earlier = []
        for path in sorted((out / ANSWERS).glob("*.json")):
            stored = read_stored(path)
            self.earlier.append(_entry(path, stored["source"], stored["index"]))

    def add(self, work: Work, source: str) -> None:
        sender = work.file.sender
        index = {
            "path": work.file.path,
            "digest": work.digest,
            "sender": [sender.platform, sender.key, sender.name] if sender else [],
            "student": student_of(work, self.assignment),
            "is_usable": refusal(work, self.assignment) is None,
        }
        unique = hashlib.sha256(f"{work.file.path}\n{work.digest}".encode()).hexdigest()[:8]
        name = safe_name(f"{index['student']} {work.file.path}")
        path = self.staged / ANSWERS / on_disk(f"{name}-{unique}.json")
        stored = {"version": VERSION, "source": source, "index": index, "work": _packed(work)}
        path.write_text(json.dumps(stored))
        (self.added if source else self.earlier).append(_entry(path, source, index))

    def drop_superseded(self, source: str, overridden: Collection[str]) -> list[Entry]:
        """Take out, and return, the earlier entries that this run stands in for.

        A file that has left its folder keeps its row, unless its owner has another or it held
        nothing. So an emptied folder, or a partial download, erases nobody.
        """
        contents = {_content(entry) for entry in self.added}
        paths = {entry.path for entry in self.added}
        others = [entry for entry in self.earlier if entry.source not in (source, "")]
        people = {entry.person for entry in [*self.added, *others] if entry.is_usable} - {""}

        def is_superseded(entry: Entry) -> bool:
            if _content(entry) in contents:
                return True
            if entry.source not in (source, ""):
                return False
            if entry.person in people:
                return True
            if entry.path in paths:
                return not entry.is_usable or not (entry.source or entry.person)
            is_junk = not (entry.is_usable or entry.person or entry.path in overridden)
            return is_junk and entry.source == source

        dropped = [entry for entry in self.earlier if is_superseded(entry)]
        self.earlier = [entry for entry in self.earlier if not is_superseded(entry)]
        return dropped

    def by_row(self) -> list[list[Entry]]:
        rows = defaultdict(list)
        for entry in sorted([*self.earlier, *self.added], key=lambda entry: entry.path):
            rows[entry.row].append(entry)
        return list(rows.values())


def works_of(entries: list[Entry]) -> Iterator[Work]:
    for entry in entries:
        yield _unpacked(entry.path, read_stored(entry.stored)["work"])


def _entry(stored: Path, source: str, index: dict[str, Any]) -> Entry:
    entry = Entry(stored, source, **index)
    return entry._replace(sender=tuple(entry.sender))


def _content(entry: Entry) -> object:
    """The same for one file, wherever it has been moved or unzipped to."""
    return entry.digest, entry.sender, entry.path.rpartition("/")[2]


def _packed(work: Work) -> dict[str, Any]:
    sender = work.file.sender
    return {
        "sender": sender and asdict(sender) | {"sent": sender.sent.isoformat()},
        "notes": work.notes,
        "old_marks": work.old_marks,
        **{name: getattr(work, name) for name in _PLAIN_FIELDS},
        **{name: [r.line() for r in getattr(work, name)] for name in _RECORD_FIELDS},
    }


def _unpacked(path: str, packed: dict[str, Any]) -> Work:
    sender = packed["sender"]
    if sender:
        sender = Sender(**sender | {"sent": datetime.fromisoformat(sender["sent"])})
    work = Work(File(path, 0, bytes, sender), notes=[Note(*note) for note in packed["notes"]])
    work.old_marks = packed["old_marks"] and OldMarks(*packed["old_marks"])
    vars(work).update({name: packed[name] for name in _PLAIN_FIELDS})
    vars(work).update({name: list(map(records.parse, packed[name])) for name in _RECORD_FIELDS})
    return work
