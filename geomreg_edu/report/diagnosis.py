"""Everything that `diagnose` measures."""

import json
import math
import os
import shutil
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from geomreg_edu.files import copy_name, sealed, would_lose
from geomreg_edu.geometry import fit as least_squares
from geomreg_edu.geometry import gmi_null
from geomreg_edu.geometry.collinearity_diagnostics import CollinearityDiagnostics
from geomreg_edu.report.equations import Equation, equation
from geomreg_edu.report.modelling.model import Model
from geomreg_edu.report.views.blocks import Section, as_html
from geomreg_edu.report.views.sections import NEAR_VIF, write_sections

if TYPE_CHECKING:
    from geomreg_edu.figures.widget import Figure

MOST_NEAR_RELATIONS = 8
MOST_ROWS_LISTED = 100


class FarRow(NamedTuple):
    """A row of high leverage, and the column in which it lies furthest from the mean."""

    row: Any
    label: str
    leverage: float
    cooks_distance: float
    column: str


class Diagnosis:
    """The result of `diagnose`. It shows as a report; docs/diagnose.md explains each part.

    Attributes
    ----------
    response : str
    predictors : list of str
    n, rank : int
        The rank counts the intercept.
    r2 : float
    fit : Fit
        With residuals and leverages for the complete rows, which `rows` names.
    X, y : ndarray
        The design without its ones column, and the response. `names` names the columns.
    coef : dict
        By column, with the intercept first; NaN where the data do not determine one.
    vif : dict
        By predictor. For a category it is the generalised VIF.
    relations : list of Equation
        The exact dependences, then the near ones.
    gmi, log_polar_sine, noise_gmi : float
        Of the centred columns; and the mean GMI of Gaussian noise of the same shape.
    condition_indices, variance_shares
        Belsley's indices, rising; and for each column its share at each index.
    high_leverage : list of FarRow
        Rows with more than twice the mean leverage, highest first, and at most 100.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.X, self.y, self.names, self.rows = model.X, model.y, model.names, model.rows
        self.response, self.predictors = model.response, list(model.groups)
        self.fit = fit = least_squares(model.X, model.y, names=model.names)
        self.n, self.rank, self.r2 = fit.n, fit.rank, fit.r2
        ones = "(intercept)" if "intercept" in model.names else "intercept"
        coef = np.where(fit.identified, fit.coef, np.nan).tolist()
        self.coef = dict(zip([ones, *model.names], coef, strict=True))

        self._anatomy = anatomy = CollinearityDiagnostics(model.X, model.y)
        self.vif = {name: anatomy.generalised_vif(group) for name, group in model.groups.items()}
        self.log_polar_sine = anatomy.log_polar_sine()
        self.gmi = 0.0 - math.expm1(self.log_polar_sine)
        self.is_wide = self.n <= len(model.names)
        self.noise = None if self.is_wide else gmi_null(self.n, len(model.names), center=True)
        self.noise_gmi = self.noise.mean_gmi if self.noise else 1.0
        self.condition_indices, shares = anatomy.condition_indices()
        independent = [ones, *(model.names[j] for j in anatomy.independent)]
        self.variance_shares = dict(zip(independent, shares.T, strict=True))

        self.relations: list[Equation] = []
        if not self.is_wide:  # There, any numbers whatever would be dependent.
            groups = list(model.groups.values())
            near = anatomy.near_relations(groups, NEAR_VIF, MOST_NEAR_RELATIONS)
            found = [*anatomy.exact_relations(), *near]
            spread = anatomy.spread / math.sqrt(self.n)
            self.relations = [equation(each, model.names, spread, anatomy.means) for each in found]

        self.leverage_limit = 2 * self.rank / self.n
        far = np.flatnonzero(fit.leverage > min(self.leverage_limit, 0.99))
        self.high_leverage_count = len(far)
        highest = far[np.argsort(-fit.leverage[far].round(12), kind="stable")[:MOST_ROWS_LISTED]]
        self.high_leverage = [self._far_row(i) for i in highest.tolist()]

    def _far_row(self, i: int) -> FarRow:
        h, r, s = self.fit.leverage.item(i), self.fit.residuals.item(i), self.fit.sigma
        cook = (r / s) ** 2 * h / (self.rank * (1 - h) ** 2) if s > 0 and h < 1 - 1e-9 else math.nan
        distance = np.abs(self.X[i] - self._anatomy.means) / self._anatomy.spread
        label = "" if self.model.labels is None else self.model.labels[i] or ""
        return FarRow(self.rows.item(i), label.strip(), h, cook, self.names[distance.argmax()])

    @cached_property
    def sections(self) -> dict[str, Section]:
        """The parts of the report: reading, dependence, fit, inflation, conditioning, leverage."""
        return write_sections(self)

    def picture(self, *pair: str) -> "Figure":
        """The exact 3-D picture of the response and two columns, which may be named."""
        from geomreg_edu.report.views.plots import picture

        return picture(self, pair).figure()

    def to_html(self) -> str:
        """One page that needs no other file, with plots and the live picture."""
        from geomreg_edu.report.views.web_page import page

        return page(self)

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write `to_html` to a file.

        Anything there but an unedited report is first copied aside, and that copy is returned.
        """
        page, content, copy = Path(path), sealed(self.to_html()), None
        if would_lose(page, content):
            copy = Path(shutil.copyfile(page, page.with_name(copy_name(page))))
        page.write_bytes(content)
        return copy

    def to_dict(self) -> dict[str, Any]:
        """The results as plain values, with None for what is infinite or undefined."""
        model = self.model
        found = {
            name: getattr(self, name) for name in ("response", "n", "predictors", "rank", "r2")
        }
        found |= {"adj_r2": self.fit.adj_r2, "sigma": self.fit.sigma, "coef": self.coef}
        found["stderr"] = dict(zip(self.coef, self.fit.stderr, strict=True))
        for name in (
            "vif", "gmi", "log_polar_sine", "noise_gmi", "relations", "condition_indices",
            "variance_shares", "high_leverage", "high_leverage_count",
        ):  # fmt: skip
            found[name] = getattr(self, name)
        found |= {"dropped_rows": model.dropped, "categories": model.categories}
        return _plain(
            found | {"left_out": model.left_out, "units": model.units, "notes": model.notes}
        )

    def to_json(self) -> str:
        """`to_dict` as JSON."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.sections.values()))

    def _repr_html_(self) -> str:
        return as_html(*self.sections.values())


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int | str) else str(value)
