import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import geomreg_edu as gr
from geomreg_edu.figures.scenes._shared import RENT, ROOMS_AND_AREA
from geomreg_edu.figures.trace.replay import Replay

CARS = gr.datasets.auto_mpg().select("horsepower", "weight")


@pytest.mark.parametrize(("X", "y"), [(ROOMS_AND_AREA, RENT), (CARS.X, CARS.y)])
def test_flattening_turns_the_simple_slope_into_the_partial_one(states, X, y):
    scene, partial = gr.figures.holding_fixed.scene(X, y), gr.fit(X, y).coef[1]
    assert scene.values(removed=0)["slope"] == pytest.approx(gr.fit(X[:, 0], y).coef[1])
    assert scene.values(removed=100)["slope"] == pytest.approx(partial)
    mistaken = scene.values(removed=100, only_y=True)["slope"]
    assert mistaken == pytest.approx(partial / gr.vif(X)[0])
    for _, values in states(scene):
        x1, _, left_of_y = values["points"].T
        assert values["slope"] == pytest.approx(gr.fit(x1, left_of_y).coef[1])


def plane_on_screen(scene, **inputs):
    """The area, in square pixels, of the first shape drawn: the fitted plane."""
    replay = Replay(scene.tape, scene.changes(inputs))
    plane = scene.drawings[0].shapes[0]
    x, y = replay(plane.x), replay(plane.y)
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize("slopes", [(2, 0), (-2, 0), (0, 2), (0, -2), (1, 1), (1, -1), (-3, -1)])
def test_the_first_view_faces_the_plane(slopes):
    random = np.random.default_rng(0)
    X = random.normal(size=(12, 2))
    scene = gr.figures.holding_fixed.scene(
        X * [1000, 0.01], X @ slopes + random.normal(size=12) / 4
    )
    all_round = [plane_on_screen(scene, camera=[turn, 20]) for turn in range(-180, 180, 20)]
    assert plane_on_screen(scene) > 0.7 * max(all_round)


@pytest.mark.parametrize("name", ["holding_fixed", "noise_and_tests", "remedies", "real_data"])
def test_tables_in_different_orders_are_refused(name):
    with pytest.raises(ValueError, match="different row labels"):
        getattr(gr.figures, name).scene(pd.DataFrame(CARS.X), pd.Series(CARS.y).sort_values())


def test_dependent_predictors_are_refused():
    with pytest.raises(ValueError, match="determine the other"):
        gr.figures.holding_fixed.scene([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 2, 3, 5])


def test_the_two_feet_are_the_two_slopes(states):
    for inputs, values in states(gr.figures.sign_flip.scene()):
        X, y = values["X"], inputs["fit"]
        assert values["simple"] == pytest.approx(gr.fit(X[:, 0], y, intercept=False).coef[0])
        if inputs["angle"]:
            assert values["partial"] == pytest.approx(gr.fit(X, y, intercept=False).coef[0])


def test_the_pull_of_a_point_agrees_with_statsmodels(states):
    for _, values in states(gr.figures.pull_of_one_point.scene()):
        x, y = values["points"].T
        influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
        assert values["leverage"] == pytest.approx(gr.fit(x, y).leverage[4])
        assert values["residual"] == pytest.approx(gr.fit(x, y).residuals[4], abs=1e-9)
        assert values["gap"] == pytest.approx(influence.resid_press[4], abs=1e-9)
        assert values["cook"] == pytest.approx(influence.cooks_distance[0][4], abs=1e-9)


def test_the_residual_is_perpendicular_whatever_the_noise(states):
    for _, values in states(gr.figures.noise_or_residual.scene()):
        model = gr.fit(np.array([2.0, 0]), values["y"], intercept=False)
        assert values["slope"] == pytest.approx(model.coef[0], abs=1e-9)
        assert values["residual"] == pytest.approx(model.residuals, abs=1e-9)
