import numpy as np
import scipy.linalg
import scipy.stats
from numpy.testing import assert_allclose

import geomreg_edu as gr


def test_principal_angles(rng):
    A, B = rng.standard_normal((9, 4)), rng.standard_normal((9, 2))
    assert_allclose(
        gr.principal_angles(A, B[:, [0, 1, 1]]), scipy.linalg.subspace_angles(A, B)[::-1]
    )
    assert_allclose(gr.principal_angles([1, 0], [1, 1e-10]), [1e-10])


def test_pca_residual(rng):
    X = rng.standard_normal((8, 3)) + 4
    V = np.linalg.eigh(np.cov(X.T)).eigenvectors[:, -2:]
    assert_allclose(gr.pca_residual(X, 2), (X - X.mean(axis=0)) @ (np.eye(3) - V @ V.T), atol=1e-12)
    assert_allclose(gr.pca_residual(np.eye(3, 2), 1), np.outer([1, 1, -2], [1, 1]) / 6)
    assert_allclose(gr.pca_residual(X, 0, center=False), X)
