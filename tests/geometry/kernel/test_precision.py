"""The rank is decided to the precision in which the columns were stored."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import geomreg_edu as gr
from tests.geometry import exact

CONTAINERS = {
    "array": lambda columns: np.column_stack(columns).astype(np.float32),
    "rows": lambda columns: list(zip(*columns, strict=True)),
    "pandas": lambda columns: pd.DataFrame(dict(zip("ckz", columns, strict=True))),
    "nullable": lambda columns: CONTAINERS["pandas"](columns).astype({"k": "Float32"}),
    "polars": lambda columns: pl.DataFrame(dict(zip("ckz", columns, strict=True))),
}


def temperatures(rng, n, dtype=np.float32):
    """Celsius and kelvin in `dtype`, and an unrelated column of float64."""
    celsius = rng.uniform(-5, 30, n).astype(dtype)
    return [celsius, celsius + dtype(273.15), rng.integers(0, 99, n).astype(float)]


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
@pytest.mark.parametrize("n", [12, 4000])
def test_celsius_and_kelvin_in_float32_are_dependent(rng, container, n):
    celsius, _, other = columns = temperatures(rng, n)
    X, y = container(columns), rng.standard_normal(n) + celsius
    fit = gr.fit(X, y)
    truth = np.linalg.lstsq(exact.with_ones(np.column_stack([celsius, other])), y)[0]
    assert fit.identified.tolist() == [False, False, False, True]
    assert_allclose([fit.coef[1] + fit.coef[2], fit.coef[3]], truth[1:], atol=1e-5)
    assert_allclose(fit.predict(X), fit.fitted, atol=1e-4)


def test_every_function_knows_the_precision(rng):
    X = CONTAINERS["array"](temperatures(rng, 30))
    y, design = rng.standard_normal(30), exact.with_ones(X).astype(np.float32)
    reduced = design[:, [0, 1, 3]].astype(float)
    assert gr.rank(design) == gr.Projector(design).rank == gr.by_hand.rank(design) == 3
    assert len(gr.principal_angles(design, design)) == 3
    assert gr.residual_basis(design).shape == (30, 27)
    assert gr.volume(design) == gr.polar_sine(X, center=True) == 0
    assert gr.condition_number(design) == np.inf
    assert_array_equal(gr.wedge(*design[:5].T), 0)
    assert_array_equal(gr.cross(*design[:5].T), 0)
    for figures in (gr.vif(X), gr.by_hand.vif(X), gr.coefficient_stability(X, y, trials=3).sd):
        assert np.isinf(figures).tolist() == [True, True, False]
    assert_allclose(gr.residual(design, y), exact.least_squares(reduced, y).residuals, atol=1e-5)
    assert_allclose(gr.cross_validate(X, y).mse, gr.cross_validate(reduced, y).mse, rtol=1e-4)
    assert_array_equal(gr.ridge(X, y, 0), gr.fit(X, y).coef)


def test_half_precision(rng):
    X = np.column_stack(temperatures(rng, 40, np.float16)).astype(np.float16)
    assert np.isinf(gr.vif(X)).tolist() == [True, True, False]


@pytest.mark.parametrize("parts", [2, 20])
def test_a_total_and_shares_in_float32(rng, parts):
    X = rng.uniform(1, 9, (60, parts)).astype(np.float32)
    total = X.cumsum(axis=1)[:, -1:]
    assert gr.rank(np.hstack([X, total])) == parts
    assert gr.fit(X / total, rng.standard_normal(60), intercept=False).centered


def test_a_difference_that_float32_can_hold_is_kept(rng):
    celsius, kelvin, _ = temperatures(rng, 20)
    X = np.column_stack([celsius, kelvin + rng.normal(0, 1e-3, 20)]).astype(np.float32)
    assert_allclose(gr.vif(X), exact.vif(X.astype(float)), rtol=1e-8)


def test_one_coarse_column_leaves_the_others_their_digits(rng):
    a, b, c = rng.standard_normal((3, 20))
    frame = pd.DataFrame({"a": a, "one": 1.0, "near": a + 1e-9 * b, "c": c.astype(np.float32)})
    assert gr.rank(frame) == 4
    assert np.isfinite(gr.vif(frame.drop(columns="one"))).all()
