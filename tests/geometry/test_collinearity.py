"""Products, volumes, collinearity measures, PCA and ridge, each against another way to it."""

import math

import numpy as np
import pytest
import scipy.linalg
import scipy.stats
import sympy
from numpy.testing import assert_allclose, assert_array_equal

import geomreg_edu as gr
from tests.geometry import exact


@pytest.mark.parametrize("n", [2, 3, 4, 7])
@pytest.mark.parametrize("constant", [False, True])
def test_cross_product_is_the_vector_of_cofactors(rng, n, constant):
    X, z = rng.standard_normal((n, n - 1)) + 9, rng.standard_normal(n)
    if constant:
        X[:, rng.integers(n - 1)] = -3
    normal = gr.cross(*X.T)
    assert normal @ z == pytest.approx(np.linalg.det(np.column_stack([X, z])))
    assert np.linalg.norm(normal) == pytest.approx(gr.volume(X))


def test_products_of_whole_numbers_are_exact(rng):
    a, b, c = rng.integers(-99, 99, (3, 3))
    assert_array_equal(gr.cross(a, b), np.cross(a, b))
    assert_array_equal(gr.wedge(a, b), np.cross(a, b)[::-1] * [1, -1, 1])
    assert_array_equal(gr.wedge(a, b, c), [np.cross(a, b) @ c])
    assert_array_equal([gr.cross(a, 0.1 * a), gr.wedge(a, 0.1 * a)], 0)
    assert gr.wedge(a, b, c, a).size == 0


@pytest.mark.parametrize("method", ["qr", "cholesky"])
def test_volume(rng, method):
    X = rng.standard_normal((6, 3)) + 5
    X[:, 1] = 2
    truth = math.sqrt(np.linalg.det(X.T @ X))
    assert gr.volume(X * [1e200, 1e200, 1e-250], method=method) == pytest.approx(truth * 1e150)
    assert gr.log_volume(X, method=method) == pytest.approx(math.log(truth))
    assert np.linalg.norm(gr.wedge(*X.T)) == pytest.approx(truth)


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


@pytest.mark.parametrize(
    ("n", "p", "center", "moments"),
    [
        (20, 10, False, [-1.45099884247, 0.30947470364, 0.0654729075, 0.75467370580, 2]),
        (
            506,
            13,
            True,
            [-0.07802861171, 0.01249478668, 0.85577668872, 0.07498993073, 1.0244399185],
        ),
        (5, 1, True, [0, 0, 1, 0, 1]),
    ],
)
def test_moments_of_the_null_law(n, p, center, moments):
    assert_allclose(gr.gmi_null(n, p, center=center)[2:], moments, rtol=1e-9)


@pytest.mark.parametrize("center", [False, True])
def test_the_null_law_matches_simulated_designs(center):
    designs = np.random.default_rng(0).standard_normal((1500, 7, 4))
    simulated = [gr.gmi(X, center=center) for X in designs]
    assert (
        scipy.stats.ks_2samp(simulated, gr.gmi_null(7, 4, center=center).sample(9000)).pvalue > 0.01
    )


def test_principal_angles(rng):
    A, B = rng.standard_normal((9, 4)), rng.standard_normal((9, 2))
    assert_allclose(
        gr.principal_angles(A, B[:, [0, 1, 1]]), scipy.linalg.subspace_angles(A, B)[::-1]
    )
    assert_allclose(gr.principal_angles([1, 0], [1, 1e-10]), [1e-10])


def test_pca_residual(rng):
    X = rng.standard_normal((8, 3)) + 4
    V = np.linalg.eigh(np.cov(X.T)).eigenvectors[:, -2:]
    assert_allclose(gr.pca_residual(X, 2), (X - X.mean(axis=0)) @ (np.eye(3) - V @ V.T), atol=1e-12)
    assert_allclose(gr.pca_residual(np.eye(3, 2), 1), np.outer([1, 1, -2], [1, 1]) / 6)
    assert_allclose(gr.pca_residual(X, 0, center=False), X)


@pytest.mark.parametrize("shape", [(9, 3), (3, 6), (1, 2)])
@pytest.mark.parametrize("intercept", [False, True])
def test_ridge(rng, shape, intercept):
    X, y = rng.standard_normal(shape) + 20, rng.standard_normal(shape[0])
    A = exact.fractions(exact.with_ones(X) if intercept else X)
    penalty = np.diag([0] * intercept + [3] * shape[1]).astype(object)
    truth = (exact.inverse(A.T @ A + penalty) @ A.T @ exact.fractions(y)).astype(float)
    assert_allclose(gr.ridge(X, y, 3, intercept=intercept), truth, atol=1e-12)
    assert_array_equal(
        gr.ridge(X, y, 0, intercept=intercept), gr.fit(X, y, intercept=intercept).coef
    )


def test_ridge_leaves_an_own_ones_column_unpenalised():
    assert_allclose(gr.ridge([[0, 1], [1, 1], [2, 1]], [1, 3, 4], 1), [1, 5 / 3])
    assert_allclose(gr.ridge([1, 1, 1], [1, 2, 6], 5), [3])


def test_sympy_matrices_are_read_as_numbers():
    assert gr.gmi(sympy.Matrix([[1, sympy.sqrt(3)], [0, 1]])) == pytest.approx(0.5)
