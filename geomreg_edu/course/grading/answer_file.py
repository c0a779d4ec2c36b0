"""The file of answers that the site saves. Its format is described in docs/reader.md."""

from typing import Any

from geomreg_edu.checks import records, student_id
from geomreg_edu.checks.records import Record
from geomreg_edu.course.grading.rows import Note

ANSWERS_FORMAT, ANSWERS_VERSION = "geomreg-progress", 1


def read_answers(document: dict[str, Any]) -> tuple[list[Record], list[Note]]:
    """The records in a saved file, and what an instructor should know about it."""
    if document.get("version") != ANSWERS_VERSION:
        raise ValueError("The answer file is from a newer release. Upgrade geomreg-edu.")
    found: list[Record] = []
    notes: list[Note] = []
    if isinstance(document.get("sheet"), str):
        owner = student_id(document.get("student"))
        found.append(Record(owner, document["sheet"], time="", source_digest=""))
    try:
        for key, exercise in document["exercises"].items():
            for attempt in exercise["attempts"].values():
                _add_attempt(found, notes, key.rpartition("/")[2], attempt)
    except (KeyError, AttributeError, TypeError):
        raise ValueError("The answer file is damaged.") from None
    return found, notes


def _add_attempt(found: list[Record], notes: list[Note], id: str, attempt: dict[str, Any]) -> None:
    recorded = {}
    for line in attempt.get("records") or ():
        if len(found) + len(notes) > records.MAX_RECORDS:
            raise ValueError(f"There are over {records.MAX_RECORDS:,} records.")
        try:
            found.append(record := records.parse(line))
            recorded[record.part] = record.answer
        except ValueError as error:
            notes.append(Note("incomplete", f"{id[:80]}: {error}", id))
    for part, text in (attempt.get("answers") or {}).items():
        answer = recorded.get(part)
        # A code box is recorded as its outputs and source; or as nothing, if it did not run.
        is_changed = isinstance(answer, str) and answer.strip() != text.strip()
        if isinstance(answer, dict):
            is_changed = answer.get("source", "").strip() not in text
        elif answer is None and attempt.get("status", {}).get(part) == "unreadable":
            notes.append(Note("review", f"{id[:80]}, {part[:80]}: the code did not run.", id))
        if text.strip() and (part not in recorded or is_changed):
            words = (
                f"{id[:80]}, {part[:80]}: an answer was typed but not checked, so is not marked."
            )
            notes.append(Note("incomplete", words, id))
