"""One QR factorisation, and the one decision about rank that every other result shares.

Write Z for the working columns. In Z = QR the columns of the small triangle R have the same
lengths and angles as those of Z, so Q is never stored.
"""

import math
from typing import Any

import numpy as np

from geomreg_edu.geometry._kernel.blocked_qr import triangle
from geomreg_edu.geometry._kernel.rank import Dependence, find_dependence
from geomreg_edu.geometry._kernel.scaling import ScaledColumns
from geomreg_edu.geometry.validation import LAST_BIT, column_names, table

# A column is taken to be known to this share of its length, and to its last stored bit.
RANK_TOLERANCE = 1e-13


class QRFactorization:
    """The triangle of a design, and an orthonormal basis of its column space.

    Attributes
    ----------
    R
        The triangle, with Qᵀy beside it if there is a response.
    T
        The p × rank matrix that makes the columns of ``Z @ T`` orthonormal.
    coordinates
        Each working column in that basis.
    noise
        The length of the error that rounding may have left in each column.
    fragility
        How far that noise could move a basis vector. Near 1, the rank is in doubt.
    dependence
        How the redundant columns follow from the others; None at full rank.
    """

    def __init__(self, design: ScaledColumns) -> None:
        self.design, p = design, design.p
        self.R = triangle(design)
        square = self.R[:, :p]
        self.noise = arithmetic_noise = RANK_TOLERANCE * lengths(square)
        if design.is_shifted:
            self.noise = self.noise + np.abs(design.shift[:p]) * (LAST_BIT * math.sqrt(design.n))

        self.dependence: Dependence | None = None
        self.kept: slice | np.ndarray = slice(p)
        try:
            self._use_basis(np.linalg.inv(square), self.R)
        except np.linalg.LinAlgError:
            self.fragility = math.inf
        if not self.fragility < 1:
            dependence = find_dependence(square, self.noise, arithmetic_noise, design)
            self.kept = dependence.kept
            self.dependence = dependence if len(self.kept) < p else None
            Q, R = np.linalg.qr(self.R[:, self.kept])
            T = np.zeros((p, len(self.kept)))
            T[self.kept] = np.linalg.inv(R)
            self._use_basis(T, Q.T @ self.R)
        self.rank = self.R_inv.shape[1]

    def independent_columns(self) -> np.ndarray:
        """Working columns that form a basis of the column space."""
        return self.design.columns()[:, self.kept]

    def unshifted_triangle(self) -> np.ndarray:
        """The triangle of the design's columns, scaled but at their own origins."""
        R = self.R.copy()
        if self.design.is_shifted:
            R[0] += R[0, 0] / self.design.constant * self.design.shift
        return R[:, : self.design.p]

    def _use_basis(self, T: np.ndarray, coordinates: np.ndarray) -> None:
        self.R_inv, self.coordinates = T, coordinates
        self.fragility = math.hypot(*self.noise.dot(np.abs(T)).tolist())


def factorize(X: Any, *, add_ones: bool = False) -> QRFactorization:
    """Factor whatever a user passed as a design."""
    return QRFactorization(ScaledColumns(table(X), add_ones=add_ones, labels=column_names(X)))


def lengths(A: np.ndarray) -> np.ndarray:
    """The length of each column. Faster on small arrays than ``np.linalg.norm``."""
    return np.sqrt(np.vecdot(A.T, A.T))


def rank(X: Any) -> int:
    """The number of independent columns of X, whatever their units.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added.
    """
    return factorize(X).rank
