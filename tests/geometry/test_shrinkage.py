import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import geomreg_edu as gr
from tests.geometry import exact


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
