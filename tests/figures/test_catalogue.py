"""What every figure of the book must do. A new scene is covered here with no new code."""

import gzip
import io
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from geomreg_edu.figures import Scene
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
    responds_to_keys,
    scene_named,
    swipe,
    written,
)
from tests.figures.inputs import action_inputs, degenerate_inputs, preset_inputs, random_inputs
from tests.sampling import sampled

READ_PANELS = """(figure) => {
    const { program, replay } = geomregFigures.stateOf(figure);
    const run = (slot) => [replay.get(slot)].flatMap((v) => v.length ? [...v] : v).join(" ");
    const runs = (slots) => slots.map(run).join(";");
    return program.panels.map((panel) => ({
        sizes: [...panel.size, ...panel.labels.flatMap((l) => [l.width, l.height])]
            .map(replay.number),
        shapes: panel.shapes.map((s) => runs([...s.x, ...s.y, s.radius, s.opacity])),
        labels: panel.labels.map(({ x, y }) => runs([x, y])),
        handles: panel.handles.map(({ at }) => runs(at)),
    }));
}"""
VISIT = f"""async (figure, states) => {{
    const state = geomregFigures.stateOf(figure);
    const seen = [];
    for (const entries of states) {{
        state.show(state.program.inputs.flatMap((input, i) =>
            input.entries.map((slot, j) => [slot, entries[i][j]])));
        // Labels whose text changed are measured in the next frame.
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        seen.push({{
            faults: (\n{LAYOUT_FAULTS})(figure),
            numbers: ({NUMBERS})(figure),
            panels: ({READ_PANELS})(figure),
        }});
    }}
    return seen;
}}"""


def drawn_numbers(drawing):
    """What a renderer reads of each shape, label and handle, in the order of READ_PANELS."""
    shapes = [[*shape.x, *shape.y, shape.radius, shape.opacity] for shape in drawing.shapes]
    return {
        "shapes": shapes,
        "labels": [[placed.x, placed.y] for placed in drawing.labels],
        "handles": [[placed.x, placed.y] for placed in drawing.handles],
    }


def assert_same_drawing(panels, scene, inputs):
    """The browser shows the parts that Python shows, no more and no fewer, in the same places."""
    changes = scene.changes(inputs)
    for drawing, panel in zip(scene.drawings, panels, strict=True):
        measured = list(drawing.size)
        for placed in drawing.labels:
            measured += [placed.label.width, placed.label.height]
        changes.update(zip([size.slot for size in measured], panel["sizes"], strict=True))
    replay = Replay(scene.tape, changes)
    for index, (drawing, panel) in enumerate(zip(scene.drawings, panels, strict=True)):
        for kind, parts in drawn_numbers(drawing).items():
            for i, (numbers, text) in enumerate(zip(parts, panel[kind], strict=True)):
                runs = [np.array(run.split(), dtype=float) for run in text.split(";")]
                theirs = np.column_stack(np.broadcast_arrays(*runs))
                ours = np.atleast_2d(replay(numbers))
                where = f"{kind}[{i}] of panel {index}, at {inputs}"
                shown = np.isfinite(ours).all(axis=1)
                assert_array_equal(np.isfinite(theirs).all(axis=1), shown, err_msg=where)
                # The last bit of a sine may tip a label to another place that is as good.
                if kind != "labels":
                    assert_allclose(theirs[shown], ours[shown], rtol=1e-6, atol=0.01, err_msg=where)


def check_states(figure, scene, count):
    ordinary = preset_inputs(scene) + action_inputs(scene) + random_inputs(scene, count)
    for width, states in ((375, ordinary + degenerate_inputs(scene)), (1200, ordinary)):
        figure.page.set_viewport_size({"width": width, "height": 900})
        entries = [[each.encode(s[name]) for name, each in scene.inputs.items()] for s in states]
        for inputs, seen in zip(states, figure.evaluate(VISIT, entries), strict=True):
            assert seen["faults"] == [], f"{width} px wide, at {inputs}"
            assert_numbers(seen["numbers"], scene, inputs)
            assert_same_drawing(seen["panels"], scene, inputs)
    assert figure.page.problems == []


def test_a_shape_that_only_the_browser_loses_is_noticed(show, page):
    s = Scene("Two dots")
    view = s.plot()
    view.point([0, 0])
    view.point([1, np.exp(s.slider("t", -1, 1, -1))])
    figure = show(s.to_html().replace('["exp",', '["log",'))
    with pytest.raises(AssertionError, match=r"not equal\nshapes\[1\] of panel 0"):
        assert_same_drawing(figure.evaluate(READ_PANELS), s, {})


@pytest.mark.parametrize("name", sampled(CATALOGUE, every=8))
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

    def reset():
        assert_shows(figure, scene, read())
        figure.locator(".gr-reset").evaluate("button => button.click()")
        assert read() == start

    handles = figure.locator(".gr-handle:visible").all()
    assert handles or figure.locator("[data-input]").count(), "nothing in it can be changed"
    for index, handle in enumerate(handles):
        assert responds(drag, handle, read), f"handle {index} ignores the mouse"
        reset()
    kinds = [each.kind for each in scene.inputs.values()]
    sliders = figure.locator(".gr-orbit, [type=range]").all()
    assert len(sliders) == kinds.count("camera") + kinds.count("slider")
    for element in handles[:1] + sliders:
        # At the end of its track, only the arrows that point back along it move a ring.
        arrows = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]
        assert responds_to_keys(arrows, element, read), element.get_attribute("aria-label")
        reset()
    for handle in handles[-1:]:
        assert responds(swipe, handle, read), "a handle ignores touch"
        reset()
    switches = figure.locator(".gr-toggle input, .gr-choice [aria-pressed=false]").all()
    options = sum(len(each.options) for each in scene.inputs.values())
    assert len(switches) == kinds.count("toggle") + options - kinds.count("choice")
    for element in switches:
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
