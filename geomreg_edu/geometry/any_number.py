"""What lets :mod:`by_hand` run one formula on exact, floating-point and tracing numbers.

A tracing number records arithmetic for a figure to replay, so it cannot steer an ``if``.
Decisions are therefore flags, 0 or 1, that the formulas multiply by.
"""

import inspect
import math
from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from functools import wraps
from importlib import import_module
from numbers import Rational, Real
from typing import Any, TypeAlias

import numpy as np

from geomreg_edu.geometry import validation

# A float, a Fraction, a sympy expression or a tracing number. They share no type.
AnyNumber: TypeAlias = Any
Array1D = np.ndarray
Array2D = np.ndarray

# An inexact vector that has shrunk to this share of its length is rounding error. That is three
# quarters of a float's digits.
TOLERANCE = 1e-12

# The tolerance of the formula that is running; None outside any.
_tolerance: ContextVar[float | None] = ContextVar("tolerance", default=None)


def any_number(formula: Callable[..., Any]) -> Callable[..., Any]:
    """Give `formula` arrays of one kind of number, and return its result in the caller's kind."""
    signature = inspect.signature(formula)
    names = list(signature.parameters)

    @wraps(formula)
    def converting(*args: Any, **kwargs: Any) -> Any:
        if _tolerance.get() is not None:  # One formula is calling another.
            return formula(*args, **kwargs)
        given = signature.bind(*args, **kwargs).args
        arrays, tolerance = _read_arguments(given, names)
        convert, is_symbolic = _conversion([entry for array in arrays for entry in array.flat])
        token = _tolerance.set(tolerance)
        try:
            result = formula(*map(convert, arrays))
        finally:
            _tolerance.reset(token)
        return _as_sympy(result) if is_symbolic else result

    return converting


def root(x: AnyNumber) -> AnyNumber:
    """The square root, kept exact for an exact number."""
    if not (isinstance(x, Rational) or _is_sympy(x)):
        return x**0.5
    import sympy

    return sympy.sqrt(_tidy(x))


def nonzero(x: AnyNumber) -> AnyNumber:
    """A flag: 0 if `x` is zero, and otherwise 1."""
    return _flag(_tidy(x) != 0 if _is_sympy(x) else abs(x) > 0)


def divide(top: AnyNumber, bottom: AnyNumber) -> AnyNumber:
    """``top / bottom``, or zero if `bottom` is zero."""
    flag = nonzero(bottom)
    return top * flag / (bottom + (1 - flag))


def reciprocal(x: AnyNumber) -> AnyNumber:
    """``1 / x`` for an `x` that is not negative; infinite if `x` is zero."""
    is_known = isinstance(x, Real) or _is_sympy(x)
    return math.inf if is_known and not nonzero(x) else 1 / x


def drop_rounding(rest: Array1D, whole: Array1D) -> Array1D:
    """The vector `rest`, or zeros if it is only the rounding error left of the vector `whole`."""
    if _is_sympy(rest[0]):
        return _each(_tidy)(rest)
    if isinstance(rest[0], Rational):
        return rest
    tolerance = _tolerance.get() or TOLERANCE
    return rest * _flag(rest @ rest > tolerance**2 * (whole @ whole))


def _flag(condition: AnyNumber) -> AnyNumber:
    """1 or 0. A traced condition has no truth value for ``int`` to take, but can be multiplied."""
    return condition * 1


def _read_arguments(given: tuple[object, ...], names: list[str]) -> tuple[list[np.ndarray], float]:
    """Arrays of the entries as they were given, and a tolerance that suits the coarsest."""
    if len(names) == 1:  # One name may stand for many arguments, as in *vectors.
        names = names * len(given)
    arrays = []
    tolerance = TOLERANCE
    for value, name in zip(given, names, strict=True):
        array, roundoff = validation.as_array(value, name)
        arrays.append(_shaped(array.astype(object), name))
        coarsest = roundoff if isinstance(roundoff, float) else roundoff.max(initial=0)
        if coarsest > validation.LAST_BIT:
            tolerance = max(tolerance, coarsest**0.75)
    if len({len(array) for array in arrays}) > 1:
        sizes = " and ".join(str(len(array)) for array in arrays)
        raise ValueError(f"The arguments have {sizes} rows. Give them equal lengths.")
    validation.require_aligned(*given, names="The arguments")
    return arrays, tolerance


def _shaped(array: np.ndarray, name: str) -> np.ndarray:
    """As in the book, a capital letter names a matrix and a small one a vector."""
    if array.ndim not in (1, 2) or not len(array) or any(map(np.iterable, array.flat)):
        raise ValueError(f"{name} must be a list of numbers, or of equally long rows of numbers.")
    if name.isupper():
        return array.reshape(len(array), -1)
    if name == "columns":
        return array
    if array.size not in array.shape:
        raise ValueError(f"{name} has shape {array.shape}. Give a single vector.")
    return array.ravel()


def _conversion(entries: list[AnyNumber]) -> tuple[Callable[[np.ndarray], np.ndarray], bool]:
    """How to bring arrays with all these entries to one kind, and whether that is sympy's."""
    _require_finite(entries)
    samples = {type(x): x for x in entries}.values()  # One entry of each type.
    for x in samples:
        _require_real(x)
    if any(map(_is_sympy, samples)) or all(isinstance(x, int | np.integer) for x in samples):
        import_module("sympy")  # Its first import would make numpy warn, if done inside `_each`.
        return _each(_exact), True
    if all(isinstance(x, Rational) for x in samples):
        return _each(lambda x: Fraction(int(x.numerator), int(x.denominator))), False
    if all(isinstance(x, Real) for x in samples):
        return lambda array: array.astype(float), False
    return _each(lambda x: float(x) if isinstance(x, Real) else x), False


def _require_finite(entries: list[AnyNumber]) -> None:
    for x in entries:
        if x is None or (isinstance(x, (float, np.floating)) and not math.isfinite(x)):
            raise ValueError("An entry is missing or infinite. Remove it or fill it in.")


def _require_real(x: object) -> None:
    # A tracing number is known only by its arithmetic. Python's dates have no powers; numpy's do.
    if isinstance(x, (complex, np.datetime64, np.timedelta64)) or not hasattr(x, "__pow__"):
        raise ValueError(f"The entry {x!r} is not a real number. Convert it to one.")


def _each(function: Callable[[AnyNumber], AnyNumber]) -> Callable[[np.ndarray], np.ndarray]:
    return np.frompyfunc(function, 1, 1)


def _is_sympy(x: object) -> bool:
    return type(x).__module__.startswith("sympy") or hasattr(type(x), "free_symbols")


def _exact(x: AnyNumber) -> AnyNumber:
    """A sympy number, with a decimal such as 5.5 read as the fraction it spells."""
    import sympy

    x = sympy.sympify(int(x) if isinstance(x, bool) else x, strict=True)
    return sympy.nsimplify(x, rational=True) if x.has(sympy.Float) else x


def _tidy(x: AnyNumber) -> AnyNumber:
    """The simplest form of a sympy expression that can be found quickly."""
    import sympy

    x = sympy.sympify(x, strict=True)
    if x.is_Number:
        return x
    if x.is_number:
        return sympy.simplify(sympy.expand(sympy.radsimp(x)))
    if x.is_rational_function():
        return sympy.factor(x)
    return min(sympy.simplify(x), x, key=sympy.count_ops)


def _as_sympy(result: AnyNumber | np.ndarray) -> AnyNumber:
    import sympy

    if not isinstance(result, np.ndarray):
        return _tidy(result)
    rows = len(result)
    columns = result.shape[1] if result.ndim == 2 else 1
    return sympy.Matrix(rows, columns, [_tidy(x) for x in result.flat])
