"""Give an example such that…: an answer that is judged by its properties."""

from collections.abc import Callable, Sequence
from typing import Unpack

import numpy as np

from geomreg_edu.checks.answers.rounding import EARLY_ROUNDING, RoundedArray, Rounding
from geomreg_edu.checks.authoring import formatting
from geomreg_edu.checks.authoring.formatting import floats
from geomreg_edu.checks.judging.callbacks import Floats
from geomreg_edu.checks.judging.closeness import NOISE, Closeness
from geomreg_edu.checks.judging.conditions import Condition, Differs, Equals, Holds
from geomreg_edu.checks.judging.numeric_part import NumericOptions, NumericPart, wrong_shape
from geomreg_edu.checks.judging.verdict import Verdict
from geomreg_edu.checks.parsing.unreadable import Unreadable

# Beyond this size or its reciprocal, a product of four entries would leave the range of floats.
_LARGEST = 1e75
# Typing a float, or storing it, moves it by less than this share.
_LAST_DIGIT = 1e-14
# The bound for full credit is wider than a number's, since the errors of the entries add up.
_RIGHT = 2 * Rounding.AS_ASKED.bound
_NEAR_A_RULED_OUT_CASE = (
    "Your example is so near a case that is ruled out that its last digits matter. "
    "Be exact, or choose one further from that case."
)


class Example(NumericPart):
    """Any number, vector or matrix, shaped like the key, that meets the conditions `such_that`.

    The key is one such example. Conditions are tried in order, on floats.
    """

    def __init__(
        self,
        key: object,
        prompt: str = "",
        *,
        such_that: Sequence[Condition],
        **options: Unpack[NumericOptions],
    ) -> None:
        super().__init__(key, prompt, **options)
        if not such_that or not all(isinstance(one, Condition) for one in such_that):
            raise ValueError("Give `such_that` a list of conditions: Holds, Equals or Differs.")
        self.conditions = such_that

    def callbacks(self) -> dict[str, Callable[[Floats], object]]:
        conditions = {
            f"condition {number}": one.test if isinstance(one, Holds) else one.quantity
            for number, one in enumerate(self.conditions, 1)
        }
        return super().callbacks() | conditions

    @property
    def precision_help(self) -> str:
        """In a figure, digits matter only to an equality."""
        has_equality = any(isinstance(condition, Equals) for condition in self.conditions)
        return super().precision_help if has_equality or not self.figure else ""

    @property
    def shown_key(self) -> str:
        return f"for example, {super().shown_key}"

    def answer_for(self, value: object) -> str:
        is_whole = not (floats(value) % 1).any()
        return formatting.typed(value, 15) if is_whole else super().answer_for(value)

    def judge(self, given: RoundedArray, key: object) -> Verdict:
        if given.shape != self.shape:
            return wrong_shape(given.shape, self.shape)
        example = given.values()
        sizes = np.abs(example)
        if sizes.any() and not 1 / _LARGEST < sizes.max() < _LARGEST:
            raise Unreadable("These numbers are too large or small to test. Can you scale them?")
        as_asked = given.bounded_tolerances(Rounding.AS_ASKED, exact_below=np.inf)
        unmet = self._unmet(self.conditions, example, as_asked, _RIGHT)
        if not unmet:
            return Verdict(1)
        message = self.fill(unmet[0].message)
        if not all(isinstance(condition, Equals) for condition in unmet):
            return Verdict(0, message)
        verdict = self._missed_equalities(unmet, given, message)
        if all(condition.met(example, as_asked, _RIGHT) for condition in unmet):
            # The usual advice would ask for the digits that were given.
            return verdict._replace(message=f"{message} {_NEAR_A_RULED_OUT_CASE}")
        return verdict

    def _missed_equalities(
        self, unmet: Sequence[Condition], given: RoundedArray, message: str
    ) -> Verdict:
        """The verdict on an example that fails equalities alone, by how nearly it meets them."""
        example = given.values()
        as_asked = given.bounded_tolerances(Rounding.AS_ASKED, exact_below=np.inf)
        # 0.5 is more likely meant exactly than as a rounding, so it takes two digits to be one.
        as_typed = given.bounded_tolerances(Rounding.AS_TYPED, exact_below=np.inf)
        as_typed = np.maximum(as_asked, np.where(as_typed < 0.05 * np.abs(example), as_typed, 0))
        if not self._unmet(unmet, example, as_typed, Rounding.AS_TYPED.bound):
            return self.nearly_met(Closeness.TOO_FEW_DIGITS, message)
        # A near miss must be small beside the gaps between entries, as well as beside each.
        early = given.bounded_tolerances(Rounding.EARLY, exact_below=np.inf)
        early = np.minimum(early, EARLY_ROUNDING * (np.ptp(example) or np.inf))
        if not self._unmet(unmet, example, early, Rounding.EARLY.bound):
            return self.nearly_met(Closeness.NEAR_MISS, message)
        return Verdict(0, message)

    def _unmet(
        self,
        conditions: Sequence[Condition],
        example: np.ndarray,
        tolerances: np.ndarray,
        bound: float,
    ) -> list[Condition]:
        """The conditions that fail, even if each entry may be out by its tolerance."""
        sizes = np.abs(example)
        noise = NOISE * sizes if (example % 1).any() else 0.0  # Whole numbers are exact.
        steps = tolerances + noise + 1e-12 * sizes.max()
        # Beside a case that is ruled out, any equality that it meets is nearly met. So rounding
        # counts only while it is a small share of the distance from every such case.
        # An entry typed more finely than the rest must not make that distance look long. With
        # the same digits, its rounding would be at least a tenth of theirs, for its size.
        alike = np.maximum(steps, sizes * tolerances.max() / (10 * sizes.max() or 1))
        distances = [c.distance(example, alike) for c in self.conditions if isinstance(c, Differs)]
        share = min(1.0, bound * min(distances, default=np.inf))
        steps = share * steps + _LAST_DIGIT * sizes
        return [one for one in conditions if not one.met(example, steps, bound)]
