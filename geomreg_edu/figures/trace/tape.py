"""Numbers that write down what is done to them, so that a browser can do it again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeAlias, cast, overload

import numpy as np

from geomreg_edu.figures.trace.number_formats import placeholder
from geomreg_edu.figures.trace.operations import Value, compute
from geomreg_edu.text import unknown


class Tape:
    """A list of steps. Each is an input, a constant, or an operation on earlier steps."""

    def __init__(self) -> None:
        self.numbers: list[Live] = []
        self.options: dict[int, tuple[str, ...]] = {}
        """For the slot of each choice, the options that it counts."""
        self._known: dict[bytes | tuple[str, tuple[int, ...]], Live] = {}
        """Each constant by its bytes, and each operation by its name and its operands' slots."""

    def input(self, value: float) -> Live:
        """A number that the reader, or the renderer, may change."""
        return self._append("input", (), float(value))

    def lift(self, value: Scalar | Array | Sequence[float]) -> Live:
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

    def record(self, name: str, *operands: Scalar | Array) -> Live:
        """Record an operation, unless it changes nothing or is on the tape already."""
        args = [self.lift(operand) for operand in operands]
        unchanged = _shortcut(name, args)
        if unchanged is not None:
            return unchanged
        slots = tuple(arg.slot for arg in args)
        key = name, slots
        if key not in self._known:
            value = compute(name, *(arg.value for arg in args))
            if isinstance(value, float) and all(arg.name == "constant" for arg in args):
                self._known[key] = self.lift(value)
            else:
                self._known[key] = self._append(name, slots, value)
        return self._known[key]

    def arange(self, count: int) -> Live:
        """The run 0, 1, ..., count − 1."""
        return self.record("count", count)

    def linspace(self, low: Scalar, high: Scalar, count: int) -> Live:
        """A run of evenly spaced numbers from low to high."""
        return low + self.arange(count) * ((high - low) / (count - 1))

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
        length = len(self.numbers)
        known = dict(self._known)
        try:
            yield
        finally:
            del self.numbers[length:]
            self._known = known

    def _append(self, name: str, args: tuple[int, ...], value: Value) -> Live:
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


class _Operator(Protocol):
    """An operator of a live number: with a list or an array, it acts on each entry."""

    @overload
    def __call__(self, other: Scalar, /) -> Live: ...
    @overload
    def __call__(self, other: Vector, /) -> Array: ...


def _operator(name: str, swap: bool = False) -> _Operator:
    def method(self: Live, other: Scalar | Vector) -> Live | Array:
        if isinstance(other, (list, tuple)):
            return np.array([method(self, entry) for entry in other])
        if not isinstance(other, (Live, float, int, Real, np.bool_)):
            return NotImplemented  # numpy then applies the operator to each entry of its array
        if swap:
            return self.tape.record(name, other, self)
        return self.tape.record(name, self, other)

    return cast(_Operator, method)


def _function(name: str) -> Callable[[Live], Live]:
    return lambda self: self.tape.record(name, self)


class Live:
    """A number that follows the figure's inputs. ``value`` is what it starts as.

    Comparisons give a live 0 or 1, which ``&``, ``|`` and ``~`` combine. In an f-string it
    leaves a placeholder that the figure keeps up to date.
    """

    __slots__ = ("args", "name", "slot", "tape", "value")

    def __init__(self, tape: Tape, slot: int, name: str, args: tuple[int, ...], value: Value):
        self.tape = tape
        self.slot = slot
        self.name = name
        self.args = args
        self.value = value

    @property
    def size(self) -> int:
        """1 for a single number; for a run, how many it holds."""
        return 1 if isinstance(self.value, float) else len(self.value)

    def equals(self, constant: float) -> bool:
        """Whether this is that constant, whatever the inputs."""
        return self.name == "constant" and isinstance(self.value, float) and self.value == constant

    __add__ = _operator("+")
    __radd__ = _operator("+", swap=True)
    __sub__ = _operator("-")
    __rsub__ = _operator("-", swap=True)
    __mul__ = _operator("*")
    __rmul__ = _operator("*", swap=True)
    __truediv__ = _operator("/")
    __rtruediv__ = _operator("/", swap=True)
    __lt__ = _operator("<")
    __gt__ = _operator("<", swap=True)
    __le__ = _operator("<=")
    __ge__ = _operator("<=", swap=True)
    _is_equal = _operator("==")
    __and__ = __rand__ = _operator("min")
    __or__ = __ror__ = _operator("max")
    __rpow__ = _operator("pow", swap=True)
    __abs__ = _function("abs")

    # numpy looks for these names, so np.sqrt, np.sin and the rest work on live numbers.
    sqrt = _function("sqrt")
    sin = _function("sin")
    cos = _function("cos")
    exp = _function("exp")
    log = _function("log")

    if TYPE_CHECKING:
        # A type checker knows nothing of those names, and looks for this one.
        def __array_ufunc__(self, *args: Any, **kwargs: Any) -> Live: ...

    def log10(self) -> Live:
        return self.log() / np.log(10)

    def tan(self) -> Live:
        return self.sin() / self.cos()

    def arctan2(self, across: Scalar) -> Live:
        return self.tape.record("atan2", self, across)

    def arctan(self) -> Live:
        return self.arctan2(1)

    def arcsin(self) -> Live:
        # A cosine that rounding has carried just past 1 still has an angle.
        cos_squared = self.tape.record("max", 1 - self**2, 0)
        return self.arctan2(cos_squared.sqrt())

    def arccos(self) -> Live:
        return np.pi / 2 - self.arcsin()

    def hypot(self, other: Scalar) -> Live:
        return (self**2 + other**2).sqrt()

    def degrees(self) -> Live:
        return self * (180 / np.pi)

    def radians(self) -> Live:
        return self * (np.pi / 180)

    def conjugate(self) -> Live:  # for np.var and np.std
        return self

    # Python's own == and != must give a bool, so these two cannot be declared as Live.
    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str):
            options = self.tape.options.get(self.slot)
            if options is None:
                raise ValueError(f"Only a choice can be compared with text, such as {other!r}.")
            if other not in options:
                raise unknown("option", other, options)
            other = options.index(other)
        return self._is_equal(other)

    def __ne__(self, other: Any) -> Any:
        return 1 - (self == other)

    def __pow__(self, power: Scalar) -> Live:
        if not isinstance(power, Live):
            if power == 2:
                return self * self
            if power == 0.5:
                return self.sqrt()
        return self.tape.record("pow", self, power)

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


Scalar: TypeAlias = Live | float
"""A number, live or plain. A live one may be a run."""
Array: TypeAlias = np.ndarray
"""A numpy array of scalars."""
Vector: TypeAlias = Array | Sequence[Scalar]
"""A list of scalars serves as well as an array."""
Nested: TypeAlias = Scalar | Array | Sequence["Nested"]
"""A scalar, a vector, a matrix, and so on."""
