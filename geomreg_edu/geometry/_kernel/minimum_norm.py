"""Of all the coefficients that give one fit, the shortest."""

import numpy as np

from geomreg_edu.geometry._kernel.rank import Dependence

# A difference this much smaller than its terms is rounding error.
CANCELLED = 1e-13


def minimum_norm(coef: np.ndarray, dependence: Dependence, scale: np.ndarray) -> np.ndarray:
    """The shortest in the caller's units that fit as `coef` does on the scaled columns."""
    is_shared = dependence.weights.any(axis=1)
    shared = dependence.kept[is_shared]
    involved = np.concatenate([shared, dependence.dropped])
    # Each column of M is an involved column, written as a combination of the shared ones.
    M = np.hstack([np.eye(len(shared)), dependence.weights[is_shared]]) / scale[involved]

    shortest = coef * scale
    shortest[involved] = _shortest_solution(M, coef[shared])
    rounding = dependence.constant_rounding @ (shortest / scale)[dependence.dropped]
    shortest[0] -= rounding * scale[0]
    return shortest


def _shortest_solution(M: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The shortest b with Mb = target, for columns of M that may differ hugely in size.

    Gauss-Jordan elimination on the largest entries turns M into [I W] with W of modest size.
    After that the textbook formula Mᵀ(MMᵀ)⁻¹ is safe.
    """
    augmented = np.column_stack([M, target])
    M = augmented[:, :-1]  # A view, which follows the elimination.
    is_waiting = np.ones((len(M), 1), dtype=bool)
    while is_waiting.any():
        candidates = np.where(is_waiting, np.abs(M), 0.0)
        i, j = np.unravel_index(candidates.argmax(), M.shape)
        pivot_row = augmented[i] / augmented[i, j]
        removed = np.outer(augmented[:, j], pivot_row)
        augmented -= removed
        M[np.abs(M) < CANCELLED * np.abs(removed[:, :-1])] = 0
        augmented[i] = pivot_row
        is_waiting[i] = False
    return M.T @ np.linalg.solve(M @ M.T, augmented[:, -1])
