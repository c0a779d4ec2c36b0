"""The value of an expression."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from geomreg_edu.checks.expressions.tree import Node

# The value of each variable.
Point: TypeAlias = Mapping[str, float]

LARGEST = 1e300
_LARGEST_EXPONENT = 1e6
_IN_EVERY_LIBRARY = ("sin", "cos", "tan", "asin", "acos", "atan", "sqrt", "exp", "log10")


class Arithmetic(NamedTuple):
    """A kind of number: how one is made, how large it may be, and what each operation does."""

    number: Callable[[str | float], float]
    largest: float
    constants: dict[str, float]
    operations: dict[str, Callable[..., float]]


def arithmetic_of(library: Any, number: Callable[[str | float], float]) -> Arithmetic:
    """The arithmetic of `math`, or of an mpmath context."""

    def cube_root(x: float) -> float:
        return library.cbrt(x) if x >= 0 else -library.cbrt(-x)

    operations: dict[str, Callable[..., float]] = {
        **{name: getattr(library, name) for name in _IN_EVERY_LIBRARY},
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
        "cbrt": cube_root,
        "cot": lambda x: library.cos(x) / library.sin(x),
        "sec": lambda x: 1 / library.cos(x),
        "csc": lambda x: 1 / library.sin(x),
    }
    constants = {"pi": number(library.pi), "e": number(library.e)}
    return Arithmetic(number, LARGEST, constants, operations)


def power(base: float, exponent: float) -> float:
    if abs(exponent) > _LARGEST_EXPONENT:
        raise OverflowError
    return base**exponent


FLOATS = arithmetic_of(math, float)


def evaluate(node: Node, point: Point, arithmetic: Arithmetic = FLOATS) -> float:
    """The real value at `point`. Raises ArithmeticError or ValueError where there is none."""
    args = node.args
    if len(args) == 2:
        left = evaluate(args[0], point, arithmetic)
        right = evaluate(args[1], point, arithmetic)
        value = arithmetic.operations[node.op](left, right)
    elif args:
        value = arithmetic.operations[node.op](evaluate(args[0], point, arithmetic))
    elif node.op == "number":
        value = arithmetic.number(node.text)
    elif node.text in point:
        return point[node.text]
    else:
        return arithmetic.constants[node.text]
    return real(value, arithmetic.largest)


def real(value: float, largest: float = LARGEST) -> float:
    """The value, which must be real and in range. A power of a negative number may be complex."""
    if value.imag:
        raise ValueError("not a real number")
    if not abs(value) < largest:
        raise OverflowError
    return value
