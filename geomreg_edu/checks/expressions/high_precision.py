"""The value of a tree where floats would lose it to cancellation."""

from functools import cache

from geomreg_edu.checks.expressions.evaluation import (
    FLOATS,
    Arithmetic,
    Point,
    arithmetic_of,
    evaluate,
    power,
)
from geomreg_edu.checks.expressions.tree import Node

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


def _subtract(a: float, b: float) -> float:
    return _add(a, -b)


_WATCHED_FLOATS = FLOATS._replace(operations=FLOATS.operations | {"+": _add, "-": _subtract})


def value_of(node: Node, point: Point) -> float:
    """The value at `point`, in floats unless they cancel."""
    try:
        return evaluate(node, point, _WATCHED_FLOATS)
    except _Cancellation:
        return precise_value(node, point)


def precise_value(node: Node, point: Point) -> float:
    """The value worked to many digits. At a zero divisor, as in (n² − 1)/(n − 1), the limit."""
    arithmetic = _many_digits()
    exact_point = {name: arithmetic.number(value) for name, value in point.items()}
    try:
        value = evaluate(node, exact_point, arithmetic)
    except ZeroDivisionError:
        value = evaluate(node, _beside(exact_point, arithmetic), arithmetic)
    if abs(value) > FLOATS.largest:
        raise OverflowError
    return float(value)


def _beside(point: Point, arithmetic: Arithmetic) -> Point:
    """Each variable moves by a different step, so that n − p is no longer zero either."""
    step = arithmetic.number(_NUDGE)
    sqrt = arithmetic.operations["sqrt"]
    return {name: point[name] + step * sqrt(place) for place, name in enumerate(point, 2)}


@cache
def _many_digits() -> Arithmetic:
    import mpmath

    context = mpmath.mp.clone()
    context.dps = DIGITS
    largest = context.mpf(10) ** _RANGE

    # mpmath has no underflow, and takes minutes over a number such as exp(−10⁹⁰⁰).
    def bounded_exp(x: float) -> float:
        return context.exp(min(x, 3 * _RANGE)) if x > -3 * _RANGE else context.zero

    def bounded_power(base: float, exponent: float) -> float:
        value = power(base, exponent)
        return value if abs(value) > 1 / largest else context.zero

    arithmetic = arithmetic_of(context, context.mpf)
    arithmetic.operations["exp"] = bounded_exp
    arithmetic.operations["^"] = bounded_power
    return arithmetic._replace(largest=largest)
