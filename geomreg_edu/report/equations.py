"""A relation among columns, written as its owner would write it."""

import math
from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry.collinearity_diagnostics import Relation

_MOST_TERMS = 10


class Equation(NamedTuple):
    """A dependence. `r2` is the share of the subject's variation that the right side explains."""

    text: str
    exact: bool
    subject: str
    weights: dict[str, float]
    constant: float
    r2: float

    def __str__(self) -> str:
        return self.text


def write_equation(
    relation: Relation, names: list[str], sd: np.ndarray, means: np.ndarray, roundoff: float = 0
) -> Equation:
    """Write a relation with no more digits than its error and its columns' roundoff warrant."""
    is_exact = relation.unexplained == 0
    weights = relation.weights
    # Rounding may add a quarter of the relation's own error, shared among its terms.
    relative_error = max(math.sqrt(relation.unexplained) / 4, 100 * roundoff, 1e-9)
    error = relative_error * sd[relation.subject] / math.sqrt(len(weights) or 1)
    rounded = {j: _shortest(weight, error / sd[j]) for j, weight in weights.items()}

    constant = relation.constant
    if not is_exact:  # The constant takes up what the rounding of the weights did to the mean.
        constant += sum((weights[j] - rounded[j]) * means[j] for j in weights)
    constant = _shortest(constant, error) if abs(constant) > error else 0

    largest = sorted(rounded, key=lambda j: -abs(rounded[j]) * sd[j])[:_MOST_TERMS]
    right = _sum_of([(rounded[j], names[j]) for j in sorted(largest)], constant)
    if len(rounded) > _MOST_TERMS:
        right += f" + {len(rounded) - _MOST_TERMS} smaller terms"
    subject = names[relation.subject]
    return Equation(
        text=f"{_term(1, subject)} {'=' if is_exact else '≈'} {right}",
        exact=is_exact,
        subject=subject,
        weights={names[j]: weight for j, weight in weights.items()},
        constant=relation.constant,
        r2=1 - relation.unexplained,
    )


def _shortest(value: float, error: float) -> float:
    """The number with the fewest digits that is within an error of the value, and within 1%."""
    error = min(error, abs(value) / 100)
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return next(short for short in rounded if abs(short - value) <= error)


def _sum_of(terms: list[tuple[float, str]], constant: float) -> str:
    """Weighted names and a constant, in an order that starts with a plus if one can."""
    added = [f"+ {_term(weight, name)}" for weight, name in terms if weight > 0]
    taken = [f"- {_term(-weight, name)}" for weight, name in terms if weight < 0]
    parts = added + taken
    if constant > 0:
        parts.insert(len(parts) if added else 0, f"+ {constant:.15g}")
    elif constant < 0:
        parts.append(f"- {-constant:.15g}")
    text = " ".join(parts) or "0"
    return "-" + text.removeprefix("- ") if text.startswith("-") else text.removeprefix("+ ")


def _term(size: float, name: str) -> str:
    name = f"[{name}]" if name[:1].isdigit() else name  # A column named 2 is not the number 2.
    return name if size == 1 else f"{size:.15g}·{name}"
