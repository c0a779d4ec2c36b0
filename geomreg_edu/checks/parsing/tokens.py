"""Cut typed text into tokens, each of which remembers where it stood."""

import re
import unicodedata
from typing import NamedTuple

from geomreg_edu.checks.parsing.characters import plain_signs
from geomreg_edu.checks.parsing.unreadable import Unreadable
from geomreg_edu.checks.parsing.vocabulary import vocabulary

NUMBER = r"(?:[0-9]+(?:\.(?!T)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_LONGEST_NAME = 32

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")

_PATTERNS = {
    "space": r"(?:\s|\\[,;:! ]|\\q?quad)+",
    "number": NUMBER,
    "ignored": r"[$`\u200b-\u200f\u2060-\u2062\ufeff]"
    r"|\\(?:left|right|displaystyle|[bB]igg?[lr]?)(?![a-z])"
    r"|\\[][()]|\\(?=[{}%])|(?:np|numpy|math|sp|sym|sympy)\.(?=[A-Za-z])|,\s*dtype=\w+"
    r"|(?<!\.)\.(?=\s*$)|^\[1\] ",  # a full stop; the index that R prints
    "open": r"\\begin\{(?:[pbB]?matrix\}|array\}\{[lcr]+\})",
    "close": r"\\end\{(?:[pbB]?matrix|array)\}",
    "row": r"\\\\(?:\[[0-9.]+(?:pt|ex|em|mm)\])?",
    "power": r"\*\*",
    "degrees": r"\^\\circ|\^\{\\circ\}",
    "transpose": r"['ᵀ⊤]|\.T\b|\^(?:\\top|\{\\top\})",
    "raised": r"[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+",
    "vulgar": r"[¼-¾⅐-⅞]",
    "root": r"√",
    "symbol": r"[-+*/^()\[\]{},;|%°]",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_SYMBOLS = {"open": "[", "close": "]", "row": ";", "power": "^", "degrees": "°", "transpose": "'"}
# Forms that would be ambiguous if the answer had variables: ^T, and the x of 1.5 x 10^3.
_LETTER_SYMBOL = re.compile(r"\^(?:[Tt](?![a-z])|\{T\})|[xX](?=\s*10\s*[\^*⁻⁰¹²³⁴⁵⁶⁷⁸⁹])")
_WORD = re.compile(r"\\?[^\W\d]\w{0,24}")


class Token(NamedTuple):
    """A number, word or sign. A sign's kind is the sign itself, and it has no text."""

    kind: str
    text: str
    position: int
    gap: str  # what stood before it: "", " " or "\n"


def tokenize(text: str, variables: tuple[str, ...]) -> list[Token]:
    """The tokens of `text`, closed by one of kind "end"."""
    plain = plain_signs(text)
    tokens: list[Token] = []
    position = 0
    gap = ""
    while position < len(plain):
        found, end = _next(plain, position, variables)
        if found is None:
            raise Unreadable(_question(plain, position, variables), text, position)
        for kind, meaning in found:
            if kind == "space":
                gap = "\n" if "\n" in meaning else " "
            else:
                tokens.append(Token(kind, meaning, position, gap))
                gap = ""
        position = end
    return [*tokens, Token("end", "", len(text), gap)]


def _next(
    text: str, start: int, variables: tuple[str, ...]
) -> tuple[list[tuple[str, str]] | None, int]:
    """The kinds and meanings of what stands at `start`, if it is known, and where it ends."""
    if not variables and (match := _LETTER_SYMBOL.match(text, start)):
        kind = "'" if match[0].startswith("^") else "*"
        return [(kind, "")], match.end()
    if match := _TOKEN.match(text, start):
        return _expand(match.lastgroup or "", match[0]), match.end()
    words = vocabulary(variables)
    for end in range(min(len(text), start + _LONGEST_NAME), start, -1):
        word = text[start:end]
        meaning = words.get(word) or words.get(word.lower().removeprefix("\\"))
        if meaning is None:
            continue
        kind, _ = meaning
        if kind != "wrapper" or text.startswith("(", end):
            return [meaning], end
    return None, start


def _expand(kind: str, text: str) -> list[tuple[str, str]]:
    match kind:
        case "space" | "number":
            return [(kind, text)]
        case "ignored":
            return []
        case "root":
            return [("function", "sqrt")]
        case "raised":
            sign = [("-", "")] if text[0] == "⁻" else []
            digits = ("number", text.lstrip("⁻⁺").translate(_RAISED))
            return [("^", ""), ("{", ""), *sign, digits, ("}", "")]
        case "vulgar":
            top, bottom = unicodedata.normalize("NFKC", text).split("⁄")
            return [("frac", ""), ("number", top), ("{", ""), ("number", bottom), ("}", "")]
    return [(_SYMBOLS.get(kind, text), "")]


def _question(text: str, position: int, variables: tuple[str, ...]) -> str:
    if text[position] in "=≈":
        return "Which side is your answer? Give one value, with no equals sign."
    if not _WORD.match(text, position):
        return "What does this sign mean? I know + - * / ^ and brackets."
    if variables:
        return f"What does this name stand for? You can use {', '.join(variables)}."
    return "What does this word mean? Give numbers only, such as 7/6, 1.167 or sqrt(6)/6."
