"""What a scene uses in place of ``if``, ``max`` and indexing. All work on plain numbers too."""

from collections.abc import Sequence
from typing import Any, cast, overload

import numpy as np

from geomreg_edu.figures.trace.number_formats import placeholder
from geomreg_edu.figures.trace.operations import Value, compute
from geomreg_edu.figures.trace.tape import Array, Live, Nested, Scalar, Vector
from geomreg_edu.geometry import by_hand


def apply(name: str, *operands: Scalar | Array) -> Scalar:
    """Record an operation if any operand is live; otherwise just do it."""
    for operand in operands:
        if isinstance(operand, Live):
            return operand.tape.record(name, *operands)
    # A plain run is an array, which takes the same arithmetic as a float.
    return cast(float, compute(name, *cast("tuple[Value, ...]", operands)))


def _entrywise(name: str, *operands: Nested) -> Scalar | Array:
    if all(isinstance(operand, (Live, float, int)) for operand in operands):
        return apply(name, *cast("tuple[Scalar, ...]", operands))
    on_entries = np.frompyfunc(lambda *entries: apply(name, *entries), len(operands), 1)
    return on_entries(*cast("tuple[Array, ...]", operands))


@overload
def where(condition: Scalar, yes: Scalar, no: Scalar) -> Scalar: ...
@overload
def where(condition: Scalar | Vector, yes: Vector, no: Scalar | Vector) -> Array: ...
@overload
def where(condition: Nested, yes: Nested, no: Nested) -> Scalar | Array: ...
def where(condition: Nested, yes: Nested, no: Nested) -> Scalar | Array:
    """``yes`` where the condition holds and ``no`` elsewhere, for numbers or arrays."""
    return _entrywise("if", condition, yes, no)


@overload
def minimum(a: Scalar, b: Scalar) -> Scalar: ...
@overload
def minimum(a: Vector, b: Scalar | Vector) -> Array: ...
@overload
def minimum(a: Scalar, b: Vector) -> Array: ...
def minimum(a: Scalar | Vector, b: Scalar | Vector) -> Scalar | Array:
    """The smaller of two numbers, or of each pair of entries."""
    return _entrywise("min", a, b)


@overload
def maximum(a: Scalar, b: Scalar) -> Scalar: ...
@overload
def maximum(a: Vector, b: Scalar | Vector) -> Array: ...
@overload
def maximum(a: Scalar, b: Vector) -> Array: ...
def maximum(a: Scalar | Vector, b: Scalar | Vector) -> Scalar | Array:
    """The larger of two numbers, or of each pair of entries."""
    return _entrywise("max", a, b)


@overload
def clip(value: Scalar, low: Scalar, high: Scalar) -> Scalar: ...
@overload
def clip(value: Vector, low: Scalar | Vector, high: Scalar | Vector) -> Array: ...
@overload
def clip(value: Scalar, low: Vector, high: Vector) -> Array: ...
def clip(value: Scalar | Vector, low: Scalar | Vector, high: Scalar | Vector) -> Scalar | Array:
    """The value, held between two limits."""
    return _entrywise("min", _entrywise("max", value, low), high)


@overload
def floor(value: Scalar) -> Scalar: ...
@overload
def floor(value: Vector) -> Array: ...
def floor(value: Scalar | Vector) -> Scalar | Array:
    """The value, rounded down."""
    return _entrywise("floor", value)


def direction(degrees: Scalar | Array) -> Array:
    """The unit vector (cos, sin) at an angle in degrees."""
    radians = degrees * (np.pi / 180)
    return np.array([apply("cos", radians), apply("sin", radians)])


def bearing(x: Scalar, y: Scalar) -> Scalar:
    """The angle in degrees, from −180 to 180, at which the vector (x, y) points."""
    return apply("atan2", y, x) * (180 / np.pi)


def angle_between(a: Vector, b: Vector) -> Scalar:
    """The angle between two vectors in degrees, accurate near 0 and 180 as well."""
    u = by_hand.unit(a)
    v = by_hand.unit(b)
    return 2 * bearing(by_hand.length(u + v), by_hand.length(u - v))


def lookup(table: Nested, *indices: Scalar) -> Any:
    """``table[indices]`` for live indices, such as a choice, a toggle or a whole-number slider.

    As with numpy's indexing, that is a number or an array, by how many axes are left.
    """
    entries = np.asarray(table)
    row: Scalar = 0
    for index, size in zip(indices, entries.shape, strict=False):
        row = row * size + floor(index + 0.5)
    shape = entries.shape[len(indices) :]
    columns = entries.reshape(-1, int(np.prod(shape))).T
    found = np.array([apply("at", run_of(column), row) for column in columns])
    return unwrapped(found.reshape(shape))


def pick(index: Live, words: Sequence[str]) -> str:
    """Text that shows ``words[index]``. The words are plain text."""
    return placeholder(index.slot, words=words)


def run_of(entries: Vector) -> Scalar | Array:
    """Many numbers as one run."""
    if any(isinstance(entry, Live) for entry in entries):
        return apply("join", *entries)
    return np.asarray(entries, dtype=float)


def total(run: Scalar | Array) -> Scalar:
    """The sum of the entries of a run."""
    return apply("sum", run)


def largest(run: Scalar | Array) -> Scalar:
    """The largest entry of a run."""
    return apply("at", run, apply("argmin", -run))


@overload
def start_of(value: Scalar) -> float: ...
@overload
def start_of(value: Array | Sequence[Nested]) -> Array: ...
def start_of(value: Nested) -> Value:
    """What a live number or array is when the figure opens, as plain floats."""
    entries = np.asarray(value, dtype=object)
    starts = [entry.value if isinstance(entry, Live) else float(entry) for entry in entries.flat]
    return stack(starts, entries.shape)


def stack(values: Sequence[Value], shape: tuple[int, ...]) -> Value:
    """Values as an array of that shape. If some are runs, their axis comes first."""
    stacked = np.stack(np.broadcast_arrays(*values), axis=-1).astype(float)
    return unwrapped(stacked.reshape(stacked.shape[:-1] + shape))


def unwrapped(array: Array) -> Any:
    """The array; or, if it has no axes, its one entry."""
    return array[()]
