"""Opening a marks folder of format 1, which kept its results and none of the answers."""

import re
from pathlib import Path

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.csv_table import from_text, parse_number, read_table
from geomreg_edu.course.grading.intake.inbox import InboxFile
from geomreg_edu.course.grading.intake.submitted_file import OldMarks, SubmittedFile
from geomreg_edu.course.grading.marks_folder import results
from geomreg_edu.course.grading.marks_folder.last_run import LastRun
from geomreg_edu.course.grading.output.feedback_page import SCORE
from geomreg_edu.course.grading.output.grades_table import COLUMNS
from geomreg_edu.course.grading.rows import STATUSES, GradeRow, Note

ASSIGNMENT = ".assignment"
_OVERRIDE = re.compile(r"Override: ([\w-]+) is ([\d.]+) \(was (\S+?)\)\.")
_CARRIED = "Marked before answers were kept. Grade its file again to mark it afresh."


def is_format_one(out: Path) -> bool:
    return (out / ASSIGNMENT).exists() and (out / results.AS_WRITTEN).exists()


def migrate(out: Path, assignment: Assignment) -> tuple[LastRun, list[SubmittedFile]]:
    """The last run, and each of its rows as work that is already marked."""
    header, lines = read_table(out / results.AS_WRITTEN).named(COLUMNS, out / results.AS_WRITTEN)
    ids = header[len(COLUMNS) :]
    rows = [_row(line.cells, ids) for line in lines]
    results.name_pages(rows)
    total = parse_number(lines[0].cells["max_score"]) or 1
    name = (out / ASSIGNMENT).read_text().strip()
    last = LastRun.of(name, _points(out, ids, total, assignment), rows)
    for line in lines:
        last.overrides |= {(id, score) for id, score, _ in _OVERRIDE.findall(line.cells["notes"])}
    works = []
    for row, shares in zip(rows, last.shares, strict=True):
        work = SubmittedFile(
            InboxFile(row.file, size=0, read=bytes), notes=row.notes, typed_id=row.student
        )
        work.old_marks = OldMarks(shares.scores, _sections(out / results.on_disk(row.page), ids))
        works.append(work)
    return last, works


def _row(cells: dict[str, str], ids: list[str]) -> GradeRow:
    """The row as it was before its overrides, which its notes record."""
    scores = {id: parse_number(cells[id]) for id in ids}
    for id, _, was in reversed(_OVERRIDE.findall(cells["notes"])):
        if id in scores:
            scores[id] = parse_number(was)
    status = cells["status"] if cells["status"] in STATUSES else "marked"
    words = f"{_CARRIED} {from_text(cells['notes'])}".strip()
    notes = [Note(status, words, private=True)]
    return GradeRow(from_text(cells["student"]), from_text(cells["file"]), None, scores, notes)


def _points(out: Path, ids: list[str], total: float, assignment: Assignment) -> dict[str, float]:
    """Only the report gave each exercise's points, and it rounded them."""
    report = out / results.REPORT
    text = report.read_text("utf-8", "replace") if report.exists() else ""
    shown = dict(re.findall(r"<span>\(([\w-]+)\): mean \S+ of ([\d.]+)</span>", text))
    points = {}
    for id in ids:
        in_proportion = assignment.points.get(id, 0) * total / assignment.total
        rounded = float(shown.get(id, in_proportion)) or 1
        points[id] = in_proportion if abs(in_proportion - rounded) < 0.006 else rounded
    return points


def _sections(page: Path, ids: list[str]) -> str:
    """The exercises on a student's page, with a place for each one's score."""
    text = page.read_text("utf-8", "replace") if page.exists() else ""
    found = re.search(r"<section>.*</section>", text, re.DOTALL)
    sections = found[0] if found else ""
    for id in ids:
        sections = re.sub(r"(?<=<span>)[^<]+(?=</span></h2>)", SCORE.format(id), sections, count=1)
    return sections
