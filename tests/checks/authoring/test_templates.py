"""An author's text, with a variant's values in it."""

from fractions import Fraction

from geomreg_edu import checks
from geomreg_edu.checks.authoring.templates import fill


def test_templates():
    values = {"b": Fraction(-7, 6), "v": checks.exact([12, -1, 0, 5.5]), "word": "rises"}
    assert fill("It <<word>> by <<b>>.", values) == r"It rises by $-\frac{7}{6}$."
    assert fill("$2^<<v[0]>> <<signed(2)>> <<dec(b)>>$", values) == "$2^{12} + 2 -1.167$"
    terms = fill("<<combination(v, ['', 'x', 'y', 'z'])>>", values)
    assert terms.replace(" ", "") == r"$12-x+\frac{11}{2}z$"
