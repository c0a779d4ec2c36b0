"""Looser ways of typing are read, and doubtful ones get a question."""

import numpy as np
import pytest

from geomreg_edu.checks import (
    Basis,
    Matrix,
    Number,
    Shape,
    Vector,
)

PLANE = Basis([[3, 0], [0, 3], [1, 2]])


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
