"""Labelled input is matched by name or refused, and never paired by position against its labels."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose

import geomreg_edu as gr

FRAME = pd.DataFrame({"a": [1, 2, 4, 7], "b": [3, 1, 4, 1]}, index=list("pqrs"))
Y = 1 + 2 * FRAME["a"] - 5 * FRAME["b"]


@pytest.mark.parametrize(
    "model", [gr.fit(FRAME, Y), gr.fit(FRAME.to_numpy(), Y, names=["a", "b"])], ids=["own", "given"]
)
@pytest.mark.parametrize(
    "row",
    [
        pd.Series({"b": 0, "a": 10}),
        pd.Series({"b": 0, "note": "new", "a": 10}, name="a"),
        pd.Series([10, 0]),
        pl.Series("row", [10, 0]),
        pd.DataFrame({"b": [0], "a": [10]}),
        pl.DataFrame({"b": [0], "note": ["new"], "a": [10]}),
    ],
)
def test_a_new_row_is_matched_by_name(model, row):
    assert_allclose(model.predict(row), [21])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (pd.Series({"a": 10, "B": 0}), "named 'b', but has 'a' and 'B'"),
        (pd.Series([0, 10], index=[1, 0]), "named 'a'"),
        (pd.Series([1, 2, 3], index=["a", "b", "b"]), "exactly one column named 'b'"),
        ([pd.Series({"b": 0, "a": 10})], r"pd.DataFrame\(X\)"),
    ],
)
def test_a_new_row_with_other_labels_is_refused(row, message):
    with pytest.raises(ValueError, match=message):
        gr.fit(FRAME, Y).predict(row)


def test_a_series_for_a_single_predictor():
    model = gr.fit(FRAME["a"], 3 * FRAME["a"])
    assert_allclose(model.predict(FRAME["a"]), [3, 6, 12, 21])
    assert_allclose(model.predict(FRAME.loc["q"]), [6])
    assert_allclose(model.predict(pd.Series([5, 6], index=[9, 2])), [15, 18])
    assert_allclose(model.predict(pl.Series([5, 6])), [15, 18])
    for other in (FRAME["b"], pl.Series("b", [5]), pd.Series({"b": 5})):
        with pytest.raises(ValueError, match="named 'a', but has 'b'"):
            model.predict(other)


def test_numbered_columns_are_names_too():
    frame = pd.DataFrame({1: FRAME["a"], 0: FRAME["b"]})
    assert_allclose(gr.fit(frame, Y).predict(pd.Series([0, 10])), [21])
    assert_allclose(gr.fit(frame[[0]], frame[0]).predict(pd.Series([5, 6], name=0)), [5, 6])


def test_a_model_without_names_matches_the_names_that_it_shows():
    model = gr.fit(FRAME.to_numpy(), Y)
    assert_allclose(model.predict(pd.DataFrame({"x2": [0], "x1": [10]})), [21])
    assert_allclose(model.predict(FRAME), Y)


def test_names_cannot_swap_the_columns_of_a_frame():
    assert gr.fit(FRAME, Y, names=["a", "c"]).names == ["intercept", "a", "c"]
    with pytest.raises(ValueError, match="call the column 'a' 'b'"):
        gr.fit(FRAME, Y, names=["b", "a"])


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: gr.Projector(x).residual(y),
        lambda x, y: gr.Projector(x).fitted(y.to_frame()),
        lambda x, y: gr.rank([x, y]),
        gr.residual,
        gr.principal_angles,
        gr.cross,
        gr.wedge,
        gr.by_hand.dot,
        gr.by_hand.coefficients,
        gr.by_hand.cross,
    ],
)
def test_rows_in_another_order_are_refused(function):
    x, y = FRAME["a"].iloc[:3], Y.iloc[:3]
    assert np.array_equal(function(x, y), function(x.to_numpy(), y))
    with pytest.raises(ValueError, match="different row labels"):
        function(x, y.iloc[::-1])
