"""The Gram matrix XᵀX, for the methods that go through it."""

import numpy as np

from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths

# Past this condition number, rounding the Gram matrix can make it singular.
LARGEST_CONDITION = 1 / np.finfo(float).eps


def gram_matrix(qr: QRFactorization, method: str) -> tuple[np.ndarray, np.ndarray]:
    """The scaled columns and their Gram matrix, once it is known to be positive definite."""
    columns = qr.columns
    needs = f"The method {method!r} needs XᵀX to be positive definite (invertible)"
    if qr.rank < columns.p:
        raise ValueError(
            f"{needs}, which takes full column rank, but X has rank {qr.rank} with "
            f"{columns.p} columns. Use method='qr'."
        )
    R = qr.unshifted_triangle()
    condition = np.linalg.cond(R / lengths(R)) ** 2
    if condition > LARGEST_CONDITION / columns.p:
        raise ValueError(
            f"{needs}, but with a condition number of {condition:.0e} it is singular to working "
            "precision. Use method='qr'."
        )
    X = columns.matrix() + columns.shift
    return X, X.T @ X
