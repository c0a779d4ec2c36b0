"""Answers that try to widen the allowance for rounding, and the honest ones beside them."""

import itertools

import numpy as np
import pytest

from geomreg_edu.checks import (
    Basis,
    Direction,
    Equals,
    Example,
    Formula,
    Number,
    Shape,
    Vector,
    exercise,
    exercises,
)

PLANE = Basis([[1, 0], [0, 1], [-1, -1]])
SUMS_TO_TEN = Example([4, 6], such_that=[Equals(np.sum, 10, "No.")])


@pytest.mark.parametrize("value", ["0", "1"])
def test_a_doubtful_zero_adds_nothing_to_any_answer(value):
    parts = [part for one in exercises() for part in one.parts.values()]
    for part in (part for part in parts if isinstance(part, Number | Formula)):
        padded = part.check(f"{value}+(0.1-0.1)*10^20")
        assert padded.status != "unreadable"
        assert padded.credit <= part.check(value).credit


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        (Number(0.7), "1+(0.1-0.1)*3"),
        (Number(0.7), "1."),
        (Number(0.7), "1e0"),
        (Number(0), "1 + 10^100 - 10^100"),
        (Vector([100, 5]), "(100, 0e5)"),
        (Vector([100, 5]), "(100, 90 + (0.1-0.1)*1000)"),
        (Shape((21, 3)), "2e1 x 3"),
        (Shape((21, 3)), "(20 + (0.1-0.1)/0.1, 3)"),
        (Direction([3, 2]), "(0.1, 0.1)"),
        (Direction([3, 2]), "(1 + (0.1-0.1)*5, 1 + (0.1-0.1)*5)"),
        (Direction([6, 5]), "(5e-324, 5e-324)"),
        (PLANE, "(1e9, 0, -1e9), (1 + (0.1-0.1)*9, 1, 1)"),
        (PLANE, "(1.001, 1.001, -2.002), (1.005, 0.9991, -2.003)"),
        (SUMS_TO_TEN, "(100000011, -100000000)"),
        (SUMS_TO_TEN, "(100000012, -100000000.0001)"),
        (Formula("x/3"), "x*(0.4 + (0.1-0.1)*2)"),
        (Formula("x/10^60"), "0"),
        (Formula("0", domains={"t": "real"}), "t + 1e20 - 1e20"),
    ],
)
def test_it_earns_nothing(part, answer):
    assert part.check(answer).status == "wrong"


@pytest.mark.parametrize("answer", ["2x^2/(x + |x|)", "x + exp(10^6*(|x| - x)) - 1"])
def test_a_formula_cannot_dodge_the_points_at_which_it_is_wrong(answer):
    feedback = Formula("abs(x)").check(answer)
    assert feedback.credit == 0
    assert "divides by zero, or is too large" in feedback.message


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        (Number(0.7), "0.7 + 1e20 - 1e20"),
        (Number(124.5), "1/(1 - 0.992)"),
        (Direction([3, 2]), "(3e-200, 2e-200)"),
        (Direction([0, 1, 2]), "(1, 2, 3) - 0.333*(3, 3, 3)"),
        (Formula("(t - 1/3)^2"), "t^2 - 0.667t + 0.111"),
        (Formula("1/(1 + exp(-9*t))"), "exp(9t)/(1 + exp(9t))"),
        (Formula("n + p", domains={"n": range(3), "p": range(3)}), "(n^2 - p^2)/(n - p)"),
        (Formula("x"), "x + exp(-x*x*1e990)"),
    ],
)
def test_an_honest_form_passes(part, answer):
    assert part.check(answer).status == "correct"


@pytest.mark.parametrize(
    ("id", "name", "answer", "status"),
    [
        ("bite-of-a-column", "idle", "(1.01,1.02,1.03,1.05)", "wrong"),
        ("bite-of-a-column", "idle", "(1000001, 1000002, 1000003, 1000005)", "wrong"),
        ("bite-of-a-column", "idle", "(1, 2, 3, 4.001)", "wrong"),
        ("uncorrelated-by-design", "y", "(1.000001, 1.000901, 1, 1)", "wrong"),
        ("determinant-misleads", "false_alarm", "[1e-8 1e-8; 0 1e-8]", "wrong"),
        ("determinant-misleads", "false_alarm", "[1 1e-13; 0 1e-13]", "wrong"),
        ("determinant-misleads", "false_alarm", "[1e-8 0; 0 1e-8]", "correct"),
        ("determinant-misleads", "false_alarm", "[1 0; 0 1e-13]", "correct"),
        ("determinant-misleads", "missed", "[1e200 1e200; 0 1e108]", "unreadable"),
        ("upright-and-slanted", "slanted", "[0.1 0.3001; 0.3 0.9]", "wrong"),
        ("upright-and-slanted", "slanted", "[0.1 3001/10000; 3/10 0.9]", "wrong"),
        ("upright-and-slanted", "slanted", "[0.1 0.3000101; 0.3000001 0.9]", "wrong"),
        ("a-test-that-misses", "passes", "(2, 3, 4.001, 5)", "wrong"),
        ("make-a-sign-flip", "response", "(0, 0, 1e12, 1e12)", "wrong"),
        ("make-a-sign-flip", "response", "(-1e-12, -2e-12, 0, -1e-12)", "correct"),
        ("not-a-gram-matrix", "witness", "(1e-9, -1e-9)", "correct"),
    ],
)
def test_an_example_gains_and_loses_nothing_by_its_scale(id, name, answer, status):
    assert exercise(id).parts[name].check(answer).status == status


@pytest.mark.parametrize(
    ("variant", "answer", "status"),
    [
        (2, "(8.06, 6.18, 4.43, 2.63)", "partial"),
        (1, "(2.19, 3.5, 4.74, 6)", "wrong"),
        (4, "(5.54, 5.43, 5.31, 5.21)", "wrong"),
    ],
)
def test_three_digits_near_a_ruled_out_case_are_told_why_they_fall_short(variant, answer, status):
    result = exercise("bite-of-a-column", variant=variant).parts["idle"].check(answer)
    assert result.status == status
    assert "ruled out" in result.message and "3 significant" not in result.message


def test_an_example_that_is_plainly_wrong_is_not_told_of_its_digits():
    result = exercise("bite-of-a-column").parts["idle"].check("(0, 0, 0, 1.25)")
    assert result.message == "That column would take something from $r$."


@pytest.mark.parametrize("variant", range(0, 200, 20))
def test_an_oblique_projection_to_three_digits_is_right_even_if_nearly_symmetric(variant):
    one = exercise("upright-and-slanted", variant=variant)
    x = one.problem.values["line"]
    for w in itertools.product(range(1, 6), range(-5, 6)):
        if x @ w and x[0] * w[1] != x[1] * w[0]:
            answer = "[{:.3g}, {:.3g}; {:.3g}, {:.3g}]".format(*np.outer(x, w).flat / (x @ w))
            assert one.parts["slanted"].check(answer).status == "correct", answer
