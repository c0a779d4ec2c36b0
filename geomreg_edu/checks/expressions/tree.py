"""A typed expression as a tree, and its value."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

_LARGEST = 1e300
_LARGEST_EXPONENT = 1e6


class Node:
    """A number, a name, or an operation on other nodes."""

    __slots__ = ("args", "depth", "op", "size", "text")

    def __init__(self, op: str, *args: "Node", text: str = "") -> None:
        self.op, self.args, self.text = op, args, text
        self.size: int = 1
        self.depth: int = 1
        for arg in args:
            self.size += arg.size
            self.depth = max(self.depth, arg.depth + 1)


def operations(library: Any, number: Callable[[str], Any]) -> dict[str, Any]:
    """What each operation does, in `math` or in an mpmath context."""

    def power(base: Any, exponent: Any) -> Any:
        if abs(exponent) > _LARGEST_EXPONENT:
            raise OverflowError
        return base**exponent

    shared = ("sin", "cos", "tan", "asin", "acos", "atan", "sqrt", "exp", "log10")
    return {name: getattr(library, name) for name in shared} | {
        "number": number,
        "largest": _LARGEST,
        "pi": +library.pi,
        "e": +library.e,
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": operator.truediv,
        "^": power,
        "negative": operator.neg,
        "%": lambda x: x / 100,
        "°": operator.pos,
        "radians": library.radians,
        "abs": abs,
        "ln": library.log,
        "cbrt": lambda x: library.cbrt(x) if x >= 0 else -library.cbrt(-x),
        "cot": lambda x: library.cos(x) / library.sin(x),
        "sec": lambda x: 1 / library.cos(x),
        "csc": lambda x: 1 / library.sin(x),
    }


FLOATS = operations(math, float)


def evaluate(node: Node, point: Mapping[str, Any], ops: dict[str, Any] = FLOATS) -> Any:
    """The real value at `point`. Raises ArithmeticError or ValueError where there is none."""
    args = node.args
    if len(args) == 2:
        value = ops[node.op](evaluate(args[0], point, ops), evaluate(args[1], point, ops))
    elif args:
        value = ops[node.op](evaluate(args[0], point, ops))
    elif node.op == "number":
        value = ops["number"](node.text)
    else:
        return point[node.text] if node.text in point else ops[node.text]
    return _real(value, ops["largest"])


def _real(value: Any, largest: Any = _LARGEST) -> Any:
    if value.imag:
        raise ValueError("not a real number")
    if not abs(value) < largest:
        raise OverflowError
    return value


def spread(
    node: Node, point: Mapping[str, float], doubt: Callable[[Node], float]
) -> tuple[float, float]:
    """The value, and how far it can move when each number or name moves by its `doubt`."""
    if not node.args:
        return evaluate(node, point), doubt(node)
    values, doubts = zip(*(spread(arg, point, doubt) for arg in node.args), strict=True)
    if node.op == "^" and (2 * values[1]).is_integer():
        doubts = (doubts[0], 0.0)  # The 0.5 of x^0.5 is a root, not a rounding.
    value, total = _real(FLOATS[node.op](*values)), 0.0
    for i, step in enumerate(doubts):
        moves = [0.0]
        for shift in (step, -step) if step else ():
            try:
                moved = FLOATS[node.op](*values[:i], values[i] + shift, *values[i + 1 :])
                moves.append(abs(_real(moved) - value))
            except (ArithmeticError, ValueError):
                continue  # The step left the function's domain, as it does from acos(1.0).
        total += max(moves)
    return value, total
