"""The triangle R of Z = QR, without Q and without holding more than a block of Z.

Householder reflections always work, but go one column at a time. Matrix products are several
times faster, and RᵀR = ZᵀZ gives R from one of them by Cholesky. That loses digits in proportion
to the largest variance inflation, so unless it is small the step is repeated on the nearly
orthonormal columns ZR⁻¹, which wins the digits back ("CholeskyQR2").
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import islice

import numpy as np

from geomreg_edu.geometry._kernel.scaling import ScaledColumns

# Up to this many entries, reflections are the faster way.
SMALL = 8192
# The variance inflation at which a Cholesky step loses one digit, and too many to win back.
HARMLESS, HOPELESS = 16, 1e10


def triangle(design: ScaledColumns) -> np.ndarray:
    """R for the design's columns, with Qᵀy beside it if there is a response."""
    R = None
    if design.n * design.width > SMALL and design.n > design.p:
        R = _by_products(design)
    if R is None:
        parts = [_by_reflections(block.T) for _, block in design.blocks()]
        R = _by_reflections(np.vstack(parts)) if len(parts) > 1 else parts[0]
    return R[: design.p]


def _by_reflections(A: np.ndarray) -> np.ndarray:
    if A.size > SMALL:
        return np.asarray(np.linalg.qr(A, mode="r"))
    packed = np.linalg.qr(A, mode="raw")[0].T[: A.shape[1]]
    return packed * _upper_ones(*packed.shape)


@lru_cache(maxsize=8)
def _upper_ones(rows: int, columns: int) -> np.ndarray:
    """Multiplying by this does the work of ``np.triu`` in a fraction of the time."""
    return np.triu(np.ones((rows, columns)))


def _by_products(design: ScaledColumns) -> np.ndarray | None:
    """None if the columns are too nearly dependent."""
    guess = None
    if design.n > design.block_rows:  # The first block usually has much the same R as the whole.
        guess, inflation = _cholesky_step(islice(design.blocks(), 1), design.p, None)
        if not HARMLESS < inflation <= HOPELESS:
            guess = None
    for _ in range(3):
        guess, inflation = _cholesky_step(design.blocks(), design.p, guess)
        if inflation <= HARMLESS:
            return guess
        if inflation > HOPELESS:
            break
    return None


def _cholesky_step(
    blocks: Iterable[tuple[slice, np.ndarray]], p: int, guess: np.ndarray | None
) -> tuple[np.ndarray | None, float]:
    """Improve a guess at R, and report the variance inflation that the guess left."""
    columns = (block for _, block in blocks)
    if guess is not None:
        W = np.eye(guess.shape[1])  # The response passes through unchanged.
        W[:p, :p] = np.linalg.inv(guess[:, :p])
        columns = (W.T @ block for block in columns)
    G = reduce(np.add, (block @ block.T for block in columns))
    try:
        R = np.linalg.cholesky(G[:p, :p], upper=True)
    except np.linalg.LinAlgError:
        return None, np.inf
    T = np.linalg.inv(R)
    inflation = (G.diagonal()[:p] * np.vecdot(T, T)).max()
    return np.hstack([R if guess is None else R @ guess[:, :p], T.T @ G[:p, p:]]), inflation
