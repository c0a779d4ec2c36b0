"""Every route from a response to its residual. In exact arithmetic all but the sketch agree."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.gram import gram_matrix
from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry.bases import NULL_SPACES, column_basis, null_space
from geomreg_edu.geometry.exterior import unit_cross

Route = Callable[[np.ndarray], np.ndarray]

METHODS = ("qr", "normal", "cholesky", "pinv", "svd", "rrqr", "cross", "cross-wedge-qr", "sketch")


class Projector:
    """The projection on the columns of X, built once and applied to any number of responses.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added. If it labels its rows, as pandas does, a response
        that has labels must have the same.
    method : str
        "qr", "normal", "cholesky", "pinv", "svd", "rrqr", "cross", "cross-wedge-qr" or "sketch".
        Only "svd", "rrqr" and "cross-wedge-qr" store more numbers than a few copies of X.
    sketch_size : int, optional
        For "sketch", the number of random mixtures of columns. From the rank of X upwards, and
        so by default, the sketch is exact.
    seed : int
        For "sketch", the seed of those mixtures.

    Attributes
    ----------
    n, rank : int
        The number of rows of X, and its rank.
    """

    def __init__(
        self, X: ArrayLike, *, method: str = "qr", sketch_size: int | None = None, seed: int = 42
    ) -> None:
        validation.require_choice(method, METHODS)
        if sketch_size is not None and method != "sketch":
            raise ValueError("sketch_size applies only to a sketch. Add method='sketch'.")
        design = validation.design_matrix(X)
        if method in NULL_SPACES:
            validation.require_square_fits(len(design))
        qr = QRFactorization(design)
        self.n = len(design)
        self.rank = qr.rank
        self.method = method
        self._row_labels = validation.row_labels(X)
        self._ignores_level = qr.columns.has_constant and method != "sketch"
        if method == "sketch":
            self._route = _remove(_sketch(qr, sketch_size, seed))
        elif method in NULL_SPACES:
            self._route = _keep(null_space(qr, method))
        else:
            self._route = _ROUTES[method](qr)

    def residual(self, y: ArrayLike) -> np.ndarray:
        """(I - P)y, for a vector y or for a matrix with one response in each column."""
        return self._residual(self._responses(y))

    def fitted(self, y: ArrayLike) -> np.ndarray:
        """Py, for a vector y or for a matrix with one response in each column."""
        y = self._responses(y)
        return y - self._residual(y)

    def _residual(self, y: np.ndarray) -> np.ndarray:
        if self._ignores_level:
            # A constant column absorbs the mean, which would otherwise swamp a small residual.
            y = y - y.mean(axis=0)
        return self._route(y)

    def _responses(self, y: ArrayLike) -> np.ndarray:
        values, _ = validation.numbers(y, "y")
        validation.require_rows(self.n, values, "y")
        validation.require_row_labels(self._row_labels, y)
        return validation.finite(values, "y")

    def __repr__(self) -> str:
        return f"Projector(n={self.n}, rank={self.rank}, method={self.method!r})"


def residual(
    X: ArrayLike,
    y: ArrayLike,
    *,
    method: str = "qr",
    sketch_size: int | None = None,
    seed: int = 42,
) -> np.ndarray:
    """The part of y that is perpendicular to every column of X. See `Projector` for the options."""
    return Projector(X, method=method, sketch_size=sketch_size, seed=seed).residual(y)


def projector(X: ArrayLike) -> np.ndarray:
    """The n × n matrix P that projects on the columns of X, which may be dependent."""
    design = validation.design_matrix(X)
    validation.require_square_fits(len(design))
    Q = column_basis(QRFactorization(design))
    return Q @ Q.T


def _remove(Q: np.ndarray) -> Route:
    """Take away the part along orthonormal columns Q."""
    return lambda y: y - Q @ (Q.T @ y)


def _keep(N: np.ndarray) -> Route:
    """Keep only the part along orthonormal columns N."""
    return lambda y: N @ (N.T @ y)


def _by_qr(qr: QRFactorization) -> Route:
    return _remove(column_basis(qr))


def _by_normal_equations(qr: QRFactorization) -> Route:
    X, G = gram_matrix(qr, "normal")
    return lambda y: y - X @ np.linalg.solve(G, X.T @ y)


def _by_cholesky(qr: QRFactorization) -> Route:
    X, G = gram_matrix(qr, "cholesky")
    L = np.linalg.cholesky(G)
    return lambda y: y - X @ np.linalg.solve(L.T, np.linalg.solve(L, X.T @ y))


def _by_pseudoinverse(qr: QRFactorization) -> Route:
    X = qr.independent_columns()
    pseudoinverse = np.linalg.pinv(X, rtol=0)  # The rank is already decided.
    return lambda y: y - X @ (pseudoinverse @ y)


def _by_cross_product(qr: QRFactorization) -> Route:
    n = qr.columns.n
    if qr.rank != n - 1:
        raise ValueError(
            f"The method 'cross' needs a residual space of dimension 1, which takes rank n - 1 = "
            f"{n - 1}, but X has rank {qr.rank}. Use method='cross-wedge-qr' or 'qr'."
        )
    return _keep(unit_cross(qr.independent_columns())[:, None])


def _sketch(qr: QRFactorization, size: int | None, seed: int) -> np.ndarray:
    """An orthonormal basis of XΩ, for Gaussian Ω and columns of equal length."""
    if size is not None:
        validation.require_count(size, "sketch_size", 1)
    # Past the rank, QR would invent directions and take away part of the true residual.
    size = min(size or qr.rank, qr.rank)
    X = qr.columns.matrix()
    X = X[:, X.any(axis=0)]  # A zero column cannot be given length 1.
    omega = np.random.default_rng(seed).standard_normal((size, X.shape[1])).T
    return np.linalg.qr(X / lengths(X) @ omega).Q


_ROUTES = {
    "qr": _by_qr,
    "normal": _by_normal_equations,
    "cholesky": _by_cholesky,
    "pinv": _by_pseudoinverse,
    "cross": _by_cross_product,
}
