"""Column spaces: their dimension, the angles between two, and principal components."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import factorize
from geomreg_edu.geometry.bases import column_basis
from geomreg_edu.geometry.collinearity import centered


def rank(X: ArrayLike) -> int:
    """The number of independent columns of X, whatever their units.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added.
    """
    return factorize(X).rank


def principal_angles(A: ArrayLike, B: ArrayLike) -> np.ndarray:
    """The angles between the column spaces of A and B, in radians, smallest first.

    There are as many as the smaller of the two ranks.
    """
    first = validation.design_matrix(A, "A").finite("A")
    second = validation.design_matrix(B, "B").finite("B")
    validation.require_rows(len(first), second, "B", other="A")
    validation.require_aligned(A, B, names="A and B")
    bases = [column_basis(factorize(first)), column_basis(factorize(second))]
    small, large = sorted(bases, key=lambda Q: Q.shape[1])
    shadow = large.T @ small
    # A cosine alone cannot tell an angle of 1e-8 from zero.
    cosines = np.linalg.svdvals(shadow)
    sines = np.linalg.svdvals(small - large @ shadow)[::-1]
    return np.arctan2(sines, cosines)


def pca_residual(X: ArrayLike, components: int, *, center: bool = True) -> np.ndarray:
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
    X = validation.design_matrix(X).finite().values
    validation.require_count(components, "components", 0, min(X.shape))
    U, S, Vt = np.linalg.svd(centered(X) if center else X, full_matrices=False)
    return U[:, components:] * S[components:] @ Vt[components:]
