"""The part of a scene that declares what the reader can change."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from geomreg_edu.figures.arguments import finite
from geomreg_edu.figures.inputs import Input
from geomreg_edu.figures.palette import checked_role
from geomreg_edu.figures.trace.numerals import format_for, round_step
from geomreg_edu.figures.trace.tape import Live, Tape


class Controls:
    """Inputs and presets. In a notebook, each input's name is a trait of the figure."""

    def __init__(self) -> None:
        self.tape = Tape()
        self.inputs: dict[str, Input] = {}
        self.presets: dict[str, dict[int, float]] = {}

    def vector(
        self,
        name: str,
        start: Any,
        *,
        limits: tuple[float, float] | None = None,
        strict: bool = True,
        step: float | None = None,
        scale: float | None = None,
    ) -> Any:
        """A vector or matrix for handles to move.

        Parameters
        ----------
        limits
            The least and the most that any entry may be.
        strict
            If false, the limits stop a drag, but a value from Python may lie beyond them.
        step
            Dragging rounds entries to multiples of this; 0 does not round.
        scale
            A typical size of its entries, if the start is no guide to that.
        """
        start = finite(start, name, np.shape(start))
        low, high = limits or (None, None)
        span = limits[1] - limits[0] if limits else scale or float(abs(start).max()) or 1.0
        step = float(f"1e{np.floor(np.log10(span / 100)):.0f}") if step is None else step
        fields = {"shape": start.shape, "low": low, "high": high, "span": span, "step": step}
        added = self._add(name, "vector", start, strict=strict, **fields)
        return np.array(added.entries).reshape(start.shape)

    def slider(
        self,
        name: str,
        low: float,
        high: float,
        start: float,
        *,
        step: float | None = None,
        label: str = "",
        unit: str = "",
        role: str = "ink",
        wrap: bool = False,
    ) -> Live:
        """A number with a slider. With ``wrap``, a handle can carry it round past either end."""
        if not low < high:
            raise ValueError(f"The slider {name} must run from low to high, not {low} to {high}.")
        step = step or round_step((high - low) / 120)
        fields = {"low": low, "high": high, "span": high - low, "step": step, "wrap": wrap}
        added = self._add(name, "slider", start, label=label, role=checked_role(role), **fields)
        added.shown = f"{added.entries[0]:{format_for(step)}}{unit}"
        return added.entries[0]

    def toggle(self, name: str, start: bool = False, *, label: str = "") -> Live:
        """A tick box, which is 1 when ticked and 0 when not."""
        return self._add(name, "toggle", start, label=label).entries[0]

    def choice(
        self, name: str, options: Sequence[str], start: str | None = None, *, label: str = ""
    ) -> Live:
        """One of several options, as its index, which ``==`` also compares with an option."""
        start = options[0] if start is None else start
        (index,) = self._add(name, "choice", start, label=label, options=tuple(options)).entries
        self.tape.options[index.slot] = tuple(options)
        return index

    def preset(self, label: str, /, **values: Any) -> None:
        """A button that gives these inputs these values, and the rest their starting values."""
        self.presets[label] = self.changes(values)

    @property
    def states(self) -> list[dict[int, float]]:
        """The start and each preset, as changes."""
        return [{}, *self.presets.values()]

    def changes(self, values: Mapping[str, Any]) -> dict[int, float]:
        """Values of inputs by name, as numbers by slot of the tape."""
        changes: dict[int, float] = {}
        for name, value in values.items():
            if name not in self.inputs:
                raise ValueError(f"There is no input {name!r}. Use: {', '.join(self.inputs)}.")
            slots = (entry.slot for entry in self.inputs[name].entries)
            changes |= dict(zip(slots, self.inputs[name].encode(value), strict=True))
        return changes

    def _add(self, name: str, kind: str, start: Any, **fields: Any) -> Input:
        if name in self.inputs or not re.fullmatch(r"[A-Za-z]\w*", name):
            raise ValueError(f"An input needs a name of its own, like a variable's, not {name!r}.")
        added = Input(name, kind, [], **fields)
        added.label = added.label or name.replace("_", " ")
        added.entries = [self.tape.input(value) for value in added.encode(start)]
        self.inputs[name] = added
        return added
