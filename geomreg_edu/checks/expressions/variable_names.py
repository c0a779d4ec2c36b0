"""A variable's name, such as `beta_hat1`: the ways to spell it, and its TeX."""

import re
import unicodedata
from typing import NamedTuple

_LETTERS = "alpha beta gamma delta zeta eta theta kappa mu nu xi rho sigma tau phi psi omega"
# Each Greek letter, then its name in TeX, then any other spellings.
_GREEK = [
    ("ε", "varepsilon", "epsilon", "eps", "ϵ"),
    ("λ", "lambda", "lam"),
    *((unicodedata.lookup(f"greek small letter {name}"), name) for name in _LETTERS.split()),
]
_ACCENTS = {"bar": "\u0304", "hat": "\u0302"}
_NAME = re.compile(r"(?P<stem>[^\W\d_]+?)_?(?P<accent>bar|hat)?(?:_?(?P<index>\d+|(?<=_)\w+))?")


class _NameParts(NamedTuple):
    """The spellings of a variable's letter, its accent and its subscript."""

    stems: tuple[str, ...]
    accent: str = ""
    subscript: str = ""


def _split(name: str) -> _NameParts:
    match = _NAME.fullmatch(name)
    if not match:
        return _NameParts((name,))
    stem = match["stem"]
    stems = next((spellings for spellings in _GREEK if stem in spellings), (stem,))
    return _NameParts(stems, match["accent"] or "", match["index"] or "")


def spellings_of(name: str) -> list[str]:
    """Every way in which a learner may type the name."""
    stems, accent, subscript = _split(name)
    forms = [*stems, *(f"\\{stem}" for stem in stems[1:])]
    forms += [f"\\{font}{{{stems[0]}}}" for font in ("text", "mathrm", "operatorname")]
    if accent:
        mark = _ACCENTS[accent]
        styles = (f"@{accent}", f"@_{accent}", f"@{mark}", f"\\{accent} @", f"\\{accent}{{@}}")
        forms = [style.replace("@", form) for form in forms for style in styles]
        forms.append(unicodedata.normalize("NFC", stems[0] + mark))
    if subscript:
        tails = (subscript, f"_{subscript}", f"_{{{subscript}}}")
        forms = [form + tail for form in forms for tail in tails]
    return [name, *forms]


def name_tex(name: str) -> str:
    r"""A variable or constant as TeX.

    >>> print(name_tex("beta_hat1"))
    \hat{\beta}_{1}
    """
    stems, accent, subscript = _split(name)
    if stems[0] == "R" and subscript.endswith("2"):
        subscript = subscript.removesuffix("2")
        return f"{{R_{{{subscript}}}^2}}" if subscript else "{R^2}"
    if name == "pi":
        letter = r"\pi"
    elif len(stems) > 1:
        letter = f"\\{stems[1]}"
    elif len(stems[0]) > 1:
        letter = f"\\mathrm{{{stems[0]}}}"
    else:
        letter = stems[0]
    if accent:
        letter = f"\\{accent}{{{letter}}}"
    return f"{letter}_{{{subscript}}}" if subscript else letter
