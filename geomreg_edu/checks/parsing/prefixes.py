"""Prefixes that name an answer or one of its entries: "R² =", "A^-1 =", "corr(x, y) =", or "≈".

The side of an equation, as in "2x = 6", is no prefix. It stays, and the learner is asked about it.
"""

import re
import unicodedata

from geomreg_edu.checks.parsing.characters import plain_letters, plain_signs
from geomreg_edu.checks.parsing.vocabulary import BUILT_IN, vocabulary

_LONGEST = 80
_SIGN = re.compile(r"[=≈~]|\\approx")
_NUMBER = re.compile("[0-9]")
_FRACTION = re.compile("[¼-¾⅐-⅞]")  # Python counts these as letters.
_NAME = re.compile(r"(?:[^\W\d]|\\)[\w\\{}^ '.@\u0302\u0304]*(?:\(\w{1,9}\))?")
_WORD = re.compile(r"[^\W\d_]+(?:_?[0-9]+)?")
_OF_NAMES = re.compile(r"(?!-)[\w\s\\{}()\[\]^'.,@|‖∥+\-*/∧⊥⊤†√∑⁻⁺\u0300-\u036f]+(?<![-+*/])")
# What belongs to the name before it, and so may hold numbers or variables.
_ATTACHED = re.compile(
    r"(?:\^|\*\*|_)(?:\{[^{}]*\}|\([^()]*\)|-?[0-9]+|[+*])"  # a power or a subscript
    r"|(?<=[\w})\]])[(\[][^(),]*,[^()]*[)\]]"  # several arguments or indices
    r"|(?<=[^\W\d]{2})\(\w+\)|(?<=[^\W\d])\[\w+\]"  # one plain argument or index
    r"|\\mathbf\{1\}|1(?=ᵀ|\^T)"  # the ones vector
)
_TYPESETTING = re.compile(r"\\(?:text|mathrm|operatorname|left|right)|[\s\\{}$_]")


def without_prefixes(text: str, variables: tuple[str, ...]) -> str:
    """The text with its prefixes blanked out, and every other character in its place."""
    if not _SIGN.search(text):
        return text
    plain = plain_signs(text)
    for sign in _SIGN.finditer(plain):
        start = _entry_start(plain, sign.start())
        if start is None:
            continue
        prefix = plain[start : sign.start()].replace("$", " ").strip()
        is_continued = not prefix and plain[:start].endswith("\n")
        if not is_continued and _is_prefix(prefix, variables):
            text = text[:start] + " " * (sign.end() - start) + text[sign.end() :]
    return text


def without_symbol(text: str, prompt: str) -> str:
    """The same for a first prefix that is the prompt's own symbol, such as 1 − SSE/SST."""
    sign = _SIGN.search(text)
    if sign is None:
        return text
    prefix = _spelled(text[: sign.start()])
    maths_in_prompt = prompt.split("$")[1::2]
    if _WORD.search(prefix) and prefix in map(_spelled, maths_in_prompt):
        return " " * sign.end() + text[sign.end() :]
    return text


def _entry_start(text: str, end: int) -> int | None:
    """Where the entry that runs up to `end` begins, unless that is too far back for a prefix."""
    depth = 0
    for place in range(end, max(0, end - _LONGEST), -1):
        before = text[place - 1]
        if before in ")]}":
            depth += 1
        elif before in "([{":
            depth -= 1
        is_separator = before in ",;\n" and not text.endswith("\\", 0, place - 1)
        if depth < 0 or (depth == 0 and is_separator):
            return place
    return 0 if end <= _LONGEST and depth == 0 else None


def _is_prefix(prefix: str, variables: tuple[str, ...]) -> bool:
    """Whether this is nothing, a name, or an expression in names that have no value here."""
    if _FRACTION.search(prefix):
        return False
    if not prefix or _NAME.fullmatch(prefix):
        return prefix != "dtype"  # part of a pasted array
    prefix = _ATTACHED.sub("", prefix)
    if not _OF_NAMES.fullmatch(prefix) or _NUMBER.search(_WORD.sub("", prefix)):
        return False
    words = _WORD.findall(prefix)
    if any(_is_in_variables(word, variables) for word in words):
        return False
    return any(word in ("c", "e") or word not in BUILT_IN for word in words)


def _is_in_variables(word: str, variables: tuple[str, ...]) -> bool:
    """Whether a word is one of the answer's variables, or a product of them such as ab."""
    meanings = vocabulary(variables)
    names = {spelling for spelling, (_, name) in meanings.items() if name in variables}
    return word in names or set(word) <= names


def _spelled(maths: str) -> str:
    """TeX or typed text in a form in which the two can be compared."""
    text = _TYPESETTING.sub("", plain_signs(plain_letters(maths)))
    return re.sub("[α-ω]", _greek_name, text)


def _greek_name(letter: re.Match[str]) -> str:
    return unicodedata.name(letter[0]).split()[-1].lower()
