"""Exact arithmetic for the author of an exercise, on arrays of fractions."""

from fractions import Fraction
from typing import Any, TypeAlias, overload

import numpy as np

from geomreg_edu.checks.authoring.surds import Surd, sqrt

# What an author writes for a fraction, and for a vector or matrix of them.
FractionLike: TypeAlias = int | float | str | Fraction
Listed: TypeAlias = list | tuple | range | np.ndarray


@overload
def exact(value: FractionLike) -> Fraction: ...
@overload
def exact(value: Surd) -> Surd: ...
@overload
def exact(value: Listed) -> np.ndarray: ...
def exact(value: FractionLike | Surd | Listed) -> Fraction | Surd | np.ndarray:
    """A number as a Fraction, or a list as an array of them. 5.5 and "11/2" both give 11/2."""
    if isinstance(value, Surd | Fraction):
        return value
    if np.ndim(value) == 0:
        return Fraction(value) if type(value) is int else Fraction(str(value))
    return np.frompyfunc(exact, 1, 1)(np.array(value, dtype=object))


def columns(*vectors: Listed) -> np.ndarray:
    """The exact matrix with these columns."""
    return exact(vectors).T


def design(*predictors: Listed) -> np.ndarray:
    """The exact design matrix: a ones column, then the predictors."""
    return columns([1] * len(predictors[0]), *predictors)


def length(vector: np.ndarray) -> Any:
    """The exact length of a vector."""
    return sqrt(vector @ vector)


def unit(vector: np.ndarray) -> np.ndarray:
    """The vector divided by its length, exactly."""
    return vector * (Fraction(1) / length(vector))


def small(*values: object, denominator: int = 30) -> bool:
    """Whether every entry is a fraction whose denominator is at most `denominator`."""
    entries = (entry for value in values for entry in np.asarray(value).flat)
    return all(Fraction(entry).denominator <= denominator for entry in entries)
