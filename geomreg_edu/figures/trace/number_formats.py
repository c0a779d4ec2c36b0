"""Numbers in text: how they are written, and how a live one keeps its place in a string."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

# Private-use characters, which no font draws and no label needs.
PLACEHOLDER = re.compile("\ue000(\\d+):([^\ue001]*)\ue001")
WORD = "\ue002"
_FORMAT = re.compile(r"(\+?)\.(\d)([fgt%])")
_TRAILING_ZEROS = re.compile(r"\.0*$|(\.\d*[1-9])0+$")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def placeholder(slot: int, spec: str = "", words: Sequence[str] = ()) -> str:
    """The stand-in for a live number with a format, or for the one of the words that it picks."""
    spec = spec or ".2f"
    if words:
        spec = "".join(WORD + word for word in words)
    elif not _FORMAT.fullmatch(spec):
        raise ValueError(f"A figure cannot use the format {spec!r}. Use .2f, +.2f, .3g or .0%.")
    return f"\ue000{slot}:{spec}\ue001"


def write(value: float, spec: str) -> str:
    """Write a number, as ``browser/number_formats.js`` does: true minus, no −0, ∞, "undefined"."""
    if math.isnan(value):
        return "undefined"
    if spec.startswith(WORD):
        words = spec.split(WORD)[1:]
        index = min(max(value + 0.5, 0), len(words) - 1)
        return words[math.floor(index)]
    plus, digits, kind = _FORMAT.findall(spec)[0]
    size = abs(value) * 100 if kind == "%" else abs(value)
    text = _magnitude(size, int(digits), significant=kind == "g")
    if kind == "t":
        text = _TRAILING_ZEROS.sub(r"\1", text)
    is_zero = not text.strip("0.")
    sign = "−" if value < 0 and not is_zero else plus
    return f"{sign}{text}%" if kind == "%" else f"{sign}{text}"


def _magnitude(size: float, digits: int, significant: bool) -> str:
    if math.isinf(size):
        return "∞"
    power = math.floor(math.log10(size)) if size else 0
    if power >= 7 or (significant and power < -4):
        decimals = max(digits - 1, 0) if significant else 2
        mantissa = _fixed(size / 10.0**power, decimals)
        return f"{mantissa}×10{str(power).translate(_RAISED)}"
    decimals = max(digits - 1 - power, 0) if significant else digits
    return _fixed(size, decimals)


def _fixed(size: float, decimals: int) -> str:
    """Halves round up, as in JavaScript's toFixed; Python's formats round them to even."""
    last_place = Decimal(1).scaleb(-decimals)
    return f"{Decimal(size).quantize(last_place, ROUND_HALF_UP):f}"


def round_step(rough: float) -> float:
    """The step of the form 1, 2 or 5 times a power of ten that is nearest to a rough one."""
    power = math.floor(math.log10(rough))
    steps = [float(f"{digit}e{power}") for digit in (1, 2, 5, 10)]
    return min(steps, key=lambda step: abs(math.log(step / rough)))


def format_for(step: float) -> str:
    """The format with just enough decimals to write multiples of a step."""
    shortest = Decimal(f"{step:.3g}").normalize()
    decimals = -int(shortest.as_tuple().exponent)
    return f".{max(decimals, 0)}f" if decimals <= 6 else ".3g"
