"""What every reader of an answer returns."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Reading(Generic[Value]):
    """What an answer was taken to mean. `tex` is safe to typeset, or is empty."""

    value: Value
    text: str
    tex: str = ""
