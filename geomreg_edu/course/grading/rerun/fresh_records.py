"""Weighing the records that a run made against those that were saved."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from geomreg_edu.checks.answers.serialize import is_blank
from geomreg_edu.checks.records import Record
from geomreg_edu.course.assignments import Assignment
from geomreg_edu.course.grading.intake.submitted_file import SubmittedFile
from geomreg_edu.course.grading.marking.exercise_marks import answers_in, owner
from geomreg_edu.course.grading.rerun.execute import Outcome
from geomreg_edu.course.grading.rows import Note
from geomreg_edu.course.grading.wording import quoted

# The student's own computer may have had what the sandbox lacks.
_LACKING = re.compile(r"ModuleNotFoundError|ImportError|FileNotFoundError|URLError")


def exercises_in(source: str, assignment: Assignment) -> list[str]:
    return [id for id in assignment.declared if re.search(f"[\"']{id}[\"']", source)]


def take_outcomes(
    work: SubmittedFile,
    assignment: Assignment,
    outcomes: dict[int, Outcome],
    due: list[int],
    run_all: bool,
) -> None:
    """Put a run's records in the place of those missing or stale; with `run_all`, of all."""
    saved, before = by_cell(work.records), work.records
    is_lacking = any(_LACKING.search(outcome.failure) for outcome in outcomes.values())
    # These outlast the cells that they were given in. With `run_all`, code must prove itself.
    work.records = [r for r in saved[None] if not (run_all and _is_function(r))]
    for index, source in work.code.items():
        outcome = outcomes.get(index, Outcome())
        if saved[index] and not run_all and not any(r.stale for r in saved[index]):
            work.records += saved[index]
            continue
        work.records += _merged(saved[index], outcome, work.records, index, run_all)
        if outcome.failure:
            kept = " Its saved answers count." * bool(answers_in(saved[index], assignment))
            status = "incomplete" if is_lacking and index in due else "review"
            for id in exercises_in(source, assignment) or [""]:
                words = f"Cell {index + 1} {outcome.failure}.{kept}"
                work.notes.append(Note(status, words, id))
    for cell, reason in work.damage:
        if not outcomes.get(cell, Outcome()).records:
            work.notes.append(Note("incomplete", f"Cell {cell + 1}: {reason}"))
    if run_all:
        fresh = {record.exercise for record in before if not record.stale}
        work.saved = [record for record in before if record.exercise in fresh]
    elif due:
        work.notes.append(Note("marked", f"Run in the sandbox, for {cells_text(due)}."))
    work.notes += _rival_answers(answers_in(work.records, assignment), due)
    was, now = (owner(found, assignment) for found in (before, work.records))
    if now is None and work.typed_id is None and not before:
        # Marked on the book's numbers, answers to the student's own would all be wrong.
        words = "The id is not written in the notebook, so its numbers are not known."
        work.notes.append(Note("incomplete", f"{words} Type it after student=, and run it all."))
        work.records = []
    if before and was != now and any(record.exercise is None for record in before):
        words = f"The sheet was last opened with another id ({quoted(was or '')})."
        work.notes.append(Note("review", f"{words} It is marked for the id now typed."))


def _merged(
    saved: list[Record], outcome: Outcome, above: list[Record], index: int, run_all: bool
) -> list[Record]:
    """A fresh record takes the place in time of the one it replaces, or of the last above."""
    fresh: list[Record] = []
    for record in outcome.records:
        if record.exercise and is_blank(record.answer):
            continue
        same = [old for old in saved if _part(old) == _part(record)]
        if any(_is_for_other_numbers(old, record) for old in same):
            fresh += same
            continue
        earlier = same or [old for old in above if _part(old) == _part(record)]
        time = max((old.time for old in earlier), default="")
        fresh.append(replace(record, time=time, cell=index))
    made = set(map(_part, fresh))
    left = [old for old in saved if _part(old) not in made]
    if run_all and not outcome.failure:
        left = [old for old in left if old.exercise and not _is_function(old)]
    return left + fresh


def _is_function(record: Record) -> bool:
    return isinstance(record.answer, dict) and "outputs" in record.answer


def _is_for_other_numbers(old: Record, new: Record) -> bool:
    """Whether running would hold an old answer against numbers that the student never saw."""
    if is_blank(old.answer) or old.fingerprint == new.fingerprint:
        return False
    return old.student == new.student or old.answer == new.answer or not old.stale


def _rival_answers(answers: list[Record], due: list[int]) -> list[Note]:
    ran: dict[object, list[Any]] = defaultdict(list)
    for record in answers:
        if record.cell is not None and record.cell not in due:
            ran[_part(record)].append(record.answer)
    return [
        Note(
            "review",
            f"{r.exercise}, {str(r.part)[:40]}: a cell that was run and one that was not differ.",
            r.exercise or "",
        )
        for r in answers
        if r.cell in due and ran[_part(r)] and r.answer not in ran[_part(r)]
    ]


def _part(record: Record) -> tuple[str | None, str | None]:
    return record.exercise, record.part


def by_cell(found: list[Record]) -> dict[int | None, list[Record]]:
    cells = defaultdict(list)
    for record in found:
        cells[record.cell].append(record)
    return cells


def cells_text(indices: list[int]) -> str:
    numbers = ", ".join(str(index + 1) for index in indices[:12]) + ", ..." * (len(indices) > 12)
    return f"cell{'s' * (len(indices) > 1)} {numbers}"
