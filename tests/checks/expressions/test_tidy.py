"""A key with drawn numbers in it is shown as a person would write it."""

import random

import pytest

from geomreg_edu.checks import (
    Formula,
)
from geomreg_edu.checks.expressions.evaluation import evaluate
from geomreg_edu.checks.expressions.tidy import tidy
from geomreg_edu.checks.parsing.parser import parse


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

    tried = 0
    for formula in (text(3) for _ in range(500)):
        try:
            wanted = eval(formula, {"t": 1.37})
        except ZeroDivisionError:
            continue
        assert evaluate(tidy(parse(formula, ("t",))), {"t": 1.37}) == pytest.approx(wanted)
        tried += 1
    assert tried > 300
