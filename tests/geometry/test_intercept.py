import pandas as pd
import pytest
from numpy.testing import assert_allclose

import geomreg_edu as gr

pytestmark = pytest.mark.filterwarnings("error")

FRAME = pd.DataFrame({"age": [0, 1, 2], "male": True})
Y = [1, 3, 4]
SAID = "'male' holds only ones, so it is the intercept"


def test_a_predictor_that_becomes_the_intercept_is_named():
    with pytest.warns(UserWarning, match=SAID) as caught:
        fit = gr.fit(FRAME, Y)
    assert caught[0].filename == __file__
    assert_allclose(fit.coef, [3 / 2, 7 / 6])
    assert SAID in repr(fit)
    assert "holds only ones" in fit._repr_html_()
    with pytest.raises(ValueError, match="'male' is always 1"):
        fit.predict([1, 0])


@pytest.mark.parametrize("penalty", [0, 1])
def test_ridge_says_so_too(penalty):
    with pytest.warns(UserWarning, match=SAID):
        gr.ridge(FRAME, Y, penalty)


@pytest.mark.parametrize("name", ["const", "Intercept"])
def test_a_ones_column_that_was_meant_needs_no_remark(name):
    assert "only ones" not in repr(gr.fit(FRAME, Y, names=["age", name]))


def test_without_an_intercept_it_is_a_column_like_any_other():
    assert_allclose(gr.fit(FRAME, Y, intercept=False).predict([2, 0]), [3])
