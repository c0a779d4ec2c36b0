"""How close the columns of a design come to being dependent."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import QRFactorization, factorize, lengths


def log_polar_sine(X: ArrayLike, *, center: bool = False) -> float:
    """The natural logarithm of `polar_sine`; -inf for dependent columns.

    It still tells designs apart when the GMI has rounded to 1.
    """
    design = validation.design_matrix(X)
    qr, R = _triangle(design, center)
    _require_directions(qr, R, center, design.names)
    if qr.dependence is not None:
        return -math.inf

    # The polar sine is the product of the sines of each column's angle to those before it.
    R = R / lengths(R)
    sines = np.abs(R.diagonal())
    squared_cosines = lengths(np.triu(R, 1)) ** 2
    is_wide = squared_cosines < 0.5  # A sine near 1 is known better through its cosine.
    log_wide_sines = np.log1p(-squared_cosines[is_wide]) / 2
    log_narrow_sines = np.log(sines[~is_wide])
    return float(log_wide_sines.sum() + log_narrow_sines.sum())


def polar_sine(X: ArrayLike, *, center: bool = False) -> float:
    """The volume of the box spanned by the columns of X, once each has length 1.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added. No column may be zero.
    center : bool
        Subtract each column's mean first. Then no column may be constant.
    """
    return math.exp(log_polar_sine(X, center=center))


def gmi(X: ArrayLike, *, center: bool = False) -> float:
    """The Geometric Multicollinearity Index, 1 - `polar_sine`, with the same parameters.

    It is 0 for perpendicular columns and 1 for dependent ones.

    Examples
    --------
    >>> round(gmi([[1, 1], [0, 1]]), 4)
    0.2929
    """
    return 0.0 - math.expm1(log_polar_sine(X, center=center))


def jittered_gmi(X: ArrayLike, *, jitter: float = 1e-12, center: bool = False) -> float:
    """The paper's variant of `gmi`, which adds `jitter` to the diagonal of XᵀX.

    It is a different quantity: it depends on units, stays below 1 for dependent columns, and
    counts a zero column as perpendicular to the rest.
    """
    validation.require_amount(jitter, "jitter")
    X = validation.design_matrix(X).finite().values
    p = X.shape[1]
    validation.require_count(p, "The number of columns", 1, validation.LARGEST_SQUARE)
    # These extra rows add the jitter to XᵀX without forming it, so rounding cannot swallow it.
    extra_rows = math.sqrt(jitter) * np.eye(p)
    return gmi(np.vstack([centered(X) if center else X, extra_rows]))


def vif(X: ArrayLike) -> np.ndarray:
    """The variance inflation factor 1 / (1 - R²ⱼ) of each column, after centring.

    It is inf for a column that is a combination of the others and a constant, and NaN for a
    constant column, such as the ones column.
    """
    return inflation_factors(factorize(X, add_ones=True))


def inflation_factors(qr: QRFactorization) -> np.ndarray:
    """`vif`, of columns that are already factored after a ones column.

    Row j of R⁻¹ has the length 1 / ‖rⱼ‖, where rⱼ is what the other columns leave of column j.
    """
    centered_lengths = lengths(qr.R[1:, 1 : qr.columns.p])
    factors = np.maximum((centered_lengths * lengths(qr.R_inv[1:].T)) ** 2, 1.0)
    if qr.dependence is not None:
        factors[qr.dependence.involved()[1:]] = np.inf
        factors[centered_lengths <= qr.noise[1:]] = np.nan
    return factors


def condition_number(X: ArrayLike, *, center: bool = False, scale: bool = True) -> float:
    """The largest singular value of X over the smallest; inf for dependent columns.

    Its square is the condition number of XᵀX. The paper's κ is that square with ``center=True``.

    Parameters
    ----------
    X : array_like of shape (n, p)
    center : bool
        Subtract each column's mean first.
    scale : bool
        Give each column length 1 first, so that units do not matter.
    """
    qr, R = _triangle(X, center)
    if qr.dependence is not None:
        return math.inf
    kernel_scale = qr.columns.scale[1:] if center else qr.columns.scale
    R = R / lengths(R) if scale else R / kernel_scale
    # The smallest singular value is found more accurately through the largest of the inverse.
    return float(np.linalg.norm(R, 2)) * float(np.linalg.norm(np.linalg.inv(R), 2))


def centered(X: np.ndarray) -> np.ndarray:
    """Each column less its mean. The first subtraction keeps a far origin out of the mean."""
    X = X - X[0]
    return X - X.mean(axis=0)


def _triangle(X: ArrayLike, center: bool) -> tuple[QRFactorization, np.ndarray]:
    """A triangle with the same angles as the columns. Centring is projecting out the ones."""
    qr = factorize(X, add_ones=bool(center))
    if not center:
        return qr, qr.unshifted_triangle()
    if qr.columns.p == 1:
        raise ValueError("X has no columns. Give at least one.")
    return qr, qr.R[1:, 1:]


def _require_directions(
    qr: QRFactorization, R: np.ndarray, center: bool, names: list[str] | None
) -> None:
    if center:
        is_zero = lengths(R) <= qr.noise[1:]
        fault = "is constant, and so zero once centred"
    else:
        is_zero = qr.columns.reordered(lengths(R) == 0)
        fault = "is zero"
    if is_zero.any():
        j = int(is_zero.argmax())
        raise ValueError(
            f"Column {repr(names[j]) if names else j} of X {fault}. It has no direction, so the "
            "polar sine and the GMI are undefined. Drop that column."
        )
