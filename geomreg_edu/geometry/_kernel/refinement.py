"""Least squares to the last digit: solve by QR, then correct with an extra-precise residual.

At the exact solution the residual is perpendicular to every column. Whatever part of the
computed residual still lies in the column space is error, and projecting finds the correction.
The unknown is w = (-coefficients, 1), so that the residual is simply [Z, y] @ w.
"""

import math
from typing import NamedTuple

import numpy as np

from geomreg_edu.geometry._kernel.compensated import (
    add_up,
    cut,
    exact_bits,
    fast_two_sum,
    two_product,
)
from geomreg_edu.geometry._kernel.qr import QRFactorization, lengths
from geomreg_edu.geometry._kernel.scaling import ScaledColumns

# One cheap round is nearly always enough. Later ones cut the numbers into more pieces.
DEPTHS = (1, 2, 2, 2, 2, 2, 2, 2)
# The error left by each piece, as a share of the error without it. A cautious figure.
GAIN = 2.0**-18
# Stop once the cautious bound on every coefficient's relative error is below this.
TARGET = 1e-14


class Solution(NamedTuple):
    """A least-squares solution for the scaled columns at their own origins."""

    coef: np.ndarray
    # How far each coefficient can move when y moves by a length of 1.
    sensitivity: np.ndarray
    residuals: np.ndarray
    sse: float
    leverage: np.ndarray


def solve(factor: QRFactorization) -> Solution:
    """Fit the design's response. A dropped column gets the coefficient zero."""
    design, T = factor.design, factor.R_inv
    sensitivity = lengths(T.T)
    if design.is_shifted:
        constant_row = T[0] - design.shift[:-1].dot(T) / design.constant
        sensitivity[0] = math.sqrt(constant_row.dot(constant_row))

    w, w_low, correction = np.zeros(design.width), np.zeros(design.width), np.zeros(design.width)
    T.dot(-factor.coordinates[:, -1], out=w[:-1])
    w[-1] = 1.0
    residuals = np.empty(design.n)
    for depth in DEPTHS:
        step = _overlap(design, w, w_low, depth, residuals).dot(T)
        T.dot(step, out=correction[:-1])
        w, w_low = fast_two_sum(w, w_low - correction)
        coef = _coefficients(design, w, w_low)

        step_length = math.sqrt(step.dot(step))
        if depth == 1:
            first_error = step_length
        floor, remaining = first_error * GAIN**depth, step_length * factor.fragility / 100
        error = floor + remaining
        if not np.count_nonzero(sensitivity * (error / TARGET) > np.abs(coef)):
            break
        if depth > 1 and remaining <= floor:
            coef[np.abs(coef) <= sensitivity * error] = 0  # Not even its sign is known.
            break

    leverage = np.empty(design.n)
    for rows, block in design.blocks():
        residuals[rows] -= correction.dot(block)
        Q = block[:-1].T.dot(T)
        np.minimum(np.vecdot(Q, Q), 1.0, out=leverage[rows])
    sse = float(residuals.dot(residuals))
    if factor.rank == design.n or sse <= error**2:
        residuals[:] = sse = 0.0
    return Solution(coef, sensitivity, residuals, sse, leverage)


def _overlap(
    design: ScaledColumns, w: np.ndarray, w_low: np.ndarray, depth: int, residuals: np.ndarray
) -> np.ndarray:
    """Fill in the residual for w + w_low, and return its dot product with each column."""
    bits = exact_bits(max(design.block_rows, design.width))
    w_pieces = cut(w, max(map(abs, w.tolist())), bits, depth, w_low)
    terms: list[list[float]] = []
    for rows, block in design.blocks():
        pieces = cut(block, 0.99, bits, depth)  # Scaling left every entry below 1.
        r, r_low = add_up((w_pieces @ pieces).reshape(-1, block.shape[1]), depth**2)
        residuals[rows] = r
        r_pieces = cut(r, r.item(np.abs(r).argmax()), bits, depth, r_low)
        terms += (r_pieces @ pieces.mT).reshape(-1, design.width).tolist()
    return np.fromiter(map(math.fsum, zip(*terms, strict=True)), float, count=design.p)


def _coefficients(design: ScaledColumns, w: np.ndarray, w_low: np.ndarray) -> np.ndarray:
    """Read the coefficients from w. The constant column's takes back the shifts."""
    coef = 0.0 - w[:-1]
    if design.is_shifted:
        shifts = [-design.constant, *design.shift.tolist()[1:]]
        terms: list[float] = []
        for shift, high, low in zip(shifts, w.tolist(), w_low.tolist(), strict=True):
            if shift:
                terms += *two_product(shift, high), shift * low
        coef[0] = math.fsum(terms) / design.constant
    return coef
