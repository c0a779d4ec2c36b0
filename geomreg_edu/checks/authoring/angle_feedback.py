"""Sentences and pictures worked out from a learner's own wrong answer, for a part's `diagnose`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

_HEIGHT = 240


class angles_with:
    """For an answer that should be perpendicular to the columns of X: say and show where it is not.

    The sentence reads "Your residual makes 71° with $x_2$, not 90°." `names` are in TeX.
    """

    def __init__(self, X: Any, noun: str = "vector", names: Sequence[str] = ()) -> None:
        self.X, self.noun, self.names = X, noun, names

    def __call__(self, answer: Any) -> str | None:
        worst = self._worst(answer)
        if worst is None:
            return None
        name = worst.names[worst.column]
        return f"Your {worst.noun} makes {worst.angle:.0f}° with ${name}$, not 90°."

    def _worst(self, answer: Any) -> "_Lean | None":
        """The vector and the column that are furthest from a right angle, if any are."""
        from geomreg_edu.figures.arguments import column_names

        X = np.array(self.X, dtype=float).reshape(len(self.X), -1)
        V = np.reshape(answer, (len(X), -1))
        units, vectors = (np.nan_to_num(A / np.hypot.reduce(A, axis=0)) for A in (X, V))
        cosines = units.T @ vectors
        j, i = map(int, np.unravel_index(np.abs(cosines).argmax(), cosines.shape))
        angle = float(np.degrees(np.arccos(np.clip(cosines[j, i], -1, 1))))
        noun = f"{self.noun} {i + 1}" if V.shape[1] > 1 else self.noun
        names = self.names or column_names(X)
        return None if round(angle) == 90 else _Lean(units, names, j, vectors[:, i], noun, angle)

    def picture(self, answer: Any) -> Any:
        """The angle at its true size: in space for a plane in R³, and otherwise laid flat."""
        from geomreg_edu.figures import Scene

        worst = self._worst(answer)
        if worst is None:
            return None
        scene = Scene(
            f"Your {worst.noun} makes an angle of {worst.angle:.0f} degrees with a column."
        )
        units, column, vector = worst.units, worst.units[:, worst.column], worst.vector
        if units.shape == (3, 2) and np.linalg.matrix_rank(units) == 2:
            normal = np.cross(*units.T)
            normal *= np.copysign(1 / np.linalg.norm(normal), normal @ vector)
            view: Any = scene.space(up=normal, across=column, view=(-14, 24), height=_HEIGHT)
            view.plane(column, np.cross(normal, column), label=r"$\mathcal{C}(X)$")
            other = 1 - worst.column
            view.arrow(
                units[:, other], role="predictor", label=f"${worst.names[other]}$", opacity=0.5
            )
            scene.note("Only directions are shown.")
        else:
            turn = np.radians(worst.angle)
            column, vector, normal = np.array([[1, 0], [np.cos(turn), np.sin(turn)], [0, 1]])
            view = scene.diagram(grid=False, height=_HEIGHT)
            scene.note("The plane of the two vectors, laid flat. Only directions are shown.")
        view.guide(0 * normal, normal, label="90°")
        view.arrow(column, role="predictor", label=f"${worst.names[worst.column]}$")
        view.arrow(vector, role="residual", label=f"your {worst.noun}")
        view.angle(column, vector, label=f"{worst.angle:.0f}°")
        return scene


class _Lean(NamedTuple):
    units: np.ndarray
    names: Sequence[str]
    column: int
    vector: np.ndarray
    noun: str
    angle: float
