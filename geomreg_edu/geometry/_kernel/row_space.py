"""Which new rows a fit with dependent columns can predict.

The many solutions differ by null vectors of X. So they agree at a new row only if it is
perpendicular to those vectors, as each row of X is: that is, if it lies in the row space.
"""

from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry._kernel.rank import Dependence
from geomreg_edu.geometry.validation import DesignMatrix

# A zero column has a huge scale. Holding its new entries to this size keeps their products finite.
LARGEST_ENTRY = 1e100


class BrokenRelation(NamedTuple):
    """A new row, and the columns of a relation that holds in X and not in that row."""

    row: int
    columns: list[int]


class RowSpace:
    """The relations that the rows of a design keep. It holds none of the rows themselves."""

    def __init__(self, qr: QRFactorization, dependence: Dependence) -> None:
        columns = qr.columns
        self._order = columns.reordered(np.arange(columns.p))
        self._scale = columns.scale[: columns.p]
        self._offset = np.zeros(columns.p)
        if columns.is_shifted:
            self._offset = columns.shift[: columns.p] / columns.constant
        self._R_inv = qr.R_inv
        self._null_vectors = dependence.null_vectors(dependence.working_weights)
        self._noise = qr.noise @ np.abs(self._null_vectors)
        self._takes_part = columns.reordered(dependence.null_vectors(dependence.weights) != 0)

    def first_outside(self, rows: DesignMatrix) -> BrokenRelation | None:
        """The first of some finite rows that breaks a relation by more than rounding could."""
        with np.errstate(over="ignore"):
            scaled = rows.values[:, self._order] * self._scale
        scaled = scaled.clip(-LARGEST_ENTRY, LARGEST_ENTRY)
        Z = scaled - np.outer(scaled[:, 0], self._offset)
        gaps = np.abs(Z @ self._null_vectors)

        # The weights of a relation are uncertain, which tells more on a row of high leverage.
        root_leverage = lengths((Z @ self._R_inv).T)
        roundoff = np.broadcast_to(rows.roundoff, self._order.shape)[self._order]
        own_rounding = (roundoff * np.abs(scaled)) @ np.abs(self._null_vectors)
        tolerance = np.outer(1 + root_leverage, self._noise) + own_rounding

        broken = np.argwhere(gaps > tolerance)
        if not len(broken):
            return None
        row, relation = broken[0].tolist()
        return BrokenRelation(row, np.flatnonzero(self._takes_part[:, relation]).tolist())
