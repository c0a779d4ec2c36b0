"""Units and origins must not matter. The fixed cases are ones that other libraries got wrong."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import geomreg_edu as gr
from tests.geometry import exact

a, b, d = np.array([[1.0, 1, -1, -1], [1, -1, 1, -1], [1, 1, 0, 0]])


@pytest.mark.parametrize("unit", [1, 1e-11])
def test_perpendicular_columns_off_the_origin(unit):
    assert_allclose(gr.vif(unit * np.column_stack([10 + a, 10 + b])), 1, rtol=1e-14)


@pytest.mark.parametrize("bits", [10, 20, 30, 40])
def test_a_huge_vif_is_neither_clipped_nor_infinite(bits):
    X = np.column_stack([a, a + 2.0**-bits * b])
    assert_allclose(gr.vif(X), 4.0**bits + 1, rtol=2.0**bits * 1e-15)


def test_huge_units():
    assert_allclose(gr.fit(1e15 * np.arange(1, 5), [3, 2, 1, 0]).coef, [4, -1e-15], rtol=1e-15)


@pytest.mark.parametrize("origin", [1.7e9, -1.7e12, 1e15])
def test_timestamps(origin):
    fit = gr.fit(origin + np.arange(4), np.arange(4))
    assert_array_equal(fit.coef, [-origin, 1])
    assert_array_equal(fit.predict([origin + 7]), [7])


def test_a_small_column_beside_a_huge_one():
    assert gr.fit(np.column_stack([1e7 * a, b]), b).r2 == 1


def test_the_dummy_trap():
    X = np.column_stack([d, 1 - d])
    fit = gr.fit(X, [1, 2, 3, 5])
    assert (fit.rank, fit.dependent) == (2, ["intercept", "x1", "x2"])
    assert np.isnan([fit.stderr, fit.t_values, fit.p_values]).all()
    assert_allclose(fit.coef, [11 / 6, -1 / 3, 13 / 6])
    assert_array_equal(gr.vif(X), np.inf)
    assert gr.gmi(X, center=True) == 1


@pytest.mark.parametrize("n", [30, 5000, 300_000])
def test_the_dummy_trap_spares_the_other_columns(n):
    rng = np.random.default_rng(n)
    dummies = np.eye(3)[np.arange(n) % 3]
    others = rng.integers(0, 100, (n, 2)) * [1, 1e-9] + [1e15, 0]
    X, y = np.hstack([dummies, others]), rng.standard_normal(n)
    fit, reduced = gr.fit(X, y), gr.fit(X[:, 1:], y)
    assert fit.dependent == ["intercept", "x1", "x2", "x3"]
    assert_allclose(fit.coef[-2:], reduced.coef[-2:], rtol=1e-13)
    assert_allclose(fit.stderr[-2:], reduced.stderr[-2:], rtol=1e-12)
    assert_allclose(gr.vif(X), [np.inf] * 3 + [*gr.vif(X[:, 1:])[-2:]])


def assert_same_geometry(X, changed, y, tolerance):
    before, after = gr.fit(X, y), gr.fit(changed, y)
    assert after.rank == before.rank == gr.rank(exact.with_ones(changed))
    assert_allclose(after.fitted, before.fitted, atol=tolerance)
    assert_allclose(gr.residual(exact.with_ones(changed), y), before.residuals, atol=tolerance)
    assert_allclose(gr.vif(changed), gr.vif(X), rtol=tolerance)
    if np.ptp(X, axis=0).all():
        assert gr.gmi(changed, center=True) == pytest.approx(gr.gmi(X, center=True), abs=tolerance)


@pytest.mark.parametrize("extra", [0, 1, 3])
@pytest.mark.parametrize("decades", [15, 280])
def test_any_units(rng, extra, decades):
    X, y = exact.dependent_integers(rng, 15, 4, extra), rng.standard_normal(15)
    changed = X * 10 ** rng.uniform(-decades, decades, 4 + extra) * rng.choice([-1, 1], 4 + extra)
    assert_same_geometry(X, changed, y, 1e-12)
    assert gr.rank(changed) == gr.rank(X)
    slopes = slice(-X.shape[1], None)
    assert_array_equal(gr.fit(changed, y).identified[slopes], gr.fit(X, y).identified[slopes])
    if X.any(axis=0).all():
        assert gr.gmi(changed) == pytest.approx(gr.gmi(X), abs=1e-14)


@pytest.mark.parametrize("extra", [0, 1, 3])
def test_any_origin_that_floats_hold_exactly(rng, extra):
    X, y = exact.dependent_integers(rng, 15, 4, extra), rng.standard_normal(15)
    changed = X + np.round(10 ** rng.uniform(0, 14, 4 + extra)) * rng.choice([-1, 1], 4 + extra)
    assert_same_geometry(X, changed, y, 1e-12)


@pytest.mark.parametrize("extra", [0, 1, 3])
def test_any_origin_that_rounds_the_data(rng, extra):
    X, y = exact.dependent_integers(rng, 15, 4, extra) / 7, rng.standard_normal(15)
    changed = X + 10 ** rng.uniform(0, 9, 4 + extra)
    assert_same_geometry(X, changed, y, 1e-5)
    fit = gr.fit(changed, y)
    assert_allclose(fit.predict(changed), fit.fitted, atol=1e-5 * max(1, np.abs(fit.coef).max()))


@pytest.mark.parametrize(("origin", "slope"), [(0, 1), (1e3, 2), (1.7e9, 1), (1.7e9, 3)])
@pytest.mark.parametrize("gap", [0, 100])
def test_a_dependence_involves_the_intercept_only_if_it_needs_it(rng, origin, slope, gap):
    x, z = origin + rng.permutation(1000)[:20], rng.integers(0, 9, 20)
    X, y = np.column_stack([x, z, slope * x + gap]), rng.standard_normal(20)
    fit, truth = gr.fit(X, y), exact.least_squares(exact.with_ones(X), y)
    assert fit.dependent == ["intercept"] * bool(gap) + ["x1", "x3"]
    assert_allclose(fit.coef, truth.coef, atol=1e-7 * np.abs(truth.coef).max())


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_units_of_the_response(rng, unit):
    X, y = rng.standard_normal((9, 2)), rng.standard_normal(9)
    plain, scaled = gr.fit(X, y), gr.fit(X, y * unit)
    assert_allclose(scaled.t_values, plain.t_values, rtol=1e-11)
    assert_allclose([scaled.r2, scaled.f_value], [plain.r2, plain.f_value], rtol=1e-11)


def test_the_origin_of_the_response(rng):
    X, y = rng.standard_normal((9, 2)), rng.integers(0, 9, 9)
    near, far = gr.fit(X, y), gr.fit(X, y + 1e15)
    assert_allclose(far.coef[1:], near.coef[1:], rtol=1e-14)
    assert_allclose([far.r2, far.sst], [near.r2, near.sst], rtol=1e-13)
    assert_allclose(gr.residual(exact.with_ones(X), y + 1e15), near.residuals, atol=1e-13)


@pytest.mark.parametrize("column", [[0.1] * 7, [0] * 7, [1] * 7, [0.3, 0.1 + 0.2] * 3 + [0.3]])
def test_a_constant_column_has_no_vif_and_changes_no_other(column):
    X = np.random.default_rng(0).standard_normal((7, 2))
    assert_allclose(gr.vif(np.column_stack([X, column])), [*gr.vif(X), np.nan])
