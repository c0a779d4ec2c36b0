"""Reading, running and marking, with only a few submissions in memory at a time."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.inbox import File
from geomreg_edu.course.grading.marking import Marked
from geomreg_edu.course.grading.refresh import Refresher
from geomreg_edu.course.grading.rows import Note, Row
from geomreg_edu.course.grading.submissions import mark_sender
from geomreg_edu.course.grading.wording import quoted
from geomreg_edu.course.grading.work import Work, read_work

MOST_SANDBOXES = 4


def mark_all(
    senders: Iterable[list[File]], refresher: Refresher
) -> Iterator[tuple[Row, list[Marked]]]:
    """Each sender's row. Sandboxes run side by side, a little ahead of the marking."""
    workers = min(os.cpu_count() or 1, MOST_SANDBOXES)
    waiting: deque[tuple[list[Work], list[Future[None]]]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for files in senders:
            works = [read_work(file) for file in files]
            runs = [pool.submit(refresher.refresh, w) for w in works if refresher.must_run(w)]
            waiting.append((works, runs))
            while len(waiting) > 2 * workers or (waiting and not waiting[0][1]):
                yield from _marked(*waiting.popleft(), refresher.assignment)
        while waiting:
            yield from _marked(*waiting.popleft(), refresher.assignment)
    finally:
        refresher.sandbox.close()
        pool.shutdown(cancel_futures=True)


def _marked(
    works: list[Work], runs: list[Future[None]], assignment: Assignment
) -> list[tuple[Row, list[Marked]]]:
    try:
        for run in runs:
            run.result()
        return list(mark_sender(works, assignment))
    except Exception as error:  # No submission may stop the batch.
        file = works[-1].file
        note = Note("unreadable", f"Marking failed: {quoted(repr(error), 200)}.", private=True)
        return [(Row("", file.path, file.sender, dict.fromkeys(assignment.points), [note]), [])]
