"""A relation among columns, written as its owner would write it."""

import math
from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry.collinearity_diagnostics import Relation

MOST_TERMS = 10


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


def equation(relation: Relation, names: list[str], sd: np.ndarray, means: np.ndarray) -> Equation:
    """Write a relation with no more digits than its own error warrants."""
    subject, weights, constant, unexplained = relation
    exact = unexplained == 0
    error = max(math.sqrt(unexplained) / 4, 1e-9) * sd[subject] / math.sqrt(len(weights) or 1)
    shown = {
        j: _shortest(weight, min(error / sd[j], abs(weight) / 100)) for j, weight in weights.items()
    }
    # The constant takes up what the rounding of the weights did to the mean.
    shift = 0 if exact else sum((weights[j] - shown[j]) * means[j] for j in weights)
    largest = sorted(shown, key=lambda j: -abs(shown[j]) * sd[j])[:MOST_TERMS]
    terms = [(shown[j], names[j]) for j in sorted(largest)]
    if abs(constant + shift) > error:
        terms.append((_shortest(constant + shift, min(error, abs(constant + shift) / 100)), ""))
    has_lead = any(weight > 0 for weight in shown.values())  # If not, a constant may go first.
    terms.sort(key=lambda term: (has_lead and not term[1], term[0] < 0))
    right = " ".join(
        f"{'-' if weight < 0 else '+'} {_term(abs(weight), name)}" for weight, name in terms
    )
    right = right[2:] if right.startswith("+") else "-" + right[2:] if right else "0"
    if len(shown) > MOST_TERMS:
        right += f" + {len(shown) - MOST_TERMS} smaller terms"
    text = f"{_term(1, names[subject])} {'=' if exact else '≈'} {right}"
    named = {names[j]: weight for j, weight in weights.items()}
    return Equation(text, exact, names[subject], named, constant, 1 - unexplained)


def _shortest(value: float, error: float) -> float:
    """The number with the fewest digits within an error of the value."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return next(short for short in rounded if abs(short - value) <= error)


def _term(size: float, name: str) -> str:
    name = f"[{name}]" if name[:1].isdigit() else name  # A column named 2 is not the number 2.
    if not name:
        return f"{size:.15g}"
    return name if size == 1 else f"{size:.15g}·{name}"
