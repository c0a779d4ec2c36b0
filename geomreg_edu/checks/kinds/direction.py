"""A direction: a vector that is right up to its scale, or up to its sign."""

from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Numbers
from geomreg_edu.checks.authoring.draws import Redraw
from geomreg_edu.checks.judging.closeness import NOISE, Fit
from geomreg_edu.checks.judging.numeric_part import Numeric, floats
from geomreg_edu.checks.judging.part import PARTIAL_CREDIT, Mistake, Options, Verdict


class Span(Numeric):
    """A subspace, given by vectors that span it."""

    def spans(self, given: Numbers, key: Any) -> bool:
        raise NotImplementedError

    def recognise(self, given: Numbers, mistake: Mistake) -> bool:
        # A mistake that leads to another subspace is known by that subspace, however it is given.
        if super().recognise(given, mistake):
            return True
        return self.spans(given, mistake.value) and not self.spans(given, self.key)


class Direction(Span):
    """Any non-zero multiple of the key; with ``unit=True``, either of the two of length 1."""

    dimensions = (1,)

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        unit: bool = False,
        digits: int = 3,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(key, prompt, digits=digits, **options)
        self.is_unit = unit
        if not self.floats.any():
            raise Redraw("The zero vector has no direction. Give another key.")
        if unit and abs(self.floats @ self.floats - 1) > NOISE:
            raise ValueError("With unit=True the key must have length 1. Pass unit(vector).")

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"either_sign": True}

    @property
    def shown_key(self) -> str:
        others = "its negative" if self.is_unit else "any other non-zero multiple"
        return f"{super().shown_key}, or {others}"

    def spans(self, given: Numbers, key: Any, field: str = "fine") -> bool:
        """Whether one multiple of `key` lies within the doubt of every entry."""
        key, values = floats(key), given.array()
        if given.shape != key.shape or not values.any() or not key.any():
            return False
        largest = np.abs(values).max()
        values = values / largest
        doubt = given.doubts(field) / largest + NOISE * np.abs(values) + 1e-9
        live = np.abs(key) > 1e-12 * np.abs(key).max()
        factors, widths = values[live] / key[live], doubt[live] / np.abs(key[live])
        is_shared = (factors - widths).max() <= (factors + widths).min()
        return bool(is_shared and (np.abs(values) <= doubt)[~live].all())

    def judge(self, given: Numbers, key: Any) -> Verdict:
        if given.shape != self.shape:
            return self.misshapen(given)
        values, key = given.array(), floats(key)
        if not values.any():
            return Verdict(0, "The zero vector has no direction.", "zero-vector")
        if self.is_unit:
            facing = key * np.copysign(1 / np.linalg.norm(key), np.sign(values) @ key)
            fits = self.fits(given, facing)
            if max(fits) == Fit.RIGHT:
                return Verdict(1)
            if max(fits) < Fit.OFF:
                return self.imprecise(max(fits), self.where(fits, max(fits)))
        if self.spans(given, key):
            message = "The direction is right, but the length is not 1."
            return Verdict(PARTIAL_CREDIT, message, "not-unit") if self.is_unit else Verdict(1)
        if not self.is_unit and self.spans(given, key, "coarse"):
            return self.imprecise(Fit.SHORT)
        if self.spans(given, key, "loose"):
            return self.imprecise(Fit.CLOSE)
        return Verdict(0, "This points along another line.")
