"""Every route from a response to its residual. In exact arithmetic all but the sketch agree."""

from collections.abc import Callable
from typing import Any

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.gram import gram_matrix
from geomreg_edu.geometry._kernel.qr import QRFactorization, factorize, lengths
from geomreg_edu.geometry.bases import NULL_SPACES, column_basis, null_space
from geomreg_edu.geometry.exterior import unit_cross

Route = Callable[[np.ndarray], np.ndarray]

METHODS = ("qr", "normal", "cholesky", "pinv", "svd", "rrqr", "cross", "cross-wedge-qr", "sketch")


class Projector:
    """The projection on the columns of X, built once and applied to any number of responses.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added.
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
        self, X: Any, *, method: str = "qr", sketch_size: int | None = None, seed: int = 42
    ) -> None:
        validation.require_choice(method, METHODS)
        if sketch_size is not None and method != "sketch":
            raise ValueError("sketch_size applies only to a sketch. Add method='sketch'.")
        if method in NULL_SPACES:
            validation.require_square_fits(len(validation.table(X)))
        factor = factorize(X)
        self.n, self.rank, self.method = factor.design.n, factor.rank, method
        self._ignores_level = factor.design.has_constant and method != "sketch"
        if method == "sketch":
            self._route = _remove(_sketch(factor, sketch_size, seed))
        elif method in NULL_SPACES:
            self._route = _keep(null_space(factor, method))
        else:
            self._route = _ROUTES[method](factor)

    def residual(self, y: Any) -> np.ndarray:
        """(I - P)y, for a vector y or for a matrix with one response in each column."""
        y = self._responses(y)
        # A constant column absorbs the mean, which would otherwise swamp a small residual.
        return self._route(y - y.mean(axis=0) if self._ignores_level else y)

    def fitted(self, y: Any) -> np.ndarray:
        """Py, for a vector y or for a matrix with one response in each column."""
        y = self._responses(y)
        return y - self.residual(y)

    def _responses(self, y: Any) -> np.ndarray:
        y = validation.finite(validation.numbers(y, "y"), "y")
        validation.require_rows(self.n, y, "y")
        return y

    def __repr__(self) -> str:
        return f"Projector(n={self.n}, rank={self.rank}, method={self.method!r})"


def residual(
    X: Any, y: Any, *, method: str = "qr", sketch_size: int | None = None, seed: int = 42
) -> np.ndarray:
    """The part of y that is perpendicular to every column of X. See `Projector` for the options."""
    validation.require_aligned(X, y)
    return Projector(X, method=method, sketch_size=sketch_size, seed=seed).residual(y)


def projector(X: Any) -> np.ndarray:
    """The n × n matrix P that projects on the columns of X, which may be dependent."""
    validation.require_square_fits(len(validation.table(X)))
    Q = column_basis(factorize(X))
    return Q @ Q.T


def _remove(Q: np.ndarray) -> Route:
    return lambda y: y - Q @ (Q.T @ y)


def _keep(N: np.ndarray) -> Route:
    return lambda y: N @ (N.T @ y)


def _by_qr(factor: QRFactorization) -> Route:
    return _remove(column_basis(factor))


def _by_normal_equations(factor: QRFactorization) -> Route:
    X, G = gram_matrix(factor, "normal")
    return lambda y: y - X @ np.linalg.solve(G, X.T @ y)


def _by_cholesky(factor: QRFactorization) -> Route:
    X, G = gram_matrix(factor, "cholesky")
    L = np.linalg.cholesky(G)
    return lambda y: y - X @ np.linalg.solve(L.T, np.linalg.solve(L, X.T @ y))


def _by_pseudoinverse(factor: QRFactorization) -> Route:
    X = factor.independent_columns()
    pseudoinverse = np.linalg.pinv(X, rtol=0)  # The rank is already decided.
    return lambda y: y - X @ (pseudoinverse @ y)


def _by_cross_product(factor: QRFactorization) -> Route:
    n = factor.design.n
    if factor.rank != n - 1:
        raise ValueError(
            f"The method 'cross' needs a residual space of dimension 1, which takes rank n - 1 = "
            f"{n - 1}, but X has rank {factor.rank}. Use method='cross-wedge-qr' or 'qr'."
        )
    return _keep(unit_cross(factor.independent_columns())[:, None])


def _sketch(factor: QRFactorization, size: int | None, seed: int) -> np.ndarray:
    """An orthonormal basis of XΩ, for Gaussian Ω and columns of equal length."""
    if size is not None:
        validation.require_count(size, "sketch_size", 1)
    # Past the rank, QR would invent directions and take away part of the true residual.
    size = min(size or factor.rank, factor.rank)
    X = factor.design.columns()
    X = X[:, X.any(axis=0)]
    omega = np.random.default_rng(seed).standard_normal((size, X.shape[1])).T
    return np.linalg.qr(X / lengths(X) @ omega).Q


_ROUTES = {
    "qr": _by_qr,
    "normal": _by_normal_equations,
    "cholesky": _by_cholesky,
    "pinv": _by_pseudoinverse,
    "cross": _by_cross_product,
}
