"""The result of `diagnose`."""

import json
import math
import os
import shutil
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from geomreg_edu.files import copy_name, sealed, would_lose
from geomreg_edu.report.equations import Equation
from geomreg_edu.report.measures import FarRow, Measures
from geomreg_edu.report.views.blocks import ReportSection, notebook_html
from geomreg_edu.report.views.sections import write_sections

if TYPE_CHECKING:
    from geomreg_edu.figures.widget import Figure


class Diagnosis(Measures):
    """It shows as a report, which docs/diagnose.md explains. `Measures` lists its attributes."""

    @cached_property
    def sections(self) -> dict[str, ReportSection]:
        """The parts of the report: reading, dependence, inflation, fit, conditioning, leverage."""
        return write_sections(self)

    def picture(self, *pair: str) -> "Figure":
        """The exact 3-D picture of the response and two columns, which may be named."""
        # The figure engine loads only when a figure is wanted.
        from geomreg_edu.report.views.report_figures import picture

        return picture(self, pair).figure()

    def to_html(self) -> str:
        """One page that needs no other file, with plots and the live picture."""
        from geomreg_edu.report.views.web_page import web_page

        return web_page(self, self.sections)

    def save(self, path: str | os.PathLike[str]) -> Path | None:
        """Write `to_html` to a file.

        Anything there but an unedited report is first copied aside, and that copy is returned.
        """
        page = Path(path)
        content = sealed(self.to_html())
        copy = None
        if would_lose(page, content):
            copy = page.with_name(copy_name(page))
            shutil.copyfile(page, copy)
        page.write_bytes(content)
        return copy

    def to_dict(self) -> dict[str, Any]:
        """The results as plain values, with None for what is infinite or undefined."""
        stderr = np.full(len(self.coef), np.nan) if self.exact_fit else self.fit.stderr
        results = {
            "response": self.response,
            "n": self.n,
            "predictors": self.predictors,
            "rank": self.rank,
            "r2": self.r2,
            "adj_r2": self.fit.adj_r2,
            "sigma": self.fit.sigma,
            "coef": self.coef,
            "stderr": dict(zip(self.coef, stderr, strict=True)),
            "exact_fit": self.exact_fit,
            "vif": self.vif,
            "gmi": self.gmi,
            "log_polar_sine": self.log_polar_sine,
            "noise_gmi": self.noise_gmi,
            "relations": self.relations,
            "condition_indices": self.condition_indices,
            "variance_shares": self.variance_shares,
            "high_leverage": self.high_leverage,
            "high_leverage_count": self.high_leverage_count,
            "dropped_rows": self.model.dropped,
            "categories": self.model.categories,
            "left_out": self.model.left_out,
            "units": self.model.units,
            "notes": self.model.notes,
        }
        return {key: _plain(value) for key, value in results.items()}

    def to_json(self) -> str:
        """`to_dict` as JSON."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.sections.values()))

    def _repr_html_(self) -> str:
        return notebook_html(*self.sections.values())


def _plain(value: object) -> object:
    """A value in the types that JSON has."""
    if isinstance(value, Equation | FarRow):
        value = value._asdict()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)
