"""Where the people and the marks are in a gradebook. The base class reads any plain CSV."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from geomreg_edu.course.grading.csv_table import as_text
from geomreg_edu.course.grading.lms.directory import Directory, IdIndex
from geomreg_edu.course.grading.lms.folding import plain
from geomreg_edu.text import quoted

# Headers, as `plain` leaves them.
_NAME = re.compile(r"student|(student|full|first|last|given|family|sur)?name")
_ID = re.compile(
    r"""
    (s|u|net|sisuser|sislogin|integration|orgdefined)?id | identifier | username | login(id)?
    | (student)?email(address|id)? | matrikel(nummer|nr)
    | (student|user|id|roll|reg|registration|matric|matriculation|enroll?ment|candidate)
      (id|no|number)
    """,
    re.VERBOSE,
)
_EXCUSED = {"ex", "excused", "exempt"}
_NO_MARK = {"", "na", "needsgrading"}

UNLISTED = "The gradebook does not list the sender, so the id alone was matched."


@dataclass(frozen=True)
class GradebookColumn:
    """`most` is the points that the gradebook states for it. A column of notes holds no marks."""

    index: int
    title: str
    most: float | None = None
    holds_marks: bool = True


class SenderLines(NamedTuple):
    """The people who may have sent a file or, if it `is_group`, who all did.

    Where there are none, `doubt` is what to tell the instructor if the typed id is followed.
    """

    people: set[int]
    is_group: bool = False
    doubt: str = ""


class GradebookLayout:
    """Its lines are the table's own lists, so writing in one changes the table."""

    platform = ""
    can_add_columns = True
    # Whether the platform's import takes a mark above the column's points.
    takes_extra_credit = True

    def __init__(self, header: list[str], people: list[list[str]]) -> None:
        self.header, self.people = header, people
        pad(people, len(header))
        ids, names = self.id_columns(), self.name_columns()
        self.directory = Directory(people, ids, names)
        self.has_ids, self.has_names = bool(ids), bool(names)
        # By the id that the platform's file names bear.
        self.keys = IdIndex(enumerate(map(self.key, people)))
        others = [index for index in range(len(header)) if index not in ids + names]
        self.columns = [column for index in others if (column := self.column_at(index))]

    def id_columns(self) -> list[int]:
        return [index for index, title in enumerate(self.header) if _ID.fullmatch(plain(title))]

    def name_columns(self) -> list[int]:
        return [index for index, title in enumerate(self.header) if _NAME.fullmatch(plain(title))]

    def key(self, line: list[str]) -> str:
        return ""

    def column_at(self, index: int) -> GradebookColumn | None:
        """The column, unless it cannot be written to."""
        title = self.header[index].strip()
        return GradebookColumn(index, title) if title else None

    def own_column(self) -> GradebookColumn | None:
        """The column of marks, if the export is that of one assignment."""
        return None

    def add_column(self, title: str, points: str) -> GradebookColumn:
        return self.insert_column(len(self.header), title)

    def insert_column(self, index: int, title: str) -> GradebookColumn:
        self.header.insert(index, as_text(title))
        for line in self.people:
            line.insert(index, "")
        return GradebookColumn(index, title)

    def refusal(self, line: list[str], column: GradebookColumn) -> str:
        """Why no mark may go on this line, if that is so."""
        if "".join(line[len(self.header) :]).strip():
            return "the line there has more cells than the header, so its columns are in doubt"
        if plain(line[column.index]) in _EXCUSED:
            return "the student is excused there"
        return ""

    def lateness(self, line: list[str]) -> str:
        """The platform's word on this person's work, if it says that it was late."""
        return ""


def by_name(sender_name: str, layout: GradebookLayout) -> SenderLines:
    """For a sender whose id on the platform is not in this gradebook."""
    people = layout.directory.named(sender_name)
    if people or not layout.has_names:
        return SenderLines(people)
    return SenderLines(set(), doubt=not_a_person(sender_name))


def not_a_person(sender_name: str) -> str:
    return (
        f"The gradebook does not have the sender as {quoted(sender_name)}, so the id alone was "
        "matched. If that is a group, enter its other members' marks yourself: they are not known."
    )


def is_header(row: list[str], is_first_row: bool) -> bool:
    """Whether a row names a column of ids. One word among empty cells is taken for a title."""
    titles = [plain(cell) for cell in row if cell.strip()]
    has_ids = any(_ID.fullmatch(title) or title == "student" for title in titles)
    return has_ids and (len(titles) > 1 or (is_first_row and len(row) == 1))


def has_mark(cell: str) -> bool:
    return plain(cell) not in _NO_MARK | _EXCUSED


def pad(lines: list[list[str]], width: int) -> None:
    for line in lines:
        line.extend([""] * (width - len(line)))
