"""How close the columns of a design come to being dependent."""

import math
from typing import Any

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import QRFactorization, factorize, lengths


def log_polar_sine(X: Any, *, center: bool = False) -> float:
    """The natural logarithm of `polar_sine`; -inf for dependent columns.

    It still tells designs apart when the GMI has rounded to 1.
    """
    factor, R = _directions(X, center)
    if factor.dependence is not None:
        return -math.inf
    # The product of the sines of each column's angle to the span of the columns before it.
    sines, squared_cosines = np.abs(R.diagonal()), lengths(np.triu(R, 1)) ** 2
    is_wide = squared_cosines < 0.5  # A sine near 1 is known better through its cosine.
    return float(np.log1p(-squared_cosines[is_wide]).sum() / 2 + np.log(sines[~is_wide]).sum())


def polar_sine(X: Any, *, center: bool = False) -> float:
    """The volume of the box spanned by the columns of X, once each has length 1.

    Parameters
    ----------
    X : array_like of shape (n, p)
        Taken as given: no ones column is added. No column may be zero.
    center : bool
        Subtract each column's mean first. Then no column may be constant.
    """
    return math.exp(log_polar_sine(X, center=center))


def gmi(X: Any, *, center: bool = False) -> float:
    """The Geometric Multicollinearity Index, 1 - `polar_sine`, with the same parameters.

    It is 0 for perpendicular columns and 1 for dependent ones.

    Examples
    --------
    >>> round(gmi([[1, 1], [0, 1]]), 4)
    0.2929
    """
    return 0.0 - math.expm1(log_polar_sine(X, center=center))


def jittered_gmi(X: Any, *, jitter: float = 1e-12, center: bool = False) -> float:
    """The paper's variant of `gmi`, which adds `jitter` to the diagonal of XᵀX.

    It is a different quantity: it depends on units, stays below 1 for dependent columns, and
    counts a zero column as perpendicular to the rest.
    """
    validation.require_amount(jitter, "jitter")
    X = validation.matrix(X)
    validation.require_count(X.shape[1], "The number of columns", 1, validation.LARGEST_SQUARE)
    # These extra rows add the jitter to XᵀX without forming it, so rounding cannot swallow it.
    extra_rows = math.sqrt(jitter) * np.eye(X.shape[1])
    return gmi(np.vstack([centered(X) if center else X, extra_rows]))


def vif(X: Any) -> np.ndarray:
    """The variance inflation factor 1 / (1 - R²ⱼ) of each column, after centring.

    It is inf for a column that is a combination of the others and a constant, and NaN for a
    constant column, such as the ones column.
    """
    factor = factorize(X, add_ones=True)
    spread = lengths(factor.R[1:, 1:])
    factors = np.maximum((spread * lengths(factor.R_inv[1:].T)) ** 2, 1.0)
    if factor.dependence is not None:
        factors[factor.dependence.involved()[1:]] = np.inf
        factors[spread <= factor.noise[1:]] = np.nan
    return factors


def condition_number(X: Any, *, center: bool = False, scale: bool = True) -> float:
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
    factor, R = _triangle(X, center)
    if factor.dependence is not None:
        return math.inf
    R = R / lengths(R) if scale else R / factor.design.scale[int(center) :]
    # The smallest singular value is found more accurately as the largest of the inverse.
    return float(np.linalg.norm(R, 2)) * float(np.linalg.norm(np.linalg.inv(R), 2))


def centered(X: np.ndarray) -> np.ndarray:
    """Each column less its mean. The first subtraction keeps a far origin out of the mean."""
    X = X - X[0]
    return X - X.mean(axis=0)


def _triangle(X: Any, center: bool) -> tuple[QRFactorization, np.ndarray]:
    """A triangle with the same angles as the columns. Centring is projecting out the ones."""
    factor = factorize(X, add_ones=bool(center))
    if center and factor.design.p == 1:
        raise ValueError("X has no columns. Give at least one.")
    return factor, factor.R[1:, 1:] if center else factor.unshifted_triangle()


def _directions(X: Any, center: bool) -> tuple[QRFactorization, np.ndarray]:
    """`_triangle` with columns of length 1."""
    factor, R = _triangle(X, center)
    size = lengths(R)
    has_no_direction = size <= factor.noise[1:] if center else (size == 0)[factor.design.order]
    if has_no_direction.any():
        j, names = int(has_no_direction.argmax()), validation.column_names(X)
        fault = "is constant, and so zero once centred" if center else "is zero"
        raise ValueError(
            f"Column {repr(names[j]) if names else j} of X {fault}. It has no direction, so the "
            "polar sine and the GMI are undefined. Drop that column."
        )
    return factor, R / size
