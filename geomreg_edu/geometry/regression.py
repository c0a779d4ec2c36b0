"""Ordinary least squares, and what is usually reported with it."""

import math
from typing import Any

import numpy as np

from geomreg_edu.geometry import validation
from geomreg_edu.geometry._kernel.qr import QRFactorization, factorize
from geomreg_edu.geometry._kernel.refinement import solve
from geomreg_edu.geometry._kernel.scaling import ScaledColumns
from geomreg_edu.tables import html_table, number_cell, p_value_cell, share_cell, text_table
from geomreg_edu.text import printable

COEFFICIENT_HEADINGS = ["coef", "std. error", "t", "p"]


def fit(X: Any, y: Any, *, intercept: bool = True, names: Any = None) -> "Fit":
    """Project y on the columns of X.

    Parameters
    ----------
    X : array_like of shape (n, p) or (n,)
        The predictors, one row for each observation.
    y : array_like of shape (n,)
        The response.
    intercept : bool
        Put a ones column first, unless X already has one.
    names : sequence of str, optional
        A name for each column of X. By default a DataFrame's own, or x1, x2, ...

    Examples
    --------
    >>> fit([0, 1, 2], [1, 3, 4]).coef
    array([1.16666667, 1.5       ])
    """
    labels = validation.column_names(X) if names is None else [str(name) for name in names]
    X, y = validation.observations(X, y)
    if labels is not None and len(labels) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns but {len(labels)} names. Give one for each.")
    return Fit(X, y, bool(intercept) and ones_column(X) is None, labels)


def ones_column(X: np.ndarray) -> int | None:
    """The position of the first column of X that holds only ones."""
    for j, first in enumerate(X[0].tolist()):
        if first == 1 and (X[:, j] == 1).all():
            return j
    return None


class Fit:
    """The result of `fit`. It prints as a table; a statistic that is undefined is NaN.

    Attributes
    ----------
    coef, stderr : ndarray of shape (p,)
        If columns are dependent, `coef` is the solution of least norm, and `stderr` is NaN
        wherever `identified` is False.
    identified : ndarray of bool, shape (p,)
        Whether the data determine each coefficient.
    fitted, residuals, leverage : ndarray of shape (n,)
        Py, y - Py and the diagonal of P.
    n, rank, df_model, df_residual : int
    centered : bool
        Whether the ones vector is in the column space. If so the sums of squares are taken about
        the mean, and otherwise about zero.
    ssr, sse : float
        The explained and residual sums of squares.
    sigma : float
        The estimated standard deviation of the noise.
    """

    def __init__(
        self, X: np.ndarray, y: np.ndarray, add_ones: bool, labels: list[str] | None
    ) -> None:
        design = ScaledColumns(X, y, add_ones=add_ones, labels=labels)
        factor = QRFactorization(design)
        coef, sensitivity, r, self._sse, self.leverage = solve(factor)
        self.n, self.rank = design.n, factor.rank
        self.centered = design.has_constant or _spans_ones(factor, X)
        self.df_model, self.df_residual = self.rank - self.centered, self.n - self.rank

        y_unit = 1 / design.scale.item(-1)
        explained = y * design.scale[-1] - design.shift[-1] - r
        if self.centered:
            explained -= float(np.add.reduce(explained)) / self.n
        # Ratios come from the scaled response, whose squares cannot overflow.
        self._ssr = float(explained.dot(explained)) if self.df_model else 0.0
        self._variance = _ratio(self._sse, self.df_residual)
        self.ssr, self.sse = self._ssr * y_unit * y_unit, self._sse * y_unit * y_unit
        self.sigma = math.sqrt(self._variance) * y_unit
        self.residuals = np.multiply(r, y_unit, out=r)
        self.fitted = np.subtract(y, self.residuals, out=explained)

        scale = design.scale[:-1]
        self.coef, self.stderr = coef * y_unit * scale, sensitivity * self.sigma * scale
        self.identified = np.array([True] * design.p)
        if factor.dependence is not None:
            self.coef = factor.dependence.shortest(coef * y_unit, scale)
            self.identified = ~factor.dependence.involved()
            self.stderr[~self.identified] = np.nan
        if isinstance(design.order, np.ndarray):
            order = design.order[:-1]
            self.coef, self.stderr = self.coef[order], self.stderr[order]
            self.identified = self.identified[order]

        self._labels, self._added_ones = labels, add_ones
        self._own_ones = None if add_ones else ones_column(X)
        central = self.leverage.argmin()
        self._central_row, self._central_fit = X[central].astype(float), self.fitted[central]

    @property
    def sst(self) -> float:
        """The total sum of squares."""
        return self.ssr + self.sse

    @property
    def r2(self) -> float:
        """The share of the total sum of squares that the fit explains."""
        return _ratio(self._ssr, self._ssr + self._sse)

    @property
    def adj_r2(self) -> float:
        """R², with each sum of squares divided by its degrees of freedom."""
        return 1 - _ratio(self._variance * (self.n - self.centered), self._ssr + self._sse)

    @property
    def f_value(self) -> float:
        """The explained over the residual sum of squares, each per degree of freedom."""
        return _ratio(_ratio(self._ssr, self.df_model), self._variance)

    @property
    def names(self) -> list[str]:
        """The name of each coefficient."""
        if self._labels is not None:
            return ["intercept"] * self._added_ones + self._labels
        ones = 0 if self._added_ones else self._own_ones
        names = [f"x{j + 1}" for j in range(len(self.coef) - (ones is not None))]
        return names if ones is None else [*names[:ones], "intercept", *names[ones:]]

    @property
    def dependent(self) -> list[str]:
        """The names of the columns that are combinations of the others."""
        return [name for name, known in zip(self.names, self.identified, strict=True) if not known]

    @property
    def t_values(self) -> np.ndarray:
        """Each coefficient divided by its standard error."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.coef / self.stderr

    @property
    def p_values(self) -> np.ndarray:
        """The two-sided p-value of each t."""
        from scipy.special import stdtr

        return 2 * stdtr(self.df_residual, -np.abs(self.t_values))

    @property
    def f_p_value(self) -> float:
        """The p-value of F, which tests all the slopes at once."""
        from scipy.special import fdtrc

        return float(fdtrc(self.df_model, self.df_residual, self.f_value))

    def predict(self, X: Any) -> np.ndarray:
        """The fitted value at each new row.

        Parameters
        ----------
        X : array_like
            Rows with the columns that `fit` was given. A DataFrame's are matched by name. A flat
            list is one row, or one column if the model has a single predictor.
        """
        labels, p = self._labels, len(self._central_row)
        if (
            labels
            and hasattr(X, "columns")
            and (given := validation.column_names(X) or []) != labels
        ):
            if unmatched := [
                name for name in labels if labels.count(name) * given.count(name) != 1
            ]:
                raise ValueError(f"X needs exactly one column named {unmatched[0]!r}.")
            X = X[[X.columns[given.index(name)] for name in labels]]
        rows = validation.finite(validation.numbers(X, "X"), "X")
        if rows.ndim == 1:
            rows = rows[:, None] if p == 1 else rows[None, :]
        if rows.shape[1] != p:
            raise ValueError(f"The model was fitted to {p} columns, not {rows.shape[1]}. Give {p}.")
        # Measuring from a row inside the data avoids cancelling against a huge intercept.
        return self._central_fit + (rows - self._central_row) @ self.coef[self._added_ones :]

    def table_rows(self) -> list[list[str]]:
        """For each coefficient, its name and then the cells under `COEFFICIENT_HEADINGS`."""
        rows = zip(self.names, self.coef, self.stderr, self.t_values, self.p_values, strict=True)
        return [
            [name, number_cell(coef, 6), number_cell(stderr), number_cell(t), p_value_cell(p)]
            for name, coef, stderr, t, p in rows
        ]

    def overall_notes(self, r2: str = "R²") -> list[str]:
        """Lines on the fit as a whole. `r2` is how to spell R²."""
        sigma = number_cell(self.sigma)
        notes = [
            f"n = {self.n}, rank = {self.rank}, residual standard deviation = {sigma}",
            f"{r2} = {share_cell(self.r2)}, adjusted {r2} = {share_cell(self.adj_r2)}",
        ]
        if not math.isnan(self.f_value):
            notes.append(
                f"F({self.df_model}, {self.df_residual}) = {number_cell(self.f_value)}, "
                f"p-value {p_value_cell(self.f_p_value)}"
            )
        if not self.centered:
            notes.append(f"There is no intercept, so {r2} and F are measured about zero.")
        if not self.df_residual:
            notes.append("The rank equals n: the fit is exact, and the noise cannot be estimated.")
        return notes

    def _column_notes(self) -> list[str]:
        if not self.dependent:
            return []
        return [
            f"Dependent columns: {', '.join(self.dependent)}.",
            "Their coefficients are not identified; the minimum-norm ones are shown.",
        ]

    def __repr__(self) -> str:
        table = text_table(["", *COEFFICIENT_HEADINGS], self.table_rows())
        notes = [*self.overall_notes("R^2"), *self._column_notes()]  # Any terminal shows ASCII.
        return "\n".join([table, "", *map(printable, notes)])

    def _repr_html_(self) -> str:
        notes = [*self.overall_notes(), *self._column_notes()]
        return html_table(["column", *COEFFICIENT_HEADINGS], self.table_rows(), notes)


def _spans_ones(factor: QRFactorization, X: np.ndarray) -> bool:
    """Whether the columns combine to a constant, as a full set of dummies does."""
    sums = sum(block[:-1].sum(axis=1) for _, block in factor.design.blocks())
    shadow = sums @ factor.R_inv
    is_close = bool(shadow @ shadow > 0.99 * len(X))  # Spares most designs a second factorisation.
    return is_close and factorize(X, add_ones=True).rank == factor.rank


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.inf
