import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import geomreg_edu as gr
from tests.geometry import exact


@pytest.mark.parametrize("usual, rare", [(1, 0), (0, 1), (2, 1), (1, -1)])
@pytest.mark.parametrize("folds", [2, 5, 20])
def test_a_dummy_that_varies_in_one_row_is_refused_in_any_coding(rng, usual, rare, folds):
    frame = pd.DataFrame({"x": rng.standard_normal(20), "d": usual})
    frame.loc[7, "d"] = rare
    with pytest.raises(ValueError, match=r"Row 7 cannot be predicted.*'d' never varies"):
        gr.cross_validate(frame, 1000 + rng.standard_normal(20), folds=folds)


def test_a_baseline_level_in_one_row_is_refused(rng):
    levels = np.append(0, np.arange(19) % 2 + 1)
    with pytest.raises(ValueError, match=r"Row 0 cannot.*'x1' and 'x2' keep to an exact relation"):
        gr.cross_validate(np.eye(3)[levels, 1:], rng.standard_normal(20))


def test_equivalent_codings_give_the_exact_errors(rng):
    x, y = rng.standard_normal((2, 12))
    d = np.arange(12) % 2
    truth = exact.least_squares(exact.with_ones(np.column_stack([x, d])), y)
    left_out_mse = np.mean((truth.residuals / (1 - truth.leverage)) ** 2)
    for columns in ([x, d], [x, 1 - d], [x, d, 1 - d], [d, np.ones(12), x, x + d]):
        assert_allclose(gr.cross_validate(np.column_stack(columns), y, folds=12).mse, left_out_mse)


def test_more_columns_than_training_rows_are_refused(rng):
    with pytest.raises(ValueError, match="cannot be predicted"):
        gr.cross_validate(rng.standard_normal((10, 9)), rng.standard_normal(10))


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_stability_is_infinite_only_for_dependent_columns(rng, unit):
    a, b, y = rng.standard_normal((3, 15))
    sd = gr.coefficient_stability(unit * np.column_stack([a, 3 * a, b]), y, trials=5).sd
    reduced = gr.coefficient_stability(np.column_stack([a, b]), y, trials=5).sd
    assert_allclose(sd, [np.inf, np.inf, reduced[1]])
