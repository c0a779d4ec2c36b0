"""The Gram matrix XᵀX, for the methods that go through it."""

import numpy as np

from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths

# Past this condition number, rounding the Gram matrix can make it singular.
LARGEST_CONDITION = 1 / np.finfo(float).eps


def gram_matrix(factor: QRFactorization, method: str) -> tuple[np.ndarray, np.ndarray]:
    """The scaled columns and their Gram matrix, once it is known to be positive definite."""
    design = factor.design
    needs = f"The method {method!r} needs XᵀX to be positive definite (invertible)"
    if factor.rank < design.p:
        raise ValueError(
            f"{needs}, which takes full column rank, but X has rank {factor.rank} with "
            f"{design.p} columns. Use method='qr'."
        )
    R = factor.unshifted_triangle()
    condition = np.linalg.cond(R / lengths(R)) ** 2
    if condition > LARGEST_CONDITION / design.p:
        raise ValueError(
            f"{needs}, but with a condition number of {condition:.0e} it is singular to working "
            "precision. Use method='qr'."
        )
    X = design.columns() + design.shift
    return X, X.T @ X
