"""What a reader can change, and how its Python value maps to the numbers on the tape."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from geomreg_edu.figures.arguments import finite
from geomreg_edu.figures.trace.tape import Live


@dataclass(eq=False)
class Input:
    """One named input. ``kind`` is "vector", "slider", "toggle", "choice" or "camera"."""

    name: str
    kind: str
    entries: list[Live]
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
    def start(self) -> list[float]:
        return [entry.value for entry in self.entries]

    def encode(self, value: Any) -> list[float]:
        """The numbers that stand for a Python value, which is checked."""
        if self.kind == "choice":
            if value not in self.options:
                raise ValueError(f"{self.name} must be one of {self.options}, not {value!r}.")
            return [float(self.options.index(value))]
        array = finite(value, self.name, self.shape)
        if self.kind == "toggle" and array not in (0, 1):
            raise ValueError(f"{self.name} must be True or False, not {value!r}.")
        if (
            self.strict
            and self.low is not None
            and (array != array.clip(self.low, self.high)).any()
        ):
            raise ValueError(
                f"{self.name} must be between {self.low:g} and {self.high:g}, not {value}."
            )
        return array.ravel().tolist()

    def decode(self, entries: list[float]) -> Any:
        """The Python value: an option's text, a bool, a float, or nested lists of floats."""
        if self.kind == "choice":
            return self.options[round(entries[0])]
        if self.kind == "toggle":
            return bool(entries[0])
        return np.reshape(np.array(entries, dtype=float), self.shape).tolist()
