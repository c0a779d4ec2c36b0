"""Exercises and their variants."""

import subprocess
import sys

import numpy as np
import pytest

import geomreg_edu as gr
from geomreg_edu.checks import Mistake, Number, Problem, Random, declare
from geomreg_edu.checks.audit import audit


def statuses(feedback):
    return [part.status for part in feedback.values()]


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        ("three-point-fit", {"gram": "[3 3; 3 5]", "xty": "8, 11", "coef": "[7/6, 1.5]"}),
        ("adjusted-r2", {"r2": "75%", "adj_r2": 0.703125, "r2_new": 0.7525, "adj_r2_new": 0.6865}),
        ("rank-one-r3", {"normal": "[-2,3,-1]/sqrt(14)", "residual": "(3/14, −9/28, 3/28)"}),
        (
            "multivector-r4",
            {
                "basis": "(1,-1,-1,1)/2, (-1,3,-3,1)/√20",
                "residual": "0.2 -0.1 -0.4 0.3",
                "gmi": "1 − √6/6",
            },
        ),
        ("gmi-epsilon", {"psin": "√(1+2ε²)/(1+ε²)"}),
    ],
)
def test_the_published_answers_pass(id, answers):
    feedback = gr.exercise(id).check(**answers)
    assert statuses(feedback) == ["correct"] * len(answers)
    assert feedback.score == feedback.max_score


def test_a_wrong_residual_is_told_its_angle_and_drawn():
    feedback = gr.exercise("rank-one-r3").check(residual="(1, 0, 0)")["residual"]
    assert f"makes {np.degrees(np.arccos(3**-0.5)):.0f}° with" in feedback.message
    assert "gr-figure" in feedback.html()
    for size in (1e-200, 1e200):
        scaled = gr.exercise("rank-one-r3").check(residual=[size, 0, 0])["residual"]
        assert "55°" in scaled.message
    assert "gr-figure" not in feedback.html(drawing=False)
    assert "gr-figure" in gr.exercise("multivector-r4").check(residual="1 0 0 0").html()


def test_follow_through():
    ex = gr.exercise("adjusted-r2")
    assert ex.mark({"r2_new": "0.752", "adj_r2_new": "0.6859"})["adj_r2_new"].status == "correct"
    assert ex.mark({"r2_new": "0.7525", "adj_r2_new": "0.6859"})["adj_r2_new"].status != "correct"
    assert statuses(ex.mark({"r2": "0.6", "adj_r2": "0.525"}))[:2] == ["wrong", "partial"]
    assert statuses(ex.mark({"r2": "0.6", "adj_r2": "45/64"}))[:2] == ["wrong", "correct"]
    assert ex.mark({"adj_r2": "0.525"})["adj_r2"].status == "wrong"


def test_nothing_follows_from_zeros_or_from_a_singular_matrix():
    assert gr.exercise("rank-one-r3").mark({"normal": "0 0 0", "residual": "0 0 0"}).score == 0
    assert gr.exercise("three-point-fit").mark({"gram": "[1 1; 1 1]", "coef": "1 2"}).score == 0


def test_earlier_calls_count(private):
    ex = gr.exercise("mean-and-centre", folder=private)
    ex.check(mean="2")
    assert ex.check(centred="(-1, 0, 2)")["centred"].credit == 0.5
    assert "still counts" in ex.check(mean="")["mean"].message
    assert ex.mark_records(ex.history).score == 1
    assert gr.exercise("mean-and-centre", folder=private).history == []


def test_variants_are_the_same_everywhere(private):
    random = Random("seed", 1)
    assert [random.integer(0, 999) for _ in range(3)] == [524, 965, 199]
    assert random.normal(1)[0] == -0.3363239956088364
    ex = gr.exercise("mean-and-centre", "ada", folder=private)
    assert (ex.variant, list(ex.problem.values["x"]), ex.fingerprint) == (
        137,
        [7, 2, 7],
        "d6d9663808161599",
    )


def test_a_student_id_is_forgiving():
    ids = ("zoë 12", " ZOË12\n", "zoe\u0308１２\u200b")
    assert len({gr.exercise("rank-one-r3", id).variant for id in ids}) == 1
    assert gr.exercise("rank-one-r3", " ").variant is None
    assert gr.sheet("rank-one", 1234).student == "1234"


def sample(statement="Halve <<n>>.", book=4, slip=lambda n: 2 * n, hints=("Divide.",)):
    @declare("sample", "Sample")
    def build(draw):
        n = draw.number(0, 3, book=book)
        part = Number(n / 2, mistakes=[Mistake("doubled", slip(n), "That is twice.")])
        return Problem(
            locals(), statement=statement, parts={"half": part}, hints=hints, solution=""
        )

    return build


def test_a_draw_that_hides_a_mistake_is_drawn_again():
    assert {sample().exercise(v).parts["half"].key * 2 for v in range(50)} == {1, 2, 3}
    with pytest.raises(ValueError, match="doubled"):
        sample(slip=lambda n: n / 2).exercise(0)


def test_the_fingerprint_follows_the_givens_and_not_the_wording():
    fingerprint = sample().exercise().fingerprint
    assert sample("What is half of $<<dec(n)>>$?").exercise().fingerprint == fingerprint
    assert sample(book=6).exercise().fingerprint != fingerprint


def test_the_audit_finds_an_authors_slips():
    assert audit(sample(), range(9)) == []
    assert "raw" in audit(sample("$\beta = <<n>>$"), [])[0]
    assert "typeset" in audit(sample(r"Halve \beta = <<n>>"), [])[0]
    assert "hints" in audit(sample(hints=[]), [])[0]
    assert "same numbers" in audit(sample("Halve it."), range(9))[0]


def test_hints_come_in_turn(private):
    ex = gr.exercise("mean-and-centre", folder=private)
    assert [ex.hint().split()[-1] for _ in range(3)] == ["Add.", "Divide.", "Add."]
    assert r"\frac{7}{3}" in ex.solution()


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: gr.exercise("three-point-fits"), "three-point-fit"),
        (lambda: gr.sheet("rank_one"), "rank-one"),
        (lambda: gr.sheet("rank-one")["rank-one-3"], "rank-one-r3"),
        (lambda: gr.exercise("three-point-fit").check(coeff=1), "coef"),
    ],
)
def test_a_misspelt_name_is_told_the_nearest(call, mend):
    with pytest.raises(ValueError, match=f"Did you mean '{mend}'"):
        call()


def test_checking_loads_nothing_heavy():
    code = (
        "import sys, geomreg_edu as gr\n"
        "for id in ('rank-one-r3', 'multivector-r4', 'gmi-epsilon'):\n"
        "    ex = gr.exercise(id, 'ada')\n"
        "    ex.check(**{name: part.model_answer for name, part in ex.parts.items()}), ex.worked\n"
        "gr.exercise('rank-one-r3').check(normal='1 2 3').html(), gr.exercises()\n"
        "print({'sympy', 'scipy', 'pandas', 'matplotlib', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_marking_fills_in_no_text():
    @declare("sample", "Sample")
    def build(draw):
        broken = "<<1/0>>"
        parts = {"half": Number(2, broken)}
        return Problem({}, statement=broken, parts=parts, hints=[broken], solution=broken)

    exercise = build.exercise()
    assert exercise.check(half="2").score == 1
    with pytest.raises(ZeroDivisionError):
        str(exercise)
