"""Sums and products with more digits than a float holds, from ordinary float operations.

A float has 53 bits. Cut two arrays into pieces of about 20 bits on a common grid, and their
matrix product has no rounding error at all. A result is a pair (high, low) that stands for
high + low.
"""

import math

import numpy as np


def fast_two_sum(a: np.ndarray, small: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rounded sum, and what the rounding lost, to the last bit of `small`."""
    high = a + small
    return high, (a - high) + small


def exact_bits(terms: int) -> int:
    """How many bits two factors may have if this many of their products must add up exactly."""
    return (53 - terms.bit_length()) // 2


def cut(
    a: np.ndarray, size: float, bits: int, depth: int, low: np.ndarray | None = None
) -> np.ndarray:
    """a + low as `depth` pieces of `bits` bits and a remainder. `size` is the largest in `a`."""
    pieces = np.empty((depth + 1, *a.shape))
    remainder, exponent = pieces[depth], math.frexp(size)[1] + 52
    for i in range(depth):
        # Adding a large number rounds away the low bits; subtracting it leaves the high ones.
        large = np.array(math.ldexp(1.5, exponent - (i + 1) * bits))
        piece = np.add(a, large, pieces[i])
        piece -= large
        a = np.subtract(a, piece, remainder)
    if low is not None:
        remainder += low
    return pieces


def add_up(terms: np.ndarray, leading: int) -> tuple[np.ndarray, np.ndarray]:
    """The sum of the rows of `terms`, of which all but the `leading` ones are small."""
    high, low = terms[0], np.add.reduce(terms[leading:])
    for i in range(1, leading):
        total = high + terms[i]
        taken = total - high  # Knuth's way to recover what the sum lost.
        high, low = total, low + ((high - (total - taken)) + (terms[i] - taken))
    return fast_two_sum(high, low)


def two_product(a: float, b: float) -> tuple[float, ...]:
    """Four floats that add up to exactly a * b, from the halves of each (Dekker)."""
    a_large, b_large = a * (2.0**27 + 1), b * (2.0**27 + 1)
    a_high, b_high = a_large - (a_large - a), b_large - (b_large - b)
    a_low, b_low = a - a_high, b - b_high
    return a_high * b_high, a_high * b_low, a_low * b_high, a_low * b_low
