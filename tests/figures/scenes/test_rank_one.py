import numpy as np
import pytest

import geomreg_edu as gr


def test_a_preset_is_the_worked_example():
    scene = gr.figures.rank_one.scene()
    assert scene.presets["Example"] == scene.changes({"y": [1, 2, 5.5]})
    values = scene.values(y=[1, 2, 5.5])
    assert values["residual"] == pytest.approx([3 / 14, -9 / 28, 3 / 28])
    assert values["normal"] == pytest.approx(np.array([2, -3, 1]) / 14**0.5)


@pytest.mark.parametrize("X", [[[1, 2], [1, 3], [1, 5]], [[1, 2001], [1, 2002], [1, 2004]]])
def test_residual_agrees_with_geometry(X, states):
    for inputs, values in states(gr.figures.rank_one.scene(X, [4, -1, 2])):
        assert values["residual"] == pytest.approx(gr.residual(X, inputs["y"]), abs=1e-9)
        assert values["fitted"] + values["residual"] == pytest.approx(inputs["y"])


@pytest.mark.parametrize(("x", "shown"), [([2001, 2002, 2004], True), ([1, 2, 4], False)])
def test_nearly_parallel_columns_are_explained(x, shown):
    scene = gr.figures.rank_one.scene(np.column_stack([np.ones(3), x]), [4, -1, 2])
    assert ("nearly share a line" in scene.to_html()) == shown
    assert "Example" not in scene.presets


def test_refuses_dependent_columns():
    with pytest.raises(ValueError, match="independent"):
        gr.figures.rank_one([[1, 2], [1, 2], [1, 2]])


def test_residuals_keep_their_pattern(states):
    for inputs, values in states(gr.figures.residual_pattern.scene()):
        r = gr.fit([2, 3, 5], inputs["y"]).residuals
        assert values["residual"] == pytest.approx(r, abs=1e-12)
        assert values["multiple"] * np.array([2, -3, 1]) == pytest.approx(r, abs=1e-12)


def test_cross_product_is_as_long_as_the_area(states):
    for inputs, values in states(gr.figures.cross_product.scene()):
        w = gr.cross(inputs["a"], inputs["b"])
        assert values["cross"] == pytest.approx(w, abs=1e-12)
        assert values["area"] == pytest.approx(np.linalg.norm(w), abs=1e-12)


def test_cross_product_opens_on_the_worked_normal():
    assert gr.figures.cross_product.scene().values()["cross"].tolist() == [2, -3, 1]
