"""Exact square roots, such as 1 − √6/6, without the seconds that sympy takes to load on a page."""

import math
from fractions import Fraction
from functools import total_ordering
from numbers import Rational
from typing import Any

import numpy as np

_LARGEST_FACTOR = 200


def sqrt(x: Any) -> Any:
    """The square root: exact for a whole number or a fraction, and a float for anything else."""
    if not isinstance(x, Rational):
        return math.sqrt(x)
    inside, outside = int(x.numerator) * int(x.denominator), Fraction(1, int(x.denominator))
    if (root := math.isqrt(inside)) ** 2 == inside:
        return outside * root
    for factor in range(2, min(root, _LARGEST_FACTOR) + 1):
        while inside % factor**2 == 0:
            inside, outside = inside // factor**2, outside * factor
    return Surd({inside: outside})


@total_ordering
class Surd:
    """A sum of fractions times square roots. `terms` maps each radicand to its fraction."""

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

    def __pow__(self, power: Any) -> Any:
        if power != int(power) or (power < 0 and len(self.terms) > 2):
            return float(self) ** power
        if power >= 0:
            return math.prod([self] * int(power))
        first, *rest = self.terms.items()
        conjugate = _collect([first, *((inside, -factor) for inside, factor in rest)])
        return (conjugate / (self * conjugate)) ** -power

    def __truediv__(self, other: Any) -> Any:
        return self * (other**-1 if isinstance(other, Surd) else Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        return self**-1 * other

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __lt__(self, other: Any) -> bool:
        return float(self) < float(other)

    def __repr__(self) -> str:
        """As a learner could type it."""
        text = ""
        for inside, factor in sorted(self.terms.items()):
            top = [str(abs(factor.numerator))] * (abs(factor.numerator) != 1 or inside == 1)
            top += [f"sqrt({inside})"] * (inside != 1)
            bottom = f"/{factor.denominator}" * (factor.denominator != 1)
            text += (" - " if factor < 0 else " + ") + "*".join(top) + bottom
        return text[3:] if text[1] == "+" else "-" + text[3:]


def _inexact(surd: Surd, other: Any) -> Any:
    """What stands for `surd` in arithmetic with a float, or with each entry of an array."""
    return np.array(surd, dtype=object) if isinstance(other, np.ndarray) else float(surd)


def _terms(x: Any) -> list[tuple[int, Fraction]]:
    if isinstance(x, Surd):
        return list(x.terms.items())
    return [(1, Fraction(int(x.numerator), int(x.denominator)))]


def _collect(pairs: list[tuple[int, Fraction]]) -> Any:
    terms: dict[int, Fraction] = {}
    for inside, factor in pairs:
        terms[inside] = terms.get(inside, 0) + factor
    terms = {inside: factor for inside, factor in terms.items() if factor}
    return Surd(terms) if set(terms) - {1} else terms.get(1, Fraction(0))
