import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import geomreg_edu as gr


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
