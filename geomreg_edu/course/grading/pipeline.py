"""Reading, running and marking, with only a few submissions in memory at a time."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.intake.inbox import InboxFile
from geomreg_edu.course.grading.intake.submitted_file import SubmittedFile, read_work
from geomreg_edu.course.grading.marking.exercise_marks import Marked
from geomreg_edu.course.grading.marking.sender_marks import mark_sender
from geomreg_edu.course.grading.rerun.stale_cells import Refresher
from geomreg_edu.course.grading.rows import GradeRow, Note
from geomreg_edu.text import quoted

MOST_SANDBOXES = 4


def mark_all(
    senders: Iterable[list[InboxFile]], refresher: Refresher
) -> Iterator[tuple[GradeRow, list[Marked]]]:
    """Each sender's row."""
    for works in read_all(senders, refresher):
        yield from mark_works(works, refresher.assignment)


def read_all(
    senders: Iterable[list[InboxFile]], refresher: Refresher
) -> Iterator[list[SubmittedFile]]:
    """Each sender's work, with fresh records. Sandboxes run side by side, a little ahead."""
    workers = min(os.cpu_count() or 1, MOST_SANDBOXES)
    waiting: deque[tuple[list[SubmittedFile], dict[Future[None], SubmittedFile]]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for files in senders:
            works = [read_work(file, refresher.assignment) for file in files]
            runs = {pool.submit(refresher.refresh, w): w for w in works if refresher.must_run(w)}
            waiting.append((works, runs))
            while len(waiting) > 2 * workers or (waiting and not waiting[0][1]):
                yield _once_run(*waiting.popleft())
        while waiting:
            yield _once_run(*waiting.popleft())
    finally:
        refresher.sandbox.close()
        pool.shutdown(cancel_futures=True)


def _once_run(
    works: list[SubmittedFile], runs: dict[Future[None], SubmittedFile]
) -> list[SubmittedFile]:
    for run, work in runs.items():
        if error := run.exception():  # No submission may stop the batch.
            work.notes.append(_failure(error))
    return works


def mark_works(
    works: list[SubmittedFile], assignment: Assignment
) -> list[tuple[GradeRow, list[Marked]]]:
    """The rows of one sender."""
    try:
        return list(mark_sender(works, assignment))
    except Exception as error:  # As above.
        file = works[-1].file
        scores: dict[str, float | None] = dict.fromkeys(assignment.points)
        return [(GradeRow("", file.path, file.sender, scores, [_failure(error)]), [])]


def _failure(error: BaseException) -> Note:
    return Note("unreadable", f"Marking failed: {quoted(repr(error), 200)}.", private=True)
