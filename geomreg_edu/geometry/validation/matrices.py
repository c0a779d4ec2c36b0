"""A user's table as a matrix that remembers the names and the precision of its columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from geomreg_edu.geometry.validation import arrays, frames
from geomreg_edu.geometry.validation.arrays import LAST_BIT, Roundoff
from geomreg_edu.geometry.validation.requirements import require_rows
from geomreg_edu.text import counted, quoted


class DesignMatrix:
    """Real numbers with one row for each observation. Every public function takes one as X.

    Attributes
    ----------
    values : ndarray of shape (n, p)
        The user's own array where possible, so of any real type, and not yet known to be finite.
    names : list of str, or None
    roundoff : float, or ndarray of shape (p,)
        The share of a stored number that rounding may have changed. The rank depends on it.
    """

    def __init__(
        self, values: np.ndarray, names: list[str] | None = None, roundoff: Roundoff = LAST_BIT
    ) -> None:
        self.values = values
        self.names = names
        self.roundoff = roundoff

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __len__(self) -> int:
        return len(self.values)

    def finite(self, name: str = "X") -> DesignMatrix:
        """The same as floats, once they are known to hold no NaN or infinity."""
        return DesignMatrix(arrays.finite(self.values, name, self.names), self.names, self.roundoff)

    def rows(self, chosen: np.ndarray) -> DesignMatrix:
        """The same columns, in some of the rows."""
        return DesignMatrix(self.values[chosen], self.names, self.roundoff)

    def with_ones(self) -> DesignMatrix:
        """The same numbers after a ones column."""
        n, p = self.values.shape
        roundoff = np.append(LAST_BIT, np.broadcast_to(self.roundoff, p))
        return DesignMatrix(np.column_stack([np.ones(n), self.values]), None, roundoff)

    def renamed(self, names: Iterable[object]) -> DesignMatrix:
        """The same columns under new names, given in their order."""
        new = [str(name) for name in names]
        width = self.values.shape[1]
        if len(new) != width:
            sizes = f"{counted(width, 'column')} but {counted(len(new), 'name')}"
            raise ValueError(f"X has {sizes}. Give a list with one for each.")
        own = self.names or new
        for old_name, new_name in zip(own, new, strict=True):
            if new_name != old_name and new_name in own:
                raise ValueError(
                    f"`names` would call the column {quoted(old_name)} {quoted(new_name)}, which "
                    "is the name of another. Leave out `names`; to reorder columns, pass X[names]."
                )
        return DesignMatrix(self.values, new, self.roundoff)


def design_matrix(X: object, name: str = "X") -> DesignMatrix:
    """Read whatever a user passed as a table. A flat list is one column."""
    if isinstance(X, DesignMatrix):
        return X
    values, roundoff = arrays.numbers(X, name)
    if values.ndim == 1:
        values = values[:, None]
    return DesignMatrix(values, frames.column_names(X), roundoff)


def observations(X: object, y: object) -> tuple[DesignMatrix, np.ndarray]:
    """The predictors and the response, checked to describe the same rows."""
    predictors = design_matrix(X)
    response = arrays.vector(y, "y")
    require_rows(len(predictors.values), response, "y")
    frames.require_row_labels(frames.row_labels(X), y)
    return predictors, response


def finite_observations(X: object, y: object) -> tuple[DesignMatrix, np.ndarray]:
    """`observations`, as finite floats."""
    predictors, response = observations(X, y)
    return predictors.finite(), arrays.finite(response, "y")


def side_by_side(vectors: Sequence[object]) -> DesignMatrix:
    """Equally long vectors as the columns of a finite matrix."""
    if not vectors:
        raise ValueError("Give at least one vector. For the columns of a matrix, pass *X.T.")
    columns, roundoffs = [], []
    for j, vector in enumerate(vectors, start=1):
        name = f"Vector {j}"
        values, roundoff = arrays.numbers(vector, name)
        columns.append(arrays.finite(arrays.single_column(values, name), name))
        roundoffs.append(roundoff)
        require_rows(len(columns[0]), values, name.lower(), other="Vector 1")
    frames.require_aligned(*vectors, names="The vectors")
    return DesignMatrix(np.column_stack(columns), roundoff=np.hstack(roundoffs))
