"""What stays in the frame, and where labels go, as a browser shows it."""

import io

import numpy as np
import pytest
from PIL import Image

from geomreg_edu import figures
from geomreg_edu.figures import Axis, Scene
from geomreg_edu.figures.palette import colours
from geomreg_edu.figures.render.picture import save
from geomreg_edu.figures.trace.replay import Replay
from tests.figures.driving import middle


def pixels(png, role):
    """Where a picture has the full colour of a role."""
    picture = np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
    colour = list(bytes.fromhex(colours("light")[role][1:]))
    return abs(picture - colour).sum(axis=2) < 12


def one_dot(kind):
    s = Scene("One dot")
    ends = Axis("", 0, 3)
    axes = {"diagram": [], "space": [], "plot": [ends, ends], "plot3d": [ends, ends, ends]}
    view = getattr(s, kind)(*axes[kind])
    view.include([[0] * view.dimension, [3] * view.dimension])
    view.point(s.vector("v", [1] * view.dimension), size=8, role="residual")
    return s, view.dimension


@pytest.mark.parametrize("kind", ["diagram", "space", "plot", "plot3d"])
def test_a_vector_from_python_is_never_cut_off(kind, show):
    s, dimension = one_dot(kind)
    s.to_html()
    steps = len(s.tape.numbers)
    for far in ([90, 1, 1], [1, -400, 2], [-7, 9, 60]):
        save(s, {"v": far[:dimension]}, saved := io.BytesIO(), "light", format="png", dpi=96)
        for png in (show(s.to_html(v=far[:dimension])).screenshot(), saved.getvalue()):
            assert pixels(png, "residual").sum() > 0.8 * np.pi * 8**2
    assert len(s.tape.numbers) == steps


def test_a_curve_that_the_axes_cut_does_not_widen_them(show):
    s = Scene("A parabola")
    (lift,) = s.vector("lift", [0])
    s.plot("", Axis("", 0, 4)).curve(lambda t: t**2 + lift, -9, 9)
    assert show(s.to_html(lift=[1])).locator(".gr-label").last.inner_text() == "4"


def test_the_view_draws_back_for_a_mark_that_a_slider_moves(show):
    s = Scene("A dot that leaves")
    view = s.diagram()
    view.include([[-1, -1], [1, 1]])
    view.point([0, s.slider("t", 0, 2, 0)], size=8, role="residual")
    assert pixels(show(s.to_html(t=2)).screenshot(), "residual").sum() > 0.8 * np.pi * 8**2


@pytest.mark.parametrize(("height", "pieces"), [(0.9, 1), (5, 2)])
def test_a_bar_that_passes_the_axis_is_broken(height, pieces, show):
    s = Scene("A bar")
    s.plot("", Axis("", 0, 1)).bar(0, s.slider("h", 0, 5, 0.5), role="residual", opacity=1)
    bar = pixels(show(s.to_html(h=height)).locator(".gr-stage").screenshot(), "residual")
    assert np.count_nonzero(np.diff(bar[:, bar.shape[1] // 2])) == 2 * pieces


@pytest.mark.parametrize("degrees", [12, 25, 70, 150])
def test_the_label_of_an_angle_is_between_its_sides(degrees, show):
    s = Scene("An angle")
    view, sides = s.diagram(grid=False), [figures.direction(0), figures.direction(degrees)]
    for side in sides:
        view.arrow(side)
    view.angle(*sides, label=r"$\theta$")
    view.handle(s.vector("corner", [0, 0]))
    figure = show(s.to_html())
    across, down = np.subtract(*(middle(figure.locator(c)) for c in (".gr-label", ".gr-handle")))
    assert 0.25 < figures.bearing(across, -down) / degrees < 0.75


@pytest.mark.parametrize("camera", [(0, 10), (70, 45), (-130, -70)])
def test_a_balls_outline_just_holds_the_points_on_it(camera):
    points = np.random.default_rng(0).normal(size=(20_000, 3))
    s = Scene("A ball")
    view = s.space()
    view.ball([1, 0, 1], 2)
    view.cloud([1, 0, 1] + 2 * points / np.linalg.norm(points, axis=1, keepdims=True))
    view.include([5, 3, -2])
    outline, *_, dots = s.drawings[0].shapes
    replay = Replay(s.tape, s.changes({"camera": camera}))
    ours = replay([outline.x[0], outline.y[0]])
    true = replay([dots.x[0], dots.y[0]])
    for extreme in (np.min, np.max):
        assert extreme(ours, axis=0) == pytest.approx(extreme(true, axis=0), abs=0.3)
