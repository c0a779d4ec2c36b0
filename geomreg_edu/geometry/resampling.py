"""The paper's two experiments on real data: cross-validation and coefficient stability."""

from typing import Any, NamedTuple

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry.collinearity import centered
from geomreg_edu.geometry.regression import fit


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
    X: Any, y: Any, *, folds: int = 5, seed: int = 42, intercept: bool = True
) -> CrossValidation:
    """Predict each fold of shuffled rows from the others. The defaults are the paper's.

    A fold's R² is measured about that fold's own mean, and is NaN if its responses are all equal.

    Parameters
    ----------
    X, y, intercept
        As in `fit`.
    folds : int
        The number of parts, from 2 to n.
    seed : int
        The seed of the shuffle.
    """
    X, y = validation.finite_observations(X, y)
    validation.require_count(folds, "folds", 2, len(y))
    parts = np.array_split(np.random.default_rng(seed).permutation(len(y)), folds)
    mse, r2 = np.empty((2, folds))
    for i, test in enumerate(parts):
        model = fit(np.delete(X, test, axis=0), np.delete(y, test), intercept=intercept)
        mse[i] = np.mean((y[test] - model.predict(X[test])) ** 2)
        variance = np.mean(centered(y[test]) ** 2)
        r2[i] = 1 - mse[i] / variance if variance else np.nan
    return CrossValidation(float(mse.mean()), float(r2.mean()), mse, r2, parts)


def coefficient_stability(
    X: Any, y: Any, *, trials: int = 100, noise: float = 0.01, seed: int = 42
) -> Stability:
    """Refit with noise added to y, and see how the standardised predictors' slopes vary.

    The defaults are the paper's. Slope j's figure estimates noise · std(y) · sqrt(VIFⱼ / n).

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
    X, y = validation.finite_observations(X, y)
    X, y = centered(X), centered(y)
    if not X.size or not X.any(axis=0).all():
        raise ValueError("X needs columns that vary, to standardise them. Drop any constant one.")
    X /= np.abs(X).max(axis=0)  # Squares of extreme units would overflow.
    X /= X.std(axis=0)
    rng, sd = np.random.default_rng(seed), noise * y.std()
    slopes = [fit(X, y + rng.normal(0, sd, len(y))).coef[1:] for _ in range(trials)]
    spread = np.std(slopes, axis=0, ddof=1)
    return Stability(float(np.median(spread)), spread)
