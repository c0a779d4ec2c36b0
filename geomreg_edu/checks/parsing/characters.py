"""Pasted characters as the keyboard's. One stands for one, so a caret still points at its place."""

import unicodedata

_SIGNS = str.maketrans(
    "−–—‐‑×·⋅∙•∗÷⁄∕⟨⟩<>′’ˆ˚º₀₁₂₃₄₅₆₇₈₉ⱼᵢ&µ∣", "-----******///()()''^°°0123456789ji,μ|"
)
_FULL_WIDTH_OFFSET = ord("！") - ord("!")
_SIGNS |= {code + _FULL_WIDTH_OFFSET: code for code in range(ord("!"), ord("~") + 1)}


def plain_signs(text: str) -> str:
    """With one form of each sign and bracket, and subscripts on the line."""
    return text.translate(_SIGNS)


def plain_letters(text: str) -> str:
    """With italic, bold and other styled letters upright, and any script's digits as 0 to 9."""
    return text if text.isascii() else "".join(map(_plain_letter, text))


def _plain_letter(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    # Not every character is folded, since a raised 2 is a power and ½ is a fraction.
    is_styled = unicodedata.decomposition(character).startswith(("<font>", "<wide>"))
    if character.isalpha() and (is_styled or character in "ϑϕϱϰ"):
        return unicodedata.normalize("NFKC", character)
    return character
