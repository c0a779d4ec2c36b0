"""Labels: plain text with a little TeX between dollar signs, read into a tree."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from geomreg_edu.figures.trace.numerals import PLACEHOLDER

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
tau phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Omega"""
SYMBOLS = {
    name: unicodedata.lookup(
        f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name}".replace("ambda", "amda")
    )
    for name in _GREEK.split()
} | {
    **{"varepsilon": "ε", "varphi": "φ", "ell": "ℓ", "infty": "∞", "circ": "∘", "angle": "∠"},
    **{"top": "⊤", "perp": "⊥", "|": "‖", "lVert": "‖", "rVert": "‖", "sum": "∑", "prime": "′"},
    **{"times": "×", "cdot": "·", "wedge": "∧", "pm": "±", "dots": "…", "ldots": "…"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "approx": "≈", "to": "→"},
    **{"sim": "∼", "langle": "⟨", "rangle": "⟩", "partial": "∂", "left": "", "right": ""},
    **{"in": "∈", ",": "\u2009", ";": " ", " ": " ", "quad": "\u2003"},
    **{character: character for character in "{}%$_#&"},
}
_NAMES = {"sin", "cos", "tan", "log", "ln", "exp", "det", "min", "max", "dim"}
_WORDS = {"text", "mathrm", "operatorname"}
_WRAPPERS = {"hat", "bar", "tilde", "sqrt", "mathbf", "mathcal", "mathbb"}
_ALIASES = {"widehat": "hat", "overline": "bar", "widetilde": "tilde", "boldsymbol": "mathbf"}
_TOKEN = re.compile(rf"{PLACEHOLDER.pattern}|\\[a-zA-Z]+|\\.|.", re.DOTALL)


class Node(NamedTuple):
    """A piece of a label. A leaf has text; an accent, a script or a group has children."""

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()


def parse(label: str) -> Node:
    """Read a label, such as ``r"the fit $\\hat y$"``."""
    if re.search(r"<live [-\d]", label):
        raise ValueError("Put a live vector in a label entry by entry: f'({v[0]}, {v[1]})'.")
    pieces = re.split(r"(?<!\\)\$", label)
    if len(pieces) % 2 == 0:
        raise ValueError(f"The label {label!r} has an unmatched $. Write \\$ for a dollar sign.")
    nodes: list[Node] = []
    for index, piece in enumerate(pieces):
        if index % 2:
            if re.search(r"[\a\b\f\r\t\v\n]", piece):
                raise ValueError(f"Write the label {label!r} as r'...', to keep its backslashes.")
            tokens = (match[0] for match in _TOKEN.finditer(piece))
            nodes.append(Node("math", children=_group(tokens)))
        else:
            nodes += _plain(piece.replace("\\$", "$"))
    return Node("group", children=tuple(nodes))


def literal(text: object) -> str:
    """Someone's text, such as a column's name, made safe to use as a label."""
    return re.sub("[\ue000-\ue002]", "", str(text)).replace("$", "\\$")


def _plain(text: str) -> Iterator[Node]:
    position = 0
    for match in PLACEHOLDER.finditer(text):
        yield from (Node("text", text[position : match.start()]), Node("live", match[0]))
        position = match.end()
    yield Node("text", text[position:])


def _group(tokens: Iterator[str]) -> tuple[Node, ...]:
    nodes = []
    for token in tokens:
        if token == "}":
            break
        if not token.isspace():
            nodes.append(_atom(token, tokens))
    return tuple(nodes)


def _atom(token: str, tokens: Iterator[str]) -> Node:
    name = _ALIASES.get(token[1:], token[1:]) if token.startswith("\\") else None
    if token == "{":
        return Node("group", children=_group(tokens))
    if token in "_^" or name in _WRAPPERS:
        argument = _atom(next((t for t in tokens if not t.isspace()), "{"), tokens)
        return Node(name or {"_": "sub", "^": "sup"}[token], children=(argument,))
    if name in _WORDS:
        words = "".join(iter(lambda: next(tokens, "}"), "}"))
        return Node("group", children=tuple(_plain(words.removeprefix("{"))))
    if name in _NAMES:
        return Node("function", name)
    if PLACEHOLDER.fullmatch(token):
        return Node("live", token)
    if name is not None and name not in SYMBOLS:
        raise ValueError(f"A label cannot use \\{name}. Type the symbol itself, or simplify.")
    character = SYMBOLS[name] if name else {"-": "−", "'": "′"}.get(token, token)
    slanted = character.isalpha() and (character.isascii() or character.islower())
    return Node("letter" if slanted else "symbol", character)
