import numpy as np
import pytest
from playwright.sync_api import expect

import geomreg_edu as gr
from tests.figures.driving import drag, inputs_on_page, middle

YEARS = np.arange(2001.0, 2013)
SALES = 40 + 3 * (YEARS - 2001) + np.random.default_rng(0).normal(0, 5, 12)


@pytest.mark.parametrize(("x", "y"), [([0, 1, 2], None), ([5, 2, 3], [1, 0, 9]), (YEARS, SALES)])
def test_the_line_is_best_exactly_when_the_gap_is_perpendicular(states, x, y):
    X = np.column_stack([np.ones(len(x)), x])
    for inputs, values in states(gr.figures.projection.scene(x, y)):
        f = gr.fit(x, inputs["y"])
        gap = inputs["y"] - X @ values["coef"]
        assert values["best"] == pytest.approx(f.coef)
        assert values["residual"] == pytest.approx(f.residuals, abs=1e-8)
        assert values["height"] ** 2 == pytest.approx(f.sse, abs=1e-8)
        assert values["sse"] == pytest.approx(gap @ gap, abs=1e-8)
        assert np.allclose(values["tilt"], 0, atol=1e-5) == (not np.any(inputs["miss"]))


def test_it_starts_from_the_line_given():
    values = gr.figures.projection.scene([[1, 0], [1, 1], [1, 2]], beta=[1, 1]).values()
    assert values["coef"] == pytest.approx([1, 1])
    assert values["sse"] == pytest.approx(9)


@pytest.mark.parametrize(
    ("X", "cause"),
    [([2, 2, 2], "constant"), ([[2, 0], [1, 1], [1, 2]], "ones"), (range(61), "61 rows")],
)
def test_a_design_that_is_no_line_is_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        gr.figures.projection.scene(X)


def test_the_ledger_holds_the_residuals_of_either_model(states):
    for inputs, values in states(gr.figures.residual_ledger.scene()):
        f = gr.fit([1, 2, 3, 4], inputs["y"], intercept=inputs["intercept"])
        assert values["residual"] == pytest.approx(f.residuals, abs=1e-9)


def test_a_shadow_is_idempotent_and_only_the_upright_one_is_the_projector(states):
    for inputs, values in states(gr.figures.slanted_shadow.scene()):
        A = values["A"]
        assert np.allclose(A @ A, A)
        assert np.allclose(A, gr.projector([[2], [1]])) == (inputs["slant"] == 90)


def test_a_lifted_point_moves_the_fit_by_a_column_of_the_projector(states):
    for _, values in states(gr.figures.hat_column.scene()):
        f = gr.fit(values["x"], values["y"])
        assert values["fitted"] == pytest.approx(f.fitted, abs=1e-9)
        assert values["leverage"] == pytest.approx(f.leverage)


@pytest.mark.parametrize("y", [[6, 0, 0], [0, 12, -3], [40, 41, 42]])
def test_the_bowl_keeps_to_its_axes_wherever_y_is_dragged(y):
    scene = gr.figures.projection.scene()
    low, high = np.array([[axis.low, axis.high] for axis in scene.panels[2].axes]).T
    rim = scene.values(y=y)["rim"]
    assert (low - 1e-9 <= rim).all() and (rim <= high + 1e-9).all()


@pytest.mark.parametrize(("dx", "dy"), [(-400, 40), (300, -40), (0, 250)])
def test_a_far_drag_leaves_the_points_on_their_axes(show, page, dx, dy):
    scene = gr.figures.projection.scene()
    figure = show(scene.to_html())
    drag(page, middle(figure.locator(".gr-handle").first), dx, dy)
    y = inputs_on_page(figure, scene)["y"]
    assert y != [1, 5, 3]
    assert min(y) >= 0 and max(y) <= 6


@pytest.mark.parametrize(("dx", "dy"), [(-150, 30), (150, 30), (0, -150)])
def test_a_far_drag_leaves_the_ring_on_the_floor(show, page, dx, dy):
    scene = gr.figures.projection.scene()
    figure = show(scene.to_html())
    ring = figure.locator(".gr-handle").last
    drag(page, middle(ring), dx, dy)
    beta = scene.values(**inputs_on_page(figure, scene))["coef"]
    assert ring.is_visible() and beta != pytest.approx([2, 1], abs=0.3)
    for axis, value in zip(scene.panels[2].axes, beta, strict=False):
        assert axis.low - 0.01 < value < axis.high + 0.01


def test_the_bowls_ticks_are_whole_at_first_and_follow_the_data(show, page):
    figure = show(gr.figures.projection.scene().to_html())
    bowl = figure.locator(".gr-stage").last
    assert "." not in bowl.inner_text()
    drag(page, middle(figure.locator(".gr-handle").nth(2)), 0, -250)
    # With y = (6, 5, 3) the bowl is centred on (37/6, -3/2), where it was on (2, 1).
    for tick in ("4.2", "6.2", "8.2", "\N{MINUS SIGN}2.5", "\N{MINUS SIGN}0.5"):
        expect(bowl).to_contain_text(tick)
