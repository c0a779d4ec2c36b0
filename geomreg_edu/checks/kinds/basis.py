"""Any basis of a subspace."""

from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Numbers
from geomreg_edu.checks.authoring import formatting
from geomreg_edu.checks.authoring.draws import Redraw
from geomreg_edu.checks.judging.closeness import BOUNDS, NOISE, Fit
from geomreg_edu.checks.judging.numeric_part import floats, size_in_words
from geomreg_edu.checks.judging.part import PARTIAL_CREDIT, Options, Verdict
from geomreg_edu.checks.kinds.direction import Span

# The span of several rounded vectors may tilt this many times as far as one of them.
_TILT = 3
_NEARLY_DEPENDENT = (
    "Your vectors are so nearly dependent that their span misses the subspace. Be more exact."
)


class Basis(Span):
    """Any basis of the span of the key's columns; with ``orthonormal=True``, an orthonormal one.

    The learner may give the vectors as columns, as rows or as a list.
    """

    dimensions = (1, 2)

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        orthonormal: bool = False,
        digits: int = 3,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(key, prompt, digits=digits, **options)
        self.orthonormal, self.size = orthonormal, self.shape[0]
        columns = self.floats.reshape(self.size, -1)
        if _space(columns).shape != columns.shape:
            raise Redraw("The key's columns are dependent. Give a basis, as columns.")
        if orthonormal and np.abs(columns.T @ columns - np.eye(len(columns.T))).max() > NOISE:
            raise ValueError("With orthonormal=True the key's columns must be orthonormal.")

    def describe(self) -> dict[str, Any]:
        form = super().describe()
        how = "List the vectors like (1, 0, 2), (0, 1, 3), or give a matrix with them as columns. "
        return form | {
            "help": how + form["help"].split(". ", 1)[1],
            "placeholder": "(a, b, …), (c, d, …), …",
            "shape": [self.size, None],
        }

    @property
    def shown_key(self) -> str:
        shown = formatting.tex(self.key) if len(self.shape) == 2 else formatting.column(self.key)
        return f"for example, the columns of ${shown}$"

    def vectors(self, array: np.ndarray) -> np.ndarray | None:
        """The array with one vector in each column, or None if it has the wrong shape."""
        if self.size not in array.shape:
            return None
        return array.reshape(self.size, -1) if len(array) == self.size else array.T

    def usable(self, given: Numbers) -> Any:
        return self.vectors(given.array())

    def spans(self, given: Numbers, key: Any) -> bool:
        return self._judge(given, key, "fine", False).credit == 1

    def judge(self, given: Numbers, key: Any) -> Verdict:
        verdict = self._judge(given, key, "fine", self.orthonormal)
        if verdict.credit < 1 and self._judge(given, key, "coarse", self.orthonormal).credit == 1:
            return self.imprecise(Fit.SHORT)
        if not verdict.credit and self._judge(given, key, "loose", self.orthonormal).credit == 1:
            return self.imprecise(Fit.CLOSE)
        return verdict

    def _judge(self, given: Numbers, key: Any, field: str, orthonormal: bool) -> Verdict:
        axis = 0 if given.shape[:1] == (self.size,) else -1
        V = self.vectors(given.array())
        doubt = None if V is None else self.vectors(given.doubts(field, axis=axis))
        if V is None or doubt is None:
            return Verdict(
                0, f"Each vector needs {self.size} entries. You gave {size_in_words(given.shape)}."
            )
        largest = np.abs(V).max(axis=0)
        if not largest.all():
            return Verdict(0, "The zero vector cannot be part of a basis.", "zero-vector")
        if orthonormal:  # The entries of a unit vector are often rounded at one decimal place.
            doubt = np.maximum(doubt, np.minimum(10.0**-self.digits / 2, largest / 100))
        U, margin = V / largest, doubt / largest + NOISE
        Q = _space(floats(key).reshape(self.size, -1))
        away = np.eye(self.size) - Q @ Q.T
        stray = np.abs(away @ U)
        if outside := np.flatnonzero((stray > np.abs(away) @ margin + 1e-12).any(axis=0)).tolist():
            return Verdict(0, f"Your vector {outside[0] + 1} does not lie in the subspace.")
        # Vectors that lie in the subspace exactly are not roundings, however close together.
        floor = np.linalg.norm(margin) if stray.max() > 1e-12 else 1e-10
        axes, sizes, _ = np.linalg.svd(U, full_matrices=False)
        if (sizes > floor).sum() < U.shape[1]:
            return Verdict(0, "Your vectors lie in the subspace, but are dependent.", "dependent")
        # Two vectors that nearly coincide can each lie near the subspace, and yet span another.
        if np.linalg.norm(away @ axes) > _TILT * BOUNDS[field]:
            return Verdict(0, _NEARLY_DEPENDENT)
        if U.shape[1] < Q.shape[1]:
            return Verdict(0, "This lies in the subspace, but does not span it.", "too-few-vectors")
        return _judge_orthonormal(V, margin * largest) if orthonormal else Verdict(1)


def _judge_orthonormal(V: np.ndarray, doubt: np.ndarray) -> Verdict:
    with np.errstate(all="ignore"):
        moved = np.abs(V).T @ doubt
        allowed = moved + moved.T + doubt.T @ doubt
        is_off = ~(np.abs(V.T @ V - np.eye(V.shape[1])) < allowed)
    if np.triu(is_off, 1).any():
        message = "This is a basis, but its vectors are not at right angles to each other."
        return Verdict(PARTIAL_CREDIT, message, "not-perpendicular")
    if is_off.any():
        message = (
            f"This is a basis, but vector {is_off.diagonal().argmax() + 1} is not of length 1."
        )
        return Verdict(PARTIAL_CREDIT, message, "not-unit")
    return Verdict(1)


def _space(columns: np.ndarray) -> np.ndarray:
    """Orthonormal columns with the same span."""
    Q, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return Q[:, sizes > 1e-10 * sizes[0]]
