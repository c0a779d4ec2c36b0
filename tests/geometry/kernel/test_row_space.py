"""A fit predicts exactly those rows that lie in the row space of its design."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import geomreg_edu as gr
from tests.geometry import exact


@pytest.mark.parametrize("shape", [(12, 3, 1), (12, 4, 3), (4, 6, 2)])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("origin", [0, 1e9])
def test_against_exact_ranks(rng, shape, intercept, origin):
    n, independent, extra = shape
    rows = exact.dependent_integers(rng, n + 8, independent, extra)
    rows[n + 4 :] += np.eye(independent + extra)[rng.integers(independent + extra, size=4)]
    if intercept:
        rows += origin * rng.integers(0, 2, independent + extra)
    rows *= 2.0 ** rng.integers(-30, 30, independent + extra)
    design, y = exact.with_ones(rows) if intercept else rows, rng.standard_normal(n)
    fit = gr.fit(rows[:n], y, intercept=intercept)
    for i in range(n, len(rows)):
        _, pivots = exact.row_reduce(design[[*range(n), i]])
        if len(pivots) > fit.rank:
            with pytest.raises(ValueError, match="Row 0 of X cannot be predicted"):
                fit.predict(rows[[i]])
        else:
            mixture = exact.least_squares(design[:n].T, design[i]).coef
            assert_allclose(fit.predict(rows[[i]]), mixture @ fit.fitted, atol=1e-4)


def test_a_relation_holds_far_outside_the_data_and_in_coarser_numbers(rng):
    def temperatures(celsius):
        return np.column_stack([celsius, celsius * 1.8 + 32])

    celsius = rng.uniform(20, 21, 9)
    fit = pickle.loads(pickle.dumps(gr.fit(temperatures(celsius), 2 * celsius, names="CF")))
    assert_allclose(fit.predict(temperatures(np.array([-40, 1e6]))), [-80, 2e6])
    assert_allclose(fit.predict(temperatures(np.float32([20.1]))), [40.2], rtol=1e-6)
    with pytest.raises(ValueError, match=r"Row 1 .* 'C' and 'F' keep to an exact relation"):
        fit.predict([[20, 68], [20, 68.000001]])


@pytest.mark.parametrize("level", [0, 1, 5])
@pytest.mark.parametrize("change", [1e-6, -1, 1e200])
def test_a_column_that_never_varied_cannot_vary(level, change):
    fit = gr.fit([[0, level], [1, level], [3, level]], [1, 3, 7], names=["x", "const"])
    assert_allclose(fit.predict([2, level]), [5])
    with pytest.raises(ValueError, match=r"'const' (never varies|is always 1)"):
        fit.predict([2, level + change])
