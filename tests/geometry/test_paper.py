"""The numbers that the paper prints, to more digits than it prints them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import geomreg_edu as gr


def test_the_example_in_three_dimensions():
    X, y = np.array([[1, 2], [1, 3], [1, 5]]), [1, 2, 5.5]
    assert gr.cross(*X.T).tolist() == [2, -3, 1]
    assert gr.fit(X, y).coef.tolist() == [-16 / 7, 43 / 28]
    assert_allclose(gr.residual(X, y, method="cross"), [3 / 14, -9 / 28, 3 / 28])


def test_the_example_in_four_dimensions():
    X, y = [[1, 1], [1, 2], [1, 3], [1, 4]], [1, 2, 3, 5]
    N = gr.residual_basis(X)
    assert_allclose(N @ N.T @ y, [0.2, -0.1, -0.4, 0.3])
    assert gr.gmi(X) == pytest.approx(1 - 6**-0.5, rel=1e-14)


@pytest.mark.parametrize(
    ("eps", "truth"),
    [(1e-5, 4.999999999e-21), (0.5, 0.02020410288672876), (100, 0.9858589249348043)],
)
def test_the_epsilon_family(eps, truth):
    assert_allclose(gr.gmi([[1, 0], [0, 1], [eps, eps]]), truth, rtol=1e-12)


def test_boston_with_one_predictor():
    data = gr.datasets.boston().select("rm")
    result = gr.cross_validate(data.X, data.y)
    assert_allclose([result.mse, result.r2], [44.01556525128857, 0.4666845337633258], rtol=1e-12)
    assert result.folds[0][:3].tolist() == [281, 135, 306]
    assert gr.gmi(data.X, center=True) == 0


@pytest.mark.parametrize(
    ("load", "shape", "printed"),
    [
        (gr.datasets.boston, (506, 13), "23.67 0.712 0.988 9.01 96.47"),
        (gr.datasets.auto_mpg, (392, 7), "11.31 0.810 0.980 21.84 136.84"),
    ],
)
def test_the_full_models(load, shape, printed):
    data = load()
    cv, gmi = gr.cross_validate(data.X, data.y), gr.gmi(data.X, center=True)
    vif, kappa = gr.vif(data.X).max(), gr.condition_number(data.X, center=True) ** 2
    assert f"{cv.mse:.2f} {cv.r2:.3f} {gmi:.3f} {vif:.2f} {kappa:.2f}" == printed
    assert data.X.shape == shape == (len(data.y), len(data.names))


def test_coefficient_stability_estimates_its_formula():
    data = gr.datasets.auto_mpg()
    result = gr.coefficient_stability(data.X, data.y, trials=1000)
    assert_allclose(result.sd, 0.01 * data.y.std() * np.sqrt(gr.vif(data.X) / 392), rtol=0.08)
    assert result.median_sd == np.median(result.sd)


def test_a_data_set_is_a_fresh_copy_with_names():
    gr.datasets.auto_mpg().X[:] = 0
    data = gr.datasets.auto_mpg().select("weight", "cylinders")
    assert (data.X[0].tolist(), data.labels[0]) == ([3504, 8], "chevrolet chevelle malibu")
    with pytest.raises(ValueError, match="no predictor 'mpg'"):
        data.select("mpg")
