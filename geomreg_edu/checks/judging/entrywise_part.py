"""Answers with one right value: a number, a vector, a matrix, or the shape of a matrix."""

from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Numbers
from geomreg_edu.checks.judging.closeness import CLOSE, Fit
from geomreg_edu.checks.judging.numeric_part import Numeric, floats
from geomreg_edu.checks.judging.part import Options, Verdict


class _Entrywise(Numeric):
    """An answer whose entries are compared with the key's, one by one."""

    def judge(self, given: Numbers, key: Any) -> Verdict:
        key = self.floats if key is self.key else floats(key)
        if given.shape != key.shape:
            return self.slip(given, key) or self.misshapen(given)
        fits = self.fits(given, key)
        worst = max(fits)
        if worst == Fit.RIGHT:
            return Verdict(1)
        if worst <= Fit.NEAR:
            return self.imprecise(worst, self.where(fits, worst))
        if not self.exact and _is_close(given, key, fits):
            missed = [Fit.CLOSE if fit >= Fit.NEAR else fit for fit in fits]
            return self.imprecise(Fit.CLOSE, self.where(missed, Fit.CLOSE))
        if not key.shape:
            return self.slip(given, key) or Verdict(0, "Go through your working again.")
        if min(fits) == Fit.OFF:
            return self.slip(given, key) or Verdict(0, "Every entry needs another look.")
        return self.slip(given, key) or Verdict(0, f"Look again at {self.where(fits, worst)}.")

    def slip(self, given: Numbers, key: np.ndarray) -> Verdict | None:
        """The slips that can happen in any exercise."""
        if self.equals(given, -key):
            return Verdict(0, "The size is right. Look again at the sign.", "opposite-sign")
        if key.ndim == 2 and self.equals(given, key.T):
            return Verdict(0, "Rows and columns have changed places.", "transposed")
        if given.shape == key.shape and np.count_nonzero(key) > 1:
            largest = np.abs(key).argmax()
            factor = given.entries[largest].value / float(key.flat[largest])
            is_multiple = np.allclose(given.array() / (factor or np.inf), key, rtol=0.01, atol=0)
            if is_multiple and abs(factor - 1) > 0.05:
                return Verdict(0, "The proportions are right, but the scale is not.", "wrong-scale")
        return None

    def after_rounding(self, given: Numbers, followed: Any) -> Any:
        # Whoever rounds an earlier answer may use it in some steps and the exact value in others.
        gap = np.abs(followed - self.floats).max()
        if given.shape != self.shape or gap > np.abs(self.floats).max() / 20:
            return followed
        ends = np.minimum(followed, self.floats), np.maximum(followed, self.floats)
        return np.clip(given.array(), *ends)


def _is_close(given: Numbers, key: np.ndarray, fits: list[Fit]) -> bool:
    """Whether early rounding could explain every entry that is off."""
    scale = np.abs(key).max()
    return all(
        fit < Fit.OFF or (entry.fine and abs(entry.value - x) <= CLOSE * (abs(x) or scale))
        for entry, x, fit in zip(given.entries, key.flat, fits, strict=True)
    )


class Number(_Entrywise):
    """A single number. A `unit` may follow it; with ``unit="%"``, 75% is read as 75."""

    dimensions = (0,)


class Vector(_Entrywise):
    """A vector, as a row or a column. Feedback points at a wrong entry or length."""

    dimensions = (1,)


class Matrix(_Entrywise):
    """A matrix. Feedback points at a wrong entry or shape."""

    dimensions = (1, 2)


class Shape(Vector):
    """The numbers of rows and columns of a matrix, typed as 4x3, 4 × 3 or (4, 3)."""

    def __init__(self, key: tuple[int, int], prompt: str = "", **options: Unpack[Options]) -> None:
        super().__init__(key, prompt, exact=True, **options)

    def describe(self) -> dict[str, Any]:
        hints = {
            "help": "Give the rows, then the columns, like 5x7.",
            "placeholder": "rows x columns",
        }
        return super().describe() | hints | {"by": True}

    @property
    def shown_key(self) -> str:
        return rf"${self.key[0]} \times {self.key[1]}$"

    def judge(self, given: Numbers, key: Any) -> Verdict:
        if given.shape == self.shape and max(self.fits(given, floats(key))) == Fit.RIGHT:
            return Verdict(1)
        if self.equals(given, floats(key)[::-1]):
            return Verdict(0, "Rows come first, then columns.", "transposed")
        return Verdict(0, "Count the rows, then the columns.")
