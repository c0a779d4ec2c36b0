"""Comparing two column spaces, and replacing one by its principal components."""

from typing import Any

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import factorize
from geomreg_edu.geometry.bases import column_basis
from geomreg_edu.geometry.collinearity import centered


def principal_angles(A: Any, B: Any) -> np.ndarray:
    """The angles between the column spaces of A and B, in radians, smallest first.

    There are as many as the smaller of the two ranks.
    """
    A, B = validation.matrix(A, "A"), validation.matrix(B, "B")
    validation.require_rows(len(A), B, "B", other="A")
    bases = column_basis(factorize(A)), column_basis(factorize(B))
    small, large = sorted(bases, key=lambda Q: Q.shape[1])
    shadow = large.T @ small
    # A cosine alone cannot tell an angle of 1e-8 from zero.
    cosines = np.linalg.svdvals(shadow)
    sines = np.linalg.svdvals(small - large @ shadow)[::-1]
    return np.arctan2(sines, cosines)


def pca_residual(X: Any, components: int, *, center: bool = True) -> np.ndarray:
    """What the leading principal components leave of X: the matrix X(I - VVᵀ).

    Its columns lie inside the column space of the matrix that was decomposed, whereas a
    regression's residual is perpendicular to that space.

    Parameters
    ----------
    X : array_like of shape (n, p)
        The columns are not rescaled, so their units matter.
    components : int
        How many components to keep.
    center : bool
        Subtract each column's mean first.
    """
    X = validation.matrix(X)
    validation.require_count(components, "components", 0, min(X.shape))
    U, S, Vt = np.linalg.svd(centered(X) if center else X, full_matrices=False)
    return U[:, components:] * S[components:] @ Vt[components:]
