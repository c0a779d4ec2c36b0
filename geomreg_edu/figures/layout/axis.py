"""An axis of a plot: its name, its range and its ticks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from geomreg_edu.figures.trace.numerals import format_for, round_step, write
from geomreg_edu.figures.trace.tape import Live


@dataclass(frozen=True, eq=False)
class Axis:
    """One axis of a plot.

    Parameters
    ----------
    label
        Its name.
    low, high
        Its range. An end that is left out is chosen to hold the marks.
    ticks
        Where to number it, or a mapping from position to text. By default, at round numbers.
    factor
        A live number that multiplies what the ticks say and moves nothing: a change of units.
    """

    label: str = ""
    low: float | None = None
    high: float | None = None
    ticks: Sequence[float] | Mapping[Any, str] | None = None
    factor: Any = 1

    def opened(self, values: Any) -> Self:
        """This axis, with any set end that the values pass moved beyond them."""
        if not len(values) or isinstance(self.ticks, Mapping):
            return self
        axis, pad = self, 0.08 * np.ptp([*values, *{self.low, self.high} - {None}])
        if self.low is not None and values.min() < self.low:
            axis = replace(axis, low=values.min() - pad, ticks=None)
        if self.high is not None and values.max() > self.high:
            axis = replace(axis, high=values.max() + pad, ticks=None)
        return axis

    def holding(self, values: Any) -> Self:
        """This axis, with any open end set a little beyond the values."""
        low = values.min() if self.low is None else self.low
        high = values.max() if self.high is None else self.high
        pad = 0.08 * (high - low) if high > low else abs(high) / 2 or 1.0
        low = min(low, high) - pad if self.low is None else low
        high = max(low, high) + pad if self.high is None else high
        if not low < high:
            raise ValueError(f"An axis must run from low to high, not from {low} to {high}.")
        return replace(self, low=float(low), high=float(high))

    def marks(self, about: int = 5) -> dict[float, str]:
        """The text at each tick."""
        if isinstance(self.ticks, Mapping):
            return dict(self.ticks)
        if self.ticks is not None:
            return {tick: self._text(tick, format_for(tick or 1)) for tick in self.ticks}
        assert self.low is not None and self.high is not None
        step = round_step((self.high - self.low) / about)
        counts = np.arange(np.ceil(self.low / step - 1e-9), np.floor(self.high / step + 1e-9) + 1)
        return {float(tick): self._text(tick, format_for(step)) for tick in counts * step}

    def _text(self, tick: float, spec: str) -> str:
        value = float(tick) * self.factor
        if not isinstance(value, Live):
            return write(value, spec)
        # A live factor takes the ticks off round numbers, so they may need one more decimal.
        return f"{value:.{int(spec[1]) + 1}t}" if spec.endswith("f") else f"{value:{spec}}"
