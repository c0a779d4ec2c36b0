"""The signature figures on a reader's own numbers."""

from inspect import signature

import numpy as np
import pandas as pd
import pytest
import sympy

from geomreg_edu import figures
from tests.figures.driving import CATALOGUE, LAYOUT_FAULTS

X = [[1, 0], [1, 1], [1, 2]]
AWKWARD = {
    "years": ("rank_one", [[1, 2001], [1, 2002], [1, 2005]], [3e5, 4e5, 3.2e5]),
    "tiny": ("rank_one", np.array(X) * 1e-9, [1e-8, 3e-8, 2e-8]),
    "zero response": ("rank_one", X, [0, 0, 0]),
    "perpendicular response": ("rank_one", X, [1, -2, 1]),
    "exact fit": ("multivector", [[1, 1], [1, 2], [1, 3], [1, 4]], [2, 3, 4, 5]),
    "no fit": ("multivector", [[1, 1], [1, 2], [1, 3], [1, 4]], [1, -2, 1, 0]),
    "prices": ("multivector", [[1, 71], [1, 95], [1, 120], [1, 180]], [2e5, 3.1e5, 3e5, 5.2e5]),
    "two columns": ("gmi", [[1, 1], [1, 2], [1, 3], [1, 4]]),
    "mixed units": ("gmi", [[1, 3504, 0.12], [1, 2100, 0.2], [1, 4300, 0.1], [1, 2800, 0.19]]),
    "equal columns": ("gmi", np.ones((5, 3))),
}


def test_awkward_data_is_framed(show, page):
    scenes = [getattr(figures, name).scene(*data) for name, *data in AWKWARD.values()]
    show("".join(scene.to_html() for scene in scenes))
    for case, figure in zip(AWKWARD, page.locator(".gr-figure").all(), strict=True):
        assert figure.evaluate(LAYOUT_FAULTS) == [], case
        assert figure.locator(".gr-label.gr-predictor:visible").count() >= 2, case
    assert page.problems == []


@pytest.mark.parametrize("kind", [np.array, sympy.Matrix, pd.DataFrame])
def test_takes_arrays_matrices_and_tables(kind):
    values = figures.rank_one.scene(kind(X), kind([1, 3, 4])).values()
    assert values["residual"] == pytest.approx([-1 / 6, 1 / 3, -1 / 6])


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (np.ones((4, 2)), "must be a matrix with 3 rows and 2 columns, but is a matrix with 4"),
        ([[1, 2], [1], [1, 3]], "unequal lengths"),
        ([[1, "a"], [1, 2], [1, 3]], "the text 'a' at row 0, column 1"),
        (sympy.Matrix([[1, sympy.Symbol("t")], [1, 2], [1, 3]]), "t at row 0.* not a real number"),
        (np.array(X) * 1j, "real numbers"),
        (np.ma.masked_equal(X, 2), "masked"),
        (pd.DataFrame({"one": 1, "day": pd.date_range("2001", periods=3)}), "datetime"),
        ([[1, None], [1, 2], [1, 3]], "missing"),
        (np.array(X) * 1e200, "Change its units"),
        (np.array(X) * 1e-200, "Change its units"),
    ],
)
def test_unfit_data_gets_a_clear_error(bad, message):
    with pytest.raises(ValueError, match=message):
        figures.rank_one(bad)


def takes(*names):
    found = [n for n, m in CATALOGUE.items() if tuple(signature(m.scene).parameters)[:2] == names]
    assert found, "pytest would skip a test that has no cases"
    return found


@pytest.mark.parametrize("name", takes("X", "y") + takes("x", "y"))
def test_rows_in_another_order_are_refused(name):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(6, 3)), columns=["a", "b", "y"])
    with pytest.raises(ValueError, match="different row labels"):
        CATALOGUE[name].scene(table[["a", "b"]], table["y"].sort_values())


@pytest.mark.parametrize("name", sorted({*takes("X", "y")} - {"rank_one", "multivector"}))
@pytest.mark.parametrize("rows", [4, 5, 6, 9])
def test_a_readers_predictors_are_never_fitted_to_the_books_response(name, rows):
    columns = 1 if name in ("projection", "regression_and_pca") else 2
    with pytest.raises(ValueError, match=r"Give (a response y|both)"):
        CATALOGUE[name].scene(np.random.default_rng(0).normal(size=(rows, columns)))


def test_a_tables_names_are_shown(show):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)), columns=["$/ft", "age", "y"])
    figure = show(figures.holding_fixed.scene(table[["$/ft", "age"]], table["y"]).to_html())
    assert figure.locator(".gr-readout").all_text_contents()[:2] == ["x1=$/ft", "x2=age"]


def test_the_normal_equations_read_zero_in_large_units(show):
    x, y = np.random.default_rng(0).uniform(1, 3, size=(2, 7)) * [[2e9], [3e11]]
    figure = show(figures.projection.scene(x, y).to_html())
    assert figure.locator(".gr-readout").last.text_content().endswith("(0, 0)")
