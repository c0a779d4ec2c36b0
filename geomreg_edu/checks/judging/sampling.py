"""Compare two formulas at sample points of their variables' domains.

Floats settle nearly every point. Where they disagree, cancellation may be to blame, so the point is
worked again with many digits before anything is called wrong.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from geomreg_edu.checks.answers.rounding import EARLY_ROUNDING, Rounding, rounded_number
from geomreg_edu.checks.authoring.draws import Random
from geomreg_edu.checks.expressions.error_propagation import propagate_error
from geomreg_edu.checks.expressions.evaluation import Point, evaluate
from geomreg_edu.checks.expressions.high_precision import precise_value, value_of
from geomreg_edu.checks.expressions.tree import Node
from geomreg_edu.checks.judging.closeness import Closeness, allowance, closeness

Domain: TypeAlias = str | tuple[float, float] | range

_POINTS = 16
_DIGITS = 3
_CANDIDATES = 400
_SCALES = (1, 4, 0.3, 12, 2, 1, 150)
_AGREEMENT = 1e-9
# A limit is taken just beside its point, so where it should be zero it is only very small.
_ZERO = 1e-50
# A step long enough to see the terms of a square such as (t − 3)², whose slope vanishes with it.
_STEP = 0.2


def samples(key: Node, domains: Mapping[str, Domain]) -> list[tuple[Point, float]]:
    """Points at which the key has a value, each with that value."""
    found: list[tuple[Point, float]] = []
    ordered = tuple(sorted(domains.items()))
    for index in range(_CANDIDATES if domains else 1):
        where = sample_point(ordered, index)
        with suppress(ArithmeticError, ValueError):
            found.append((where, value_of(key, where)))
        if len(found) == _POINTS:
            break
    if not found:
        raise ValueError("The key has no value in its domains. Declare where it is defined.")
    return found


@lru_cache(maxsize=4096)
def sample_point(domains: tuple[tuple[str, Domain], ...], index: int) -> Point:
    """Points of many sizes. The first sixteen give four real variables every pattern of signs."""
    random = Random("formula", index)
    point = {}
    for place, (name, domain) in enumerate(domains):
        if isinstance(domain, range):
            point[name] = float(random.choice(domain))
        elif isinstance(domain, tuple):
            point[name] = random.uniform(*map(float, domain))
        else:
            negative = (index >> place) & 1 if place < 4 else random.integer(0, 1)
            sign = -1 if domain == "real" and negative else 1
            point[name] = sign * _SCALES[index % len(_SCALES)] * random.uniform(0.1, 1)
    return point


def closeness_at(given: Node, key: Node, point: Point, wanted: float) -> Closeness:
    """Compare a formula with the key, whose value at `point` is `wanted`."""
    with suppress(ArithmeticError, ValueError):  # Cancellation can cause these too.
        if abs(value_of(given, point) - wanted) <= _AGREEMENT * abs(wanted):
            return Closeness.RIGHT
    value = precise_value(given, point)
    wanted = precise_value(key, point)
    error = abs(value - wanted)
    if error <= (_AGREEMENT * abs(wanted) or _ZERO):
        return Closeness.RIGHT

    # The formulas differ, but the rounding of decimals may explain that.
    try:
        number = rounded_number(given, _DIGITS, point)
    except (ArithmeticError, ValueError):
        return Closeness.FAR
    if not number.may_be_rounded:
        return Closeness.FAR
    if number.is_plain:
        return closeness(number, wanted, _DIGITS)
    size = _size(key, point)
    if error <= allowance(1.05 * number.tolerance_as_asked, size, Rounding.AS_ASKED.bound * size):
        return Closeness.RIGHT
    if error <= allowance(number.tolerance_as_typed, size, Rounding.AS_TYPED.bound * size):
        return Closeness.TOO_FEW_DIGITS
    return Closeness.NEAR_MISS if error <= EARLY_ROUNDING * abs(wanted) else Closeness.FAR


def _size(key: Node, point: Point) -> float:
    """The size of the key or, near a zero or a pole where rounding tells more, of its terms."""
    value, moved = propagate_error(key, point, lambda leaf: _STEP * abs(evaluate(leaf, point)))
    return max(abs(value), moved / _STEP / 2)
