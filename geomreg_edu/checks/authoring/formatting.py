"""Exact values as text that a learner could type, and as TeX."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from numbers import Rational
from typing import Any

import numpy as np

from geomreg_edu.checks.answers.serialize import is_sympy
from geomreg_edu.checks.authoring.surds import Surd
from geomreg_edu.checks.expressions.printer import array_tex, array_text, node_tex, number_tex
from geomreg_edu.checks.parsing.parser import parse

FLOAT_DIGITS = 6


class TeX(str):
    """Mathematics that is already typeset."""


def entries(value: Any) -> np.ndarray:
    """A number, vector or matrix as an object array, with a row or a column as a plain vector."""
    listed = value.tolist() if is_sympy(value) and hasattr(value, "tolist") else value
    return np.array(listed, dtype=object).squeeze()


def is_exact(number: Any) -> bool:
    return isinstance(number, Rational | Surd) or is_sympy(number)


def rounded(number: Any, digits: int, zeros: bool = True) -> str:
    """A number to so many significant digits, with halves rounded up as on paper."""
    decimal = Context(digits, ROUND_HALF_UP).create_decimal(f"{float(number):.15g}")
    if not decimal:
        return "0"
    places = Decimal(1).scaleb(decimal.adjusted() - digits + 1)
    decimal = decimal.quantize(places) if zeros else decimal.normalize()
    return format(decimal, "f" if -6 < decimal.adjusted() < 9 else "e")


def _denoised(value: Any) -> np.ndarray:
    """The entries, with zero for a float that is only rounding error beside the others."""
    array = entries(value)
    if any(isinstance(x, float) for x in array.flat):
        floor = 1e-12 * max(abs(float(x)) for x in array.flat)
        array.flat[:] = [0 if isinstance(x, float) and abs(x) <= floor else x for x in array.flat]
    return array


def typed(value: Any, digits: int = FLOAT_DIGITS) -> str:
    """As a learner could type it: exact where it is exact, and otherwise to `digits` digits."""
    return array_text(
        _denoised(value), lambda x: str(x) if is_exact(x) else rounded(x, digits, False)
    )


def typed_rounded(value: Any, digits: int) -> str:
    """As a learner would type it from a calculator."""
    return array_text(_denoised(value), lambda x: rounded(x, digits))


def tex(value: Any) -> TeX:
    """A number, vector, matrix or sympy expression as TeX. Floats get four digits."""
    if isinstance(value, str):
        return TeX(value)
    return TeX(array_tex(_denoised(value), _number_tex))


def _number_tex(number: Any) -> str:
    if isinstance(number, str):
        return number
    if is_sympy(number):
        import sympy

        return sympy.latex(number)
    if is_exact(number):
        return _exact_tex(str(number))
    return r"\infty" if number == math.inf else number_tex(rounded(number, 4, zeros=False))


@lru_cache(maxsize=4096)
def _exact_tex(text: str) -> str:
    tree: Any = parse(text)
    return node_tex(tree).replace(r" \cdot \sqrt", r" \sqrt")


def dec(value: Any, digits: int = 4) -> TeX:
    """In decimals, to at most `digits` significant digits: 11/2 as 5.5."""
    return TeX(array_tex(_denoised(value), lambda x: number_tex(rounded(x, digits, zeros=False))))


def approx(value: Any, digits: int = 4) -> TeX:
    """The exact value, and then its decimal if that differs: 7/6 ≈ 1.167."""
    exact, decimal = tex(value), dec(value, digits)
    if not all(map(is_exact, entries(value).flat)) or exact == decimal:
        return decimal
    sign = "=" if decimal == dec(value, 12) else r"\approx"
    return TeX(f"{exact} {sign} {decimal}")


def column(vector: Any) -> TeX:
    """A vector standing upright."""
    return TeX(array_tex(_denoised(vector).reshape(-1, 1), _number_tex))


def signed(number: Any) -> TeX:
    """With its sign in front, to follow another term: + 3 or − 3."""
    text = tex(number)
    return text if text.startswith("-") else TeX(f"+ {text}")


def paren(number: Any) -> TeX:
    """In brackets if it is negative or a sum, so that it can be a factor."""
    text = tex(number)
    return TeX(rf"\left({text}\right)" if "-" in text or "+" in text else text)


def combination(factors: Any, names: list[str]) -> TeX:
    """A sum of multiples, tidily: (12, -1, 0) and ("", "x_1", "x_2") give 12 - x_1."""
    terms = []
    for factor, name in zip(factors, names, strict=True):
        text = signed(factor)
        if factor != 0:
            terms.append(f"{text[:-1] if name and text in ('+ 1', '-1') else text} {name}")
    return TeX(" ".join(terms).removeprefix("+").strip() or "0")


def table(named_rows: dict[str, Any]) -> str:
    """A Markdown table with one row for each name, and the observations numbered across it."""
    size = len(next(iter(named_rows.values())))
    rows = [["$i$", *map(str, range(1, size + 1))], ["---:"] * (size + 1)]
    rows += [[name, *(f"${dec(x, 6)}$" for x in row)] for name, row in named_rows.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
