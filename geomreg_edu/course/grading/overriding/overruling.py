"""Applying the marks set by hand, and noticing those that later work has overtaken."""

import math
from collections import defaultdict
from collections.abc import Iterator

from geomreg_edu.checks import student_id
from geomreg_edu.course.grading.csv_table import as_text, from_text
from geomreg_edu.course.grading.overriding.overrides import TOTAL, Override
from geomreg_edu.course.grading.rows import GradeRow, Note
from geomreg_edu.course.grading.scores import SAME_MARK, number
from geomreg_edu.text import listed, quoted

_TO_CONFIRM = "In overrides.csv, delete the line, or empty its `replaces` cell to confirm it."


def overrule(entries: list[Override], rows: list[GradeRow]) -> list[str]:
    """Change the rows, and return what the instructor should be told at once."""
    lines, warnings = defaultdict(list), []
    for entry, found in _matches(entries, rows):
        if len(found) == 1:
            lines[found[0]].append(entry)
            continue
        why = "several rows have it: name the row's file" if found else "no row has that id or file"
        warnings.append(f"The override for {quoted(entry.who, 200)} is not applied, since {why}.")
    overtaken = [row for row, own in lines.items() if _overrule_row(own, row)]
    if overtaken:
        names = listed([quoted(row.student or row.file) for row in overtaken])
        warnings.append(f"An override has been overtaken for {names}. See the report.")
    return warnings


def _matches(
    entries: list[Override], rows: list[GradeRow]
) -> Iterator[tuple[Override, list[GradeRow]]]:
    by_file, by_id = defaultdict(list), defaultdict(list)
    for row in rows:
        by_id[row.student].append(row)
        for file in {row.file, *row.files}:
            by_file[from_text(as_text(file))].append(row)
    for entry in entries:
        yield entry, by_file.get(entry.who) or by_id.get(student_id(entry.who) or "?", [])


def _overrule_row(entries: list[Override], row: GradeRow) -> bool:
    """Apply one row's lines, of which a later one prevails. Returns whether any is in doubt."""
    latest = {entry.exercise: entry for entry in entries}
    total = latest.pop(TOTAL, None)
    doubts = [doubt for entry in latest.values() if (doubt := _apply(entry, row))]
    if total and total is entries[-1]:
        doubt = _apply(total, row)
        doubts = [doubt] if doubt else []
    elif total and not _is_same(total.score, row.score):
        words = (
            f"The total of {number(total.score)} set by hand no longer counts, since a later line "
            f"sets {entries[-1].exercise}. Delete its line, or move it to the end to keep it."
        )
        doubts.append(Note("review", words, private=True))
    row.notes += doubts
    return bool(doubts)


def _apply(entry: Override, row: GradeRow) -> Note | None:
    """Set one mark. If the mark beneath it has changed since, return a note that says so."""
    now = row.score if entry.exercise == TOTAL else row.scores[entry.exercise]
    if entry.replaces is None:
        entry.replaces = math.nan if now is None else now
    before = None if math.isnan(entry.replaces) else entry.replaces
    if _is_same(before, now) or _is_same(entry.score, now):
        _set(entry, row, now)
        return None

    change = (
        f"{entry.exercise} was {number(before) or 'unmarked'} when it was set to "
        f"{number(entry.score)} by hand, and the work now earns {number(now) or 'no mark'}."
    )
    if not entry.score or entry.score < (before or 0) - SAME_MARK:
        # Nothing tells whether a penalty is meant to outlast the mark that it was taken from.
        _set(entry, row, now)
        return Note("incomplete", f"{change} {_TO_CONFIRM}", private=True)
    if entry.score > (now or 0):
        _set(entry, row, now)
    return Note("review", f"{change} The higher mark counts. {_TO_CONFIRM}", private=True)


def _set(entry: Override, row: GradeRow, was: float | None) -> None:
    row.set_by_hand(entry.score, None if entry.exercise == TOTAL else entry.exercise)
    change = f"{entry.exercise} is {number(entry.score)} (was {number(was) or 'unmarked'})"
    row.notes.append(Note("marked", f"Override: {change}. {entry.reason}".strip()))


def _is_same(one: float | None, other: float | None) -> bool:
    if one is None or other is None:
        return one is other
    return abs(one - other) <= SAME_MARK
