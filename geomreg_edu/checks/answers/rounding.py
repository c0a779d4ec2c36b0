"""A typed number, and its tolerance: how far it may lie from the value that it was rounded from."""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from geomreg_edu.checks.expressions.error_propagation import propagate_error
from geomreg_edu.checks.expressions.evaluation import Point
from geomreg_edu.checks.expressions.high_precision import value_of
from geomreg_edu.checks.expressions.tree import Node

# The share by which a decimal may miss if the numbers that it was worked from were rounded.
EARLY_ROUNDING = 0.01


class Rounding(Enum):
    """The ways in which a learner may have rounded."""

    AS_ASKED = auto()  # to the digits asked for, with any zeros left off the end
    AS_TYPED = auto()  # to just the digits that were typed
    EARLY = auto()  # before the end of the working

    @property
    def bound(self) -> float:
        """The largest share of a value that it can excuse, however the answer is written."""
        return 0.01 if self is Rounding.AS_ASKED else 0.1


class RoundedNumber(NamedTuple):
    """A value, with its tolerance if it was rounded as asked, and if it was rounded as typed."""

    value: float
    tolerance_as_asked: float
    tolerance_as_typed: float
    is_plain: bool  # one number, as against a calculation

    @property
    def may_be_rounded(self) -> bool:
        return bool(self.tolerance_as_asked)

    def tolerance(self, rounding: Rounding) -> float:
        if rounding is Rounding.AS_ASKED:
            return self.tolerance_as_asked
        if rounding is Rounding.AS_TYPED:
            return self.tolerance_as_typed
        return EARLY_ROUNDING * abs(self.value) if self.may_be_rounded else 0.0


@dataclass(frozen=True)
class RoundedArray:
    """A number, vector or matrix that a learner gave, with its entries row by row."""

    shape: tuple[int, ...]
    entries: list[RoundedNumber]

    def values(self) -> np.ndarray:
        return np.array([entry.value for entry in self.entries]).reshape(self.shape)

    def tolerances(self, rounding: Rounding) -> np.ndarray:
        return np.array([entry.tolerance(rounding) for entry in self.entries]).reshape(self.shape)

    def bounded_tolerances(
        self, rounding: Rounding, exact_below: float = 100, axis: int | None = None
    ) -> np.ndarray:
        """The tolerances of an answer freely chosen, whose vectors run along `axis`.

        Whole numbers are exact, and no tolerance is above a share of its vector's largest entry.
        """
        values = self.values()
        tolerances = self.tolerances(rounding)
        largest = np.abs(values).max(axis=axis, keepdims=True)
        bound = rounding.bound * largest
        is_whole = (values == values.round()) & (np.abs(values) < exact_below)
        if rounding is Rounding.AS_TYPED:  # (0.1, 0.2) is no more a rounding than (1, 2) is.
            is_exact = is_whole | (tolerances > bound)
        else:
            is_exact = is_whole.all() | (tolerances >= largest)
        return np.where(is_exact, 0, np.minimum(tolerances, bound))


def rounded_number(node: Node, digits: int, point: Point) -> RoundedNumber:
    """Evaluate a tree, carrying the rounding of its decimals through. Whole numbers are exact."""
    inner = node
    while inner.op in ("negative", "%", "°"):
        inner = inner.args[0]
    is_plain = inner.op == "number"

    def is_rounded(leaf: Node) -> bool:
        return leaf.op == "number" and (is_plain or not float(leaf.text).is_integer())

    def error_as_asked(leaf: Node) -> float:
        return _asked_place(leaf.text, digits) / 2 if is_rounded(leaf) else 0.0

    def error_as_typed(leaf: Node) -> float:
        return _typed_place(leaf.text) / 2 if is_rounded(leaf) else 0.0

    value, as_asked = propagate_error(node, point, error_as_asked)
    as_typed = 0.0
    if as_asked or is_plain:
        _, as_typed = propagate_error(node, point, error_as_typed)
    if not is_plain:
        value = value_of(node, point)
    elif _typed_place(inner.text) >= 1:
        # 1 is a guess at 0.6 rather than a rounding of it, but 20 is a rounding of 19.6.
        as_typed = min(as_typed, abs(value) / 20)
    return RoundedNumber(value, as_asked, as_typed, is_plain)


def last_place(number: float, digits: int) -> float:
    """The size of the last of so many significant digits.

    >>> last_place(1234.5, 3)
    10.0
    """
    if not number:
        return 0.0
    first_power = math.floor(math.log10(abs(number)))
    return 10.0 ** (first_power - digits + 1)


def _typed_place(text: str) -> float:
    """The size of the last digit that was typed, within the range of floats."""
    power = int(Decimal(text).as_tuple().exponent)
    return 10.0 ** max(-300, min(300, power))


def _asked_place(text: str, digits: int) -> float:
    """As `_typed_place`, with zeros at the end neither earning nor costing anything."""
    value = float(text)
    if not value:
        return 0.0
    shortest = str(Decimal(f"{value:.12g}").normalize())
    return min(_typed_place(shortest), last_place(value, digits))
