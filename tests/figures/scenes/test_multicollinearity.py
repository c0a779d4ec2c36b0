import numpy as np
import pytest

import geomreg_edu as gr


def test_fit_stays_put_and_agrees_with_geometry(states):
    seen = states(gr.figures.multicollinearity.scene())
    for inputs, values in seen:
        fit = gr.fit(values["X"], values["y"])
        assert values["fitted"] == pytest.approx(fit.fitted)
        assert values["fitted"] == pytest.approx(seen[0][1]["fitted"])
        assert values["vif"] == pytest.approx(gr.vif(values["X"])[0])
        if inputs["angle"]:
            assert values["coef"] == pytest.approx(fit.coef[1:])


def test_cloud_of_slopes_stretches_as_the_root_of_the_vif():
    scene = gr.figures.multicollinearity.scene()
    wide, narrow = (scene.values(angle=angle) for angle in (90, 6))
    stretch = narrow["estimates"].std(axis=0) / wide["estimates"].std(axis=0)
    assert stretch == pytest.approx([np.sqrt(narrow["vif"])] * 2, rel=0.15)


MARKS = np.array([13, 25, 25, 41])


def test_rocked_plane_has_the_stated_error(states):
    for inputs, values in states(gr.figures.rocking_plane.scene()):
        predictors = values["predictors"]
        rest = gr.residual(np.ones(4), MARKS - predictors @ values["slopes"])
        assert values["sse"] == pytest.approx(rest @ rest)
        assert gr.fit(predictors, MARKS).residuals == pytest.approx([1, -1, -1, 1])
        assert values["correlation"] == pytest.approx(np.corrcoef(predictors.T)[0, 1])
        assert values["sse"] == pytest.approx(4 + 8 * (inputs["gap"] * inputs["rock"]) ** 2)


def test_rocking_plane_opens_on_the_four_students():
    values = gr.figures.rocking_plane.scene().values()
    assert values["predictors"].T.tolist() == [[1, 7, 9, 15], [1, 9, 7, 15]]
    assert values["slopes"].tolist() == [0, 2]


def test_angle_to_the_rest_gives_the_vif(states):
    centred_axes = gr.residual_basis(np.ones(4))
    for _, values in states(gr.figures.angle_to_the_rest.scene()):
        predictors = centred_axes @ values["X"]
        assert values["vif"] == pytest.approx(gr.vif(predictors)[2])
        assert values["correlations"] == pytest.approx(np.corrcoef(predictors.T)[2, :2])


def test_a_large_vif_with_modest_correlations_is_within_reach():
    values = gr.figures.angle_to_the_rest.scene().values(angle=8)
    assert values["vif"] > 50
    assert values["correlations"].max() < 0.75
