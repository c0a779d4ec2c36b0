"""Recorded arithmetic, replayed in Python and in a browser, against numpy on plain floats."""

import json

import numpy as np
import pytest

from geomreg_edu import figures
from geomreg_edu.figures import Scene
from geomreg_edu.figures.render.program import pack
from geomreg_edu.figures.trace.operations import OPERATIONS, compute
from geomreg_edu.figures.trace.tape import Tape
from geomreg_edu.geometry import by_hand
from tests.figures.driving import in_browser
from tests.figures.inputs import AWKWARD


@pytest.mark.parametrize("seed", range(5))
def test_least_squares_replays_as_lapack_computes_it(seed):
    random = np.random.default_rng(seed)
    s = Scene("")
    X, y = s.vector("X", np.zeros((6, 3))), s.vector("y", np.zeros(6))
    s.expose(coef=by_hand.coefficients(X, y), volume=by_hand.volume(X))
    X, y = random.normal(size=(6, 3)), random.normal(size=6)
    values = s.values(X=X, y=y)
    assert values["coef"] == pytest.approx(np.linalg.lstsq(X, y)[0])
    assert values["volume"] == pytest.approx(np.linalg.det(X.T @ X) ** 0.5)


@pytest.mark.parametrize(
    "formula",
    [
        lambda a, b: (2 - a) / (b**2 + 1) - 3 / (1 + abs(a)) + -a * 0 + 2**a,
        lambda a, b: np.sqrt(abs(a)) + np.sin(a) * np.cos(b) + np.log10(np.exp(b)) + abs(b) ** 1.5,
        lambda a, b: (
            1 * (a < b) + 2 * (a >= b) + 4 * (a == b) + 8 * ((a != b) & (a > 0) | (b <= 0))
        ),
        lambda a, b: figures.where(a > b, [a, 1], [b, 2]) * figures.clip(a, -1, 1),
        lambda a, b: figures.direction(figures.bearing(a, b)) + figures.floor(a),
        lambda a, b: [np.tan(a), np.arctan(a), np.arcsin(a / 3), np.arccos(a / 3), np.hypot(a, b)],
        lambda a, b: [np.degrees(np.arctan2(a, b)), np.radians(a), np.std([a, b, a * b], ddof=1)],
    ],
)
def test_formulas_agree_with_plain_numbers(formula):
    s = Scene("")
    s.expose(result=formula(*s.vector("v", [1, 2])))
    for a, b in [(0.3, -1.7), (-2.0, 4.5), (1.5, 1.5)]:
        assert s.values(v=[a, b])["result"] == pytest.approx(formula(a, b))


def test_a_run_stands_for_each_of_its_entries():
    rows = np.random.default_rng(0).normal(size=(7, 3))
    s = Scene("")
    dots = s.vector("v", [1, 0, 0]) @ s.many(rows)
    s.expose(dots=dots, total=figures.total(dots), largest=figures.largest(dots))
    values, expected = s.values(v=[2, -1, 3]), rows @ [2, -1, 3]
    assert values["dots"] == pytest.approx(expected)
    assert (values["total"], values["largest"]) == pytest.approx((expected.sum(), expected.max()))


def test_lookup_indexes_a_table():
    table = np.arange(24.0).reshape(3, 2, 4)
    s = Scene("")
    s.expose(row=figures.lookup(table, s.choice("i", ["a", "b", "c"]), s.toggle("j")))
    assert s.values(i="c", j=True)["row"].tolist() == table[2, 1].tolist()


def test_a_choice_compares_with_its_options():
    s = Scene("")
    model = s.choice("model", ["line", "curve"])
    s.expose(curved=model == "curve", straight=model != "curve", doubled=model * [2, 4])
    assert s.values(model="line")["curved"] == s.values(model="curve")["straight"] == 0
    assert s.values(model="line")["straight"] == s.values(model="curve")["curved"] == 1
    assert s.values(model="curve")["doubled"].tolist() == [2, 4]


def test_a_live_number_cannot_steer_an_if():
    with pytest.raises(TypeError, match="where"):
        max(Scene("").slider("t", 0, 1, 0), 0.5)


def test_repeated_and_unused_steps_are_left_out():
    tape = Tape()
    t = tape.input(1)
    t.sin()
    assert len(pack(tape, {"out": [(t + 2) * (t + 2) * 1]})["steps"]) == 2


def test_every_operation_is_the_same_in_a_browser(page):
    tape, pairs = Tape(), np.array([(a, b) for a in AWKWARD for b in AWKWARD])
    a, b = pairs.T
    boxes = np.random.default_rng(0).uniform(1, 9, size=(6, 20))
    # C and JavaScript define 1 to a non-finite power differently.
    operands = {
        **dict.fromkeys(["+", "-", "*", "/", "<", "<=", "==", "min", "max", "atan2"], (a, b)),
        **dict.fromkeys(["abs", "sqrt", "sin", "cos", "exp", "log", "floor", "argmin"], (a,)),
        **{"pow": pairs[(abs(a) != 1) | np.isfinite(b)].T, "if": (a, b, 7), "count": (5,)},
        **{"join": (a, 2, b), "at": (boxes[0], b), "sum": (boxes[0],)},
        "overlap": (*boxes[:2], 3, 2, *boxes[2:]),
        "crossing": (*boxes[:2], 3, 2, *boxes[2:4], *np.round(boxes[4:] - 5), boxes[0]),
    }
    assert set(operands) == set(OPERATIONS)
    for name, given in operands.items():
        # Pack the operands alone: an operation on constants would be done here, in Python.
        packed = pack(tape, {"slots": [tape.lift(operand) for operand in given]})
        packed["steps"].append([name, *packed["slots"]])
        result = in_browser(
            page,
            "replay.js",
            "[new Replay(given).get(given.values.length)].flatMap((v) => v.length ? [...v] : v)",
            json.loads(json.dumps(packed, allow_nan=False)),
        )
        np.testing.assert_allclose(result, compute(name, *given), rtol=1e-13, err_msg=name)


def test_a_browser_skips_the_steps_after_a_value_that_stood_still(page):
    tape = Tape()
    t = tape.input(1)
    packed = pack(tape, {"t": t, "out": (t | 5).exp()})
    script = """[2, 3, 7, 1].map((t) => {
        const replay = globalThis.replay ??= new Replay(given), before = replay.clock;
        replay.set(given.t, t);
        return [replay.get(given.out), replay.changedSince(before, [given.out])];
    })"""
    values, changed = zip(*in_browser(page, "replay.js", script, packed), strict=True)
    assert values == pytest.approx(np.exp([5, 5, 7, 5]))
    assert changed == (True, False, True, True)


@pytest.mark.parametrize(("x", "length"), [(8, 0), (8.5, 2), (11.5, 2), (12, 0)])
def test_a_segment_along_the_edge_of_a_box_is_outside_it_in_both_renderers(x, length, page):
    # An upright segment, and a box that reaches from 8 to 12 across.
    operands = [10, 5, 4, 2, x, 0, 0, 10, 1]
    program = {"values": operands, "steps": [["crossing", *range(9)]]}
    assert in_browser(page, "replay.js", "new Replay(given).get(9)", program) == pytest.approx(
        length
    )
    assert compute("crossing", *operands) == pytest.approx(length)


def test_crossing_is_the_length_of_a_segment_inside_a_box():
    random, t = np.random.default_rng(0), np.linspace(0, 1, 100_001)[:, None]
    for step in [(5, 0), (0, -4), *random.uniform(-6, 6, size=(20, 2))]:
        start, centre = random.uniform(-1, 1, size=(2, 2))
        inside = (abs(start + t * step - centre) < (1.5, 1)).all(axis=1).mean()
        found = compute("crossing", *centre, 3, 2, *start, *step, 0.5)
        assert found == pytest.approx(0.5 * inside * np.hypot(*step), abs=1e-3)
