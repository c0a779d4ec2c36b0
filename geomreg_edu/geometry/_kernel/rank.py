"""Which columns are combinations of which others, to within their rounding errors."""

from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry._kernel.scaling import ScaledColumns

# Arithmetic, ours or the user's, is taken to have changed a column by this share of its length.
RANK_TOLERANCE = 1e-13


class Dependence(NamedTuple):
    """``X[:, dropped] == X[:, kept] @ weights``, for the scaled columns at their own origins.

    Attributes
    ----------
    weights
        With exact zeros for those that could be rounding error.
    constant_rounding
        The part of the constant column's weights that was put down to rounding.
    working_weights
        The weights as they were found: for the shifted columns, and with none set to zero.
    """

    kept: np.ndarray
    dropped: np.ndarray
    weights: np.ndarray
    constant_rounding: np.ndarray
    working_weights: np.ndarray

    def involved(self) -> np.ndarray:
        """For each column, whether it is a combination of the others."""
        flags = np.ones(len(self.kept) + len(self.dropped), dtype=bool)
        flags[self.kept] = self.weights.any(axis=1)
        return flags

    def null_vectors(self, weights: np.ndarray) -> np.ndarray:
        """For each dropped column, the combination of all the columns that comes to zero."""
        N = np.zeros((len(self.kept) + len(self.dropped), len(self.dropped)))
        N[self.kept] = weights
        N[self.dropped, np.arange(len(self.dropped))] = -1
        return N


def find_dependence(R: np.ndarray, noise: np.ndarray, columns: ScaledColumns) -> Dependence:
    """Split the columns of the triangle R into a basis and the rest."""
    kept, all_weights, heights = _choose_basis(R, noise, columns.has_constant)
    dropped = np.setdiff1d(np.arange(columns.p), kept)
    working_weights = all_weights[:, dropped]

    def error_of_relations(error_of_columns: np.ndarray) -> np.ndarray:
        return error_of_columns[dropped] + error_of_columns[kept] @ np.abs(working_weights)

    # The stored numbers may be exact after all. What a relation leaves over shows if they are.
    arithmetic_noise = RANK_TOLERANCE * np.linalg.norm(R, axis=0)
    observed_error = error_of_relations(arithmetic_noise) + 10 * heights[dropped]
    error = np.minimum(error_of_relations(noise), observed_error)

    # A weight is zero if an error of that size could have produced it.
    R_inv = np.linalg.inv(np.linalg.qr(R[:, kept], mode="r"))
    tolerance = np.outer(np.linalg.norm(R_inv, axis=1), error)
    is_real = np.abs(working_weights) > tolerance
    weights = np.where(is_real, working_weights, 0.0)

    rounding = np.zeros(len(dropped))
    if columns.is_shifted:  # Undo the shifts, which only the constant column feels.
        offset = columns.shift / columns.constant
        weights[0] += offset[dropped] - offset[kept] @ weights
        constant_tolerance = tolerance[0] + np.abs(offset[kept]) @ np.where(is_real, tolerance, 0.0)
        rounding = np.where(np.abs(weights[0]) <= constant_tolerance, weights[0], 0.0)
        weights[0] -= rounding

    return Dependence(kept, dropped, weights, rounding, working_weights)


def _choose_basis(
    R: np.ndarray, noise: np.ndarray, has_constant: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gram-Schmidt that always takes next the column standing furthest above its noise.

    Returns the chosen columns, every column's weights on them, and its distance from their span.
    """
    rest = R.copy()
    all_weights = np.zeros(R.shape)
    kept: list[int] = []
    while True:
        weights = all_weights[: len(kept)]
        heights = np.sqrt(np.einsum("ij,ij->j", rest, rest))
        noise_in_height = noise + noise[kept] @ np.abs(weights) + np.finfo(float).tiny
        clearance = heights / noise_in_height
        j = 0 if has_constant and not kept else int(clearance.argmax())
        if clearance[j] <= 1 or len(kept) == len(R):
            return np.sort(kept).astype(int), weights[np.argsort(kept)], heights

        shares = rest[:, j] @ rest / heights[j] ** 2
        rest -= np.outer(rest[:, j], shares)
        weights -= np.outer(weights[:, j], shares)
        all_weights[len(kept)] = shares
        kept.append(j)
