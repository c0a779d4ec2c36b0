"""Replaying a tape in Python, as ``browser/replay.js`` does in a page."""

from collections.abc import Sequence
from typing import TypeAlias, cast, overload

import numpy as np

from geomreg_edu.figures.trace.functions import stack
from geomreg_edu.figures.trace.operations import Value, compute
from geomreg_edu.figures.trace.tape import Array, Live, Nested, Scalar, Tape

Changes: TypeAlias = dict[int, float]
"""New values for some inputs, by their slots on the tape."""


class Replay:
    """The values on a tape after some inputs have changed, worked out as far as they are needed."""

    def __init__(self, tape: Tape, changes: Changes) -> None:
        self._numbers = tape.numbers
        self._done = 0
        self._changed: dict[int, Value] = {
            slot: value for slot, value in changes.items() if value != tape.numbers[slot].value
        }

    def at(self, slot: int) -> Value:
        """The value in one slot."""
        for number in self._numbers[self._done : slot + 1]:
            if not self._changed.keys().isdisjoint(number.args):
                self._changed[number.slot] = compute(number.name, *map(self._known, number.args))
        self._done = max(self._done, slot + 1)
        return self._known(slot)

    def number(self, slot: int) -> float:
        """The value in a slot that holds no run."""
        return cast(float, self.at(slot))

    @overload
    def __call__(self, value: Scalar) -> float: ...
    @overload
    def __call__(self, value: Array | Sequence[Nested]) -> Array: ...
    def __call__(self, value: Nested) -> Value:
        """A live number or array as plain floats."""
        entries = np.asarray(value, dtype=object)
        found = [self.at(e.slot) if isinstance(e, Live) else float(e) for e in entries.flat]
        return stack(found, entries.shape)

    def _known(self, slot: int) -> Value:
        return self._changed.get(slot, self._numbers[slot].value)
