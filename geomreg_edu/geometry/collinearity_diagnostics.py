"""Which columns lean on which, and how heavily, all read from one triangle."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry.collinearity import inflation_factors, log_polar_sine
from geomreg_edu.geometry.intercept import find_intercept
from geomreg_edu.geometry.regression import Fit
from geomreg_edu.geometry.stepwise import StoppingRule, stepwise_regression
from geomreg_edu.geometry.validation import design_matrix


class Relation(NamedTuple):
    """Column `subject` is `constant` plus the weighted columns, but for a share of it."""

    subject: int
    weights: dict[int, float]
    constant: float
    unexplained: float


class CollinearityDiagnostics:
    """The predictors X, none of them constant, in a model for y with an intercept.

    Attributes
    ----------
    fit
        That model. It shares one factorisation with the rest, and so one decision on the rank.
    directions
        Short columns of length 1 with the same angles as the centred predictors.
    spread, means
        The length of each centred predictor, and its mean.
    independent
        Predictors that span what all of them do.
    """

    def __init__(self, X: ArrayLike, y: np.ndarray) -> None:
        design = design_matrix(X)
        self._qr = qr = QRFactorization(design, y, add_ones=True)
        self.fit = Fit(design, y, find_intercept(design, True), qr)
        self._scale = qr.columns.scale[:-1]
        self._uncentered = qr.unshifted_triangle()
        self._vif = inflation_factors(qr)

        centered = qr.R[1:, 1:-1]
        centered_lengths = lengths(centered)
        self.directions = centered / centered_lengths
        self._directions_inv = qr.R_inv[1:] * centered_lengths[:, None]
        self.spread = centered_lengths / self._scale[1:]

        shadows_on_ones = self._uncentered[0] / self._scale
        self.means = shadows_on_ones[1:] / shadows_on_ones[0]
        self.independent = qr.independent()[1:] - 1

    def log_polar_sine(self) -> float:
        """That of the centred predictors."""
        return -math.inf if self._qr.dependence is not None else log_polar_sine(self.directions)

    def generalised_vif(self, group: Sequence[int]) -> float:
        """Fox and Monette's det C₁₁ · det (C⁻¹)₁₁ for some columns. For one, it is the VIF."""
        if not np.isfinite(self._vif[group]).all():
            return math.inf
        if len(group) == 1:
            return float(self._vif[group[0]])
        log_det = _log_gram_determinant(self.directions[:, group])
        log_det_of_inverse = _log_gram_determinant(self._directions_inv[group].T)
        with np.errstate(over="ignore"):
            return max(float(np.exp(log_det + log_det_of_inverse)), 1.0)

    def condition_indices(self) -> tuple[np.ndarray, np.ndarray]:
        """Belsley's indices, rising, and a row of variance shares for each.

        They are those of the ones column and the independent predictors, uncentred and of length 1.
        """
        R = self._uncentered[:, self._qr.independent()]
        _, d, Vt = np.linalg.svd(R / lengths(R), full_matrices=False)
        d = np.maximum(d, d[0] * np.finfo(float).eps)
        variances = (Vt / d[:, None]) ** 2
        return d[0] / d, variances / variances.sum(axis=0)

    def exact_relations(self) -> list[Relation]:
        """One for each redundant column, solved so that a total is the sum of its parts."""
        dependence = self._qr.dependence
        if dependence is None:
            return []
        null_vectors = dependence.null_vectors(dependence.weights).T * self._scale
        return [self._solved(null[0], null[1:]) for null in null_vectors]

    def near_relations(
        self, groups: Sequence[Sequence[int]], least_vif: float, most: int
    ) -> list[Relation]:
        """Explain the column that other groups imitate best, set it aside, and repeat."""
        group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        left = self.independent
        relations: list[Relation] = []
        while len(left) > 1 and len(relations) < most:
            unexplained = _unexplained_by_other_groups(self.directions[:, left], group_of[left])
            i = np.flatnonzero(unexplained <= unexplained.min() * (1 + 1e-6))[-1]
            if unexplained[i] * least_vif > 1:
                break
            subject = int(left[i])
            others = left[group_of[left] != group_of[subject]]
            rule = StoppingRule(self._qr.columns.n, len(others), unexplained[i], 1 / least_vif)
            if rule.is_all_chance():
                break
            relations.append(self._explained(subject, others, rule))
            left = np.delete(left, i)
        return relations

    def _solved(self, constant: float, weights: np.ndarray) -> Relation:
        """``constant + X @ weights = 0``, solved for a total, or else for its largest term."""
        signs = np.sign(weights)
        stands_against_the_rest = signs == -np.sign(signs.sum())
        if stands_against_the_rest.sum() == 1:
            subject = int(stands_against_the_rest.argmax())
        else:
            sizes = np.abs(weights) * self.spread
            subject = int(np.flatnonzero(sizes >= sizes.max() * (1 - 1e-9))[-1])
        slopes = (-weights / weights[subject]).tolist()
        terms = {j: slope for j, slope in enumerate(slopes) if slope and j != subject}
        return Relation(subject, terms, float(0.0 - constant / weights[subject]), 0.0)

    def _explained(self, subject: int, others: np.ndarray, rule: StoppingRule) -> Relation:
        found = stepwise_regression(self.directions[:, others], self.directions[:, subject], rule)
        used = others[found.columns]
        slopes = found.slopes * self.spread[subject] / self.spread[used]
        constant = float(self.means[subject] - slopes @ self.means[used])
        terms = dict(zip(used.tolist(), slopes.tolist(), strict=True))
        return Relation(subject, terms, constant, found.sse)


def _log_gram_determinant(A: np.ndarray) -> float:
    heights = np.abs(np.diag(np.linalg.qr(A, mode="r")))
    return float(2 * np.log(heights).sum())


def _unexplained_by_other_groups(directions: np.ndarray, group_of: np.ndarray) -> np.ndarray:
    """For independent columns of length 1, each one's 1 - R² on the columns outside its group."""
    R_inv = np.linalg.inv(np.linalg.qr(directions, mode="r"))
    unexplained = lengths(R_inv.T) ** -2.0
    for group in np.flatnonzero(np.bincount(group_of) > 1):
        # The group's block of C⁻¹ is the inverse of the Gram matrix of its residuals.
        own = group_of == group
        block_root = np.linalg.qr(R_inv[own].T, mode="r")
        unexplained[own] = lengths(np.linalg.inv(block_root).T) ** 2
    return unexplained
