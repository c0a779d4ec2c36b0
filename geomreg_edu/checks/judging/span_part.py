"""What a direction and a basis share: the answer is any vectors that span a subspace."""

from abc import abstractmethod

from geomreg_edu.checks.answers.rounding import RoundedArray
from geomreg_edu.checks.judging.numeric_part import NumericPart
from geomreg_edu.checks.judging.verdict import Mistake


class SpanPart(NumericPart):
    """A subspace, given by vectors that span it."""

    @abstractmethod
    def spans(self, given: RoundedArray, key: object) -> bool:
        """Whether the answer spans the same subspace as `key`."""

    def recognise(self, given: RoundedArray, mistake: Mistake) -> bool:
        # A mistake that leads to another subspace is known by that subspace, however it is given.
        if super().recognise(given, mistake):
            return True
        return self.spans(given, mistake.value) and not self.spans(given, self.key)
