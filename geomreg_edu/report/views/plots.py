"""The figures of a diagnosis."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from geomreg_edu.figures import Axis, Scene
from geomreg_edu.figures.scenes.your_own_data import MOST_CHOICES, your_own_data

if TYPE_CHECKING:
    from geomreg_edu.report.diagnosis import Diagnosis

MOST_POINTS = 1500


def picture(d: "Diagnosis", pair: Sequence[str] = ()) -> Scene:
    """The response and two columns. Of very many, those with the largest VIFs are offered."""
    if len(pair) not in (0, 2) or not set(pair) <= set(d.names):
        raise ValueError(f"Name two of these columns, or none: {', '.join(d.names)}.")
    vif = [d.vif[name] for name, group in d.model.groups.items() for _ in group]
    ranked = sorted(range(len(vif)), key=lambda j: (d.names[j] not in pair, -vif[j]))
    offered = sorted(ranked[:MOST_CHOICES])
    names = [d.names[j] for j in offered]
    X = d.X[:, offered]
    # The picture has no units, and these keep any data within the range of a figure.
    X, y = X / np.abs(X).max(axis=0), d.y / np.abs(d.y).max()
    return your_own_data.scene(X, y, names=names, response=d.response, pair=pair or None)


def residual_plots(d: "Diagnosis") -> Scene:
    """Residuals against fitted values, and against leverage."""
    fit = d.fit
    shown = shown_rows(d)
    fitted, r, h = fit.fitted[shown], fit.residuals[shown], fit.leverage[shown]
    s = Scene("Each row's residual, against its fitted value and against its leverage.")
    first = s.plot("Fitted value", "Residual")
    second = s.plot(Axis("Leverage", 0), "Residual")
    for plot, x in ((first, fitted), (second, h)):
        plot.line([1, 0], role="muted", width=1, framed=False)
        points = np.column_stack([x, r])
        plot.point(s.many(points), size=3.5 if len(r) < 100 else 2, role="residual", opacity=0.6)
    limit = [d.leverage_limit, 0]
    second.line([0, 1], through=limit, role="muted", width=1, dashed=True, framed=False)
    return s


def shown_rows(d: "Diagnosis") -> np.ndarray:
    """All rows, or of very many a random sample with the most extreme ones added."""
    if d.n <= MOST_POINTS:
        return np.arange(d.n)
    sample = np.random.default_rng(0).choice(d.n, MOST_POINTS - 100, replace=False)
    sizes = np.abs(d.fit.residuals), d.fit.leverage
    return np.unique(np.concatenate([sample, *(size.argpartition(-50)[-50:] for size in sizes)]))
