"""Exact square roots, such as 1 − √6/6, without the seconds that sympy takes to load on a page."""

import math
from fractions import Fraction
from functools import total_ordering
from numbers import Rational
from typing import Any, SupportsFloat

import numpy as np

_LARGEST_FACTOR = 200


def sqrt(x: SupportsFloat) -> Any:
    """The square root: exact for a whole number or a fraction, and a float for anything else."""
    if not isinstance(x, Rational):
        return math.sqrt(x)
    # √(a/b) = √(ab)/b, and then each square factor comes outside the root.
    inside = int(x.numerator) * int(x.denominator)
    outside = Fraction(1, int(x.denominator))
    root = math.isqrt(inside)
    if root**2 == inside:
        return outside * root
    for factor in range(2, min(root, _LARGEST_FACTOR) + 1):
        while inside % factor**2 == 0:
            inside //= factor**2
            outside *= factor
    return Surd({inside: outside})


@total_ordering
class Surd:
    """A sum of fractions times square roots. `terms` maps each radicand to its fraction.

    The type of a result depends on its value: √2·√2 is a Fraction, and √2 + 0.5 a float.
    """

    def __init__(self, terms: dict[int, Fraction]) -> None:
        self.terms = terms

    def __float__(self) -> float:
        return math.fsum(factor * math.sqrt(inside) for inside, factor in self.terms.items())

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Surd | Rational):
            return _inexact(self, other) + other
        return _collect([*self.terms.items(), *_terms(other)])

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Surd | Rational):
            return _inexact(self, other) * other
        products = []
        for a, factor in self.terms.items():
            for b, other_factor in _terms(other):
                shared = math.gcd(a, b)
                products.append((a * b // shared**2, factor * other_factor * shared))
        return _collect(products)

    def __pow__(self, power: float | Fraction) -> Any:
        if power != int(power) or (power < 0 and len(self.terms) > 2):
            return float(self) ** power
        if power >= 0:
            return math.prod([self] * int(power))
        first, *rest = self.terms.items()
        conjugate = _collect([first, *((inside, -factor) for inside, factor in rest)])
        return (conjugate / (self * conjugate)) ** -power

    def __truediv__(self, other: Any) -> Any:
        reciprocal = other**-1 if isinstance(other, Surd) else Fraction(1) / other
        return self * reciprocal

    def __rtruediv__(self, other: Any) -> Any:
        return self**-1 * other

    def __neg__(self) -> "Surd":
        return self * -1

    def __abs__(self) -> "Surd":
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __lt__(self, other: SupportsFloat) -> bool:
        return float(self) < float(other)

    def __repr__(self) -> str:
        """As a learner could type it."""
        text = ""
        for inside, factor in sorted(self.terms.items()):
            if text:
                text += " - " if factor < 0 else " + "
            elif factor < 0:
                text = "-"
            text += _term_text(abs(factor), inside)
        return text


def _term_text(factor: Fraction, inside: int) -> str:
    if inside == 1:
        return str(factor)
    text = f"sqrt({inside})"
    if factor.numerator != 1:
        text = f"{factor.numerator}*{text}"
    if factor.denominator != 1:
        text = f"{text}/{factor.denominator}"
    return text


def _inexact(surd: Surd, other: object) -> np.ndarray | float:
    """What stands for `surd` in arithmetic with a float, or with each entry of an array."""
    return np.array(surd, dtype=object) if isinstance(other, np.ndarray) else float(surd)


def _terms(x: Surd | Rational) -> list[tuple[int, Fraction]]:
    if isinstance(x, Surd):
        return list(x.terms.items())
    return [(1, Fraction(int(x.numerator), int(x.denominator)))]


def _collect(pairs: list[tuple[int, Fraction]]) -> Surd | Fraction:
    """The sum of these terms, with like terms together."""
    terms: dict[int, Fraction] = {}
    for inside, factor in pairs:
        terms[inside] = terms.get(inside, 0) + factor
    terms = {inside: factor for inside, factor in terms.items() if factor}
    has_root = any(inside != 1 for inside in terms)
    return Surd(terms) if has_root else terms.get(1, Fraction(0))
