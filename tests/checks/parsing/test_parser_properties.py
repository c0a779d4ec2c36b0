"""The parser against Python's own arithmetic, and under fire."""

import ast
import json
import math
import random
import re
import warnings
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from geomreg_edu.checks import (
    Basis,
    Choice,
    Direction,
    Equals,
    Example,
    Formula,
    Matrix,
    Mistake,
    Number,
    Proof,
    Shape,
    Step,
    Vector,
    angles_with,
)
from geomreg_edu.checks.expressions.evaluation import evaluate
from geomreg_edu.checks.expressions.printer import node_text
from geomreg_edu.checks.parsing.parser import parse
from geomreg_edu.checks.parsing.unreadable import Unreadable

POINT = {"x": 1.37, "y": -0.61}
PARTS = [
    Number(7 / 6),
    Vector([1, 2], diagnose=angles_with([1, 1])),
    Matrix([[1, 2], [3, 4]]),
    Shape((2, 2)),
    Direction([1, 2]),
    Direction([0.6, 0.8], unit=True),
    Basis([0.6, 0.8], orthonormal=True),
    Example([1, -1], such_that=[Equals(lambda v: v @ v, 2, "No.")]),
    Formula("x/2 + eps"),
    Formula("(x, 1)"),
    Choice({"Yes": "So it is."}, mistakes=[Mistake("no", "No", "It is.")]),
    Proof([Step("a", "First."), Step("b", "Second.", ["a"])]),
]
PIECES = [
    *"0123456789" * 2,
    *"+-*/^()[]{},;|%°'.=≈ \n&$\\<>`_xeεπ√²⁻½ᵀ±AB\0\ud800ßİ",
    *["sqrt", "sin", "acos", "ln", "exp", "**", "Fraction(", "array(", "<b>", "<<x>>"],
    *["1e308", "1e-320", "0.5", "999", "(1,2)", "(0,0)", "(1e200,1e200)", "(1e-200,0)"],
    *[r"\frac", r"\sqrt", r"\left", r"\\", r"\begin{bmatrix}", r"\end{bmatrix}"],
]

expressions = st.recursive(
    st.sampled_from(["x", "y", "1", "2", "3", "0.5", "1e-2", "pi", "0", "999"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", " - ", "*", "/", "**"]), inner)
        | st.builds("{}({})".format, st.sampled_from(["", "-", "sqrt", "cos", "abs", "exp"]), inner)
    ),
    max_leaves=10,
)


def python_value(text):
    """Python's value, in floats; or None, if any step is not real or is past the stated limits."""
    tree = ast.parse(text, mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.value = float(node.value)

    def value(node):
        return eval(compile(ast.Expression(node), "<answer>", "eval"), vars(math) | POINT)

    try:
        for step in ast.walk(tree):
            if not isinstance(step, ast.BinOp | ast.UnaryOp | ast.Call):
                continue
            if isinstance(value(step), complex) or not abs(value(step)) < 1e300:
                return None
            is_power = isinstance(step, ast.BinOp) and isinstance(step.op, ast.Pow)
            if is_power and abs(value(step.right)) > 1e6:
                return None
    except (ArithmeticError, ValueError, TypeError):
        return None
    return value(tree.body)


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(expressions)
@example("x**1/2")
@example("(x)**(1)/2")
@example("sqrt(y)")
@example("abs(y**0.5)")
@example("1/0")
@example("exp(999)")
@example("1**999**3")
def test_python_syntax_means_what_python_means_and_reads_back(text):
    if re.search(r"\*\*1/", text):  # People write this for a root, so it gets a question.
        with pytest.raises(Unreadable, match="part of the exponent"):
            parse(text, ("x", "y"))
        return
    tree = parse(text, ("x", "y"))
    read_back = parse(node_text(tree), ("x", "y"))
    wanted = python_value(text)
    for each in (tree, read_back):
        if wanted is None:
            with pytest.raises((ArithmeticError, ValueError)):
                evaluate(each, POINT)
        else:
            assert evaluate(each, POINT) == wanted


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)


def fuzz(rounds):
    generator = random.Random(rounds)
    for _ in range(rounds):
        text = "".join(generator.choices(PIECES, k=generator.randint(1, 7)))
        if generator.random() < 0.3:
            text = f"({text}, {generator.choice(PIECES)})"
        for part in PARTS:
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                feedback = part.check(text)
            assert part.check(json.loads(json.dumps(part.store(text)))) == feedback
            html = feedback.html(drawing=False)
            assert Tags(html).names <= {"div", "strong", "span", "pre", "code"}, text
            html.encode()


def test_no_text_raises_or_becomes_markup():
    fuzz(400)


@pytest.mark.full
def test_no_text_raises_or_becomes_markup_at_length():
    fuzz(20_000)


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "(" * 10_000,
        "(" * 2_000 + "1" + ")" * 2_000,
        "1" * 2**20,
        "1+" * 2_000 + "1",
        "-" * 4_000 + "1",
        "√" * 4_000 + "1",
        "1e-99999999999999999999",
        "[" + "1," * 1_200 + "1]" + "/2" * 90,
        "1=" * 2_000,
        "__import__('os').getcwd()",
    ],
    ids=lambda text: text[:12],
)
def test_text_past_the_limits_is_refused(text):
    for part in (Number(1), Vector([1, 2]), Formula("x")):
        feedback = part.check(text)
        assert feedback.status == "unreadable"
        assert 0 < len(feedback.html()) < 1_000


def test_a_script_stays_text():
    html = Number(1).check("<script>alert(1)</script>").html()
    assert "&lt;script&gt;alert(1)" in html
    assert "script" not in Tags(html).names
