"""One submission's result: its marks, and what the instructor should know about them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from geomreg_edu.course.grading.lms.sender import Sender

# From the least grave. A row takes the status of its gravest note.
STATUSES = ("marked", "review", "blank", "incomplete", "needs-run", "wrong-sheet", "unreadable")
# The score of such a row may be short of the fair mark, so it goes into no gradebook.
UNSETTLED = STATUSES[3:]


class Note(NamedTuple):
    """`exercise` is the one whose override settles the note. A `private` note is on no page."""

    status: str
    text: str
    exercise: str = ""
    private: bool = False


@dataclass(eq=False)
class GradeRow:
    """`scores` holds None for an exercise that could not be marked. `files` are all its files."""

    student: str
    file: str
    sender: Sender | None
    scores: dict[str, float | None]
    notes: list[Note]
    files: list[str] = field(default_factory=list)
    overridden: set[str] = field(default_factory=set)
    total: float | None = None
    page: str = ""

    @property
    def score(self) -> float | None:
        known = [score for score in self.scores.values() if score is not None]
        return self.total if self.total is not None else sum(known) if known else None

    @property
    def is_overridden(self) -> bool:
        """Whether the whole mark was set by hand."""
        return self.total is not None or self.overridden == self.scores.keys()

    @property
    def status(self) -> str:
        gravest = max((note.status for note in self.notes), key=STATUSES.index, default="marked")
        return "overridden" if self.is_overridden and gravest == "marked" else gravest

    @property
    def is_settled(self) -> bool:
        return self.status not in UNSETTLED and self.score is not None

    def note_texts(self, for_student: bool = False) -> list[str]:
        """Each note once, in order."""
        shown = [note for note in self.notes if not (for_student and note.private)]
        return list(dict.fromkeys(note.text for note in shown))

    def set_by_hand(self, score: float, exercise: str | None) -> None:
        """Set one exercise's mark, or the total. That settles the notes about it so far."""
        if exercise is None:
            self.total = score
        else:
            self.scores[exercise] = score
            self.overridden.add(exercise)
        for index, note in enumerate(self.notes):
            if self.is_overridden or note.exercise == exercise:
                self.notes[index] = note._replace(status="marked")

    def flag(self, text: str, status: str = "review") -> None:
        """Add a note for the instructor alone."""
        self.notes.append(Note(status, text, private=True))
