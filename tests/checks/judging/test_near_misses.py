"""Near misses, looser ways of typing, and how keys are shown."""

import random

import numpy as np
import pytest

import geomreg_edu as gr
from geomreg_edu.checks import (
    Basis,
    Direction,
    Equals,
    Example,
    Formula,
    Function,
    Matrix,
    Number,
    Shape,
    Vector,
    exact,
)
from geomreg_edu.checks.expressions.evaluation import evaluate
from geomreg_edu.checks.expressions.tidy import tidy
from geomreg_edu.checks.parsing.parser import parse

PLANE = Basis([[3, 0], [0, 3], [1, 2]])
SUMS_TO_ONE = Example([1, 0], such_that=[Equals(sum, 1, "No.")])


@pytest.mark.parametrize(
    ("part", "near", "far"),
    [
        (Vector([10 / 3, 1]), "(3.34, 0.998)", "(3.34, 2)"),
        (Vector([10 / 3, 0]), "(3.33, 0.002)", "(3.33, 0.2)"),
        (Number(23), "22.9", "22"),
        (Number(0.868), "0.867", "0.85"),
        (Number(0.868), "0.864", "13/15"),
        (Number(7 / 6), "1.166", "1.25"),
        (Number(7 / 6), "1.18", "6/5"),
        (Direction([3, 2, -1]), "(1, 0.669, -0.333)", "(1, 0.75, -0.333)"),
        (PLANE, "(1, 0, 0.338), (0, 1, 0.667)", "(1, 0, 0.45), (0, 1, 0.667)"),
        (SUMS_TO_ONE, "(0.335, 0.667)", "(0.355, 0.667)"),
        (Formula("x/3"), "0.334x", "0.36x"),
    ],
)
def test_a_near_miss_is_told_of_early_rounding(part, near, far):
    feedback = part.check(near)
    assert feedback.status != "correct"
    assert "close" in feedback.message
    assert "rounding early" in feedback.message
    assert "close" not in part.check(far).message


def test_a_half_as_an_exponent_is_exact():
    answers = ("450^0.5", "451^0.5", "500^0.5")
    assert [Number(450**0.5).check(a).credit for a in answers] == [1, 0, 0]
    assert Formula("sqrt(1 + x^2)").check("(1 + x^2)^0.5 * 1001/1000").credit == 0


@pytest.mark.parametrize(
    ("part", "answers"),
    [
        (
            Matrix(np.diag([4, 4, 16])),
            ["diag(4, 4, 16)", "4 diag(1 1 4)", "X.T @ X = np.diag([4, 4, 16])"],
        ),
        (Matrix([[1, 2], [3, 4]]), ["X'X = [1 2; 3 4]", ["(1, 2)", "(3, 4)"]]),
        (Matrix([[1, 2], [3, 4]]), [r"\begin{bmatrix} 1 & 2 \\[3pt] 3 & 4 \end{bmatrix}"]),
        (Vector([7 / 6, 1.5]), ["7/6 and 3/2", "a = 7/6, and b = 1.5", "a = 7/6\nb = 1.5"]),
        (Vector([1, 25]), ["13 ± 12", "13 +/- 2*6", "13+-12", r"13 \pm 12", "1 to 25"]),
        (Vector([1, 25]), ["(b0, b1) = (1, 25)", "(3+-2, 25)", "3+-2 25"]),
        (PLANE, ["(3, 0, 1) and (0, 3, 2)", ["(3, 0, 1)/√10", "(0, 3, 2)"]]),
        (Number(2.5, unit="euros"), ["2.5 euro", "2.50 euros."]),
        (Number(6), ["2 (3)", "4 + (2)", "3 + (3)"]),
    ],
)
def test_looser_forms_are_read(part, answers):
    assert [a for a in answers if part.check(a).status != "correct"] == []


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        (Number(0.75), "0.75 (75%)"),
        (Number(7 / 6), "1.167 (7/6)"),
        (Number(1), "13 ± 12"),
        (Matrix([[1, 2], [3, 4]]), "1 2 / 3 4"),
        (Matrix([[1, 2], [3, 4]]), "diag(4)"),
        (Matrix([[1, 2], [3, 4]]), f"diag({'1,' * 2_000}1)"),
        (Shape((3, 1)), (3,)),
        (Vector([2, 10]), {2, 10}),
    ],
    ids=range(8),
)
def test_doubtful_answers_are_not_called_wrong(part, answer):
    assert part.check(answer).status == "unreadable"


@pytest.mark.parametrize(
    ("key", "plain"),
    [
        ("(9) + (-10)*t + (1)*t^2", "9 - 10*t + t^2"),
        ("(0) + (-1)*t^(1) + (0)*t^2", "-t"),
        ("(t - (-2))^2/(1)", "(t + 2)^2"),
        ("(t, -(0), -(-2)*t)", "(t, 0, 2*t)"),
    ],
)
def test_a_key_is_shown_tidily(key, plain):
    shown = Formula(key).shown_key
    assert shown == Formula(plain).shown_key
    assert not any(idle in shown for idle in ("1 t", "1 {t}", "{1}", "-0", r"\left(-"))


def test_tidying_keeps_the_value():
    generator = random.Random(1)

    def text(depth):
        if not depth:
            return generator.choice(["0", "1", "-1", "2", "-3", "t", "-t"])
        return f"({text(depth - 1)}){generator.choice('+-*/')}({text(generator.randrange(depth))})"

    for formula in (text(3) for _ in range(500)):
        try:
            wanted = eval(formula, {"t": 1.37})
        except ZeroDivisionError:
            continue
        assert evaluate(tidy(parse(formula, ("t",))), {"t": 1.37}) == pytest.approx(wanted)


def test_an_unwieldy_fraction_is_shown_as_a_decimal():
    assert Number(exact("35426391961/748876000")).shown_key == "$47.31$"


def test_function_feedback_shows_no_rounding_noise():
    part = Function(lambda x: [0.1 + 0.2 - 0.3, -0.0, 1e-5], inputs=lambda random, size: size)
    assert "should have returned `[0, 0, 1e-05]`" in part.check(lambda x: 1).message


def test_a_model_function_is_shown_without_annotations():
    assert "\ndef gmi(X):\n" in gr.exercise("write-gmi").worked


def test_large_entries_do_not_make_an_example_close():
    part = gr.exercise("uncorrelated-by-design").parts["y"]
    assert "not perpendicular" in part.check("1000.1, 1000.2, 1000.3, 1000.4").message
