"""Read a stored answer as a number, vector or matrix."""

import re
from functools import lru_cache

import numpy as np

from geomreg_edu.checks.answers.answer_form import NumbersForm
from geomreg_edu.checks.answers.reading import Reading
from geomreg_edu.checks.answers.rounding import RoundedArray, Rounding, rounded_number
from geomreg_edu.checks.answers.serialize import PlainValue
from geomreg_edu.checks.answers.typed_maths import Syntax, read_nodes, reading_of
from geomreg_edu.checks.parsing.unreadable import Unreadable

# An answer, a space, and something in brackets: 0.75 (75%).
_ASIDE = re.compile(r"(?P<answer>[^()]*[^()\s*/^+-]) +(?P<aside>\([^()]+\))\s*")


def read_numbers(form: NumbersForm, stored: PlainValue) -> Reading[RoundedArray]:
    syntax = Syntax(
        shape=tuple(form["shape"]),
        unit=form["unit"],
        either_sign=form.get("either_sign", False),
        by=form.get("by", False),
    )
    if isinstance(stored, str):
        return _read_text(syntax, form["digits"], stored)
    return _read_value(syntax, form["digits"], stored)


def number_in(text: str) -> float:
    """The value of text such as "7/6" or "sqrt(2)". Raises `Unreadable` if it has none."""
    (number,) = _read_text(Syntax(), 3, text).value.entries
    return number.value


@lru_cache(maxsize=4096)  # A class gives the same few answers, and makes the same few mistakes.
def _read_text(syntax: Syntax, digits: int, text: str) -> Reading[RoundedArray]:
    """Text may give its value twice."""
    aside = _ASIDE.fullmatch(text)
    if aside and _more_exact_side(syntax, digits, text, aside.start("aside")):
        question = "Is this a product, or the same answer again? Give one value, or put * between."
        raise Unreadable(question, text, aside.start("aside"))
    try:
        return _read_value(syntax, digits, text)
    except Unreadable as error:
        stopped_at_equals = error.text.startswith(("=", "≈"), error.position)
        side = _more_exact_side(syntax, digits, text, error.position) if stopped_at_equals else None
        if side is None:
            raise
        return side


def _more_exact_side(
    syntax: Syntax, digits: int, text: str, middle: int
) -> Reading[RoundedArray] | None:
    """The more exact side of "7/6 ≈ 1.167", provided that the two sides agree."""
    try:
        left = _read_value(syntax, digits, text[:middle])
        right = _read_value(syntax, digits, text[middle:])
    except Unreadable:
        return None
    if left.value.shape != right.value.shape:
        return None
    left_tolerances = left.value.tolerances(Rounding.AS_TYPED)
    right_tolerances = right.value.tolerances(Rounding.AS_TYPED)
    allowed = left_tolerances + right_tolerances
    if not np.isclose(left.value.values(), right.value.values(), atol=allowed).all():
        return None
    return right if right_tolerances.sum() < left_tolerances.sum() else left


def _read_value(syntax: Syntax, digits: int, stored: PlainValue) -> Reading[RoundedArray]:
    nodes = read_nodes(syntax, stored)
    if syntax.by and not nodes.shape:
        raise Unreadable("How many rows, and how many columns? Give both, even if one is 1.")
    try:
        entries = [rounded_number(node, digits, {}) for node in nodes.ravel().tolist()]
    except OverflowError:
        raise Unreadable("This number is too large to work with. Is it what you meant?") from None
    except ZeroDivisionError:
        raise Unreadable("This divides by zero. Is it what you meant?") from None
    except ValueError:
        raise Unreadable("This is not a real number. Is it what you meant?") from None
    return reading_of(RoundedArray(nodes.shape, entries), nodes)
