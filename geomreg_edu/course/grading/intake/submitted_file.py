"""What one file holds: a notebook, a script exported from one, or answers saved from the site."""

import ast
import hashlib
import json
import re
import warnings
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from geomreg_edu.checks import records, student_id
from geomreg_edu.checks.records import Damage, Record
from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.intake.answer_file import ANSWERS_FORMAT, read_answers
from geomreg_edu.course.grading.intake.inbox import InboxFile
from geomreg_edu.course.grading.rows import Note

MAX_SCRIPT = 5_000_000
MAX_ID = 200

_CELL_MARK = re.compile(r"^# ?(?:In ?\[[ \d*]*\]:|%%(?![a-z]).*)\s*?$", re.MULTILINE)
_TYPED_ID = re.compile(
    r"""^[^#\n]*\bsheet\(\s*["'][\w-]+["']\s*"""
    r"""(?:\)|,\s*(?:student\s*=\s*)?(?:"(.*?)"|'(.*?)'|(\d+)|None))""",
    re.MULTILINE,
)


class OldMarks(NamedTuple):
    """All that a marks folder of format 1 kept of a file: its share of each mark, and its page."""

    shares: dict[str, float | None]
    sections: str


@dataclass
class SubmittedFile:
    """What was found in one file.

    Attributes
    ----------
    code, counts
        Each code cell's source and execution count, by its index.
    problem
        Why the file could not be read.
    typed_id
        The id that is written out where the sheet is opened, whether or not that was run. It is
        empty if none is given, and None if it is computed or no cell opens the sheet.
    names_sheet
        Whether the code names the assignment, or one of its exercises.
    last_run
        The time of the last record that the student's own computer made.
    saved
        The records as they were saved, if a run has replaced them all.
    later
        What the checks give that were not run again after a value that they use was changed.
    """

    file: InboxFile
    records: list[Record] = field(default_factory=list)
    code: dict[int, str] = field(default_factory=dict)
    damage: list[Damage] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    counts: dict[int, Any] = field(default_factory=dict)
    is_script: bool = False
    problem: str = ""
    digest: str = ""
    typed_id: str | None = None
    names_sheet: bool = False
    last_run: str = ""
    saved: list[Record] = field(default_factory=list)
    later: list[Record] = field(default_factory=list)
    old_marks: OldMarks | None = None


def read_work(file: InboxFile, assignment: Assignment) -> SubmittedFile:
    """The file is known by its content, since students rename files."""
    content = b""
    try:
        content = file.read()
        work = _parsed(file, content.decode(json.detect_encoding(content), errors="replace"))
    except ValueError as error:
        work = SubmittedFile(file, problem=str(error))
    work.digest = hashlib.sha256(content).hexdigest()[:16]
    work.records = [tidied(record) for record in work.records]
    work.last_run = max((record.time for record in work.records), default="")
    work.typed_id = _typed_id(work.code)
    names = "|".join([assignment.name, *assignment.declared])
    ours = re.compile(f"[\"']({names})[\"']")
    work.names_sheet = bool(work.damage) or any(map(ours.search, work.code.values()))
    return work


def _typed_id(code: dict[int, str]) -> str | None:
    for source in code.values():
        short = "\n".join(line[:300] for line in source[:5000].splitlines())
        if (found := _TYPED_ID.search(short)) and "\\" not in found[0]:
            return student_id("".join(filter(None, found.groups()))) or ""
    return None


def tidied(record: Record) -> Record:
    student = student_id(record.student and record.student[:MAX_ID])
    return record if student == record.student else replace(record, student=student)


def _parsed(file: InboxFile, text: str) -> SubmittedFile:
    start = text.lstrip()[:1]
    if not start:
        raise ValueError("The file is empty.")
    if start != "{":
        if re.search(r"\.py(\.txt)?$", file.path, re.IGNORECASE):
            return SubmittedFile(file, code=dict(enumerate(_script_cells(text))), is_script=True)
        raise ValueError("It is not a notebook, a .py export or an answer file from the site.")
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise ValueError("The file is truncated or damaged: it is not whole JSON.") from None
    if document.get("format") == ANSWERS_FORMAT:
        answers, notes = read_answers(document)
        return SubmittedFile(file, answers, notes=notes)
    found = records.read(document)
    code = {
        index: records.joined(cell.get("source"))
        for index, cell in enumerate(document["cells"])
        if isinstance(cell, dict) and cell.get("cell_type", "code") == "code"
    }
    counts = {index: document["cells"][index].get("execution_count") for index in code}
    return SubmittedFile(file, found.records, code, found.damage, counts=counts)


def _script_cells(text: str) -> list[str]:
    """The cells that an export marks out or, with no marks, its top-level statements."""
    if len(text) > MAX_SCRIPT:
        raise ValueError(f"The script is longer than {MAX_SCRIPT:,} characters.")
    text = re.sub(r"\r\n?", "\n", text)
    if _CELL_MARK.search(text):
        return _CELL_MARK.split(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"(?m)^( *)[%!].*", r"\1pass", text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.split(r"\n\n(?=[^\s)\]}])", text)
    lines = text.split("\n")
    ends = sorted({0, *(node.end_lineno or 0 for node in tree.body)})
    return ["\n".join(lines[start:end]) for start, end in pairwise(ends)]
