"""The box whose edges are given vectors: its volume, its shadows and its normal."""

from __future__ import annotations

import math
import sys
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.gram import gram_matrix
from geomreg_edu.geometry._kernel.qr import QRFactorization, factorize, lengths

# The entries of all the minors of one wedge product may fill 400 MB.
LARGEST_WEDGE = 50_000_000


def volume(X: ArrayLike, *, method: str = "qr") -> float:
    """The volume of the box whose edges are the columns of X: the root of det(XᵀX).

    Parameters
    ----------
    X : array_like of shape (n, p)
    method : {"qr", "cholesky"}
        Which triangle's diagonal to multiply. QR gives 0 for dependent columns. Cholesky refuses
        them, and loses twice as many digits on nearly dependent ones.
    """
    return _product(_heights(factorize(X), method), "volume", "log_volume(X)")


def log_volume(X: ArrayLike, *, method: str = "qr") -> float:
    """The natural logarithm of `volume`, which cannot overflow; -inf for dependent columns."""
    heights = _heights(factorize(X), method)
    return float(np.log(heights).sum()) if heights.all() else -math.inf


def cross(*vectors: ArrayLike) -> np.ndarray:
    """The cross product of n - 1 vectors in Rⁿ.

    It is perpendicular to each, its length is the volume of their box, and its dot product with
    any z is the determinant of those columns followed by z. It is zero if they are dependent.

    Examples
    --------
    >>> cross([1, 1, 1], [2, 3, 5])
    array([ 2., -3.,  1.])
    """
    X = validation.side_by_side(vectors)
    n, count = X.values.shape
    if count != n - 1:
        raise ValueError(
            f"A cross product in R^{n} takes n - 1 = {n - 1} vectors, not {count}. "
            "For the directions perpendicular to any set of columns, use residual_basis(X)."
        )
    qr = factorize(X)
    size = _product(_heights(qr, "qr"), "cross product", "residual_basis(X) for its direction")
    direction = unit_cross(qr.columns.matrix())
    if qr.columns.constant_position != 0:  # The kernel swapped two columns, which turns the sign.
        direction = -direction
    return _keep_whole(size * direction, X.values)


def unit_cross(X: np.ndarray) -> np.ndarray:
    """The direction of the cross product of the n - 1 columns of X.

    One QR factorisation does the work of n minors, and cannot overflow.
    """
    u = np.linalg.qr(X, mode="complete").Q[:, -1]
    return u * np.linalg.slogdet(np.column_stack([X, u])).sign


def wedge(*vectors: ArrayLike) -> np.ndarray:
    """The wedge product of k vectors in Rⁿ, as its k × k minors in lexicographic order.

    Each is the signed volume of the box's shadow on k of the axes. The length of the result is
    the volume of the box itself.

    Examples
    --------
    >>> wedge([1, 1, 1], [2, 3, 5])
    array([1., 3., 2.])
    """
    X = validation.side_by_side(vectors)
    n, k = X.values.shape
    count = math.comb(n, k)
    if count * k * k > LARGEST_WEDGE:
        raise ValueError(
            f"The wedge product of {k} vectors in R^{n} has too many components to hold in "
            "memory. For its length, use volume(X)."
        )
    size = _product(_heights(factorize(X), "qr"), "wedge product", "other units")
    if size == 0:
        return np.zeros(count)
    axes = np.fromiter(combinations(range(n), k), dtype=(np.intp, k), count=count)
    return _keep_whole(np.linalg.det(X.values[axes]), X.values)


def _heights(qr: QRFactorization, method: str) -> np.ndarray:
    """Each edge's distance from the span of the edges before it."""
    validation.require_choice(method, ("qr", "cholesky"))
    if method == "cholesky":
        _, G = gram_matrix(qr, method)
        triangle = np.linalg.cholesky(G)
    elif qr.dependence is None:
        triangle = qr.R
    else:
        return np.zeros(qr.columns.p)
    return np.abs(triangle.diagonal()) / qr.columns.scale


def _product(heights: np.ndarray, what: str, instead: str) -> float:
    """Multiply with the exponent kept apart, so that only the final result can overflow."""
    fraction = 1.0
    exponent = 0
    for height in heights.tolist():
        fraction, carried = math.frexp(fraction * height)
        exponent += carried
    if fraction and not sys.float_info.min_exp <= exponent <= sys.float_info.max_exp:
        raise ValueError(
            f"The {what} is about 1e{exponent * math.log10(2):.0f} in size, beyond the range of "
            f"a float. Use {instead}."
        )
    return math.ldexp(fraction, exponent)


def _keep_whole(minors: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Minors of whole numbers are whole; round them if their error is surely below one half."""
    is_small = np.abs(X).max() < 1e12 and np.log10(lengths(X) + 1).sum() < 12
    if is_small and (np.round(X) == X).all():
        minors = np.round(minors)
    return minors + 0.0  # Adding zero turns -0.0 into 0.0.
