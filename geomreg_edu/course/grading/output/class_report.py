"""The class report: who needs a look, how the marks fall, and the commonest mistakes."""

import statistics
from collections import Counter, defaultdict
from typing import Any

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.marking.exercise_marks import Marked
from geomreg_edu.course.grading.output.feedback_page import templates
from geomreg_edu.course.grading.rows import GradeRow

BINS, MOST_MISTAKES = 10, 12


class Tally:
    """Counts that grow with the sheet, and not with the class."""

    def __init__(self) -> None:
        self.verdicts: dict[str, dict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        self.mistakes: Counter[tuple[str, str, str]] = Counter()
        self.examples: dict[tuple[str, str, str], str] = {}

    def add(self, marks: list[Marked]) -> None:
        for marked in marks:
            if marked.score is None:
                continue
            for name, part in marked.feedback.items():
                self.verdicts[marked.exercise.id][name][part.status] += 1
                if part.mistake:
                    key = (marked.exercise.id, name, part.mistake)
                    self.mistakes[key] += 1
                    self.examples.setdefault(key, part.message)


def class_report(
    assignment: Assignment, rows: list[GradeRow], tally: Tally, warnings: list[str]
) -> str:
    points = assignment.total
    settled = [row for row in rows if row.is_settled]
    scores = [row.score or 0 for row in settled]
    bins = Counter(min(int(score / points * BINS + 1e-9), BINS - 1) for score in scores)
    return templates.get_template("report.html").render(
        assignment=assignment,
        points=points,
        rows=rows,
        warnings=warnings,
        statuses=Counter(row.status for row in rows).most_common(),
        flagged=[row for row in rows if needs_a_look(row)],
        scores=scores,
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bins=[bins[index] for index in range(BINS)],
        exercises=[_exercise(assignment, id, settled, tally) for id in assignment.points],
        mistakes=[
            (*key, count, tally.examples[key])
            for key, count in tally.mistakes.most_common(MOST_MISTAKES)
        ],
    )


def needs_a_look(row: GradeRow) -> bool:
    return row.status not in ("marked", "overridden")


def _exercise(
    assignment: Assignment, id: str, rows: list[GradeRow], tally: Tally
) -> dict[str, Any]:
    scores = [score for row in rows if (score := row.scores[id]) is not None]
    return {
        "id": id,
        "title": assignment.declared[id].title,
        "points": assignment.points[id],
        "mean": statistics.fmean(scores) if scores else None,
        "parts": tally.verdicts[id],
    }
