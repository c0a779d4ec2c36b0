"""The value of a tree where floats would lose it to cancellation."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from geomreg_edu.checks.expressions.tree import FLOATS, Node, evaluate, operations

# Enough to keep 1 beside the largest number that a float holds, with digits to spare.
DIGITS = 400
# A step on the way may be as large as ten to this power, as exp(t²) is for a large t.
_RANGE = 1000
_CANCELLED = 1e-3
# So little that no digit of a float changes, and so much that most of DIGITS are left.
_NUDGE = "1e-60"


class _Cancellation(ArithmeticError):
    """A sum is so small beside its terms that few of its digits are right."""


def _add(a: float, b: float) -> float:
    if abs(a + b) < _CANCELLED * abs(a):
        raise _Cancellation
    return a + b


_WATCHED = FLOATS | {"+": _add, "-": lambda a, b: _add(a, -b)}


def value_of(node: Node, point: Mapping[str, float]) -> float:
    """The value at `point`, in floats unless they cancel."""
    try:
        return evaluate(node, point, _WATCHED)
    except _Cancellation:
        return precise_value(node, point)


def precise_value(node: Node, point: Mapping[str, float]) -> float:
    """The value worked to many digits. At a zero divisor, as in (n² − 1)/(n − 1), the limit."""
    ops = _operations()
    exact = {name: ops["number"](value) for name, value in point.items()}
    try:
        value = evaluate(node, exact, ops)
    except ZeroDivisionError:
        step = ops["number"](_NUDGE)
        beside = {name: x + step * ops["sqrt"](i) for i, (name, x) in enumerate(exact.items(), 2)}
        value = evaluate(node, beside, ops)
    if abs(value) > FLOATS["largest"]:
        raise OverflowError
    return float(value)


@cache
def _operations() -> dict[str, Any]:
    import mpmath

    context = mpmath.mp.clone()
    context.dps = DIGITS
    ops = operations(context, context.mpf)
    largest = context.mpf(10) ** _RANGE

    # mpmath has no underflow, and takes minutes over a number such as exp(−10⁹⁰⁰).
    def exp(x: Any) -> Any:
        return context.exp(min(x, 3 * _RANGE)) if x > -3 * _RANGE else context.zero

    def power(base: Any, exponent: Any) -> Any:
        value = ops["^"](base, exponent)
        return value if abs(value) > 1 / largest else context.zero

    return ops | {"largest": largest, "exp": exp, "^": power}
