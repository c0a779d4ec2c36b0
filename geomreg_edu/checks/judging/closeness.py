"""When a rounded number counts as the right one. docs/answers.md gives the rules with examples."""

import math
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from geomreg_edu.checks.expressions.high_precision import value_of
from geomreg_edu.checks.expressions.tree import Node, spread

# Rounding error that passes: beside the key, and beside the largest entry where the key is zero.
NOISE = 1e-6
NOISE_AT_ZERO = 1e-8
# A decimal that misses by less than this share is told that early rounding is the likely cause.
CLOSE = 0.01
CLOSE_ADVICE = "The likely cause is rounding early. Round only at the end, and to the nearest."
# The share of a value that each kind of `Entry` doubt can excuse, however the answer is written.
BOUNDS = {"fine": 0.01, "coarse": 0.1, "loose": 0.1}
_TIE = 1 + 1e-9


class Fit(IntEnum):
    """How a number compares with its key, from best to worst."""

    RIGHT = 0
    SHORT = 1  # a correct rounding, with too few digits
    NEAR = 2  # right to the digits asked for, but its further digits are wrong
    CLOSE = 3  # out by a unit or two in the last digit asked for
    OFF = 4


class Entry(NamedTuple):
    """A typed number, and how far it may lie from the value that it was rounded from."""

    value: float
    fine: float  # if it has the digits asked for, counting zeros left off its end
    coarse: float  # if it has only the digits that were typed
    bare: bool  # a plain number, as against a calculation

    @property
    def loose(self) -> float:
        """How far it may lie if the numbers that it was worked from were rounded."""
        return CLOSE * abs(self.value) if self.fine else 0.0


def allowance(doubt: float, size: float, bound: float) -> float:
    """How much error a calculation's rounding excuses: its `doubt`, up to the key's `bound`.

    A calculation whose rounding leaves no digit known, in a value of this `size`, is no rounding.
    """
    return min(doubt, bound) if doubt < size else 0.0


def last_place(number: float, digits: int) -> float:
    """The size of the last of so many significant digits."""
    return 10.0 ** (math.floor(math.log10(abs(number))) - digits + 1) if number else 0.0


def _typed_place(text: str) -> float:
    return 10.0 ** max(-300, min(300, int(Decimal(text).as_tuple().exponent)))


def _needed_place(text: str, digits: int) -> float:
    """As `_typed_place`, with zeros at the end neither earning nor costing anything."""
    value = float(text)
    if not value:
        return 0.0
    shortest = str(Decimal(f"{value:.12g}").normalize())
    return min(_typed_place(shortest), last_place(value, digits))


def measure(node: Node, digits: int, point: dict[str, float] | None = None) -> Entry:
    """Evaluate a tree, carrying the rounding of its decimals through. Whole numbers are exact."""
    leaf = node
    while leaf.op in ("negative", "%", "°"):
        leaf = leaf.args[0]
    bare = leaf.op == "number"

    def is_rounded(typed: Node) -> bool:
        return typed.op == "number" and (bare or not float(typed.text).is_integer())

    def fine(typed: Node) -> float:
        return _needed_place(typed.text, digits) / 2 if is_rounded(typed) else 0.0

    def coarse(typed: Node) -> float:
        return _typed_place(typed.text) / 2 if is_rounded(typed) else 0.0

    point = point or {}
    value, fine_doubt = spread(node, point, fine)
    coarse_doubt = spread(node, point, coarse)[1] if fine_doubt or bare else 0.0
    if not bare:
        value = value_of(node, point)
    elif _typed_place(leaf.text) >= 1:
        # 1 is a guess at 0.6 rather than a rounding of it, but 20 is a rounding of 19.6.
        coarse_doubt = min(coarse_doubt, abs(value) / 20)
    return Entry(value, fine_doubt, coarse_doubt, bare)


def fit(entry: Entry, key: float, digits: int, scale: float = 0.0) -> Fit:
    """Compare one entry with its key. `scale` is the size of the key's largest entry."""
    error = abs(entry.value - key)
    if abs(key) <= 1e-12 * scale or not key:
        size = scale or 1
        doubt = 0.0 if entry.bare else allowance(entry.fine, size, 10.0**-digits * size)
        return Fit.RIGHT if error <= max(doubt, NOISE_AT_ZERO * size) else Fit.OFF
    if error <= abs(key) * max(1e-14, min(NOISE, 10.0 ** -(digits + 3))):
        return Fit.RIGHT
    place = last_place(key, digits)
    if entry.bare:
        fine, coarse = min(entry.fine, place / 2), entry.coarse
    else:
        size = max(abs(key), scale / 10)
        fine = allowance(entry.fine, size, abs(key) * 10.0 ** (1 - digits))
        coarse = allowance(entry.coarse, size, BOUNDS["coarse"] * size)
    if error <= fine * _TIE:
        return Fit.RIGHT
    if error <= coarse * _TIE and (error < abs(key) / 2 or abs(key) < scale / 10):
        return Fit.SHORT
    if entry.fine and error <= 2 * place:
        return Fit.NEAR if error <= place / 2 and not entry.value.is_integer() else Fit.CLOSE
    return Fit.OFF
