"""What a scene uses in place of ``if``, ``max`` and indexing. All work on plain numbers too."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from geomreg_edu.figures.trace.numerals import placeholder
from geomreg_edu.figures.trace.operations import compute
from geomreg_edu.figures.trace.tape import Live
from geomreg_edu.geometry import by_hand


def apply(name: str, *operands: Any) -> Any:
    """Record an operation if any operand is live; otherwise just do it."""
    for operand in operands:
        if isinstance(operand, Live):
            return operand.tape.record(name, *operands)
    return compute(name, *operands)


def _entrywise(name: str, *arrays: Any) -> Any:
    return np.frompyfunc(lambda *entries: apply(name, *entries), len(arrays), 1)(*arrays)


def where(condition: Any, yes: Any, no: Any) -> Any:
    """``yes`` where the condition holds and ``no`` elsewhere, for numbers or arrays."""
    return _entrywise("if", condition, yes, no)


def minimum(a: Any, b: Any) -> Any:
    """The smaller of two numbers, or of each pair of entries."""
    return _entrywise("min", a, b)


def maximum(a: Any, b: Any) -> Any:
    """The larger of two numbers, or of each pair of entries."""
    return _entrywise("max", a, b)


def clip(value: Any, low: Any, high: Any) -> Any:
    """The value, held between two limits."""
    return minimum(maximum(value, low), high)


def floor(value: Any) -> Any:
    """The value, rounded down."""
    return _entrywise("floor", value)


def direction(degrees: Any) -> Any:
    """The unit vector (cos, sin) at an angle in degrees."""
    radians = degrees * (np.pi / 180)
    return np.array([apply("cos", radians), apply("sin", radians)])


def bearing(x: Any, y: Any) -> Any:
    """The angle in degrees, from −180 to 180, at which the vector (x, y) points."""
    return apply("atan2", y, x) * (180 / np.pi)


def angle_between(a: Any, b: Any) -> Any:
    """The angle between two vectors in degrees, accurate near 0 and 180 as well."""
    a, b = by_hand.unit(a), by_hand.unit(b)
    return 2 * bearing(by_hand.length(a + b), by_hand.length(a - b))


def lookup(table: Any, *indices: Any) -> Any:
    """``table[indices]`` for live indices, such as a choice, a toggle or a whole-number slider."""
    table = np.asarray(table)
    row: Any = 0
    for index, size in zip(indices, table.shape, strict=False):
        row = row * size + floor(index + 0.5)
    shape = table.shape[len(indices) :]
    columns = table.reshape(-1, int(np.prod(shape))).T
    found = np.array([apply("at", run_of(column), row) for column in columns])
    return found.reshape(shape)[()]


def pick(index: Live, words: Sequence[str]) -> str:
    """Text that shows ``words[index]``. The words are plain text."""
    return placeholder(index.slot, words=words)


def run_of(entries: Any) -> Any:
    """Many numbers as one run."""
    if any(isinstance(entry, Live) for entry in entries):
        return apply("join", *entries)
    return np.asarray(entries, dtype=float)


def total(run: Any) -> Any:
    """The sum of the entries of a run."""
    return apply("sum", run)


def largest(run: Any) -> Any:
    """The largest entry of a run."""
    return apply("at", run, apply("argmin", -run))


def start_of(value: Any) -> Any:
    """What a live number or array is when the figure opens, as plain floats."""
    entries = np.asarray(value, dtype=object)
    starts = [entry.value if isinstance(entry, Live) else float(entry) for entry in entries.flat]
    return stack(starts, entries.shape)


def stack(values: Sequence[Any], shape: tuple[int, ...]) -> Any:
    """Values as an array of that shape. If some are runs, their axis comes first."""
    stacked = np.stack(np.broadcast_arrays(*values), axis=-1).astype(float)
    return stacked.reshape(stacked.shape[:-1] + shape)[()]
