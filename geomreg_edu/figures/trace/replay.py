"""Replaying a tape: here in Python, or packed as JSON for ``browser/replay.js``."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from geomreg_edu.figures.trace.functions import stack
from geomreg_edu.figures.trace.operations import compute
from geomreg_edu.figures.trace.tape import Live, Tape


class Replay:
    """The values on a tape after some inputs have changed, worked out as far as they are needed."""

    def __init__(self, tape: Tape, changes: Mapping[int, float]) -> None:
        self._numbers, self._next = tape.numbers, 0
        self._changed: dict[int, Any] = {
            slot: value for slot, value in changes.items() if value != tape.numbers[slot].value
        }

    def at(self, slot: int) -> Any:
        """The value in one slot."""
        for number in self._numbers[self._next : slot + 1]:
            if not self._changed.keys().isdisjoint(number.args):
                self._changed[number.slot] = compute(number.name, *map(self._known, number.args))
        self._next = max(self._next, slot + 1)
        return self._known(slot)

    def __call__(self, value: Any) -> Any:
        """A live number or array as plain floats."""
        entries = np.asarray(value, dtype=object)
        found = [self.at(e.slot) if isinstance(e, Live) else float(e) for e in entries.flat]
        return stack(found, entries.shape)

    def _known(self, slot: int) -> Any:
        return self._changed.get(slot, self._numbers[slot].value)


def pack(tape: Tape, drawing: dict[str, Any], first: Any = ()) -> dict[str, Any]:
    """The drawing with slots for its live numbers, beside just the steps that they need.

    ``values`` holds the inputs and constants. Each of ``steps`` fills the next slot after them.
    The steps for the part ``first`` come first, so that they can be replayed without the rest.
    """
    needed = (_needed(tape, first) | _needed(tape, drawing)).values()
    leaves = [number for number in needed if not number.args]
    steps = [number for number in needed if number.args]
    slots = {number.slot: slot for slot, number in enumerate(leaves + steps)}
    return {
        **_replace(drawing, lambda number: slots[number.slot]),
        "values": [_for_json(number.value) for number in leaves],
        "steps": [[number.name, *(slots[arg] for arg in number.args)] for number in steps],
    }


def _needed(tape: Tape, part: Any) -> dict[int, Live]:
    used: set[int] = set()
    _replace(part, lambda number: used.add(number.slot))
    return {number.slot: number for number in tape.needed_for(used)}


def _replace(item: Any, convert: Callable[[Live], Any]) -> Any:
    if isinstance(item, Live):
        return convert(item)
    if isinstance(item, dict):
        return {key: _replace(value, convert) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return [_replace(value, convert) for value in item]
    return item


def _for_json(value: Any) -> Any:
    """JSON has no infinity or NaN, so they go as the strings that JavaScript's Number reads."""
    if isinstance(value, np.ndarray):
        return [_for_json(entry) for entry in value.tolist()]
    return value if math.isfinite(value) else str(value).replace("inf", "Infinity")
