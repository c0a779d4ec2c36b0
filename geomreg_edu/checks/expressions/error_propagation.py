"""How far an expression's value can move when the numbers in it do."""

from collections.abc import Callable
from contextlib import suppress

from geomreg_edu.checks.expressions.evaluation import FLOATS, Point, evaluate, real
from geomreg_edu.checks.expressions.tree import Node


def propagate_error(
    node: Node, point: Point, error_of: Callable[[Node], float]
) -> tuple[float, float]:
    """The value, and how far it can move when each number or name moves by its own error."""
    if not node.args:
        return evaluate(node, point), error_of(node)
    results = [propagate_error(arg, point, error_of) for arg in node.args]
    values = [value for value, _ in results]
    errors = [error for _, error in results]
    if node.op == "^" and (2 * values[1]).is_integer():
        errors[1] = 0.0  # The 0.5 of x^0.5 is a root, not a rounding.

    operation = FLOATS.operations[node.op]
    value = real(operation(*values))
    total = 0.0
    for index, error in enumerate(errors):
        if error:
            total += _largest_move(operation, values, value, index, error)
    return value, total


def _largest_move(
    operation: Callable[..., float], arguments: list[float], value: float, index: int, step: float
) -> float:
    """How far the operation leaves its `value` when one argument takes a step either way."""
    largest = 0.0
    for shift in (step, -step):
        moved = list(arguments)
        moved[index] += shift
        # The step may leave the function's domain, as it does from acos(1.0).
        with suppress(ArithmeticError, ValueError):
            largest = max(largest, abs(real(operation(*moved)) - value))
    return largest
