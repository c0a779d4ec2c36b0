"""Which column of a gradebook takes the marks. Where that is not certain, the instructor says."""

from pathlib import Path

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.lms.folding import plain, plain_title
from geomreg_edu.course.grading.lms.gradebook_layout import (
    GradebookColumn,
    GradebookLayout,
    has_mark,
)
from geomreg_edu.text import quoted

_ANY_MARK = ("grade", "score", "mark")


def choose_column(
    layout: GradebookLayout, assignment: Assignment, asked_for: str | None, path: Path
) -> GradebookColumn | None:
    """The column to fill, or None if one is to be added."""
    if asked_for:
        found = _titled(asked_for, layout)
        may_add = layout.can_add_columns and plain_title(asked_for) == plain_title(assignment.title)
    else:
        found = _certain(layout, assignment)
        may_add = not any(_may_be_meant(column, layout, assignment) for column in layout.columns)
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(
            f"Several columns of {path} fit: {_listed(found, layout)}. "
            "Give --column with the whole header of one. If they are alike, rename the others."
        )
    if may_add:
        return None
    raise ValueError(_no_such_column(layout, assignment, asked_for, path))


def _titled(title: str, layout: GradebookLayout) -> list[GradebookColumn]:
    """The columns with this very header; or else those that differ in case or punctuation."""
    headers = {column: layout.header[column.index].strip() for column in layout.columns}
    exact = [column for column, header in headers.items() if header == title.strip()]
    return exact or [
        column
        for column, header in headers.items()
        if plain_title(title) in (plain_title(header), plain_title(column.title))
    ]


def _certain(layout: GradebookLayout, assignment: Assignment) -> list[GradebookColumn]:
    if own := layout.own_column():
        return [own]
    columns = [column for column in layout.columns if column.holds_marks]
    if len(columns) == 1 and plain(columns[0].title) in _ANY_MARK and _is_empty(columns[0], layout):
        return columns
    return [column for column in columns if plain_title(column.title) in _titles(assignment)]


def _titles(assignment: Assignment) -> set[str]:
    """The start of "Quiz 1: arithmetic" names one assignment. That of "Quiz: sums" may not."""
    titles = {assignment.name, assignment.title}
    start = assignment.title.partition(":")[0]
    if any(map(str.isdigit, start)):
        titles.add(start)
    return set(map(plain_title, titles)) - {""}


def _may_be_meant(column: GradebookColumn, layout: GradebookLayout, assignment: Assignment) -> bool:
    if any(title in plain_title(column.title) for title in _titles(assignment)):
        return True
    if layout.platform:  # A new column would become a second assignment there.
        return column.holds_marks
    return plain(column.title) in _ANY_MARK or _is_empty(column, layout)


def _is_empty(column: GradebookColumn, layout: GradebookLayout) -> bool:
    return not any(has_mark(line[column.index]) for line in layout.people)


def _no_such_column(
    layout: GradebookLayout, assignment: Assignment, asked_for: str | None, path: Path
) -> str:
    title = quoted(asked_for or assignment.title, 200)
    words = [f"{path} has no column {title} that takes marks."]
    if layout.columns:
        words.append(f"It has: {_listed(layout.columns, layout)}. Give --column with one of those.")
    if layout.can_add_columns:
        words.append(f'To add a column, give --column "{assignment.title}".')
    return " ".join(words)


def _listed(columns: list[GradebookColumn], layout: GradebookLayout) -> str:
    return ", ".join(quoted(layout.header[column.index], 200) for column in columns)
