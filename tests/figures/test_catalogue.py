"""What every figure of the book must do. A new scene is covered here with no new code."""

import gzip
import io
import warnings

import numpy as np
import pytest

from geomreg_edu.figures.render.picture import save
from geomreg_edu.figures.trace.replay import Replay
from tests.figures.driving import (
    CATALOGUE,
    LAYOUT_FAULTS,
    NUMBERS,
    SIGNATURES,
    SIGNATURES_FIRST,
    assert_numbers,
    assert_shows,
    drag,
    inputs_on_page,
    responds,
    scene_named,
    swipe,
    written,
)
from tests.figures.inputs import degenerate_inputs, preset_inputs, random_inputs

VISIT = f"""async (figure, states) => {{
    const state = geomregFigures.stateOf(figure);
    const seen = [];
    for (const entries of states) {{
        state.show(state.program.inputs.flatMap((input, i) =>
            input.entries.map((slot, j) => [slot, entries[i][j]])));
        // Labels whose text changed are measured in the next frame.
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        seen.push([(\n{LAYOUT_FAULTS})(figure), ({NUMBERS})(figure)]);
    }}
    return seen;
}}"""
READ_PANELS = """(figure) => {
    const { program, replay } = geomregFigures.stateOf(figure);
    const run = (slot) => [replay.get(slot)].flatMap((v) => v.length ? [...v] : v).join(" ");
    return program.panels.map((panel) => ({
        sizes: [...panel.size, ...panel.labels.flatMap((l) => [l.width, l.height])]
            .map(replay.number),
        shapes: panel.shapes.map((shape) => [...shape.x, ...shape.y].map(run).join(";")),
    }));
}"""


def assert_same_shapes(figure, scene, inputs):
    panels = figure.evaluate(READ_PANELS)
    changes = scene.changes(inputs)
    for drawing, panel in zip(scene.drawings, panels, strict=True):
        sizes = [label[side] for label in drawing["labels"] for side in ("width", "height")]
        slots = [number.slot for number in (*drawing["size"], *sizes)]
        changes |= dict(zip(slots, map(float, panel["sizes"]), strict=True))
    replay, compared = Replay(scene.tape, changes), 0
    for drawing, panel in zip(scene.drawings, panels, strict=True):
        for shape, text in zip(drawing["shapes"], panel["shapes"], strict=True):
            runs = [np.array(run.split(), dtype=float) for run in text.split(";")]
            theirs = np.column_stack(np.broadcast_arrays(*runs))
            ours = np.atleast_2d(replay([*shape["x"], *shape["y"]]))
            drawn = np.isfinite(ours + theirs).all(axis=1)
            np.testing.assert_allclose(theirs[drawn], ours[drawn], rtol=1e-6, atol=0.01)
            compared += drawn.sum()
    assert compared


def check_states(figure, scene, count):
    chosen = random_inputs(scene, count)
    for width in (375, 1200):
        figure.page.set_viewport_size({"width": width, "height": 900})
        states = preset_inputs(scene) + degenerate_inputs(scene) * (width == 375) + chosen
        entries = [[each.encode(s[name]) for name, each in scene.inputs.items()] for s in states]
        for inputs, (faults, numbers) in zip(states, figure.evaluate(VISIT, entries), strict=True):
            assert faults == [], f"{width} px wide, at {inputs}"
            assert_numbers(numbers, scene, inputs)
    assert_same_shapes(figure, scene, chosen[-1])
    assert figure.page.problems == []


@pytest.mark.parametrize("name", CATALOGUE)
def test_browser_agrees_with_python_stays_tidy_and_can_be_dragged(name, show):
    scene = scene_named(name)
    figure = show(written(scene)[0])
    for handle in figure.locator(".gr-handle:visible").all()[:1]:
        assert responds(drag, handle, lambda: inputs_on_page(figure, scene))
        assert_shows(figure, scene, inputs_on_page(figure, scene))
    check_states(figure, scene, count=2)


@pytest.mark.full
@pytest.mark.parametrize("name", CATALOGUE)
def test_browser_agrees_with_python_at_many_inputs(name, show):
    scene = scene_named(name)
    check_states(show(written(scene)[0]), scene, count=40)


@pytest.mark.parametrize(
    "names",
    [SIGNATURES, pytest.param(CATALOGUE, marks=pytest.mark.full)],
    ids=["signatures", "all"],
)
def test_axe_finds_nothing_serious(names, show, page, axe):
    show("".join(written(scene_named(name))[0] for name in names))
    assert axe(page) == []


@pytest.mark.parametrize("name", SIGNATURES_FIRST)
def test_every_control_responds_to_mouse_touch_and_keyboard(name, show, page):
    scene = scene_named(name)
    figure = show(written(scene)[0])
    start = preset_inputs(scene)[0]

    def read():
        return inputs_on_page(figure, scene)

    def keys(element):
        before = read()
        return any(element.press(key) or read() != before for key in ("ArrowUp", "ArrowLeft"))

    def reset():
        assert_shows(figure, scene, read())
        figure.locator(".gr-reset").evaluate("button => button.click()")
        assert read() == start

    handles = figure.locator(".gr-handle:visible").all()
    assert handles or figure.locator("[data-input]").count(), "nothing in it can be changed"
    for index, handle in enumerate(handles):
        assert responds(drag, handle, read), f"handle {index} ignores the mouse"
        reset()
    for element in handles[:1] + figure.locator(".gr-orbit, [type=range]").all():
        assert keys(element), f"{element.get_attribute('aria-label')} ignores the keyboard"
        reset()
    for handle in handles[-1:]:
        assert responds(swipe, handle, read), "a handle ignores touch"
        reset()
    for element in figure.locator(".gr-toggle input, .gr-choice [aria-pressed=false]").all():
        element.evaluate("element => element.click()")
        assert read() != start
        reset()
    for button, inputs in zip(
        figure.locator(".gr-preset").all(), preset_inputs(scene)[1:], strict=True
    ):
        button.evaluate("button => button.click()")
        now = read()
        assert all(now[key] == inputs[key] for key in inputs if not key.startswith("camera"))
        assert_shows(figure, scene, inputs)
    assert page.problems == []


@pytest.mark.parametrize("name", SIGNATURES_FIRST)
def test_saves_with_every_glyph(name, caplog):
    with warnings.catch_warnings(action="error"):
        save(scene_named(name), {}, picture := io.BytesIO(), "dark", format="png", dpi=48)
    assert picture.getvalue().startswith(b"\x89PNG")
    assert [record.message for record in caplog.records if "glyph" in record.message] == []


@pytest.mark.parametrize("name", CATALOGUE)
def test_is_described_and_light(name):
    scene = scene_named(name)
    assert CATALOGUE[name].__doc__
    assert len(scene.description.split()) >= 10
    assert len(gzip.compress(written(scene)[0].encode())) < 80_000
