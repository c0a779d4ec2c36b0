"""Sentences and pictures worked out from a learner's own wrong answer, for a part's `diagnose`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geomreg_edu.checks.authoring.rationals import Listed

if TYPE_CHECKING:  # The figures load only when an answer is wrong.
    from geomreg_edu.figures import Scene
    from geomreg_edu.figures.marks import View

_HEIGHT = 240


class _WorstAngle(NamedTuple):
    """The learner's vector and the column that are furthest from a right angle, at unit length."""

    columns: np.ndarray
    names: Sequence[str]
    place: int  # of that column
    vector: np.ndarray
    noun: str
    degrees: float


class angles_with:
    """For an answer that should be perpendicular to the columns of X: say and show where it is not.

    The sentence reads "Your residual makes 71° with $x_2$, not 90°." `names` are in TeX.
    """

    def __init__(self, X: Listed, noun: str = "vector", names: Sequence[str] = ()) -> None:
        self.X = X
        self.noun = noun
        self.names = names

    def __call__(self, answer: np.ndarray) -> str | None:
        worst = self._worst(answer)
        if worst is None:
            return None
        name = worst.names[worst.place]
        return f"Your {worst.noun} makes {worst.degrees:.0f}° with ${name}$, not 90°."

    def picture(self, answer: np.ndarray) -> "Scene | None":
        """The angle at its true size: in space for a plane in R³, and otherwise laid flat."""
        from geomreg_edu.figures import Scene

        worst = self._worst(answer)
        if worst is None:
            return None
        scene = Scene(
            f"Your {worst.noun} makes an angle of {worst.degrees:.0f} degrees with a column."
        )
        if worst.columns.shape == (3, 2) and np.linalg.matrix_rank(worst.columns) == 2:
            _draw_in_space(scene, worst)
        else:
            _draw_flat(scene, worst)
        return scene

    def _worst(self, answer: np.ndarray) -> _WorstAngle | None:
        from geomreg_edu.figures import column_names

        X = np.array(self.X, dtype=float).reshape(len(self.X), -1)
        columns = _unit_columns(X)
        vectors = _unit_columns(np.reshape(answer, (len(X), -1)))
        cosines = columns.T @ vectors
        j, i = map(int, np.unravel_index(np.abs(cosines).argmax(), cosines.shape))
        degrees = float(np.degrees(np.arccos(np.clip(cosines[j, i], -1, 1))))
        if round(degrees) == 90:
            return None
        noun = f"{self.noun} {i + 1}" if vectors.shape[1] > 1 else self.noun
        names = self.names or column_names(X)
        return _WorstAngle(columns, names, j, vectors[:, i], noun, degrees)


def _unit_columns(A: np.ndarray) -> np.ndarray:
    """Each column at length 1, however large or small it was. A zero column stays zero."""
    return np.nan_to_num(A / np.hypot.reduce(A, axis=0))


def _draw_in_space(scene: "Scene", worst: _WorstAngle) -> None:
    column = worst.columns[:, worst.place]
    normal = np.cross(*worst.columns.T)
    normal *= np.copysign(1 / np.linalg.norm(normal), normal @ worst.vector)
    view = scene.space(up=normal, across=column, view=(-14, 24), height=_HEIGHT)
    view.plane(column, np.cross(normal, column), label=r"$\mathcal{C}(X)$")
    other = 1 - worst.place
    other_label = f"${worst.names[other]}$"
    view.arrow(worst.columns[:, other], role="predictor", label=other_label, opacity=0.5)
    scene.note("Only directions are shown.")
    _draw_angle(view, worst, column, worst.vector, normal)


def _draw_flat(scene: "Scene", worst: _WorstAngle) -> None:
    turn = np.radians(worst.degrees)
    column, normal = np.eye(2)
    vector = np.array([np.cos(turn), np.sin(turn)])
    view = scene.diagram(grid=False, height=_HEIGHT)
    scene.note("The plane of the two vectors, laid flat. Only directions are shown.")
    _draw_angle(view, worst, column, vector, normal)


def _draw_angle(
    view: "View",
    worst: _WorstAngle,
    column: np.ndarray,
    vector: np.ndarray,
    normal: np.ndarray,
) -> None:
    view.guide(0 * normal, normal, label="90°")
    view.arrow(column, role="predictor", label=f"${worst.names[worst.place]}$")
    view.arrow(vector, role="residual", label=f"your {worst.noun}")
    view.angle(column, vector, label=f"{worst.degrees:.0f}°")
