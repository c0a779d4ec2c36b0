"""Which columns are combinations of which others, and the shortest coefficients that result."""

from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry._kernel.scaling import ScaledColumns

# A difference this much smaller than its terms is rounding error.
CANCELLED = 1e-13


class Dependence(NamedTuple):
    """``X[:, dropped] == X[:, kept] @ weights``, for the scaled columns at their own origins."""

    kept: np.ndarray
    dropped: np.ndarray
    weights: np.ndarray
    # The part of the constant column's weights that was put down to rounding.
    constant_rounding: np.ndarray

    def involved(self) -> np.ndarray:
        """For each column, whether it is a combination of the others."""
        flags = np.ones(len(self.kept) + len(self.dropped), dtype=bool)
        flags[self.kept] = self.weights.any(axis=1)
        return flags

    def shortest(self, coef: np.ndarray, scale: np.ndarray) -> np.ndarray:
        """Of all coefficients with the same fit as `coef`, the shortest in the caller's units."""
        shared = self.weights.any(axis=1)
        columns = np.concatenate([self.kept[shared], self.dropped])
        M = np.hstack([np.eye(shared.sum()), self.weights[shared]]) / scale[columns]
        shortest = coef * scale
        shortest[columns] = _least_norm(M, coef[self.kept[shared]])
        rounding = self.constant_rounding @ (shortest / scale)[self.dropped]
        shortest[0] -= rounding * scale[0]
        return shortest


def _least_norm(M: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The shortest b with Mb = target, for columns of M that may differ hugely in size.

    Gauss-Jordan elimination on the largest entries turns M into [I W] with W of modest size.
    After that the textbook formula Mᵀ(MMᵀ)⁻¹ is safe.
    """
    A, waiting = np.column_stack([M, target]), np.ones((len(M), 1), dtype=bool)
    while waiting.any():
        i, j = np.unravel_index(np.abs(A[:, :-1] * waiting).argmax(), M.shape)
        row = A[i] / A[i, j]
        removed = np.outer(A[:, j], row)
        A -= removed
        A[:, :-1][np.abs(A[:, :-1]) < CANCELLED * np.abs(removed[:, :-1])] = 0
        A[i], waiting[i] = row, False
    M, target = A[:, :-1], A[:, -1]
    return M.T @ np.linalg.solve(M @ M.T, target)


def find_dependence(
    R: np.ndarray, noise: np.ndarray, arithmetic_noise: np.ndarray, design: ScaledColumns
) -> Dependence:
    """Split the columns of the triangle R into a basis and the rest."""
    kept, weights, heights = _choose_basis(R, noise, design.has_constant)
    dropped = np.setdiff1d(np.arange(design.p), kept)
    weights = weights[:, dropped]

    # A weight is zero if an error the size of what is left over could have produced it.
    slack = np.minimum(
        noise[dropped] + noise[kept] @ np.abs(weights),
        arithmetic_noise[dropped]
        + arithmetic_noise[kept] @ np.abs(weights)
        + 10 * heights[dropped],
    )
    inverse = np.linalg.inv(np.linalg.qr(R[:, kept], mode="r"))
    doubt = np.outer(np.linalg.norm(inverse, axis=1), slack)
    weights[np.abs(weights) <= doubt] = 0

    rounding = np.zeros(len(dropped))
    if design.is_shifted:  # Undo the shifts, which only the constant column feels.
        offset = design.shift / design.constant
        weights[0] += offset[dropped] - offset[kept] @ weights
        constant_doubt = doubt[0] + np.abs(offset[kept]) @ (doubt * (weights != 0))
        rounding = weights[0] * (np.abs(weights[0]) <= constant_doubt)
        weights[0] -= rounding

    return Dependence(kept, dropped, weights, rounding)


def _choose_basis(
    R: np.ndarray, noise: np.ndarray, has_constant: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gram-Schmidt that always takes next the column standing furthest above its noise.

    Returns the chosen columns, every column's weights on them, and its distance from their span.
    """
    rest, weights = R.copy(), np.zeros(R.shape)
    kept: list[int] = []
    while True:
        found = weights[: len(kept)]
        heights = np.sqrt(np.einsum("ij,ij->j", rest, rest))
        clearance = heights / (noise + noise[kept] @ np.abs(found) + np.finfo(float).tiny)
        j = 0 if has_constant and not kept else int(clearance.argmax())
        if clearance[j] <= 1 or len(kept) == len(R):
            return np.sort(kept).astype(int), found[np.argsort(kept)], heights
        shares = rest[:, j] @ rest / heights[j] ** 2
        rest -= np.outer(rest[:, j], shares)
        found -= np.outer(found[:, j], shares)
        weights[len(kept)] = shares
        kept.append(j)
