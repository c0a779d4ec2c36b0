"""Generated hard designs, against exact rational solves of the same floats."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import geomreg_edu as gr
from tests.geometry import exact


@pytest.mark.parametrize("condition", [1, 1e3, 1e6, 1e9, 1e11])
@pytest.mark.parametrize("noise", [0, 1e-6, 1])
def test_ill_conditioned_designs(rng, condition, noise):
    X = exact.ill_conditioned(rng, 14, 4, condition)
    y = X @ (rng.standard_normal(4) / np.abs(X).max(axis=0)) + noise * rng.standard_normal(14)
    fit, truth = gr.fit(X, y), exact.least_squares(exact.with_ones(X), y)
    # Without noise the intercept is itself a rounding error, of size 1e-17.
    assert_allclose(fit.coef[0], truth.coef[0], rtol=1e-13, atol=1e-26)
    assert_allclose(fit.coef[1:], truth.coef[1:], rtol=1e-14)
    assert_allclose(
        fit.residuals, truth.residuals, atol=1e-13 * np.abs(truth.residuals).max() + 1e-26
    )
    assert_allclose(fit.stderr, truth.stderr, rtol=1e-14 * condition + 1e-9 * (noise == 0))
    assert_allclose(fit.leverage, truth.leverage, atol=1e-14 * condition)
    assert_allclose(gr.vif(X), exact.vif(X), rtol=1e-14 * condition)


@pytest.mark.parametrize("degree", [3, 5, 8])
def test_polynomial_under_a_huge_perpendicular_residual(rng, degree):
    """The error of plain QR grows here with the square of the condition number."""
    X = np.arange(21.0)[:, None] ** np.arange(1, degree + 1)
    r = rng.integers(-1000, 1000, 20 - degree)
    for _ in range(degree + 1):  # Differences of this order are perpendicular to every power.
        r = np.convolve(r, [1, -1])
    fit = gr.fit(X, 1 + X.sum(axis=1) + 1000 * r)
    assert_allclose(fit.coef, 1, rtol=1e-14)
    assert_allclose(fit.residuals, 1000 * r, atol=1e-15 * np.abs(1000 * r).max())


@pytest.mark.parametrize("origin", [1e3, 1e9, 1e14])
def test_small_intercept_far_from_the_data(rng, origin):
    X = origin + rng.integers(0, 50, (12, 2))
    y = 0.25 + X @ [3.0, -1.0] + rng.integers(-1, 2, 12) * rng.integers(0, 2)
    fit, truth = gr.fit(X, y), exact.least_squares(exact.with_ones(X), y)
    assert_allclose(fit.coef, truth.coef, rtol=1e-13)
    assert_allclose(fit.stderr, truth.stderr, rtol=1e-13)


@pytest.mark.parametrize("condition", [1, 3, 1e2, 1e4, 1e5, 1e6, 1e10])
@pytest.mark.parametrize("copies", [200, 3000])
def test_tall_designs_are_as_accurate(condition, copies):
    """Repeating the rows changes no coefficient, and reaches every path for large data."""
    rng = np.random.default_rng(copies)
    X, y = exact.ill_conditioned(rng, 15, 4, condition), rng.standard_normal(15)
    rows = rng.permutation(15 * copies) % 15
    fit, truth = gr.fit(X[rows], y[rows]), exact.least_squares(exact.with_ones(X), y)
    tolerance = 5e-14 * condition
    assert_allclose(fit.coef, truth.coef, rtol=1e-14)
    assert_allclose(fit.residuals, truth.residuals[rows], atol=1e-13)
    assert_allclose(fit.leverage * copies, truth.leverage[rows], atol=tolerance)
    assert_allclose(fit.stderr, truth.stderr * np.sqrt(10 / (15 * copies - 5)), rtol=tolerance)
    assert_allclose(gr.vif(X[rows]), exact.vif(X), rtol=tolerance)


def test_an_exact_fit_has_exact_numbers(rng):
    X, beta = rng.integers(-20, 20, (9, 3)), rng.permutation([0, 0, 3, -2])
    fit = gr.fit(X, exact.with_ones(X) @ beta)
    assert_array_equal(fit.coef, beta)
    assert_array_equal(fit.residuals, 0)
    assert fit.r2 == 1


@pytest.mark.parametrize("shape", [(10, 3, 1), (10, 4, 3), (4, 6, 2), (1, 2, 1)])
@pytest.mark.parametrize("spread", [0, 12, 100])
def test_dependent_designs_get_the_minimum_norm_solution(rng, shape, spread):
    X = exact.dependent_integers(rng, *shape)
    X = X * 2.0 ** rng.integers(-spread, spread + 1, X.shape[1])
    X, y = rng.permutation(exact.with_ones(X), axis=1), rng.standard_normal(len(X))
    fit, truth = gr.fit(X, y), exact.least_squares(X, y)
    assert fit.rank == truth.rank
    assert_array_equal(fit.identified, truth.identified)
    assert_allclose(fit.coef, truth.coef, atol=1e-11 * np.abs(truth.coef).max())
    assert_allclose(fit.residuals, truth.residuals, atol=1e-14)
    assert_allclose(fit.leverage, truth.leverage, atol=1e-13)
    assert_allclose(fit.stderr, np.where(truth.identified, truth.stderr, np.nan), rtol=1e-12)
    assert_allclose(X @ fit.coef, fit.fitted, atol=1e-10)


def test_a_nearly_repeated_column_does_not_hide_a_later_one(rng):
    a, b, c, y = rng.standard_normal((4, 12))
    fit = gr.fit(np.column_stack([a, a + 1e-12 * b, b + 0.01 * c]), y)
    assert fit.rank == 3
    assert_allclose(fit.fitted, gr.fit(np.column_stack([a, b + 0.01 * c]), y).fitted, atol=1e-10)
