"""Write a tree out again, as text and as TeX, to show the learner how their answer was read.

Only numbers and known names reach a tree, so nothing that was typed can act as markup.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from geomreg_edu.checks.expressions.tree import Node
from geomreg_edu.checks.parsing.vocabulary import name_tex

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "negative": _SIGNED, "^": _POWER}

# For each operation: its pattern, and how tightly each argument must bind to need no brackets.
_TEXT = {
    "+": ("{} + {}", _SUM, _PRODUCT),
    "-": ("{} - {}", _SUM, _PRODUCT),
    "*": ("{}*{}", _PRODUCT, _POWER),
    "/": ("{}/{}", _PRODUCT, _POWER),
    "^": ("{}^{}", _ATOM, _ATOM),
    "negative": ("-{}", _POWER),
    "%": ("{}%", _ATOM),
    "°": ("{}°", _ATOM),
    "radians": ("{}°", _ATOM),
}
_TEX = _TEXT | {
    "*": (r"{} \cdot {}", _PRODUCT, _POWER),
    "/": (r"\frac{{{}}}{{{}}}", _SUM, _SUM),
    "^": ("{{{}}}^{{{}}}", _ATOM, _SUM),
    "negative": ("-{}", _PRODUCT),
    "%": (r"{}\%", _ATOM),
    "°": (r"{{{}}}^\circ", _ATOM),
    "radians": (r"{{{}}}^\circ", _ATOM),
    "sqrt": (r"\sqrt{{{}}}", _SUM),
    "abs": (r"\left|{}\right|", _SUM),
}


def node_text(node: Node) -> str:
    """Text that reads back as the same value."""
    if not node.args:
        return node.text
    if node.op == "^" and node.args[1].text == "1":  # x^1/2 would not be read back
        return node_text(Node("^", node.args[0], Node("", node.args[1])))
    return _fill(node, _TEXT.get(node.op, (node.op + "({})", _SUM)), node_text, "({})")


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
    rule = _TEX.get(node.op, (rf"\operatorname{{{{{node.op}}}}}{brackets}", _SUM))
    return _fill(node, rule, node_tex, brackets)


def _is_symbolic(node: Node) -> bool:
    """Whether a number can stand before this with no dot between."""
    return node.op in ("name", "sqrt") or (node.op == "^" and node.args[0].op == "name")


def without_sign(node: Node) -> Node | None:
    """What follows the minus sign that leads a product, if one does."""
    if node.op == "*" and (first := without_sign(node.args[0])):
        return Node("*", first, node.args[1])
    return node.args[0] if node.op == "negative" else None


def number_tex(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    if not exponent:
        return text
    sign = "-" if exponent[0] == "-" else ""
    return rf"{{{mantissa} \times 10^{{{sign}{exponent.lstrip('+-0') or 0}}}}}"


def _fill(node: Node, rule: tuple[Any, ...], write: Callable[[Node], str], brackets: str) -> str:
    pattern, *needs = rule
    return pattern.format(
        *(
            write(arg) if _BINDING.get(arg.op, _ATOM) >= need else brackets.format(write(arg))
            for arg, need in zip(node.args, needs, strict=True)
        )
    )


def array_text(entries: Any, write: Callable[[Any], str]) -> str:
    """A number, "(1, 2)" or "[1, 2; 3, 4]", with each entry written by `write`."""
    array = np.asarray(entries, dtype=object)
    if array.ndim == 0:
        return write(array.item())
    rows = "; ".join(", ".join(map(write, row)) for row in np.atleast_2d(array))
    return f"({rows})" if array.ndim == 1 else f"[{rows}]"


def array_tex(entries: Any, write: Callable[[Any], str]) -> str:
    """As `array_text`, in TeX."""
    array = np.asarray(entries, dtype=object)
    if array.ndim == 0:
        return write(array.item())
    if array.ndim == 1:
        return r"\left(" + ", ".join(map(write, array)) + r"\right)"
    rows = [" & ".join(map(write, row)) for row in array]
    gap = r" \\[3pt] " if any("frac" in row for row in rows) else r" \\ "
    return r"\begin{bmatrix} " + gap.join(rows) + r" \end{bmatrix}"
