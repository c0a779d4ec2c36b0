"""Running all of a notebook's cells, so that a cell that fails takes no other with it."""

import time
from dataclasses import dataclass, field
from typing import Any

from geomreg_edu.checks import records
from geomreg_edu.checks.records import Record
from geomreg_edu.course.grading.intake.submitted_file import tidied
from geomreg_edu.course.grading.rerun.sandbox import START_SECONDS, Process, Sandbox, Stopped
from geomreg_edu.text import quoted

# A notebook has as long as this many cells.
CELLS_IN_ALL = 10


@dataclass
class Outcome:
    """What one cell recorded. `failure` finishes the sentence "The cell ...".

    `cause` is "undefined" for a name with no value, "input" if the cell asked for some, and
    "lacking" for a package, a file or an address that the student's own computer may have had.
    """

    records: list[Record] = field(default_factory=list)
    failure: str = ""
    cause: str = ""


def run_cells(
    sandbox: Sandbox, sheet: dict[str, Any], cells: dict[int, str], seconds: float
) -> dict[int, Outcome]:
    """Each cell's outcome. If one stops the process, the rest are run again without it.

    Raises `Stopped` if the process does not start, or the notebook's time runs out.
    """
    allowed = max(CELLS_IN_ALL * seconds, START_SECONDS)
    deadline = time.monotonic() + allowed
    lost: dict[int, Outcome] = {}

    def run(process: Process, indices: list[int]) -> dict[int, Outcome]:
        outcomes = {}
        for index in indices:
            if time.monotonic() > deadline:
                raise Stopped(f"ran for over {allowed:g} seconds in all")
            try:
                outcomes[index] = _outcome(process.ask({"cell": cells[index]}, seconds))
            except Stopped as why:
                lost[index] = Outcome(failure=str(why))
                raise
        return outcomes

    while True:
        lost_before = len(lost)
        try:
            with sandbox.process() as process:
                process.ask({"sheet": sheet}, START_SECONDS)
                outcomes = run(process, [index for index in cells if index not in lost])
                # A cell may stand above the one that defines what it needs.
                early = [i for i, one in outcomes.items() if one.cause == "undefined"]
                return outcomes | run(process, early) | lost
        except Stopped:
            if len(lost) == lost_before:
                raise


def _outcome(reply: dict[str, Any]) -> Outcome:
    if "stopped" in reply:
        raise Stopped("ran out of memory")
    try:
        made = [tidied(records.parse(line)) for line in reply["records"]]
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Stopped("gave output that is no record") from None
    error, cause = str(reply.get("error", "")), str(reply.get("cause", ""))
    if not error:
        return Outcome(made)
    failure = "asked for input" if cause == "input" else f"raised {quoted(error, 200)}"
    return Outcome(made, failure, cause)
