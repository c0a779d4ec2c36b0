"""Ridge regression, as least squares with a few extra rows that pull the slopes to zero."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import QRFactorization
from geomreg_edu.geometry.intercept import find_intercept
from geomreg_edu.geometry.regression import Fit, fit
from geomreg_edu.geometry.validation import DesignMatrix


def ridge(X: ArrayLike, y: ArrayLike, penalty: float, *, intercept: bool = True) -> np.ndarray:
    """The coefficients that minimise ‖y - Xβ‖² + penalty · ‖slopes‖², ordered as in `fit`.

    Parameters
    ----------
    X, y : array_like
        As in `fit`. The columns are not rescaled, so their units matter.
    penalty : float
        λ. At 0 the result is that of `fit`.
    intercept : bool
        Fit an intercept, free of the penalty. If False, every column of X is penalised.
    """
    validation.require_amount(penalty, "penalty")
    design, y = validation.finite_observations(X, y)
    ones = find_intercept(design, intercept)
    ones.warn_if_misnamed()
    if penalty == 0:
        return Fit(design, y, ones).coef
    if not intercept:
        return _shrink(design.values, y, penalty)

    X = design.values if ones.column is None else np.delete(design.values, ones.column, axis=1)
    slopes = _shrink(*_as_if_centered(X, y), penalty) if X.size else np.empty(0)
    constant = y.mean() - X.mean(axis=0) @ slopes
    return np.insert(slopes, ones.column or 0, constant)


def _as_if_centered(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A few rows with the same ridge slopes as the centred data: the triangle after the ones."""
    qr = QRFactorization(DesignMatrix(X), y, add_ones=True)
    R = qr.R[1:, 1:] / qr.columns.scale[1:]
    return R[:, :-1], R[:, -1]


def _shrink(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    n, p = X.shape
    if 0 < n < p:  # The answer lies in the span of the rows, a smaller space.
        Q, R = np.linalg.qr(X.T)
        return Q @ _shrink(R.T, y, penalty)
    extra_rows = math.sqrt(penalty) * np.eye(p)
    return fit(np.vstack([X, extra_rows]), np.append(y, np.zeros(p)), intercept=False).coef
