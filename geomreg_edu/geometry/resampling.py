"""The paper's two experiments on real data: cross-validation and coefficient stability."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry import validation
from geomreg_edu.geometry.collinearity import centered, vif
from geomreg_edu.geometry.intercept import Intercept, find_intercept
from geomreg_edu.geometry.regression import Fit, NotEstimableError


class CrossValidation(NamedTuple):
    """The result of `cross_validate`: means over the folds, and each fold's figures and rows."""

    mse: float
    r2: float
    fold_mse: np.ndarray
    fold_r2: np.ndarray
    folds: list[np.ndarray]

    def __repr__(self) -> str:
        return f"CrossValidation(mse={self.mse:.6g}, r2={self.r2:.6g}, {len(self.folds)} folds)"


class Stability(NamedTuple):
    """The result of `coefficient_stability`: each slope's standard deviation, and their median."""

    median_sd: float
    sd: np.ndarray


def cross_validate(
    X: ArrayLike, y: ArrayLike, *, folds: int = 5, seed: int = 42, intercept: bool = True
) -> CrossValidation:
    """Predict each fold of shuffled rows from the others. The defaults are the paper's.

    A fold's R² is measured about that fold's own mean, and is NaN if its responses are all equal.
    If the other folds do not determine a row's prediction, as when a dummy varies in that fold
    alone, the call is refused.

    Parameters
    ----------
    X, y, intercept
        As in `fit`.
    folds : int
        The number of parts, from 2 to n.
    seed : int
        The seed of the shuffle.
    """
    design, y = validation.finite_observations(X, y)
    validation.require_count(folds, "folds", 2, len(y))
    # Decided on all the rows: a dummy may hold only ones in the rows that are left to train on.
    ones = find_intercept(design, intercept)
    shuffled = np.random.default_rng(seed).permutation(len(y))
    parts = np.array_split(shuffled, folds)

    mse = np.empty(folds)
    r2 = np.empty(folds)
    for i, held_out in enumerate(parts):
        errors = y[held_out] - _predict_from_the_rest(design, y, ones, held_out)
        mse[i] = np.mean(errors**2)
        variance = np.mean(centered(y[held_out]) ** 2)
        r2[i] = 1 - mse[i] / variance if variance else np.nan
    return CrossValidation(float(mse.mean()), float(r2.mean()), mse, r2, parts)


def _predict_from_the_rest(
    X: validation.DesignMatrix, y: np.ndarray, intercept: Intercept, held_out: np.ndarray
) -> np.ndarray:
    is_training = np.ones(len(y), dtype=bool)
    is_training[held_out] = False
    model = Fit(X.rows(is_training), y[is_training], intercept)
    try:
        return model.predict(X.rows(held_out))
    except NotEstimableError as error:
        raise ValueError(
            f"Row {held_out[error.row]} cannot be predicted from the rows outside its fold. In "
            f"those, {error.cause}, and this row departs from that. Drop the row or a column, "
            "or merge a rare category with another."
        ) from None


def coefficient_stability(
    X: ArrayLike, y: ArrayLike, *, trials: int = 100, noise: float = 0.01, seed: int = 42
) -> Stability:
    """Refit with noise added to y, and see how the standardised predictors' slopes vary.

    The defaults are the paper's. Slope j's figure estimates noise · std(y) · sqrt(VIFⱼ / n).
    Like the VIF, it is inf for a column that is a combination of the others.

    Parameters
    ----------
    X, y : array_like
        As in `fit`, with no constant column: an intercept is always fitted.
    trials : int
        The number of refits.
    noise : float
        The standard deviation of the Gaussian noise, as a share of that of y.
    seed : int
        The seed of the noise.
    """
    validation.require_count(trials, "trials", 2)
    validation.require_amount(noise, "noise")
    design, y = validation.finite_observations(X, y)
    inflation = vif(design)
    if not len(inflation) or np.isnan(inflation).any():
        raise ValueError("X needs columns that vary, to standardise them. Drop any constant one.")

    y = centered(y)
    noise_sd = noise * y.std()
    rng = np.random.default_rng(seed)
    slopes = np.empty((trials, len(inflation)))
    for trial in range(trials):
        noisy_y = y + rng.normal(0, noise_sd, len(y))
        slopes[trial] = Fit(design, noisy_y, Intercept(is_wanted=True)).coef[1:]

    standardised_slopes = slopes * _standard_deviations(design.values)
    sd = standardised_slopes.std(axis=0, ddof=1)
    sd[np.isinf(inflation)] = np.inf
    return Stability(float(np.median(sd)), sd)


def _standard_deviations(X: np.ndarray) -> np.ndarray:
    X = centered(X)
    size = np.abs(X).max(axis=0)  # Squares of extreme units would overflow.
    return size * (X / size).std(axis=0)
