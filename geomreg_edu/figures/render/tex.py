"""Labels: plain text with a little TeX between dollar signs, read into a tree."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from geomreg_edu.figures.trace.number_formats import PLACEHOLDER

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Omega"""


def _greek(name: str) -> str:
    case = "CAPITAL" if name.istitle() else "SMALL"
    spelling = name.upper().replace("LAMBDA", "LAMDA")  # as Unicode has it
    return unicodedata.lookup(f"GREEK {case} LETTER {spelling}")


SYMBOLS = {
    **{name: _greek(name) for name in _GREEK.split()},
    **{character: character for character in "{}%$_#&"},
    "varepsilon": "ε",
    "varphi": "φ",
    "ell": "ℓ",
    "infty": "∞",
    "circ": "∘",
    "angle": "∠",
    "top": "⊤",
    "perp": "⊥",
    "|": "‖",
    "lVert": "‖",
    "rVert": "‖",
    "sum": "∑",
    "prime": "′",
    "times": "×",
    "cdot": "·",
    "wedge": "∧",
    "pm": "±",
    "dots": "…",
    "ldots": "…",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "approx": "≈",
    "to": "→",
    "sim": "∼",
    "langle": "⟨",
    "rangle": "⟩",
    "partial": "∂",
    "left": "",
    "right": "",
    "in": "∈",
    ",": "\u2009",
    ";": " ",
    " ": " ",
    "quad": "\u2003",
}
_TYPED = {"-": "−", "'": "′"}
_SCRIPTS = {"_": "sub", "^": "sup"}
_NAMES = {"sin", "cos", "tan", "log", "ln", "exp", "det", "min", "max", "dim"}
_WORDS = {"text", "mathrm", "operatorname"}
_WRAPPERS = {"hat", "bar", "tilde", "sqrt", "mathbf", "mathcal", "mathbb"}
_ALIASES = {"widehat": "hat", "overline": "bar", "widetilde": "tilde", "boldsymbol": "mathbf"}
_TOKEN = re.compile(rf"{PLACEHOLDER.pattern}|\\[a-zA-Z]+|\\.|.", re.DOTALL)


class TexNode(NamedTuple):
    """A piece of a label. A leaf has text; an accent, a script or a group has children."""

    kind: str
    text: str = ""
    children: tuple["TexNode", ...] = ()


def parse(label: str) -> TexNode:
    """Read a label, such as ``r"the fit $\\hat y$"``."""
    if re.search(r"<live [-\d]", label):
        raise ValueError("Put a live vector in a label entry by entry: f'({v[0]}, {v[1]})'.")
    pieces = re.split(r"(?<!\\)\$", label)
    if len(pieces) % 2 == 0:
        raise ValueError(f"The label {label!r} has an unmatched $. Write \\$ for a dollar sign.")
    nodes: list[TexNode] = []
    for index, piece in enumerate(pieces):
        is_maths = index % 2 == 1
        if is_maths:
            if re.search(r"[\a\b\f\r\t\v\n]", piece):
                raise ValueError(f"Write the label {label!r} as r'...', to keep its backslashes.")
            tokens = (match[0] for match in _TOKEN.finditer(piece))
            nodes.append(TexNode("math", children=_group(tokens)))
        else:
            nodes += _plain(piece.replace("\\$", "$"))
    return TexNode("group", children=tuple(nodes))


def literal(text: object) -> str:
    """Someone's text, such as a column's name, made safe to use as a label."""
    return re.sub("[\ue000-\ue002]", "", str(text)).replace("$", "\\$")


def _plain(text: str) -> Iterator[TexNode]:
    position = 0
    for match in PLACEHOLDER.finditer(text):
        yield TexNode("text", text[position : match.start()])
        yield TexNode("live", match[0])
        position = match.end()
    yield TexNode("text", text[position:])


def _group(tokens: Iterator[str]) -> tuple[TexNode, ...]:
    nodes = []
    for token in tokens:
        if token == "}":
            break
        if not token.isspace():
            nodes.append(_atom(token, tokens))
    return tuple(nodes)


def _atom(token: str, tokens: Iterator[str]) -> TexNode:
    """The node that starts with this token. It takes what more it needs from the rest."""
    if token == "{":
        return TexNode("group", children=_group(tokens))
    if token in _SCRIPTS:
        return TexNode(_SCRIPTS[token], children=(_argument(tokens),))
    if PLACEHOLDER.fullmatch(token):
        return TexNode("live", token)
    if token.startswith("\\"):
        return _command(token[1:], tokens)
    return _character(_TYPED.get(token, token))


def _command(name: str, tokens: Iterator[str]) -> TexNode:
    name = _ALIASES.get(name, name)
    if name in _WRAPPERS:
        return TexNode(name, children=(_argument(tokens),))
    if name in _WORDS:
        words = "".join(takewhile(lambda token: token != "}", tokens))
        return TexNode("group", children=tuple(_plain(words.removeprefix("{"))))
    if name in _NAMES:
        return TexNode("function", name)
    if name not in SYMBOLS:
        raise ValueError(f"A label cannot use \\{name}. Type the symbol itself, or simplify.")
    return _character(SYMBOLS[name])


def _argument(tokens: Iterator[str]) -> TexNode:
    """The next atom; or, at the end of the label, an empty group."""
    for token in tokens:
        if not token.isspace():
            return _atom(token, tokens)
    return TexNode("group")


def _character(character: str) -> TexNode:
    slanted = character.isalpha() and (character.isascii() or character.islower())
    return TexNode("letter" if slanted else "symbol", character)
