"""Checks that were run before a cell that they take a value from, as execution counts show."""

import ast
import re
import symtable
import warnings
from typing import NamedTuple

from geomreg_edu.course.grading.intake.submitted_file import SubmittedFile


class Names(NamedTuple):
    """The global names that a cell gives values to, and those whose values it uses."""

    sets: set[str]
    uses: set[str]


def outdated_checks(work: SubmittedFile) -> dict[int, int]:
    """For each such check's cell, the cell that was run after it."""
    counts = {index: count for index, count in work.counts.items() if isinstance(count, int)}
    if list(counts.values()) == sorted(counts.values()):
        return {}
    checks = {record.cell for record in work.records if record.exercise}
    # Opening the sheet again changes no answer.
    openings = {record.cell for record in work.records if record.exercise is None}
    names = {index: _names(work.code[index]) for index in counts if index not in openings}
    found = {}
    for check in (index for index in names if index in checks):
        if later := [index for index in _sources(check, names) if counts[index] > counts[check]]:
            found[check] = later[0]
    return found


def _sources(check: int, names: dict[int, Names]) -> list[int]:
    """The cells that a check's values come from: for each name the nearest above, or else below."""
    above = [index for index in reversed(names) if index < check]
    below = [index for index in names if index > check]
    needed, sources = names[check].uses, []
    for index in above + below:
        if names[index].sets & needed:
            sources.append(index)
            needed = (needed - names[index].sets) | names[index].uses
    return sources


def _names(source: str) -> Names:
    code = re.sub(r"(?m)^( *)(%time +|[%!].*)", r"\1", source)  # without IPython's magics
    try:
        with warnings.catch_warnings(action="ignore"):
            table, tree = symtable.symtable(code, "cell", "exec"), ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(set(), set())
    assigned = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}
    changed = {name for node in ast.walk(tree) if (name := _changed_in_place(node))}
    return Names(assigned | changed, _globals_used(table) - assigned)


def _changed_in_place(node: ast.AST) -> str | None:
    """The b of ``b[0] = 1``."""
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
        return node.value.id if isinstance(node.value, ast.Name) else None
    return None


def _globals_used(table: symtable.SymbolTable) -> set[str]:
    used = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return used.union(*map(_globals_used, table.get_children()))
