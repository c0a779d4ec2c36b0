"""Numbers that write down what is done to them, so that a browser can do it again."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from geomreg_edu.figures.trace.numerals import placeholder
from geomreg_edu.figures.trace.operations import compute


class Tape:
    """A list of steps. Each is an input, a constant, or an operation on earlier steps."""

    def __init__(self) -> None:
        self.numbers: list[Live] = []
        self.options: dict[int, tuple[str, ...]] = {}
        """For the slot of each choice, the options that it counts."""
        self._known: dict[Any, Live] = {}

    def input(self, value: float) -> Live:
        """A number that the reader, or the renderer, may change."""
        return self._append("input", (), float(value))

    def lift(self, value: Any) -> Live:
        """The value as a live number: itself if it is one, or else a constant."""
        if isinstance(value, Live):
            if value.tape is not self:
                raise ValueError("This number belongs to another scene. Use this scene's inputs.")
            return value
        constant = np.asarray(value, dtype=float)
        key = constant.tobytes()
        if key not in self._known:
            stored = constant.item() if constant.size == 1 else constant
            self._known[key] = self._append("constant", (), stored)
        return self._known[key]

    def record(self, name: str, *operands: Any) -> Live:
        """Record an operation, unless it changes nothing or is on the tape already."""
        args = [self.lift(operand) for operand in operands]
        if (same := _shortcut(name, args)) is not None:
            return same
        slots = tuple(arg.slot for arg in args)
        if (name, slots) not in self._known:
            value = compute(name, *(arg.value for arg in args))
            fixed = isinstance(value, float) and all(arg.name == "constant" for arg in args)
            self._known[name, slots] = (
                self.lift(value) if fixed else self._append(name, slots, value)
            )
        return self._known[name, slots]

    def needed_for(self, slots: set[int]) -> list[Live]:
        """The steps on which those slots depend, in order."""
        needed = set(slots)
        for number in reversed(self.numbers):
            if number.slot in needed:
                needed.update(number.args)
        return [self.numbers[slot] for slot in sorted(needed)]

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """Forget what is recorded in the block, so that work done many times does not pile up."""
        length, known = len(self.numbers), dict(self._known)
        try:
            yield
        finally:
            del self.numbers[length:]
            self._known = known

    def _append(self, name: str, args: tuple[int, ...], value: Any) -> Live:
        self.numbers.append(Live(self, len(self.numbers), name, args, value))
        return self.numbers[-1]


def _shortcut(name: str, args: list[Live]) -> Live | None:
    """The result of adding 0, multiplying by 0 or 1, or choosing by a constant."""
    if name == "if" and args[0].equals(1):
        return args[1]
    if name in "+-" and args[1].equals(0):
        return args[0]
    if name in "*/" and args[1].equals(1):
        return args[0]
    if (name == "+" and args[0].equals(0)) or (name == "*" and args[0].equals(1)):
        return args[1]
    if name == "*" and all(arg.size == 1 for arg in args):
        return next((arg for arg in args if arg.equals(0)), None)
    return None


def _operator(name: str, swap: bool = False) -> Callable[[Live, Any], Any]:
    def method(self: Live, other: Any) -> Any:
        if isinstance(other, list | tuple):
            return np.array([method(self, entry) for entry in other])
        if not isinstance(other, Live | Real | np.bool_):
            return NotImplemented  # numpy then applies the operator to each entry of its array
        return self.tape.record(name, *((other, self) if swap else (self, other)))

    return method


def _function(name: str) -> Callable[[Live], Live]:
    return lambda self: self.tape.record(name, self)


class Live:
    """A number that follows the figure's inputs. ``value`` is what it starts as.

    Comparisons give a live 0 or 1, which ``&``, ``|`` and ``~`` combine. In an f-string it
    leaves a placeholder that the figure keeps up to date.
    """

    __slots__ = ("args", "name", "slot", "tape", "value")

    def __init__(self, tape: Tape, slot: int, name: str, args: tuple[int, ...], value: Any):
        self.tape, self.slot, self.name, self.args, self.value = tape, slot, name, args, value

    @property
    def size(self) -> int:
        """1 for a single number; for a run, how many it holds."""
        return 1 if isinstance(self.value, float) else len(self.value)

    def equals(self, constant: float) -> bool:
        """Whether this is that constant, whatever the inputs."""
        return self.name == "constant" and self.size == 1 and self.value == constant

    __add__, __radd__ = _operator("+"), _operator("+", swap=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swap=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swap=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", swap=True)
    __lt__, __gt__ = _operator("<"), _operator("<", swap=True)
    __le__, __ge__ = _operator("<="), _operator("<=", swap=True)
    __and__ = __rand__ = _operator("min")
    __or__ = __ror__ = _operator("max")
    __rpow__ = _operator("pow", swap=True)
    __abs__ = _function("abs")
    # numpy looks for these names, so np.sqrt, np.sin and the rest work on live numbers.
    sqrt, sin, cos, exp, log = map(_function, ["sqrt", "sin", "cos", "exp", "log"])

    def log10(self) -> Live:
        return self.log() / np.log(10)

    def tan(self) -> Live:
        return self.sin() / self.cos()

    def arctan2(self, across: Any) -> Live:
        return self.tape.record("atan2", self, across)

    def arctan(self) -> Live:
        return self.arctan2(1)

    def arcsin(self) -> Live:
        # A cosine that rounding has carried just past 1 still has an angle.
        return self.arctan2(((1 - self**2) | 0).sqrt())

    def arccos(self) -> Live:
        return np.pi / 2 - self.arcsin()

    def hypot(self, other: Any) -> Live:
        return (self**2 + other**2).sqrt()

    def degrees(self) -> Live:
        return self * (180 / np.pi)

    def radians(self) -> Live:
        return self * (np.pi / 180)

    def conjugate(self) -> Live:  # for np.var and np.std
        return self

    def __eq__(self, other: object) -> Any:
        if isinstance(other, str):
            options = self.tape.options.get(self.slot, ())
            if other not in options:
                raise ValueError(f"{other!r} is not among this input's options: {options}.")
            other = options.index(other)
        return _operator("==")(self, other)

    def __pow__(self, power: Any) -> Live:
        if not isinstance(power, Live) and power in (2, 0.5):
            return self * self if power == 2 else self.sqrt()
        return self.tape.record("pow", self, power)

    def __ne__(self, other: object) -> Any:
        return 1 - (self == other)

    def __neg__(self) -> Live:
        return 0 - self

    def __invert__(self) -> Live:
        return 1 - self

    def __format__(self, spec: str) -> str:
        return placeholder(self.slot, spec)

    def __str__(self) -> str:
        return placeholder(self.slot)

    def __repr__(self) -> str:
        return f"<live {self.value}>"

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "A live number changes as the reader drags, so `if`, `and`, `max` and np.where cannot "
            "decide on it. Use the figures' where() and maximum(), & and |, or a mark's when=."
        )

    def __float__(self) -> NoReturn:
        raise TypeError(
            "A live number changes as the reader drags, so it is no float. Use numpy's functions "
            "for math's, such as np.sqrt, and build arrays with np.array([a, b])."
        )
