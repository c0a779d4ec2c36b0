"""Grading a whole class."""

from collections import Counter, defaultdict
from pathlib import Path

from tqdm import tqdm

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading import results
from geomreg_edu.course.grading.gradebook import Gradebook
from geomreg_edu.course.grading.inbox import open_inbox
from geomreg_edu.course.grading.overrides import Overrides
from geomreg_edu.course.grading.pages import exercises_html, feedback_page
from geomreg_edu.course.grading.pipeline import mark_all
from geomreg_edu.course.grading.refresh import CELL_SECONDS, Refresher
from geomreg_edu.course.grading.report import Tally, class_report, needs_a_look
from geomreg_edu.course.grading.rows import Row
from geomreg_edu.course.grading.sandbox import Sandbox
from geomreg_edu.course.grading.tables import grades_table
from geomreg_edu.course.grading.wording import quoted


def grade(
    assignment: Assignment,
    submissions: Path,
    out: Path,
    *,
    run: bool = False,
    gradebook: Path | None = None,
    column: str | None = None,
    cell_seconds: float = CELL_SECONDS,
) -> str:
    """Write marks, feedback pages and a report into `out`, and return a summary.

    Parameters
    ----------
    submissions
        A folder, a zip, or a single file.
    run
        Run every notebook, and not only those whose records are missing or stale.
    gradebook, column
        A platform's export, of which a filled copy is written; and the title of the column to fill.
    cell_seconds
        How long one cell may run.
    """
    if out.resolve() == submissions.resolve():
        raise ValueError("Results would be taken for submissions. Give --out a folder of its own.")
    if column and not gradebook:
        raise ValueError("--column names a column of the gradebook. Give --gradebook too.")
    if not 0 < cell_seconds <= 3600:
        raise ValueError("Give --cell-seconds a number above 0, and up to 3600.")
    book = Gradebook(gradebook, assignment, column) if gradebook else None
    filled = f"gradebook{gradebook.suffix}" if gradebook else ""
    if gradebook and gradebook.resolve() == (out / filled).resolve():
        filled = f"gradebook-filled{gradebook.suffix}"
    results.check_assignment(out, assignment)
    _read_overrides(out, assignment)  # A mistake in them is better told now than at the end.
    private = [assignment.folder] if assignment.folder else []
    refresher = Refresher(assignment, Sandbox([submissions, out, *private]), run, cell_seconds)

    with open_inbox(submissions, out) as senders:
        if not senders:
            raise ValueError(f"There are no submissions in {submissions}.")
        with results.staging(out) as folder:
            rows: list[Row] = []
            tally = Tally()
            progress = tqdm(senders, "Marking", unit=" submissions", leave=False, mininterval=0.5)
            for row, marks in mark_all(progress, refresher):
                tally.add(marks)
                _write(folder / f"{len(rows)}.part", exercises_html(assignment, marks))
                rows.append(row)
            _flag_shared_ids(rows)
            warnings = _apply_overrides(rows, assignment, out, folder)
            written = [
                str(out / name) for name in (results.GRADES, results.REPORT, results.FEEDBACK)
            ]
            if book:
                written.append(f"{out / filled} ({book.fill(rows)})")
                (folder / filled).write_bytes(book.table.content())
                warnings += book.remarks
            elif any(out.glob("gradebook*")):
                warnings.append(
                    "The gradebook there is not updated, since --gradebook is not given."
                )
            if refresher.lacking and (run or any(row.status == "needs-run" for row in rows)):
                warnings.append(f"Nothing was run: {refresher.lacking}.")
            warnings += results.keep_theirs(out, folder, filled)
            _write_results(assignment, rows, folder)
            _write(folder / results.REPORT, class_report(assignment, rows, tally, warnings))
    return _summary(rows, written, warnings)


def _flag_shared_ids(rows: list[Row]) -> None:
    by_id = defaultdict(list)
    for row in rows:
        by_id[row.student].append(row)
    for row in rows:
        if row.student and len(sharing := by_id[row.student]) > 1:
            others = [quoted(other.file, 200) for other in sharing[:4] if other is not row][:3]
            more = " and others" * (len(sharing) > 4)
            row.flag(f"The id is shared with {', '.join(others)}{more}.")


def _read_overrides(out: Path, assignment: Assignment) -> tuple[Overrides, int]:
    overrides = Overrides(out / results.OVERRIDES, assignment.points)
    if results.is_edited(out) and (out / results.AS_WRITTEN).exists():
        return overrides, overrides.adopt_edits(out / results.GRADES, out / results.AS_WRITTEN)
    return overrides, 0


def _apply_overrides(rows: list[Row], assignment: Assignment, out: Path, folder: Path) -> list[str]:
    overrides, adopted = _read_overrides(out, assignment)
    warnings = overrides.apply(rows)
    if results.is_edited(out):
        kept = results.keep_edited(out / results.GRADES, folder)
        moved = f" Its {adopted} changed marks are now in {results.OVERRIDES}." * bool(adopted)
        warnings.append(f"{results.GRADES} had been edited, and is kept as {kept}.{moved}")
    if overrides.is_changed:
        (folder / results.OVERRIDES).write_bytes(overrides.table.content())
    return warnings


def _write_results(assignment: Assignment, rows: list[Row], folder: Path) -> None:
    results.name_pages(rows)
    for index, row in enumerate(rows):
        part = folder / f"{index}.part"
        _write(folder / row.page, feedback_page(assignment, row, part.read_bytes().decode()))
        part.unlink()
    grades = grades_table(rows, assignment.points).content()
    for name in (results.GRADES, results.AS_WRITTEN):
        (folder / name).write_bytes(grades)
    _write(folder / results.ASSIGNMENT, assignment.name)


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="replace"))


def _summary(rows: list[Row], written: list[str], warnings: list[str]) -> str:
    counts = ", ".join(
        f"{n} {status}" for status, n in Counter(r.status for r in rows).most_common()
    )
    lines = [f"{len(rows)} submission{'s' * (len(rows) != 1)}: {counts}."]
    if flagged := sum(map(needs_a_look, rows)):
        lines.append(f"The report starts with the {flagged} to look at.")
    return "\n".join([*lines, *warnings, *(f"Wrote {name}" for name in written)])
