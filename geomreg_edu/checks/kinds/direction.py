"""A direction: a vector that is right up to its scale, or up to its sign."""

from typing import Unpack

import numpy as np

from geomreg_edu.checks.answers.answer_form import NumbersForm
from geomreg_edu.checks.answers.rounding import RoundedArray, Rounding
from geomreg_edu.checks.authoring.draws import Redraw
from geomreg_edu.checks.authoring.formatting import floats
from geomreg_edu.checks.judging.closeness import NOISE, Closeness
from geomreg_edu.checks.judging.numeric_part import wrong_shape
from geomreg_edu.checks.judging.part import PartOptions
from geomreg_edu.checks.judging.span_part import SpanPart
from geomreg_edu.checks.judging.verdict import PARTIAL_CREDIT, Verdict


class Direction(SpanPart):
    """Any non-zero multiple of the key; with ``unit=True``, either of the two of length 1."""

    dimensions = (1,)

    def __init__(
        self,
        key: object,
        prompt: str = "",
        *,
        unit: bool = False,
        digits: int = 3,
        **options: Unpack[PartOptions],
    ) -> None:
        super().__init__(key, prompt, digits=digits, **options)
        self.is_unit = unit
        if not self.floats.any():
            raise Redraw("The zero vector has no direction. Give another key.")
        if unit and abs(self.floats @ self.floats - 1) > NOISE:
            raise ValueError("With unit=True the key must have length 1. Pass unit(vector).")

    def describe(self) -> NumbersForm:
        form = super().describe()
        form["either_sign"] = True
        return form

    @property
    def shown_key(self) -> str:
        others = "its negative" if self.is_unit else "any other non-zero multiple"
        return f"{super().shown_key}, or {others}"

    def spans(
        self, given: RoundedArray, key: object, rounding: Rounding = Rounding.AS_ASKED
    ) -> bool:
        """Whether one multiple of `key` lies within the tolerance of every entry."""
        wanted = floats(key)
        values = given.values()
        if given.shape != wanted.shape or not values.any() or not wanted.any():
            return False
        largest = np.abs(values).max()
        values = values / largest
        tolerances = given.bounded_tolerances(rounding) / largest + NOISE * np.abs(values) + 1e-9
        non_zero = np.abs(wanted) > 1e-12 * np.abs(wanted).max()
        zeros_agree = (np.abs(values) <= tolerances)[~non_zero].all()
        # Each other entry allows an interval of factors, and the intervals must overlap.
        factors = values[non_zero] / wanted[non_zero]
        widths = tolerances[non_zero] / np.abs(wanted[non_zero])
        intervals_overlap = (factors - widths).max() <= (factors + widths).min()
        return bool(zeros_agree and intervals_overlap)

    def judge(self, given: RoundedArray, key: object) -> Verdict:
        if given.shape != self.shape:
            return wrong_shape(given.shape, self.shape)
        values = given.values()
        wanted = floats(key)
        if not values.any():
            return Verdict(0, "The zero vector has no direction.", "zero-vector")
        if self.is_unit:
            facing = wanted * np.copysign(1 / np.linalg.norm(wanted), np.sign(values) @ wanted)
            entries = self.compare(given, facing)
            worst = max(entries)
            if worst == Closeness.RIGHT:
                return Verdict(1)
            if worst < Closeness.FAR:
                return self.imprecise(worst, self.where(entries, worst))
        if self.spans(given, wanted):
            message = "The direction is right, but the length is not 1."
            return Verdict(PARTIAL_CREDIT, message, "not-unit") if self.is_unit else Verdict(1)
        if not self.is_unit and self.spans(given, wanted, Rounding.AS_TYPED):
            return self.imprecise(Closeness.TOO_FEW_DIGITS)
        if self.spans(given, wanted, Rounding.EARLY):
            return self.imprecise(Closeness.NEAR_MISS)
        return Verdict(0, "This points along another line.")
