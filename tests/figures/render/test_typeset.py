"""Labels in HTML, in speech and in matplotlib."""

import re

import pytest
from matplotlib.mathtext import MathTextParser

from geomreg_edu.figures.render.tex import SYMBOLS
from geomreg_edu.figures.render.typeset import matrix_to_mathtext, to_html, to_mathtext, to_speech


@pytest.mark.parametrize(
    ("label", "said"),
    [
        (r"the fit $\hat y$", "the fit y hat"),
        (r"$\hat\beta_1$", "β hat 1"),
        (r"$X^\top r$", "X transpose r"),
        (r"$\left(\overline{x}\right)$", "(x bar )"),
        (r"$R_j^2$", "R j squared"),
        (r"$\|r\|$", "length of r"),
        (r"price in \$", "price in $"),
    ],
)
def test_speech(label, said):
    assert to_speech(label) == said


def test_letters_are_slanted_and_names_are_not():
    html = to_html(r"$\operatorname{VIF}_j = 1/\sin^2\theta$", live=None)
    assert re.findall("<i>(.*?)</i>", html) == ["j", "θ"]
    assert re.sub("<.*?>", "", html) == "VIFj=1/sin2θ"


def test_names_do_not_run_together():
    html = to_html(r"$a\log\sin x + \det(G)$", live=None)
    assert re.sub("<.*?>", "", html).split() == ["a", "log", "sin", "x+det(G)"]


def test_matplotlib_reads_every_command():
    def count_glyphs(command):
        return len(MathTextParser("path").parse(to_mathtext(f"$a {command} b$", value=None)).glyphs)

    for name, symbol in SYMBOLS.items():
        is_visible = bool(symbol.strip())
        assert count_glyphs(f"\\{name} ") == (3 if is_visible else 2), name
    assert count_glyphs(r"\sqrt{n} \mathbb{R}^3 \bar y \text{ab} x'") == 12


@pytest.mark.parametrize("label", ["$s$ = 4.83×10⁻¹⁷", r"$s\text{ = 4.83×10⁻¹⁷}$"])
def test_matplotlib_raises_a_power_of_ten(label, caplog):
    glyphs = MathTextParser("path").parse(to_mathtext(label, value=None)).glyphs
    *_, ten, _, _, seven = glyphs
    assert seven[2] == ord("7") and seven[-1] > ten[-1]
    assert caplog.records == []


def test_matplotlib_sets_a_matrix_in_rows_and_columns():
    words = matrix_to_mathtext([["1", "2"], ["3", "4"]], value=None)
    at = {chr(glyph[2]): glyph[-2:] for glyph in MathTextParser("path").parse(words).glyphs}
    assert at["1"][0] == at["3"][0] < at["2"][0]
    assert at["1"][1] > at["3"][1]
