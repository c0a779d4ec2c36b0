"""Ridge regression, as least squares with a few extra rows that pull the slopes to zero."""

import math
from typing import Any

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import QRFactorization
from geomreg_edu.geometry._kernel.scaling import ScaledColumns
from geomreg_edu.geometry.regression import fit, ones_column


def ridge(X: Any, y: Any, penalty: float, *, intercept: bool = True) -> np.ndarray:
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
    if penalty == 0:
        return fit(X, y, intercept=intercept).coef
    X, y = validation.finite_observations(X, y)
    position = ones_column(X) if intercept else None
    if position is not None:
        X = np.delete(X, position, axis=1)
    if not intercept:
        return _shrink(X, y, penalty)

    # Below its first row, the triangle of [1, X, y] stands in for the centred data.
    design = ScaledColumns(X, y, add_ones=True)
    R = QRFactorization(design).R[1:, 1:] / design.scale[1:]
    slopes = _shrink(R[:, :-1], R[:, -1], penalty) if X.size else np.empty(0)
    return np.insert(slopes, position or 0, y.mean() - X.mean(axis=0) @ slopes)


def _shrink(X: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    n, p = X.shape
    if 0 < n < p:  # The answer lies in the span of the rows, a smaller space.
        Q, R = np.linalg.qr(X.T)
        return Q @ _shrink(R.T, y, penalty)
    extra_rows = math.sqrt(penalty) * np.eye(p)
    return fit(np.vstack([X, extra_rows]), np.append(y, np.zeros(p)), intercept=False).coef
