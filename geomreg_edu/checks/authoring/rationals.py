"""Exact arithmetic for the author of an exercise, on arrays of fractions."""

from fractions import Fraction
from typing import Any

import numpy as np

from geomreg_edu.checks.authoring.surds import Surd, sqrt


def exact(value: Any) -> Any:
    """A number as a Fraction, or a list as an array of them. 5.5 and "11/2" both give 11/2."""
    if isinstance(value, Surd | Fraction):
        return value
    if np.ndim(value) == 0:
        return Fraction(value) if type(value) is int else Fraction(str(value))
    return np.frompyfunc(exact, 1, 1)(np.array(value, dtype=object))


def columns(*vectors: Any) -> Any:
    """The exact matrix with these columns."""
    return exact(vectors).T


def design(*predictors: Any) -> Any:
    """The exact design matrix: a ones column, then the predictors."""
    return columns([1] * len(predictors[0]), *predictors)


def length(vector: Any) -> Any:
    """The exact length of a vector."""
    return sqrt(vector @ vector)


def unit(vector: Any) -> Any:
    """The vector divided by its length, exactly."""
    return vector * (Fraction(1) / length(vector))


def small(*values: Any, denominator: int = 30) -> bool:
    """Whether every entry is a fraction whose denominator is at most `denominator`."""
    entries = (entry for value in values for entry in np.ravel(value))
    return all(Fraction(entry).denominator <= denominator for entry in entries)
