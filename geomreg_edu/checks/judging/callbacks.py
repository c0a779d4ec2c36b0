"""An author's functions of a learner's value: `follow`, `diagnose`, `picture` and conditions."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import numpy as np

if TYPE_CHECKING:
    from geomreg_edu.figures import Scene

T = TypeVar("T")

# A learner's value as such a function gets it. A single number comes as a numpy float.
Floats: TypeAlias = np.ndarray
Follow: TypeAlias = Callable[..., object]
Diagnose: TypeAlias = Callable[[Floats], str | None]
Picture: TypeAlias = Callable[[Floats], "Scene | None"]


def result_or_none(function: Callable[..., T | None], *arguments: object) -> T | None:
    """Call a function on a learner's values, which may be singular or out of its range.

    A learner never sees the error. The audit calls the same functions, and reports the author's.
    """
    try:
        with np.errstate(all="ignore"):
            return function(*arguments)
    except (ArithmeticError, ValueError, LookupError, TypeError):
        return None
