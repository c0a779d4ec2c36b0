import numpy as np
import pytest

import geomreg_edu as gr


def test_every_intercept_gives_the_least_squares_fit(states):
    scene = gr.figures.dummy_trap.scene()
    f = gr.fit([[1, 0], [1, 0], [0, 1], [0, 1]], [4, 6, 6, 8])
    assert scene.values(intercept=4)["coef"] == pytest.approx(f.coef)
    for _, values in states(scene):
        assert values["fitted"] == pytest.approx(f.fitted)


@pytest.mark.parametrize(
    ("X", "y"), [(None, [4, 0, 2]), ([[1, 1], [1, 2], [1, 3], [1, 4]], [1, 2, 3, 5])]
)
def test_the_lowest_point_is_the_fit_to_the_moving_columns(states, X, y):
    scene = gr.figures.one_best_answer.scene(X, y)
    assert X is None or np.allclose(scene.values()["X"], X)
    for inputs, values in states(scene):
        f = gr.fit(values["X"], y, intercept=False)
        assert f.rank == 1 + (inputs["opening"] > 0)
        assert values["gram"] == pytest.approx(values["X"].T @ values["X"])
        assert values["X"] @ values["coef"] == pytest.approx(f.fitted, abs=1e-9)
        assert values["sse"] == pytest.approx(f.sse)


def test_dependent_columns_are_refused():
    with pytest.raises(ValueError, match="independent"):
        gr.figures.one_best_answer.scene([[1, 2], [2, 4], [3, 6]], [1, 2, 4])


def test_the_cut_is_the_error_along_the_line(states):
    for inputs, values in states(gr.figures.bowl_slice.scene()):
        X, v = values["X"], values["v"]
        gap = [4, 0, 2] - X @ (inputs["beta"] + v)
        assert values["sse_at_one"] == pytest.approx(gap @ gap)
        assert values["curvature"] == pytest.approx(v @ X.T @ X @ v, abs=1e-9)


def test_the_shortest_answer_is_the_pseudoinverses(states):
    x = np.array([1.0, 2, 2])
    for inputs, values in states(gr.figures.shortest_answer.scene()):
        X = np.column_stack([x, inputs["c"] * x])
        f = gr.fit(X, [5, 11, 9], intercept=False)
        assert values["shortest"] == pytest.approx(f.coef, abs=1e-9)
        assert X @ values["coef"] == pytest.approx(f.fitted)


@pytest.mark.parametrize(
    ("X", "y"), [([[1, 1], [1, 2], [1, 3], [1, 4]], [1, 2, 3, 5]), ([[3, 0], [0, 1]], [1, 5])]
)
def test_the_walls_keep_to_the_axes_at_every_opening(X, y):
    scene = gr.figures.one_best_answer.scene(X, y)
    low, high = np.array([[axis.low, axis.high] for axis in scene.panels[1].axes]).T
    for opening in (0, 0.01, 0.3, 0.7, 1):
        corners = scene.values(opening=opening)["corners"]
        assert (low - 1e-9 <= corners).all() and (corners <= high + 1e-9).all()


def test_columns_of_very_different_lengths_are_evened_and_fit_as_before():
    X, y = np.array([[1.0, 710], [1, 950], [1, 1200], [1, 1800]]), [20, 31, 30, 52]
    values = gr.figures.one_best_answer.scene(X, y).values()
    assert values["X"] == pytest.approx(X * [1000, 1])
    assert values["coef"] * [1000, 1] == pytest.approx(gr.fit(X, y, intercept=False).coef)
    assert (X[:, 0] == 1).all()
