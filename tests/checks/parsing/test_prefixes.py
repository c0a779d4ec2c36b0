"""A name for the answer is passed over, and an equation is not."""

import re

import pytest

from geomreg_edu.checks import Choice, Formula, Mistake, Number, Shape, Vector, exercise, exercises

NAMES = """
    A^-1; A⁻¹; A**-1; (X^T X)^-1; X^+; I - P; |r|; ‖r‖²; |e|; corr(x, y); corr(60x, 10 - y); a ∧ b;
    SE(b1 - b2); β̂_1 − β̂_2; G^-1[2,2]; beta[1]; SSE/SST; p-value; adj. R²; ⟨a, b⟩; 1ᵀr; 𝛽̂₀; $|r|$
"""
EQUATIONS = """
    2x; x + 1; x/2; -x; ½x; x - ½; sqrt(x + 1); x(x + 1); (x + 1)^2; 1 - R2; 1 + 1; pi/2; x = y
"""


@pytest.mark.parametrize("label", NAMES.split(";"), ids=str.strip)
def test_a_name_is_passed_over(label):
    assert Number(3).check(f"{label.strip()} = 3").status == "correct"


@pytest.mark.parametrize("side", [*EQUATIONS.split(";"), "x >", "x <", "x !", "x +"], ids=str.strip)
def test_an_equation_gets_a_question(side):
    assert Number(3).check(f"{side.strip()}= 3").status == "unreadable"


@pytest.mark.parametrize("answer", ["a/b = a*b", "y - a = a*b", "y + ab = a*b"])
def test_an_equation_in_the_variables_gets_a_question(answer):
    assert Formula("a*b").check(answer).status == "unreadable"


def test_each_entry_may_have_a_prefix():
    assert Vector([3, 4]).check("|a| = 3, |b| = 4").status == "correct"
    assert Vector([1, 25]).check("b1 - b2 = 13 ± 12").status == "correct"
    assert Shape((3, 3)).check("X^T X = 3x3").status == "correct"
    inverse = exercise("invert-two-by-two").parts["inverse"]
    assert inverse.check("A^-1 = [5/6, -1/6; -2/3, 1/3]").status == "correct"


def test_a_prefix_with_a_number_in_it_must_be_the_prompts_own():
    asked = Number(3, r"Find $1 - \operatorname{GMI}_\delta$.")
    assert asked.check("1 − GMI_δ = 3").status == "correct"
    assert Number(3, r"Find $\operatorname{GMI}$.").check("1 - GMI = 3").status == "unreadable"


def test_every_symbol_in_a_prompt_serves_as_a_prefix():
    parts = (part for one in exercises() for part in one.parts.values())
    tried = [
        (symbol, part.check(f"{symbol} = {part.model_answer}").status)
        for part in parts
        if part.form["kind"] == "text"
        for symbol in part.prompt.split("$")[1::2]
        if re.search("[a-zA-Z]", symbol) and not re.search(r"[=<>]|\\ne|\\times", symbol)
    ]
    assert len(tried) > 200
    assert [symbol for symbol, status in tried if status != "correct"] == []


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        (Formula("2*x^2"), "2𝑥²"),
        (Formula("2*x"), "𝟐\u2062𝐱"),
        (Formula("h*sin(theta)"), "ℎ 𝑠𝑖𝑛(𝜃)"),
        (Formula("1 + eps"), "1 + 𝜖"),
        (Formula("abs(x)"), "∣𝑥∣"),
        (Number(1.5), "𝟏,𝟓"),
        (Number(15), "١٥"),
        (Vector([1, 2]), ["𝟏", "𝟐"]),
        (Shape((4, 3)), "4𝑥3"),
    ],
)
def test_pasted_letters_and_digits_are_read(part, answer):
    assert part.check(answer).status == "correct"


def test_a_pasted_letter_picks_an_option():
    part = Choice({"p": "."}, mistakes=[Mistake("q", "q", ".")], shuffle=False)
    assert part.check("𝐀").status == "correct"
