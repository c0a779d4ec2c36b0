"""Exact roots, against sympy."""

from fractions import Fraction

import pytest
import sympy as sp

from geomreg_edu.checks import sqrt


def test_surds_agree_with_sympy():
    def compute(root, half):
        a, b = root(12) / 3, 1 - root(half)
        return [a * b, a / b, b**3 - a, 1 / (a + root(5)), a * a, -b / 2, root(72 * half)]

    for ours, theirs in zip(
        compute(sqrt, Fraction(1, 2)), compute(sp.sqrt, sp.S.Half), strict=True
    ):
        assert sp.simplify(sp.sympify(str(ours)) - theirs) == 0
        assert float(ours) == pytest.approx(float(theirs))
