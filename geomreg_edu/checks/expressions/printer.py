"""Write a tree out again, as text and as TeX, to show the learner how their answer was read.

Only numbers and known names reach a tree, so nothing that was typed can act as markup.
"""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

import numpy as np

from geomreg_edu.checks.expressions.tree import Node, without_sign
from geomreg_edu.checks.expressions.variable_names import name_tex

T = TypeVar("T")

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "negative": _SIGNED, "^": _POWER}

# An operation's pattern, and how tightly each argument must bind to need no brackets.
_Rule: TypeAlias = tuple[str, list[int]]

_TEXT: dict[str, _Rule] = {
    "+": ("{} + {}", [_SUM, _PRODUCT]),
    "-": ("{} - {}", [_SUM, _PRODUCT]),
    "*": ("{}*{}", [_PRODUCT, _POWER]),
    "/": ("{}/{}", [_PRODUCT, _POWER]),
    "^": ("{}^{}", [_ATOM, _ATOM]),
    "negative": ("-{}", [_POWER]),
    "%": ("{}%", [_ATOM]),
    "°": ("{}°", [_ATOM]),
    "radians": ("{}°", [_ATOM]),
}
_TEX = _TEXT | {
    "*": (r"{} \cdot {}", [_PRODUCT, _POWER]),
    "/": (r"\frac{{{}}}{{{}}}", [_SUM, _SUM]),
    "^": ("{{{}}}^{{{}}}", [_ATOM, _SUM]),
    "negative": ("-{}", [_PRODUCT]),
    "%": (r"{}\%", [_ATOM]),
    "°": (r"{{{}}}^\circ", [_ATOM]),
    "radians": (r"{{{}}}^\circ", [_ATOM]),
    "sqrt": (r"\sqrt{{{}}}", [_SUM]),
    "abs": (r"\left|{}\right|", [_SUM]),
}


def node_text(node: Node) -> str:
    """Text that reads back as the same value."""
    if not node.args:
        return node.text
    if node.op == "^" and node.args[1].text == "1":  # x^1/2 would not be read back
        in_brackets = Node("", node.args[1])  # a function with no name
        return node_text(Node("^", node.args[0], in_brackets))
    as_function = (node.op + "({})", [_SUM])
    return _fill(node, _TEXT.get(node.op, as_function), node_text, "({})")


def node_tex(node: Node) -> str:
    if node.op == "number":
        return number_tex(node.text)
    if node.op == "name":
        return name_tex(node.text)
    if node.op == "*" and node.args[0].text[:1].isdigit() and _is_symbolic(node.args[1]):
        return f"{node_tex(node.args[0])} {node_tex(node.args[1])}"
    if node.op == "/" and (top := without_sign(node.args[0])):
        return "-" + node_tex(Node("/", top, node.args[1]))
    if node.op in ("+", "-") and node_text(node.args[1]).startswith("-"):
        return rf"{node_tex(node.args[0])} {node.op} \left({node_tex(node.args[1])}\right)"
    brackets = r"\left({}\right)"
    as_function = (rf"\operatorname{{{{{node.op}}}}}{brackets}", [_SUM])
    return _fill(node, _TEX.get(node.op, as_function), node_tex, brackets)


def _is_symbolic(node: Node) -> bool:
    """Whether a number can stand before this with no dot between."""
    return node.op in ("name", "sqrt") or (node.op == "^" and node.args[0].op == "name")


def number_tex(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    if not exponent:
        return text
    sign = "-" if exponent[0] == "-" else ""
    digits = exponent.lstrip("+-0") or "0"
    return rf"{{{mantissa} \times 10^{{{sign}{digits}}}}}"


def _fill(node: Node, rule: _Rule, write: Callable[[Node], str], brackets: str) -> str:
    pattern, bindings = rule
    arguments = []
    for arg, needed in zip(node.args, bindings, strict=True):
        binds_enough = _BINDING.get(arg.op, _ATOM) >= needed
        arguments.append(write(arg) if binds_enough else brackets.format(write(arg)))
    return pattern.format(*arguments)


def array_text(entries: object, write: Callable[[T], str]) -> str:
    """A number, "(1, 2)" or "[1, 2; 3, 4]", with each entry written by `write`."""
    array = np.asarray(entries, dtype=object)
    if array.ndim == 0:
        return write(array.item())
    rows = "; ".join(", ".join(map(write, row)) for row in np.atleast_2d(array))
    return f"({rows})" if array.ndim == 1 else f"[{rows}]"


def array_tex(entries: object, write: Callable[[T], str]) -> str:
    """As `array_text`, in TeX."""
    array = np.asarray(entries, dtype=object)
    if array.ndim == 0:
        return write(array.item())
    if array.ndim == 1:
        return r"\left(" + ", ".join(map(write, array)) + r"\right)"
    rows = [" & ".join(map(write, row)) for row in array]
    gap = r" \\[3pt] " if any("frac" in row for row in rows) else r" \\ "
    return r"\begin{bmatrix} " + gap.join(rows) + r" \end{bmatrix}"
