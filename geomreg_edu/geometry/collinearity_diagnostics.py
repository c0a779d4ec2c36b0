"""Which columns lean on which, and how heavily, all read from one triangle."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry._kernel.scaling import ScaledColumns
from geomreg_edu.geometry.collinearity import log_polar_sine

# A relation is complete once it leaves at most this many times the least possible remainder.
NEARLY_BEST = 1.25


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
    directions
        Short columns of length 1 with the same angles as the centred predictors.
    spread, means
        The length of each centred predictor, and its mean.
    independent
        Predictors that span what all of them do.
    """

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        self._factor = factor = QRFactorization(ScaledColumns(X, y, add_ones=True))
        self._scale = factor.design.scale[:-1]
        centred, self._uncentred = factor.R[1:, 1:-1], factor.unshifted_triangle()
        self.directions = centred / lengths(centred)
        self.spread = lengths(centred) / self._scale[1:]
        means = self._uncentred[0] / self._scale
        self.means = means[1:] / means[0]
        self.independent = np.arange(factor.design.p)[factor.kept][1:] - 1
        self._inverse = factor.R_inv[1:] * lengths(centred)[:, None]
        self._is_dependent = np.zeros(X.shape[1], dtype=bool)
        if factor.dependence is not None:
            self._is_dependent = factor.dependence.involved()[1:]

    def log_polar_sine(self) -> float:
        """That of the centred predictors."""
        return -math.inf if self._is_dependent.any() else log_polar_sine(self.directions)

    def generalised_vif(self, group: Sequence[int]) -> float:
        """Fox and Monette's det C₁₁ · det (C⁻¹)₁₁ for some columns. For one, it is the VIF."""
        if self._is_dependent[group].any():
            return math.inf
        if len(group) == 1:
            return max(float(np.sum(self._inverse[group] ** 2)), 1.0)
        blocks = self.directions[:, group], self._inverse[group].T
        heights = np.concatenate([np.diag(np.linalg.qr(block, mode="r")) for block in blocks])
        with np.errstate(over="ignore"):
            return max(float(np.exp(2 * np.log(np.abs(heights)).sum())), 1.0)

    def condition_indices(self) -> tuple[np.ndarray, np.ndarray]:
        """Belsley's indices, rising, and a row of variance shares for each.

        They are those of the ones column and the independent predictors, uncentred and of length 1.
        """
        R = self._uncentred[:, self._factor.kept]
        _, d, Vt = np.linalg.svd(R / lengths(R), full_matrices=False)
        d = np.maximum(d, d[0] * np.finfo(float).eps)
        variances = (Vt / d[:, None]) ** 2
        return d[0] / d, variances / variances.sum(axis=0)

    def exact_relations(self) -> list[Relation]:
        """One for each redundant column, solved so that a total is the sum of its parts."""
        dependence = self._factor.dependence
        if dependence is None:
            return []
        relations: list[Relation] = []
        for dropped, weights in zip(dependence.dropped, dependence.weights.T, strict=True):
            null = np.zeros(len(self._scale))
            null[dependence.kept], null[dropped] = weights, -1
            null *= self._scale
            size = np.abs(null[1:]) * self.spread
            is_alone = np.sign(null[1:]) == -np.sign(np.sign(null[1:]).sum())
            if is_alone.sum() == 1:
                size *= is_alone
            subject = int(np.flatnonzero(size >= size.max() * (1 - 1e-9))[-1])
            constant, *terms = (0.0 - null / null[subject + 1]).tolist()
            others = {j: weight for j, weight in enumerate(terms) if weight and j != subject}
            relations.append(Relation(subject, others, constant, 0.0))
        return relations

    def near_relations(
        self, groups: Sequence[Sequence[int]], least_vif: float, most: int
    ) -> list[Relation]:
        """Explain the column that other groups imitate best, set it aside, and repeat."""
        group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        left, relations = self.independent, list[Relation]()
        while len(left) > 1 and len(relations) < most:
            inverse = np.linalg.inv(np.linalg.qr(self.directions[:, left], mode="r"))
            remainder = lengths(inverse.T) ** -2.0
            for group in np.flatnonzero(np.bincount(group_of[left]) > 1):
                own = group_of[left] == group
                R = np.linalg.qr(inverse[own].T, mode="r")
                remainder[own] = lengths(np.linalg.inv(R).T) ** 2
            i = np.flatnonzero(remainder <= remainder.min() * (1 + 1e-6))[-1]
            if remainder[i] * least_vif > 1:
                break
            others = left[group_of[left] != group_of[left[i]]]
            relations.append(self._explain(int(left[i]), others, remainder[i] * NEARLY_BEST))
            left = np.delete(left, i)
        return relations

    def _explain(self, subject: int, others: np.ndarray, enough: float) -> Relation:
        """Add the most helpful column until little is left, then drop any no longer needed."""
        x, rest = self.directions[:, subject], self.directions[:, others]
        r, chosen = x, list[int]()
        while r @ r > enough and len(chosen) < len(others):
            gain = np.abs(r @ rest) / np.maximum(lengths(rest), np.finfo(float).tiny)
            gain[chosen] = -1
            chosen.append(int(gain.argmax()))
            q = rest[:, chosen[-1]] / np.linalg.norm(rest[:, chosen[-1]])
            r, rest = r - q * (q @ r), rest - np.outer(q, q @ rest)
        used = np.sort(others[chosen])
        while True:
            Q, R = np.linalg.qr(self.directions[:, used])
            T, r = np.linalg.inv(R), x - Q @ (Q.T @ x)
            slopes = T @ (Q.T @ x)
            loss = (slopes / lengths(T.T)) ** 2
            if len(used) == 1 or r @ r + loss.min() > enough:
                break
            used = np.delete(used, loss.argmin())
        weights = slopes * self.spread[subject] / self.spread[used]
        constant = float(self.means[subject] - weights @ self.means[used])
        terms = dict(zip(used.tolist(), weights.tolist(), strict=True))
        return Relation(subject, terms, constant, float(r @ r))
