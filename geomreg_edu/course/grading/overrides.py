"""Marks set by hand. They live in overrides.csv, so a regrade applies them again."""

from dataclasses import dataclass
from pathlib import Path

from geomreg_edu.checks import student_id
from geomreg_edu.checks.handout import unknown
from geomreg_edu.course.grading.rows import Note, Row
from geomreg_edu.course.grading.tables import Table, as_text, from_text, parse_number, read_table
from geomreg_edu.course.grading.wording import number, quoted

COLUMNS = ["student", "exercise", "score", "reason"]
TOTAL = "total"


@dataclass(frozen=True)
class Override:
    """`who` is a student's id, or the name of a file."""

    who: str
    exercise: str
    score: float
    reason: str = ""


class Overrides:
    """The lines of overrides.csv, of which a later one prevails."""

    def __init__(self, path: Path, points: dict[str, float]) -> None:
        self.points = points
        self.table = read_table(path) if path.exists() else Table()
        if not any(cell.strip() for row in self.table.rows for cell in row):
            self.table = Table([list(COLUMNS)])
        self.is_changed = not path.exists()
        self.header, lines = self.table.named(["student", "score"], path)
        self.entries = []
        self.unknown_files: list[str] = []
        for line, cells in lines:
            try:
                self.entries.append(self._entry(cells))
            except ValueError as error:
                raise ValueError(f"{path}, line {line}: {error}") from None

    def _entry(self, cells: dict[str, str]) -> Override:
        if cells.get("", "").strip():
            raise ValueError(
                "It has more cells than the header. Put quotes round any with a comma."
            )
        if cells.get("reason", "").strip().isdecimal() and self.table.delimiter == ",":
            raise ValueError("The score seems to have a decimal comma. Write it with a point.")
        exercise = "-".join(cells.get("exercise", "").casefold().split()) or TOTAL
        if exercise not in (TOTAL, *self.points):
            raise unknown("exercise", exercise, [*self.points, TOTAL])
        most = self.points.get(exercise, sum(self.points.values()))
        score = parse_number(cells["score"])
        # Room for a bonus, and none for a slipped digit or a percentage.
        if score is None or not 0 <= score <= 2 * most:
            given = quoted(cells["score"])
            raise ValueError(f"The score {given} is not a number of points out of {number(most)}.")
        if not (who := from_text(cells["student"])):
            raise ValueError("It names no student. Give an id, or the name of a file.")
        return Override(who, exercise, score, from_text(cells.get("reason", "")))

    def adopt_edits(self, edited: Path, written: Path) -> int:
        """Keep as overrides the marks that were changed in grades.csv itself, and count them."""
        before, after = (_marks(path) for path in (written, edited))
        count = len(self.entries)
        self.unknown_files = [file for file in after if file and file not in before]
        for file, cells in after.items():
            for name in [*self.points, "score"] if file in before else ():
                text, old = cells.get(name, ""), parse_number(before[file].get(name, ""))
                new = parse_number(text)
                # A spreadsheet may round what it saves.
                if text.strip() and (new is None or old is None or abs(new - old) > 0.00501):
                    exercise = TOTAL if name == "score" else name
                    self._add([as_text(file), exercise, text, "Set by hand."], edited)
        return len(self.entries) - count

    def _add(self, values: list[str], source: Path) -> None:
        cells = dict(zip(COLUMNS, values, strict=True))
        try:
            entry = self._entry(cells)
        except ValueError as error:
            raise ValueError(f"{source}, the row of {cells['student']}: {error}") from None
        self.header += [name for name in COLUMNS if name not in map(str.casefold, self.header)]
        self.table.rows.append([cells.get(name.strip().casefold(), "") for name in self.header])
        self.entries.append(entry)
        self.is_changed = True

    def apply(self, rows: list[Row]) -> list[str]:
        """Change the rows, and return a warning for each override that fits none or several."""
        by_file = {from_text(as_text(row.file)): [row] for row in rows}
        by_id: dict[str | None, list[Row]] = {}
        for row in rows:
            by_id.setdefault(row.student, []).append(row)
        warnings = [
            f"No mark is taken from the row of {quoted(file, 200)} in grades.csv, since no file "
            "has that name. If you changed one there, put it in overrides.csv."
            for file in self.unknown_files
        ]
        for entry in self.entries:
            found = by_file.get(entry.who) or by_id.get(student_id(entry.who), [])
            if len(found) == 1:
                _apply(entry, found[0])
                continue
            why = (
                "several rows have that id: name the file"
                if found
                else "no row has that id or file"
            )
            warnings.append(
                f"The override for {quoted(entry.who, 200)} is not applied, since {why}."
            )
        return warnings


def _apply(entry: Override, row: Row) -> None:
    if entry.exercise == TOTAL:
        was, row.total = row.score, entry.score
    else:
        was, row.scores[entry.exercise] = row.scores[entry.exercise], entry.score
        row.overridden.add(entry.exercise)
    words = (
        f"Override: {entry.exercise} is {number(entry.score)} (was {number(was) or 'unmarked'})."
    )
    row.notes.append(Note("marked", f"{words} {entry.reason}".strip()))


def _marks(path: Path) -> dict[str, dict[str, str]]:
    _, lines = read_table(path).named(["file", "score"], path)
    return {from_text(cells["file"]): cells for _, cells in lines}
