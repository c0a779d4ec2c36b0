"""What a reader can change, and how its Python value maps to the numbers on the tape."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from geomreg_edu.figures.arguments import in_shape
from geomreg_edu.figures.trace import Live

InputValue: TypeAlias = str | bool | float | list["InputValue"]
"""An option's text, the state of a toggle, a number, or nested lists of numbers."""


@dataclass(eq=False)
class Input:
    """One named input."""

    name: str
    kind: Literal["vector", "slider", "toggle", "choice", "camera"]
    entries: list[Live] = field(default_factory=list)
    shape: tuple[int, ...] = ()
    label: str = ""
    role: str = "ink"
    low: float | None = None
    high: float | None = None
    strict: bool = True
    """Whether low and high bind a value from Python, as well as a drag."""
    span: float = 1.0
    """About how far the value travels in use."""
    step: float = 1.0
    wrap: bool = False
    shown: str = ""
    """The text beside a slider."""
    options: tuple[str, ...] = ()

    @property
    def slots(self) -> list[int]:
        return [entry.slot for entry in self.entries]

    @property
    def start(self) -> list[float]:
        return [float(entry.value) for entry in self.entries]

    def encode(self, value: object) -> list[float]:
        """The numbers that stand for a Python value, which is checked."""
        if self.kind == "choice":
            if value not in self.options:
                raise ValueError(f"{self.name} must be one of {self.options}, not {value!r}.")
            return [float(self.options.index(value))]
        array = in_shape(value, self.name, self.shape)
        if self.kind == "toggle" and array not in (0, 1):
            raise ValueError(f"{self.name} must be True or False, not {value!r}.")
        low, high = self.low, self.high
        if self.strict and low is not None and high is not None:
            self._require_between(low, high, array)
        return array.ravel().tolist()

    def decode(self, entries: list[float]) -> InputValue:
        """The Python value for which these numbers stand."""
        if self.kind == "choice":
            return self.options[round(entries[0])]
        if self.kind == "toggle":
            return bool(entries[0])
        return np.array(entries, dtype=float).reshape(self.shape).tolist()

    def _require_between(self, low: float, high: float, array: np.ndarray) -> None:
        if array.min() < low or array.max() > high:
            given = array.tolist()
            raise ValueError(f"{self.name} must be between {low:g} and {high:g}, not {given}.")
