"""The measures of collinearity, each against another way to it."""

import math

import numpy as np
import pytest
import sympy

import geomreg_edu as gr
from tests.geometry import exact


def test_dependent_columns_span_nothing():
    for X in ([[1, 2], [2, 4], [3, 6]], [[1, 2, 3], [4, 5, 7]]):
        assert (gr.volume(X), gr.polar_sine(X), gr.gmi(X)) == (0, 0, 1)
        assert gr.log_volume(X) == gr.log_polar_sine(X) == -gr.condition_number(X) == -math.inf


@pytest.mark.parametrize("center", [False, True])
def test_polar_sine_and_condition_number(rng, center):
    X = (rng.standard_normal((9, 4)) + np.array([0, 30, 1, 0])) * [1, 10, 0.1, 3]
    if not center:
        X[:, 2] = 4
    raw = X - X.mean(axis=0) if center else X
    unit = raw / np.linalg.norm(raw, axis=0)
    assert gr.polar_sine(X, center=center) ** 2 == pytest.approx(np.linalg.det(unit.T @ unit))
    assert gr.condition_number(X, center=center) == pytest.approx(np.linalg.cond(unit))
    assert gr.condition_number(X, center=center, scale=False) == pytest.approx(np.linalg.cond(raw))


def test_the_log_tells_designs_apart_after_gmi_rounds_to_one():
    X = np.vstack([np.ones(60), 1e-8 * np.eye(60)])
    assert gr.gmi(X) == 1
    assert gr.log_polar_sine(X) == pytest.approx(math.log(60) / 2 + 59 * math.log(1e-8))


@pytest.mark.parametrize(
    ("unit", "truth"),
    [(1, 0.5917517095358478), (1e-6, 0.4043166028187294), (1e-7, 0.003705088693183183)],
)
def test_jittered_gmi_depends_on_units(unit, truth):
    assert gr.jittered_gmi(unit * exact.with_ones([1, 2, 3, 4])) == pytest.approx(truth, rel=1e-13)


def test_jittered_gmi_of_degenerate_columns():
    assert gr.jittered_gmi([[1, 1], [0, 0]]) == pytest.approx(0.9999985857864376, rel=1e-14)
    assert gr.jittered_gmi([[1, 0], [2, 0]]) == 0


def test_sympy_matrices_are_read_as_numbers():
    assert gr.gmi(sympy.Matrix([[1, sympy.sqrt(3)], [0, 1]])) == pytest.approx(0.5)
