"""Scores that were changed in grades.csv itself, which the next run keeps as overrides."""

from collections import Counter
from pathlib import Path

from geomreg_edu.course.grading.csv_table import from_text, parse_number, read_table
from geomreg_edu.course.grading.overriding.overrides import TOTAL, Overrides
from geomreg_edu.course.grading.scores import SAME_MARK
from geomreg_edu.text import quoted


def adopt_edits(edited: Path, written: Path, overrides: Overrides) -> list[str]:
    """Add a line for each changed mark, and return what the instructor should be told."""
    before = {from_text(cells["file"]): cells for cells in _rows(written)}
    ids = Counter(cells["student"] for cells in before.values())
    exercises = [id for id in overrides.last_points if id in overrides.points and id != TOTAL]
    known, warnings = len(overrides.entries), []
    for cells in _rows(edited):
        file = from_text(cells["file"])
        if file not in before:
            name = quoted(file or cells.get("student", ""), 200)
            warnings.append(
                f"No mark is taken from the row of {name} in grades.csv, since no file has that "
                "name. If you changed one there, put it in overrides.csv."
            )
            continue
        old = before[file]
        # An id outlasts a file's name, which a resubmission may change.
        who = old["student"] if old["student"] and ids[old["student"]] == 1 else old["file"]
        try:
            for exercise, score in _changes(old, cells, exercises).items():
                overrides.add(who, exercise, score)
        except ValueError as error:
            raise ValueError(f"{edited}, the row of {quoted(file, 200)}: {error}") from None
    if adopted := len(overrides.entries) - known:
        warnings.append(f"Marks changed in grades.csv, and now in overrides.csv: {adopted}.")
    return warnings


def _rows(path: Path) -> list[dict[str, str]]:
    needed = ["file", "score"]
    _, lines = read_table(path, needed).named(needed, path)
    return [line.cells for line in lines]


def _changes(old: dict[str, str], new: dict[str, str], exercises: list[str]) -> dict[str, str]:
    """A total that was only corrected to agree with its parts goes on following them."""
    changes = {id: new[id] for id in exercises if _is_changed(old.get(id, ""), new.get(id, ""))}
    parts = [parse_number(changes.get(id) or old.get(id, "")) or 0 for id in exercises]
    total = parse_number(new["score"])
    is_their_sum = total is not None and abs(total - sum(parts)) <= SAME_MARK * (len(parts) + 1)
    if _is_changed(old["score"], new["score"]) and not (changes and is_their_sum):
        changes[TOTAL] = new["score"]
    return changes


def _is_changed(old: str, new: str) -> bool:
    was, now = parse_number(old), parse_number(new)
    return bool(new.strip()) and (was is None or now is None or abs(now - was) > SAME_MARK)
