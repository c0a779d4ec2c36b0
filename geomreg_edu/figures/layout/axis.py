"""An axis of a plot: its name, its range and its ticks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from geomreg_edu.figures.trace import Array, Live, Scalar
from geomreg_edu.figures.trace.number_formats import format_for, round_step, write

PADDING = 0.08  # the share of its range by which an axis reaches beyond the marks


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
    ticks: Sequence[float] | Array | Mapping[float, str] | Mapping[int, str] | None = None
    factor: Scalar = 1

    @property
    def has_own_text(self) -> bool:
        """Whether the scene wrote the text at each tick, as for categories or a log scale."""
        return isinstance(self.ticks, Mapping)

    def widened_for(self, values: Array) -> Self:
        """This axis, with any set end that the values pass moved beyond them."""
        if not len(values) or self.has_own_text:
            return self
        set_ends = [end for end in (self.low, self.high) if end is not None]
        pad = PADDING * np.ptp([*values, *set_ends])
        axis = self
        if self.low is not None and values.min() < self.low:
            axis = replace(axis, low=values.min() - pad, ticks=None)
        if self.high is not None and values.max() > self.high:
            axis = replace(axis, high=values.max() + pad, ticks=None)
        return axis

    def holding(self, values: Array) -> Self:
        """This axis, with any open end set a little beyond the values."""
        low = values.min() if self.low is None else self.low
        high = values.max() if self.high is None else self.high
        pad_for_one_value = abs(high) / 2 or 1.0
        pad = PADDING * (high - low) if high > low else pad_for_one_value
        if self.low is None:
            low = min(low, high) - pad
        if self.high is None:
            high = max(low, high) + pad
        if not low < high:
            raise ValueError(f"An axis must run from low to high, not from {low} to {high}.")
        return replace(self, low=float(low), high=float(high))

    def tick_labels(self, about: int = 5) -> dict[float, str]:
        """The text at each tick. If the scene chose no ticks, there are about this many."""
        if isinstance(self.ticks, Mapping):
            return dict(self.ticks.items())
        if self.ticks is not None:
            return {tick: self._text(tick, format_for(tick or 1)) for tick in self.ticks}
        assert self.low is not None and self.high is not None
        step = round_step((self.high - self.low) / about)
        first = np.ceil(self.low / step - 1e-9)
        last = np.floor(self.high / step + 1e-9)
        ticks = np.arange(first, last + 1) * step
        return {float(tick): self._text(tick, format_for(step)) for tick in ticks}

    def _text(self, tick: float, spec: str) -> str:
        value = float(tick) * self.factor
        if not isinstance(value, Live):
            return write(value, spec)
        if spec.endswith("f"):
            # A live factor takes the ticks off round numbers, so they may need one more decimal.
            decimals = int(spec[1]) + 1
            spec = f".{decimals}t"
        return format(value, spec)
