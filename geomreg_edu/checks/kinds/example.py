"""Give an example such that…: an answer that is judged by its properties."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

import numpy as np

from geomreg_edu.checks.answers.typed_maths import Numbers
from geomreg_edu.checks.authoring import formatting
from geomreg_edu.checks.judging.closeness import BOUNDS, CLOSE, NOISE, Fit
from geomreg_edu.checks.judging.numeric_part import Numeric, floats
from geomreg_edu.checks.judging.part import Options, Verdict
from geomreg_edu.checks.kinds.conditions import Condition, Differs, Equals, Holds
from geomreg_edu.checks.parsing.unreadable import Unreadable

# Beyond this size or its reciprocal, a product of four entries would leave the range of floats.
_LARGEST = 1e75
# Typing a float, or storing it, moves it by less than this share.
_LAST_DIGIT = 1e-14
# The bound for full credit is wider than a number's, since the errors of the entries add up.
_RIGHT = 2 * BOUNDS["fine"]


class Example(Numeric):
    """Any number, vector or matrix, shaped like the key, that meets the conditions `such_that`.

    The key is one such example. Conditions are tried in order, on floats.
    """

    def __init__(
        self,
        key: Any,
        prompt: str = "",
        *,
        such_that: Sequence[Condition],
        digits: int = 3,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(key, prompt, digits=digits, **options)
        if not such_that or not all(isinstance(one, Condition) for one in such_that):
            raise ValueError("Give `such_that` a list of conditions: Holds, Equals or Differs.")
        self.conditions = such_that

    def callbacks(self) -> dict[str, Callable[[Any], Any]]:
        conditions = {
            f"condition {number}": one.test if isinstance(one, Holds) else one.quantity
            for number, one in enumerate(self.conditions, 1)
        }
        return super().callbacks() | conditions

    @property
    def shown_key(self) -> str:
        return f"for example, {super().shown_key}"

    def answer_for(self, value: Any) -> str:
        is_whole = not (floats(value) % 1).any()
        return formatting.typed(value, 15) if is_whole else super().answer_for(value)

    def judge(self, given: Numbers, key: Any) -> Verdict:
        if given.shape != self.shape:
            return self.misshapen(given)
        example = given.array()
        sizes = np.abs(example)
        if sizes.any() and not 1 / _LARGEST < sizes.max() < _LARGEST:
            raise Unreadable("These numbers are too large or small to test. Can you scale them?")
        fine = given.doubts("fine", np.inf)
        unmet = self._unmet(self.conditions, example, fine, _RIGHT)
        if not unmet:
            return Verdict(1)
        if all(isinstance(condition, Equals) for condition in unmet):
            # 0.5 is more likely meant exactly than as a rounding, so it takes two digits to be one.
            doubt = given.doubts("coarse", np.inf)
            doubt = np.maximum(fine, np.where(doubt < 0.05 * sizes, doubt, 0))
            if not self._unmet(unmet, example, doubt, BOUNDS["coarse"]):
                return self.imprecise(Fit.SHORT)
            # A near miss must be small beside the gaps between entries, as well as beside each.
            doubt = np.minimum(given.doubts("loose", np.inf), CLOSE * (np.ptp(example) or np.inf))
            if not self._unmet(unmet, example, doubt, BOUNDS["loose"]):
                return self.imprecise(Fit.CLOSE)
        return Verdict(0, self.fill(unmet[0].message))

    def _unmet(
        self, conditions: Sequence[Condition], example: np.ndarray, doubt: np.ndarray, bound: float
    ) -> list[Condition]:
        """The conditions that fail, even if each entry may be out by its `doubt`."""
        sizes = np.abs(example)
        noise = NOISE * sizes if (example % 1).any() else 0.0  # Whole numbers are exact.
        steps = doubt + noise + 1e-12 * sizes.max()
        # Beside a case that is ruled out, any equality that it meets is nearly met. So rounding
        # counts only while it is a small share of the distance from every such case.
        distances = [c.distance(example, steps) for c in self.conditions if isinstance(c, Differs)]
        share = min(1.0, bound * min(distances, default=np.inf))
        steps = share * steps + _LAST_DIGIT * sizes
        return [one for one in conditions if not one.met(example, steps, bound)]
