import numpy as np
import pandas as pd
import pytest

import geomreg_edu as gr
from geomreg_edu.figures.scenes.regression_and_pca import MARKS
from tests.figures.driving import drag, middle


def first_direction(points):
    return np.linalg.svd(points - points.mean(axis=0))[2][0]


def has_one_first_direction(X):
    largest, second = np.linalg.svdvals(X)
    return not np.isclose(largest, second)


@pytest.mark.parametrize("own_data", [False, True])
def test_the_two_lines_are_the_fit_and_the_first_singular_vector(states, own_data):
    data = np.random.default_rng(1).normal(size=(2, 40)) if own_data else ()
    for _, values in states(gr.figures.regression_and_pca.scene(*data)):
        x, y = values["points"].T
        if np.ptp(x):
            assert values["slope"] == pytest.approx(gr.fit(x, y).coef[1], abs=1e-9)
        assert values["unique"] == has_one_first_direction(values["points"] - [x.mean(), y.mean()])
        if values["unique"]:
            assert abs(values["axis"] @ first_direction(values["points"])) == pytest.approx(1)


def test_too_many_points_are_refused():
    with pytest.raises(ValueError, match="3 to 400"):
        gr.figures.regression_and_pca.scene(np.arange(401), np.arange(401))


def test_series_in_different_orders_are_refused():
    x, y = map(pd.Series, MARKS.T)
    with pytest.raises(ValueError, match="different row labels"):
        gr.figures.regression_and_pca.scene(x, y.sort_values())


def test_the_best_line_misses_what_pca_misses_and_no_line_misses_less(states):
    least = (gr.pca_residual(MARKS, 1) ** 2).sum()
    found = [values for _, values in states(gr.figures.kept_and_missed.scene())]
    assert min(values["missed"] for values in found) == pytest.approx(least)
    assert [values["kept"] + values["missed"] for values in found] == pytest.approx([120] * 12)


def test_the_rescaled_axis_stays_between_the_regression_lines(states):
    for _, values in states(gr.figures.pca_and_units.scene()):
        run, rise = first_direction(MARKS * [1, values["factor"]])
        assert values["slope"] == pytest.approx(rise / run / values["factor"])
        assert gr.fit(*MARKS.T).coef[1] < values["slope"] < 1 / gr.fit(*MARKS.T[::-1]).coef[1]


def test_both_residuals_agree_with_geometry(states):
    for inputs, values in states(gr.figures.inside_and_outside.scene()):
        assert values["residual"] == pytest.approx(gr.residual(values["X"], inputs["y"]), abs=1e-9)
        assert values["unique"] == has_one_first_direction(values["X"])
        if values["unique"]:
            expected = gr.pca_residual(values["X"], 1, center=False)
            assert values["pca_residual"] == pytest.approx(expected, abs=1e-9)


def test_data_in_unlike_units_fills_the_panel_and_can_be_dragged(show, page):
    area, price = [900, 1400, 2100, 2800], [2.1e5, 1.9e5, 4.4e5, 4e5]
    rings = show(gr.figures.regression_and_pca.scene(area, price).to_html()).locator(".gr-handle")
    first, last = np.array(middle(rings.nth(0))), np.array(middle(rings.nth(3)))
    assert abs(last - first).min() > 100
    drag(page, first, 30, -30)
    assert middle(rings.nth(0)) == pytest.approx(first + np.array([30, -30]), abs=2)
