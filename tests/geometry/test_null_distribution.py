import numpy as np
import pytest
import scipy.linalg
import scipy.stats
from numpy.testing import assert_allclose

import geomreg_edu as gr


@pytest.mark.parametrize(
    ("n", "p", "center", "moments"),
    [
        (20, 10, False, [-1.45099884247, 0.30947470364, 0.0654729075, 0.75467370580, 2]),
        (
            506,
            13,
            True,
            [-0.07802861171, 0.01249478668, 0.85577668872, 0.07498993073, 1.0244399185],
        ),
        (5, 1, True, [0, 0, 1, 0, 1]),
    ],
)
def test_moments_of_the_null_law(n, p, center, moments):
    assert_allclose(gr.gmi_null(n, p, center=center)[2:], moments, rtol=1e-9)


@pytest.mark.parametrize("center", [False, True])
def test_the_null_law_matches_simulated_designs(center):
    designs = np.random.default_rng(0).standard_normal((1500, 7, 4))
    simulated = [gr.gmi(X, center=center) for X in designs]
    assert (
        scipy.stats.ks_2samp(simulated, gr.gmi_null(7, 4, center=center).sample(9000)).pvalue > 0.01
    )
