"""Compare what two functions returned, as it is stored."""

import math

import numpy as np

from geomreg_edu.checks.answers.serialize import NOT_FINITE, StoredValue, TrialOutput
from geomreg_edu.checks.answers.trials import error_type
from geomreg_edu.checks.answers.typed_numbers import number_in


def outputs_agree(output: TrialOutput, expected: TrialOutput, tolerance: float) -> bool:
    """Whether both are the same value, or both the same type of error."""
    if "value" in output and "value" in expected:
        return _values_agree(output["value"], expected["value"], tolerance)
    if "error" in output and "error" in expected:
        return error_type(output["error"]) == error_type(expected["error"])
    return False


def revived(stored: StoredValue) -> object:
    """A stored output with an array for each block of numbers in it."""
    array = _as_array(stored)
    if array is not None:
        return array
    return [revived(entry) for entry in stored] if isinstance(stored, list) else stored


def _values_agree(value: StoredValue, expected: StoredValue, tolerance: float) -> bool:
    """Numbers agree within `tolerance`, and a row is like a column."""
    got = _as_array(value)
    wanted = _as_array(expected)
    if wanted is None and isinstance(expected, list) and isinstance(value, list):
        if len(value) != len(expected):
            return False
        return all(_values_agree(a, b, tolerance) for a, b in zip(value, expected, strict=True))
    if got is None or wanted is None:
        is_unusable = isinstance(value, dict)
        return value == expected and not is_unusable
    if got.squeeze().shape != wanted.squeeze().shape:
        return False
    # An output that is all tiny may be float error about zero, so its tolerance is absolute.
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    floor = tolerance * min(scale, 1) if scale > math.sqrt(tolerance) else tolerance
    return np.allclose(got.squeeze(), wanted.squeeze(), tolerance, floor, equal_nan=True)


def _as_array(stored: StoredValue) -> np.ndarray | None:
    """None if it is not a block of numbers."""
    try:
        return np.array(_numbers_in(stored))
    except ValueError:
        return None


def _numbers_in(stored: StoredValue) -> float | list:
    if isinstance(stored, list):
        return [_numbers_in(entry) for entry in stored]
    if stored is None or isinstance(stored, dict):
        raise ValueError("not a number")
    if isinstance(stored, str) and stored not in NOT_FINITE:  # a fraction or a root
        return number_in(stored)
    return float(stored)
