"""Marks set by hand. They live in overrides.csv, so a regrade applies them again."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.csv_table import CsvTable, from_text, parse_number, read_table
from geomreg_edu.course.grading.marks_folder.last_run import LastRun
from geomreg_edu.course.grading.scores import number
from geomreg_edu.course.settings import plain_name
from geomreg_edu.text import folded, quoted, unknown

COLUMNS = ["student", "exercise", "score", "reason", "replaces"]
NEEDED = ["student", "score"]
TOTAL, UNMARKED = "total", "unmarked"
# A mark and what it is out of: "3 of 4". No spreadsheet takes that for a date or rounds it.
_OUT_OF = re.compile(r"(?P<mark>.*?) *(?:out )?of +(?P<most>[\d.,]+)", re.IGNORECASE)
_STRAY_CELLS = "It has more cells than the header. Put quotes round any with a comma."


@dataclass
class Override:
    """One line, on the assignment's present points.

    Attributes
    ----------
    who
        A student's id, or the name of a file.
    replaces
        The mark that stood when the line was written: nan if there was none, None if not yet known.
    cells
        The line's own row of the table.
    """

    who: str
    exercise: str
    score: float
    reason: str
    replaces: float | None
    cells: list[str]


class Overrides:
    """The lines of overrides.csv. `last_points` are those that the instructor last saw."""

    def __init__(self, path: Path, assignment: Assignment, last: LastRun) -> None:
        self.points, self.last_points = with_total(assignment.points), with_total(last.points)
        self.table = read_table(path, NEEDED) if path.exists() else CsvTable()
        if not any(cell.strip() for row in self.table.rows for cell in row):
            self.table = CsvTable([list(COLUMNS)])
        self.header, lines = self.table.named(NEEDED, path)
        self._check_header(path)
        self._predates_points = _is_older(path, assignment.file)
        self._applied_before = last.overrides
        self.rescaled = 0
        self.entries = []
        for line in lines:
            try:
                self.entries.append(self._entry(line.cells, line.row))
            except ValueError as error:
                raise ValueError(f"{path}, line {line.number}: {error}") from None

    @property
    def _names(self) -> list[str]:
        return list(map(folded, self.header))

    def _check_header(self, path: Path) -> None:
        """Under a misspelt title, each exercise's mark would be taken for the total."""
        others = [name for name in self._names if name and name not in COLUMNS]
        if others and "exercise" not in self._names:
            raise ValueError(
                f"{path} has a column {quoted(others[0])}, and none called exercise. "
                "Rename it, or add an empty one if these marks are totals."
            )

    def _entry(self, cells: dict[str, str], row: list[str]) -> Override:
        reason, stamp = cells.get("reason", ""), cells.get("replaces", "").strip()
        replaced = _OUT_OF.fullmatch(stamp)
        if cells.get("", "").strip() or (stamp and not replaced):
            raise ValueError(_STRAY_CELLS)
        if reason.strip().isdecimal() and self.table.delimiter == ",":
            raise ValueError("The score seems to have a decimal comma. Write it with a point.")
        self._check_one_line(reason)
        if not (who := from_text(cells["student"])):
            raise ValueError("It names no student. Give an id, or the name of a file.")
        exercise = plain_name(cells.get("exercise", "")) or TOTAL
        if exercise not in self.points:
            raise unknown("exercise", exercise, self.points)
        entry = Override(who, exercise, 0, from_text(reason), None, row)
        if replaced and replaced["mark"]:
            is_unmarked = replaced["mark"].casefold() == UNMARKED
            mark = math.nan if is_unmarked else _number(replaced["mark"], _STRAY_CELLS)
            entry.replaces = mark * self._scale(exercise, replaced["most"])
        entry.score = self._score(cells["score"].strip(), exercise, replaced and replaced["most"])
        return entry

    def _check_one_line(self, reason: str) -> None:
        """A spreadsheet closes a quote that was left open, after the lines that it swallowed."""
        column = self._names.index("score")
        for line in reason.splitlines()[1:]:
            cells = line.split(self.table.delimiter)
            if len(cells) > column and parse_number(cells[column]) is not None:
                raise ValueError(
                    f"Its reason runs on into the line {quoted(line)}. Close its quotes."
                )

    def _score(self, text: str, exercise: str, out_of: str | None) -> float:
        """A score on the present points, whichever it was written for."""
        if stated := _OUT_OF.fullmatch(text):
            text, out_of = stated["mark"], stated["most"]
        most = number(self.points[exercise])
        refusal = f"The score {quoted(text)} is not a number of points out of {out_of or most}."
        score = _number(text, refusal)
        scale = self._scale(exercise, out_of or self._points_meant(exercise, score))
        # Room for a bonus, and none for a slipped digit or a percentage.
        if not 0 <= score * scale <= 2 * self.points[exercise]:
            raise ValueError(refusal)
        self.rescaled += scale != 1
        return score * scale

    def _points_meant(self, exercise: str, score: float) -> str:
        """What a new line is out of. That is in doubt if the points have just been changed."""
        now = number(self.points[exercise], 4)
        before = number(self.last_points.get(exercise, self.points[exercise]), 4)
        if before == now or not score or score > 2 * float(before):
            return now
        if (exercise, number(score)) in self._applied_before:
            return before
        if self._predates_points and score <= float(before):
            return before
        given = number(score, 4)
        raise ValueError(
            f"The points for {exercise} have changed since the last run. "
            f'Write the score as "{given} of {before}" or "{given} of {now}".'
        )

    def _scale(self, exercise: str, out_of: str) -> float:
        most = parse_number(out_of)
        if not most:
            raise ValueError(f"A score cannot be out of {quoted(out_of)}.")
        scale = self.points[exercise] / most
        return 1 if math.isclose(scale, 1, rel_tol=1e-3) else scale

    def add(self, who: str, exercise: str, score: str) -> None:
        """Add a line, for a score out of the points that the instructor last saw."""
        most = number(self.last_points[exercise], 4)
        cells = {"student": who, "exercise": exercise, "reason": "Set by hand."}
        row: list[str] = []
        self.entries.append(self._entry(cells | {"score": f"{score} of {most}"}, row))
        self.table.rows.append(row)
        self._write(row, cells)

    def content(self) -> bytes:
        """The file, with each score on the present points and beside the mark that it replaces."""
        decimal_mark = "," if self.table.delimiter == ";" else "."
        for entry in self.entries:
            score = number(entry.score, 4).replace(".", decimal_mark)
            was = UNMARKED if math.isnan(entry.replaces or 0) else number(entry.replaces, 4)
            most = number(self.points[entry.exercise], 4)
            self._write(entry.cells, {"score": score, "replaces": f"{was} of {most}".strip()})
        return self.table.content()

    def _write(self, row: list[str], cells: dict[str, str]) -> None:
        self.header += [name for name in COLUMNS if name not in self._names]
        names = self._names
        row += [""] * (len(names) - len(row))
        for name, text in cells.items():
            row[names.index(name)] = text


def with_total(points: dict[str, float]) -> dict[str, float]:
    return points | {TOTAL: sum(points.values())}


def _number(text: str, refusal: str) -> float:
    value = parse_number(text)
    if value is None:
        raise ValueError(refusal)
    return value


def _is_older(path: Path, other: Path | None) -> bool:
    return other is not None and path.exists() and path.stat().st_mtime < other.stat().st_mtime
