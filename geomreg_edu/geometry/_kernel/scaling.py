"""The columns [1, X, y], brought to a common size without a single rounding error.

Each column is multiplied by a power of two, so its units cannot matter. If the design has a
constant column, a column far from zero is first moved to start at zero, so its origin cannot
matter either: the difference of two floats within a factor of two of each other is exact.
"""

from collections.abc import Iterable

import numpy as np

from geomreg_edu.geometry.validation import LARGEST_VALUE, finite

# A block of this many numbers stays in the processor's cache.
BLOCK_SIZE = 2**16


class ScaledColumns:
    """The working columns ``column * scale - shift``, served a block of rows at a time.

    Attributes
    ----------
    n, p
        The numbers of rows and of design columns. The response, if any, is column p.
    has_constant
        Whether there is a constant column. If so it is working column 0.
    order
        Indexing by this swaps between the caller's column order and the working order.
    scale, shift
        One number for each working column.
    is_shifted
        Whether any shift is other than zero.
    constant
        The value of working column 0, if it is constant.
    """

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray | None = None,
        *,
        add_ones: bool = False,
        labels: list[str] | None = None,
    ) -> None:
        self._X, self._y, self._first = X, y, int(add_ones)
        self.n, self.p = len(X), X.shape[1] + add_ones
        if not self.p:
            raise ValueError("X has no columns. Give at least one.")
        self.width = self.p + (y is not None)
        self.block_rows = min(self.n, max(BLOCK_SIZE // self.width, 8 * self.width))
        self.order: slice | np.ndarray = slice(None)
        self.has_constant = add_ones

        whole = self._read(slice(None)) if self.block_rows == self.n else None
        low, high = self._extremes(whole)
        size = np.maximum(high, -low)
        if not size[size.argmax()] <= LARGEST_VALUE:  # argmax finds a NaN too.
            finite(X, "X", labels)
            finite(np.asarray(y), "y")
        if not add_ones:
            self._put_constant_first((low == high) & (size > 0))
            low, high, size = low[self.order], high[self.order], size[self.order]
        self._choose_units(low, high - low, size)
        self._whole = None if whole is None else [(slice(None), self._rescale(whole))]

    def blocks(self) -> Iterable[tuple[slice, np.ndarray]]:
        """Each range of rows with its working values, transposed: one row for each column."""
        return self._whole or ((rows, self._rescale(self._read(rows))) for rows in self._ranges())

    def columns(self) -> np.ndarray:
        """All the working columns as one matrix with n rows."""
        return np.hstack([block for _, block in self.blocks()]).T

    def _ranges(self) -> list[slice]:
        return [slice(i, i + self.block_rows) for i in range(0, self.n, self.block_rows)]

    def _read(self, rows: slice) -> np.ndarray:
        part = self._X[rows]
        block = np.empty((self.width, len(part)))
        block[0] = 1.0
        block[self._first : self.p] = part.T
        if self._y is not None:
            block[-1] = self._y[rows]
        return block

    def _extremes(self, whole: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        if whole is None:
            ends = [self._extremes(self._read(rows)) for rows in self._ranges()]
            whole = np.concatenate(ends).T
        return np.minimum.reduce(whole, axis=1), np.maximum.reduce(whole, axis=1)

    def _put_constant_first(self, is_constant: np.ndarray) -> None:
        j = int(is_constant[: self.p].argmax())
        self.has_constant = bool(is_constant[j])
        if j:
            self.order = np.arange(self.width)
            self.order[[0, j]] = j, 0

    def _choose_units(self, low: np.ndarray, extent: np.ndarray, size: np.ndarray) -> None:
        is_far = extent + extent < size if self.has_constant else np.zeros(self.width, dtype=bool)
        is_far[0] = False
        self.is_shifted = True in is_far.tolist()
        if self.is_shifted:
            np.putmask(size, is_far, extent + size * 2.0**-60)  # A constant has no extent.
        size += 1 / LARGEST_VALUE  # A zero column needs a finite scale too.
        self.scale = np.frexp(size)[0] / size
        low = low * self.scale
        self.shift, self.constant = low * is_far, low.item(0)

    def _rescale(self, block: np.ndarray) -> np.ndarray:
        block = block[self.order]
        block *= self.scale[:, None]
        if self.is_shifted:
            block -= self.shift[:, None]
        return block
