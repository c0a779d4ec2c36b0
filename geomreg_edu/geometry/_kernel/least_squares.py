"""From the refined solution for the scaled columns, back to the user's order and units."""

import math

import numpy as np

from geomreg_edu.geometry._kernel.minimum_norm import minimum_norm
from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry._kernel.refinement import Refinement


class LeastSquares:
    """The projection of y on columns that were factored with it.

    Attributes
    ----------
    coef, identified, fitted, residuals, leverage
        As in `Fit`.
    y_unit
        A power of two near the size of y.
    ssr, sse
        The explained and residual sums of squares of ``y / y_unit``, which cannot overflow.
        With `centered`, the first is about the mean.
    """

    def __init__(self, qr: QRFactorization, y: np.ndarray, centered: bool) -> None:
        columns = self._columns = qr.columns
        self._scale = columns.scale[:-1]
        self._dependence = qr.dependence
        self._sensitivity = _sensitivity(qr)
        refined = Refinement(qr, self._sensitivity)
        y_scale = columns.scale[-1, ...]  # numpy takes a 0-d array faster than a float.
        y_shift = columns.shift.item(-1)
        self.y_unit = 1 / y_scale.item()

        r, self.leverage = _residuals_and_leverage(qr, refined)
        self.sse = float(r.dot(r))
        if qr.rank == columns.n or self.sse <= refined.error**2:
            self.sse = 0.0
            r[:] = 0.0
        explained = y * y_scale
        if y_shift:
            explained -= y_shift
        explained -= r
        if centered:
            explained -= float(np.add.reduce(explained)) / columns.n
        self.ssr = float(explained.dot(explained))
        # These reuse the two long arrays, to save memory.
        self.residuals = np.divide(r, y_scale, out=r)
        self.fitted = np.subtract(y, self.residuals, out=explained)

        coef = refined.coef / y_scale
        if qr.dependence is None:
            self.coef = columns.reordered(coef * self._scale)
            self.identified = np.array([True] * columns.p)  # Faster than np.ones.
        else:
            self.coef = columns.reordered(minimum_norm(coef, qr.dependence, self._scale))
            self.identified = columns.reordered(~qr.dependence.involved())

    def stderr(self, sigma: float) -> np.ndarray:
        """The coefficients' standard errors under noise of this size; NaN if not identified."""
        stderr = self._columns.reordered(self._sensitivity * sigma * self._scale)
        if self._dependence is not None:
            stderr[~self.identified] = np.nan
        return stderr


def _sensitivity(qr: QRFactorization) -> np.ndarray:
    """How far each coefficient can move when y moves by a length of 1."""
    columns = qr.columns
    sensitivity = lengths(qr.R_inv.T)
    if columns.is_shifted:
        constant_row = qr.R_inv[0] - columns.shift[:-1].dot(qr.R_inv) / columns.constant
        sensitivity[0] = math.sqrt(constant_row.dot(constant_row))
    return sensitivity


def _residuals_and_leverage(
    qr: QRFactorization, refined: Refinement
) -> tuple[np.ndarray, np.ndarray]:
    """Both come from one pass over the rows."""
    residuals = refined.residuals
    leverage = np.empty(qr.columns.n)
    for rows, block in qr.columns.blocks():
        residuals[rows] -= refined.correction.dot(block)
        Q = block[:-1].T.dot(qr.R_inv)
        np.minimum(np.vecdot(Q, Q), 1.0, out=leverage[rows])
    return residuals, leverage
