import datetime
import decimal
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import geomreg_edu as gr

X, y = [[1, 2], [3, 5], [4, 4]], [1, 2, 4]
MASKED = np.ma.masked_equal(X, 5)
DAYS = [datetime.date(2020, 1, day) for day in (1, 5, 7)]
TIMES = [
    DAYS,
    [datetime.datetime(2020, 1, day) for day in (1, 5, 7)],
    [datetime.timedelta(days) for days in (1, 5, 7)],
    [datetime.time(hour) for hour in (1, 5, 7)],
]
OF_X = [
    gr.rank,
    gr.Projector,
    gr.projector,
    gr.residual_basis,
    gr.volume,
    gr.gmi,
    gr.jittered_gmi,
    gr.vif,
    gr.condition_number,
    lambda X: gr.pca_residual(X, 1),
    lambda X: gr.principal_angles(X, y),
]
OF_BOTH = [
    gr.fit,
    gr.residual,
    gr.coefficient_stability,
    lambda X, y: gr.cross_validate(X, y, folds=3),
    lambda X, y: gr.ridge(X, y, 1),
]
BAD_ENTRIES = [
    (np.nan, r"missing value \(NaN\) at row 1"),
    (-np.inf, "infinite value at row 1"),
    (1e308, "exceeds 1e"),
    (10**400, "exceeds 1e"),
    ("5", "text '5' at row 1"),
    (None, "None at row 1"),
    (pd.NA, "<NA> at row 1"),
    (1j, "complex"),
]


@pytest.mark.parametrize("function", OF_X + [lambda X, f=f: f(X, y) for f in OF_BOTH])
def test_a_bad_design(function):
    for entry, message in BAD_ENTRIES:
        with pytest.raises(ValueError, match=message):
            function([[1, 2], [3, entry], [4, 4]])
    for bad, message in [
        ([], "no rows"),
        ([[1, 2], [3], [4, 4]], "unequal lengths"),
        (np.ones((3, 2, 2)), r"shape \(3, 2, 2\)"),
        ("data.csv", "not one str"),
        (np.ma.masked_equal(X, 5), "missing"),
        (list(MASKED), r"masked\) value at row 1, column 1"),
        ([list(row) for row in MASKED], r"masked\) value at row 1, column 1"),
        ([np.ma.array(3, mask=i == 2) for i in range(3)], r"masked\) value at row 2"),
        (np.arange(3).astype("datetime64[D]"), "datetime"),
        ([[np.datetime64(i, "ns"), 1.5] for i in range(3)], "datetime"),
        ([[np.timedelta64(i), 2] for i in range(3)], "timedelta"),
        (pl.Series(DAYS), "datetime"),
        (pd.DataFrame({"x": y, "day": pd.to_datetime(DAYS, utc=True)}), "'day' of . holds"),
        (pd.DataFrame({"x": y, "site": pd.Categorical([3, 1, 2])}), "'site' of . holds categories"),
        (pd.Series([3, 1, 2], dtype="category"), "holds categories"),
        (pd.Categorical([3, 1, 2]), "holds categories"),
        (pd.Series(pd.to_datetime(DAYS, utc=True)), "Timestamp"),
        *((pl.DataFrame({"x": [0.5, 1, 3], "t": t}), "Column 't' of . holds") for t in TIMES),
    ]:
        with pytest.raises(ValueError, match=message):
            function(bad)


@pytest.mark.parametrize("function", OF_BOTH)
def test_a_bad_response(function):
    for entry, message in BAD_ENTRIES:
        with pytest.raises(ValueError, match=f"y .*{message}"):
            function(X, [1, entry, 4])
    with pytest.raises(ValueError, match="X has 3 rows but y has 2"):
        function(X, [1, 2])
    with pytest.raises(ValueError, match="different row labels"):
        function(pd.DataFrame(X), pd.Series(y, index=[2, 1, 0]))


@pytest.mark.parametrize(
    "function", [gr.fit(X, y).predict, gr.Projector(X).residual, gr.by_hand.rank]
)
def test_disguised_entries_are_refused_in_every_other_place(function):
    with pytest.raises(ValueError, match="masked"):
        function(MASKED)
    with pytest.raises(ValueError, match="masked"):
        function(list(MASKED))
    with pytest.raises(ValueError, match=r"'day' of . holds Date"):
        function(pl.DataFrame({"x": [0.5, 1, 3], "day": DAYS}))


@pytest.mark.parametrize(
    "design",
    [
        np.ma.array(X),
        list(np.ma.array(X)),
        list(np.array(X)),
        [pd.Series(row) for row in X],
        pd.DataFrame(X, columns=["filled", "name"]),
        pd.DataFrame(X).astype({0: "Int64", 1: "Float32"}),
        pl.DataFrame({"a": [decimal.Decimal(a) for a, _ in X], "b": [b for _, b in X]}),
    ],
)
def test_numbers_in_unusual_containers_are_read(design):
    assert gr.fit(design, y).coef.tolist() == gr.fit(np.array(X), y).coef.tolist()


def test_the_faulty_cell_is_named_even_deep_in_a_large_table():
    frame = pd.DataFrame({"age": np.arange(1e5), "pay": np.arange(1e5) ** 2})
    frame.loc[70_000, "pay"] = np.nan
    with pytest.raises(ValueError, match="row 70000, column 'pay'"):
        gr.fit(frame, frame["age"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gr.gmi([[1, 0], [2, 0]]), "Column 1 of X is zero"),
        (lambda: gr.gmi([[0, 2, 1], [0, 3, 1]]), "Column 0 of X is zero"),
        (lambda: gr.gmi(pd.DataFrame({"a": y, "b": 0.1}), center=True), "'b' of X is constant"),
        (lambda: gr.gmi(np.empty((3, 0))), "no columns"),
        (lambda: gr.fit(X, X), "y has 2 columns"),
        (lambda: gr.fit(X, y, names=["a"]), "2 columns but 1 name\\."),
        (lambda: gr.residual(X, y, method="lu"), "no method 'lu'.*cholesky"),
        (lambda: gr.residual(X, y, sketch_size=1), "method='sketch'"),
        (lambda: gr.residual(X, y, method="sketch", sketch_size=0), "at least 1"),
        (lambda: gr.volume([[1, 2], [2, 4]], method="cholesky"), "positive definite"),
        (lambda: gr.volume(1e-200 * np.eye(3)), "1e-600.*log_volume"),
        (lambda: gr.cross([1, 2, 3]), "takes n - 1 = 2 vectors, not 1"),
        (lambda: gr.cross([1, 2, 3], [1, 2]), "Vector 1 has 3 rows but vector 2 has 2"),
        (lambda: gr.cross([1e200, 0, 0], [0, 1e200, 0]), "beyond the range.*residual_basis"),
        (lambda: gr.wedge([1e200, 0, 0], [0, 1e200, 0]), "beyond the range"),
        (lambda: gr.wedge(*np.eye(10, 100)), r"too many components.*volume\(X\)"),
        (lambda: gr.ridge(X, y, -1), "penalty must be"),
        (lambda: gr.pca_residual(X, 3), "from 0 to 2"),
        (lambda: gr.cross_validate(X, y), "folds must be a whole number from 2 to 3"),
        (lambda: gr.coefficient_stability([1, 1, 1], y), "constant"),
        (lambda: gr.gmi_null(5, 5, center=True), "from 1 to 4"),
    ],
)
def test_other_mistakes(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "function", [gr.projector, gr.residual_basis, lambda X: gr.residual(X, X, method="svd")]
)
def test_a_square_that_cannot_fit_is_refused(function):
    with pytest.raises(ValueError, match=r"8,000.0 GB.*Projector\(X\)"):
        function(np.ones(1_000_000))


def test_fitting_loads_nothing_heavier_than_numpy():
    code = (
        "import sys, geomreg_edu as gr; gr.by_hand; d = gr.datasets.boston(); gr.fit(d.X, d.y);"
        "gr.vif(d.X); gr.gmi(d.X); gr.residual_basis(d.X); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"scipy", "sympy", "mpmath", "pandas", "matplotlib", "tabulate", "jinja2"}
    assert not heavy & set(loaded)
