"""Answers as people type them."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from geomreg_edu.checks import Basis, Formula, Matrix, Number, Shape, Vector

NORMAL = np.array([2, -3, 1]) / 14**0.5


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        (7 / 6, ["7/6", " 7 ÷ 6 ", r"\frac{7}{6}", r"$\dfrac76$", "b0 = 7/6", "≈ 1.17", "1.167."]),
        (7 / 6, ["7/6 ≈ 1.167", "116.7%", "1.167 x 10^0", "1,1667", "１．１７", "Fraction(7, 6)"]),
        (7 / 6, [Fraction(7, 6), sp.Rational(7, 6), np.float32(1.17), Decimal("1.17"), [[7 / 6]]]),
        (7 / 6, [np.array(7 / 6), pd.Series([7 / 6]), sp.Matrix([7]) / 6, "np.float64(1.1666667)"]),
        (-4, ["−4", "–4", "-2^2", "-2²", "-(4)", "-4.", "-|-4|", np.int64(-4), -4 + 0j]),
        (0.001, ["1e-3", "1E−3", "10^-3", "10⁻³", r"1\times10^{-3}", ".001", "0,001", "0.1%"]),
        (0.5, ["0,5", "½", "50 %", "cos(60°)", "2**-1", r"\sqrt[3]{1/8}", "ln(sqrt(e))"]),
        (
            6**-0.5,
            ["√6/6", "sqrt(6)/6", "1/sqrt 6", r"\frac{\sqrt6}{6}", "1/np.sqrt(6)", "2.449/6"],
        ),
        (512, ["2^3^2", "2(256)", "(2)(4)^4"]),
        (1234567.5, ["1,234,567.5"]),
    ],
)
def test_numbers(key, answers):
    assert [a for a in answers if Number(key).check(a).status != "correct"] == []


@pytest.mark.parametrize(
    "answer",
    [
        "[2,-3,1]/sqrt(14)",
        "1/sqrt(14) (2, -3, 1)",
        "1/√14[2 -3 1]",
        "(2; −3; 1)ᵀ/√14",
        "u = (0.535, -0.802, 0.267)^T",
        "0.535 -0.802 0.267",
        "0.535\n-0.802\n0.267",
        "(2 / √14, - 3 / √14, 1 / √14)",
        "(2,-3,1)/3.74",
        "[1] 0.535 -0.802 0.267",
        r"\frac{1}{\sqrt{14}}\begin{pmatrix}2\\-3\\1\end{pmatrix}",
        str(NORMAL),
        repr(NORMAL.astype(np.float32)),
        repr(NORMAL[:, None]),
        repr(list(NORMAL)),
        str(sp.Matrix([2, -3, 1]) / sp.sqrt(14)),
        NORMAL[None, :],
        tuple(NORMAL),
        pd.DataFrame({"u": NORMAL}),
        sp.Matrix([2, -3, 1]) / sp.sqrt(14),
        ["2/sqrt(14)", -0.802, sp.sqrt(14) / 14],
    ],
)
def test_vectors(answer):
    assert Vector(NORMAL).check(answer).status == "correct"


def test_a_long_vector_that_numpy_wraps():
    for size in range(5, 40):
        key = np.arange(1, size) / -7
        assert Vector(key).check(str(key)).status == "correct", size
        assert Vector(key).check(repr(key)).status == "correct", size


@pytest.mark.parametrize(
    "answer",
    [
        "[1 -2; 3 4]",
        "[[1, -2], [3, 4]]",
        "1 -2\n3 4",
        "[1 3; -2 4]'",
        "1/2 * [2 -4; 6 8]",
        "[0 -2; 3 3] + [1 0; 0 1]",
        "[1, 1 - 3; 3, 4]",
        str(np.array([[1.0, -2], [3, 4]])),
        r"\left[\begin{array}{cc}1&-2\\3&4\end{array}\right]",
        sp.Matrix([[1, -2], [3, 4]]),
        pd.DataFrame([[1, -2], [3, 4]]),
    ],
)
def test_matrices(answer):
    feedback = Matrix([[1, -2], [3, 4]]).check(answer)
    assert feedback.status == "correct"


@pytest.mark.parametrize(
    ("part", "text", "under_caret"),
    [
        (Number(7 / 6), "1,167", ",167"),
        (Number(7 / 6), "1 1/6", "1/6"),
        (Number(7 / 6), "1⅙", "⅙"),
        (Number(7 / 6), "7/6 = 2", "= 2"),
        (Number(2), "4^1/2", "/2"),
        (Number(2), "(1 + 1", ""),
        (Number(2), "two", "two"),
        (Number(2), "1; 2", "; 2"),
        (Formula("x/2"), "1/2x", "x"),
        (Formula("x/2"), "1/2(x)", "(x)"),
        (Formula("x/2"), "√2x", "x"),
        (Formula("x/2"), "e^2x", "x"),
        (Formula("x/2"), "x2", "2"),
        (Formula("x/2"), "x + y", "y"),
        (Formula("x/2"), "cos^-1 x", "^-1 x"),
        (Formula("eps/2"), "1 + e/2", "e/2"),
        (Vector([0.5, 1.5]), "(0,5; 1,5)", ",5; 1,5)"),
        (Matrix([[1, 2], [3, 4]]), "[1 2; 3]", "]"),
        (Matrix([[1, 2], [3, 4]]), "1 2 3 4", "1 2 3 4"),
        (Basis([[1, 0], [0, 1], [0, 0]]), "1 0 0 0 1 0", "1 0 0 0 1 0"),
    ],
)
def test_doubtful_text_gets_a_question_and_a_caret(part, text, under_caret):
    feedback = part.check(text)
    line, caret = feedback.caret.split("\n")
    assert (feedback.status, feedback.credit) == ("unreadable", 0)
    assert "?" in feedback.message
    assert line[caret.index("^") :] == under_caret


@pytest.mark.parametrize(
    "answer", [True, {}, len, float("nan"), [1, [2]], [1, None], 1j, 10**999, "1/0"]
)
def test_values_that_are_no_answer(answer):
    assert Vector([1, 2]).check(answer).status == "unreadable"


@pytest.mark.parametrize("answer", ["", "  ", None, ..., "...", [], [..., ...]])
def test_blanks(answer):
    assert Number(0).check(answer).status == "blank"


def test_the_reader_sees_how_it_was_read():
    assert Formula("x").check("2x² − √x").read_as == "2*x^2 - sqrt(x)"
    assert Number(1).check("0,5").read_as == "0.5"
    assert Matrix(np.eye(2)).check("1 -2\n3 4").read_as == "[1, -2; 3, 4]"
    assert Number(1).check("-7/6").read_tex == r"-\frac{7}{6}"


def test_units_and_shapes():
    assert Number(75, unit="%").check("75%").status == "correct"
    assert Number(45, unit="°").check("45 degrees").status == "correct"
    assert Number(23.4, unit="mpg").check("23.4 MPG").status == "correct"
    assert {Shape((4, 3)).check(a).status for a in ("4x3", "4 × 3", "4 by 3", (4, 3))} == {
        "correct"
    }
    assert Shape((4, 3)).check("3x4").mistake == "transposed"
