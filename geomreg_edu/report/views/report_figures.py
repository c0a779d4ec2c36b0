"""The figures of a diagnosis."""

from collections.abc import Sequence

import numpy as np

from geomreg_edu.figures import Axis, Scene
from geomreg_edu.figures.scenes.your_own_data import MOST_CHOICES, your_own_data
from geomreg_edu.report.measures import Measures

MOST_POINTS = 1500


def picture(report: Measures, pair: Sequence[str] = ()) -> Scene:
    """The response and two columns. Of very many, those with the largest VIFs are offered."""
    if len(pair) not in (0, 2) or not set(pair) <= set(report.names):
        raise ValueError(f"Name two of these columns, or none: {', '.join(report.names)}.")
    vif = [report.vif[name] for name, group in report.model.groups.items() for _ in group]
    ranked = sorted(range(len(vif)), key=lambda j: (report.names[j] not in pair, -vif[j]))
    offered = sorted(ranked[:MOST_CHOICES])
    names = [report.names[j] for j in offered]
    X = report.X[:, offered]
    # The picture has no units, and these keep any data within the range of a figure.
    X = X / np.abs(X).max(axis=0)
    y = report.y / np.abs(report.y).max()
    return your_own_data.scene(X, y, names=names, response=report.response, pair=pair or None)


def residual_plots(report: Measures) -> Scene:
    """Residuals against fitted values, and against leverage."""
    fit = report.fit
    shown = _shown_rows(report)
    residuals = fit.residuals[shown]
    size = 3.5 if len(shown) < 100 else 2
    s = Scene("Each row's residual, against its fitted value and against its leverage.")
    first = s.plot("Fitted value", "Residual")
    second = s.plot(Axis("Leverage", 0), "Residual")
    for plot, x in ((first, fit.fitted), (second, fit.leverage)):
        plot.line([1, 0], role="muted", width=1, framed=False)
        points = np.column_stack([x[shown], residuals])
        plot.point(s.many(points), size=size, role="residual", opacity=0.6)
    limit = [report.leverage_limit, 0]
    second.line([0, 1], through=limit, role="muted", width=1, dashed=True, framed=False)
    return s


def _shown_rows(report: Measures) -> np.ndarray:
    """All rows, or of very many a random sample with the most extreme ones added."""
    if report.n <= MOST_POINTS:
        return np.arange(report.n)
    sample = np.random.default_rng(0).choice(report.n, MOST_POINTS - 100, replace=False)
    largest_residuals = np.abs(report.fit.residuals).argpartition(-50)[-50:]
    highest_leverages = report.fit.leverage.argpartition(-50)[-50:]
    return np.unique(np.concatenate([sample, largest_residuals, highest_leverages]))
