"""A label as HTML, as words for a screen reader, and as matplotlib's mathtext."""

import re
from collections.abc import Callable, Iterable
from html import escape

from geomreg_edu.figures.render.tex import TexNode, parse
from geomreg_edu.figures.trace.number_formats import PLACEHOLDER, write

_SPACED = set("=<>≤≥≠≈∼→∈+−×·∧±")
# KaTeX's own degree sign is a wide accent, so this one is set in another font.
_DEGREE = '<span class="gr-degree">°</span>'
_TALL = set("βδθλζξbdfhiklt")
_DOUBLE_STRUCK = str.maketrans("RNZ", "ℝℕℤ")
_SAID = {
    "hat": "{} hat ",
    "bar": "{} bar ",
    "tilde": "{} tilde ",
    "sqrt": " root of {} ",
    "sub": " {} ",
    "sup": " to the {} ",
    "function": " {} ",
}
_MATHTEXT = {
    "⊤": r"{\!\top\!}",
    "⊥": r"{\perp}",
    "‖": r"\Vert ",
    "−": "-",
    "∘": r"{\circ}",
    "×": r"\times ",
    "∧": r"\wedge ",
    "\u2009": r"\,",
    "\u2003": r"\quad ",
    "#": r"\text{#}",
    "&": r"\text{&}",
    **{character: "\\" + character for character in "{}%$_ "},
}
# The maths font has no raised digits, so a power of ten is set as a real superscript.
_POWER = re.compile("([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_IDIOMS = {
    "to the ⊤": "transpose",
    "to the ⊥": "perp",
    "to the 2 ": "squared ",
    "to the ∘": "degrees",
    "‖([^‖]*)‖": r" length of \1 ",
    r"\s+": " ",
}


def to_html(label: str, live: Callable[[int, str], str]) -> str:
    """The label as HTML. ``live(slot, format)`` gives the HTML of a live number."""

    def row(nodes: tuple[TexNode, ...]) -> str:
        pieces = []
        for index, node in enumerate(nodes):
            before = nodes[index - 1].text if index else "("
            after = nodes[index + 1].kind if index + 1 < len(nodes) else ""
            piece = html(node)
            # After a bracket or another operator, a minus is a sign and takes no room.
            follows_an_operand = before != "(" and before not in _SPACED
            if node.kind == "symbol" and node.text in _SPACED and follows_an_operand:
                piece = f'<span class="gr-operator">{piece}</span>'
            elif {node.kind, after} == {"sub", "sup"} and _is_short(node):
                piece = piece.replace(">", ' class="gr-under">', 1)
            elif node.text == "," or _needs_space(node.kind, after):
                piece += "\u2009"
            pieces.append(piece)
        return "".join(pieces)

    def html(node: TexNode) -> str:
        inner = escape(node.text).replace("°", _DEGREE) + row(node.children)
        match node.kind:
            case "live":
                slot, spec = PLACEHOLDER.findall(node.text)[0]
                return live(int(slot), spec)
            case "letter":
                return f"<i>{inner}</i>"
            case "sub" | "sup":
                return f"<{node.kind}>{inner}</{node.kind}>"
            case "mathbb":
                return escape(_said(node).translate(_DOUBLE_STRUCK))
            case "hat" | "bar" | "tilde":
                classes = f"gr-{node.kind}"
                if any(c in _TALL or c.isupper() for c in _said(node.children[0])):
                    classes += " gr-tall"
                return f'<span class="{classes}">{inner}</span>'
            case "sqrt":
                return f'<span class="gr-sqrt"><span>{inner}</span></span>'
            case "math" | "mathbf" | "mathcal":
                return f'<span class="gr-{node.kind}">{inner}</span>'
        return inner

    return html(parse(label))


def _needs_space(*neighbours: str) -> bool:
    """Whether a name such as sin stands next to something that would run into it."""
    return "function" in neighbours and {"function", "letter", "live"}.issuperset(neighbours)


def _is_short(script: TexNode) -> bool:
    """Whether a script can take no room, so that its partner stands above or below it."""
    return len(script.children[0].text) == 1


def to_speech(label: str) -> str:
    """The label in words, such as "y hat". Live numbers keep their placeholders."""
    words = _said(parse(label))
    for pattern, replacement in _IDIOMS.items():
        words = re.sub(pattern, replacement, words)
    return words.strip()


def _said(node: TexNode) -> str:
    inner = node.text + "".join(map(_said, node.children))
    return _SAID.get(node.kind, "{}").format(inner)


def filled(text: str, value: Callable[[int], float]) -> str:
    """The text with each live number written out. ``value(slot)`` gives the number."""
    return PLACEHOLDER.sub(lambda match: write(value(int(match[1])), match[2]), text)


def to_mathtext(label: str, value: Callable[[int], float]) -> str:
    """The label as matplotlib reads it."""

    def text(node: TexNode, maths: bool) -> str:
        inner = "".join(text(child, maths or node.kind == "math") for child in node.children)
        match node.kind:
            case "text" | "live":
                return _upright(filled(node.text, value), maths)
            case "letter" | "symbol":
                return _MATHTEXT.get(node.text, node.text)
            case "function":
                return f"\\{node.text} "
            case "math":
                return f"${inner}$" if inner else ""
            case "group":
                return inner
            case "sub":
                return f"_{{{inner}}}"
            case "sup":
                return f"^{{{inner}}}"
        return f"\\{node.kind}{{{inner}}}"

    return text(parse(label), maths=False)


def matrix_to_mathtext(cells: Iterable[Iterable[str]], value: Callable[[int], float]) -> str:
    """Rows of numbers in square brackets, as matplotlib reads them."""
    gap = r"\\ \,\\ \,\\"  # empty rows, without which the full ones almost touch
    columns = []
    for column in zip(*cells, strict=True):
        entries = [_upright(filled(cell, value), maths=True) for cell in column]
        columns.append(r"\substack{" + gap.join(entries) + "}")
    return r"$\left[\," + r"\quad ".join(columns) + r"\,\right]$"


def _upright(words: str, maths: bool) -> str:
    """Plain words as mathtext, inside or outside dollar signs."""
    return "".join(_piece(piece, maths) for piece in _POWER.split(words) if piece)


def _piece(words: str, maths: bool) -> str:
    if _POWER.fullmatch(words):
        power = "{}^{" + words.translate(_LOWERED) + "}"
        return power if maths else f"${power}$"
    words = words.replace("$", r"\$")
    return r"\text{" + words.replace("}", r"\}") + "}" if maths else words
