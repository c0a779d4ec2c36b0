"""Filling in one column of the gradebook that an instructor exported. Nothing else changes."""

import re
from collections import defaultdict
from pathlib import Path

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.layouts import Column, find_layout, plain
from geomreg_edu.course.grading.roster import Roster
from geomreg_edu.course.grading.rows import Row
from geomreg_edu.course.grading.tables import parse_number, read_table
from geomreg_edu.course.grading.wording import number, quoted


class Gradebook:
    """Reading it raises ValueError if it cannot be filled, so that comes before any marking."""

    def __init__(self, path: Path, assignment: Assignment, column: str | None = None) -> None:
        self.table = read_table(path)
        self.layout = find_layout(self.table.rows, path)
        self.roster = Roster(self.layout)
        self.points = assignment.total
        self.remarks: list[str] = []
        self._has_comma = self._uses_decimal_comma()
        self.column = self._named(column, path) if column else self._column_for(assignment)
        if self.column.most and abs(self.column.most - self.points) > 0.005:
            scales = f"from {number(self.points)} points to its {number(self.column.most)}"
            self.remarks.append(f"Marks in the gradebook are scaled {scales}.")

    def _named(self, name: str, path: Path) -> Column:
        header, columns = self.layout.header, self.layout.columns
        found = [c for c in columns if plain(name) in (plain(c.title), plain(header[c.index]))]
        if len(found) != 1:
            titles = ", ".join(quoted(header[column.index]) for column in columns)
            raise ValueError(f"{path} has no one column {quoted(name)}. It has: {titles}.")
        return found[0]

    def _column_for(self, assignment: Assignment) -> Column:
        """A column of the same name. One that only may be meant is taken only if it is empty."""
        columns = self.layout.columns
        names = {
            plain(assignment.name),
            plain(assignment.title),
            plain(assignment.title.split(":")[0]),
        }
        empty = [column for column in columns if self._is_empty(column)]
        word = re.compile(
            rf"(?<![a-z0-9]){assignment.name.replace('-', '[ _-]?')}(?![a-z0-9])", re.I
        )
        for found in (
            columns if self.layout.platform == "Moodle" else [],
            [column for column in columns if plain(column.title) in names],
            [column for column in empty if word.search(column.title)],
            [column for column in empty if plain(column.title) in ("grade", "score", "mark")],
            empty if len(columns) == 1 and self.layout.platform else [],
        ):
            if len(found) == 1:
                return found[0]
        self.remarks.append(
            "No one column of the gradebook has this assignment's name, so one was added. "
            "To fill another, give --column."
        )
        return self.layout.add_column(assignment.title, self.points, self._written(self.points))

    def _is_empty(self, column: Column) -> bool:
        cells = {plain(line[column.index]) for line in self.layout.people}
        return cells <= {"", "ex", "na", "needsgrading"}

    def _uses_decimal_comma(self) -> bool:
        cells = (cell.strip() for line in self.table.rows for cell in line)
        marks = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d+", cell))}
        return marks == {","} or (len(marks) != 1 and self.table.delimiter == ";")

    def _written(self, score: float) -> str:
        return number(score).replace(".", "," if self._has_comma else ".")

    def fill(self, rows: list[Row]) -> str:
        """Enter the marks that are beyond doubt, flag the rest, and say how many there were."""
        claims = defaultdict(list)
        for row, person in self.roster.match(rows, self.remarks):
            claims[person].append(row)
        entered = 0
        for person, own in claims.items():
            line = self.layout.people[person]
            own = [row for row in own if row.status not in ("unreadable", "wrong-sheet")] or own
            if all(row.sender for row in own):  # Otherwise the override may be a copier's zero.
                own = [row for row in own if row.is_overridden] or own
            for row in own:
                if len(own) > 1:
                    row.flag("Not in the gradebook: another row is for the same person.")
                elif not row.is_settled:
                    row.flag("Not in the gradebook until it is settled or overridden.", "marked")
                elif line[self.column.index].strip().upper() == "EX":
                    row.flag("Excused in the gradebook, and left so.")
                else:
                    self._enter(row, line)
                    entered += 1
        title = quoted(self.layout.header[self.column.index])
        return f"{entered} of {len(rows)} marks entered under {title}"

    def _enter(self, row: Row, line: list[str]) -> None:
        score = (row.score or 0) * (self.column.most or self.points) / self.points
        old = parse_number(line[self.column.index])
        if old is not None and number(old) != number(score):
            row.flag(f"This replaces {number(old)} in the gradebook.", "marked")
        line[self.column.index] = self._written(score)
