"""Exercises, variants and sheets."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy as sp

import geomreg_edu as gr
from geomreg_edu import checks
from geomreg_edu.checks import Mistake, Number, Problem, Random, declare, sqrt, to_html
from geomreg_edu.checks.audit import audit, model_answers
from geomreg_edu.checks.authoring.templates import fill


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


def test_progress_says_what_is_left(private):
    sheet = gr.sheet("sample-sheet", "Ada", folder=private)
    sheet["mean-and-centre"].check(mean="1,234", centred=...)
    sheet["other-kinds"].check(**model_answers(sheet["other-kinds"]))
    progress = sheet.progress()
    assert "4 of 5 parts" in progress
    assert "`mean` is not read, `centred` is unanswered" in progress
    assert "other-kinds" not in progress


def test_an_assignment_can_withhold_marks_and_solutions(private):
    sheet = gr.sheet("sample-sheet", feedback="recorded", folder=private)
    feedback = sheet["mean-and-centre"].check(mean="7/3", centred="1 2 3")
    assert (statuses(feedback), feedback.score) == (["recorded"] * 2, 0)
    assert feedback["mean"].read_as == "7/3"
    assert "secret" not in sheet["mean-and-centre"].solution()
    assert "not right" not in sheet.progress()
    ex = gr.sheet("sample-sheet", solutions=False, folder=private)["mean-and-centre"]
    assert ex.check(mean="7/3").score == 1
    assert "secret" not in ex.solution()


def test_a_private_exercise_is_answered_with_no_key_and_marked_later(private):
    ids = ["mean-and-centre", "other-kinds"]
    handed_out = json.dumps([checks.pool(id, folder=private) for id in ids])
    assert not re.search("(?i)secret|median|x.mean", handed_out)
    sheet = gr.sheet("week-1", "ada", items=json.loads(handed_out))
    for id in ids:
        keyed = gr.exercise(id, "ada", folder=private)
        with checks.records.collect() as made:
            assert set(statuses(sheet[id].check(**model_answers(keyed)))) == {"recorded"}
        assert set(statuses(keyed.mark_records(made))) == {"correct"}


def test_surds_agree_with_sympy():
    def compute(root, half):
        a, b = root(12) / 3, 1 - root(half)
        return [a * b, a / b, b**3 - a, 1 / (a + root(5)), a * a, -b / 2, root(72 * half)]

    for ours, theirs in zip(
        compute(sqrt, Fraction(1, 2)), compute(sp.sqrt, sp.S.Half), strict=True
    ):
        assert sp.simplify(sp.sympify(str(ours)) - theirs) == 0
        assert float(ours) == pytest.approx(float(theirs))


def test_templates():
    values = {"b": Fraction(-7, 6), "v": checks.exact([12, -1, 0, 5.5]), "word": "rises"}
    assert fill("It <<word>> by <<b>>.", values) == r"It rises by $-\frac{7}{6}$."
    assert fill("$2^<<v[0]>> <<signed(2)>> <<dec(b)>>$", values) == "$2^{12} + 2 -1.167$"
    terms = fill("<<combination(v, ['', 'x', 'y', 'z'])>>", values)
    assert terms.replace(" ", "") == r"$12-x+\frac{11}{2}z$"


def test_markdown_keeps_maths_and_shows_tags_as_text():
    html = to_html("<b>$a<b_1$</b>\n\n$$x_*y_*$$")
    assert r'&lt;b&gt;<span class="math inline">\(a&lt;b_1\)</span>' in html
    assert r"\[x_*y_*\]" in html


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


def test_the_examples_in_the_guide_are_sound():
    guide = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text(encoding="utf-8")
    first, *kinds = re.findall(r"(?s)```python\n(.*?)```", guide)[:5]
    namespace = dict(vars(checks))
    exec(first, namespace)
    assert audit(namespace["three_point_fit"], range(5)) == []
    for source in kinds:
        part = eval(source, namespace)
        assert part.check(part.model_answer).status == "correct"
