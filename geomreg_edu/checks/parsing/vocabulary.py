"""The ways to spell a function, a constant or a variable."""

import re
import unicodedata
from functools import lru_cache

TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")
_FUNCTIONS = (*TRIGONOMETRIC, "asin", "acos", "atan", "sqrt", "cbrt", "abs", "exp", "ln", "log10")
# Constructors that stand in a pasted value and change nothing.
_WRAPPERS = ("array", "matrix", "float64", "float32", "int64", "int32", "float", "c")

# Each spelling gives the kind of its token and its meaning.
BUILT_IN = {
    **{name: ("function", name) for name in _FUNCTIONS},
    **{f"arc{name}": ("function", f"a{name}") for name in ("sin", "cos", "tan")},
    **{name: ("wrapper", name) for name in _WRAPPERS},
    **dict.fromkeys(("log_10", "log_{10}"), ("function", "log10")),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), ("frac", "")),
    **dict.fromkeys(("fraction", "rational"), ("ratio", "")),
    **dict.fromkeys(("degrees", "deg"), ("°", "")),
    **dict.fromkeys(("cdot", "times"), ("*", "")),
    **dict.fromkeys(("pi", "π"), ("name", "pi")),
    "diag": ("diag", ""),
    "log": ("function", "ln"),
    "e": ("name", "e"),
}

_LETTERS = "alpha beta gamma delta zeta eta theta kappa lambda mu nu xi rho sigma tau phi psi omega"
_GREEK = [("ε", "varepsilon", "epsilon", "eps", "ϵ"), ("λ", "lambda", "lam")] + [
    (unicodedata.lookup(f"greek small letter {name}"), name)
    for name in _LETTERS.split()
    if name != "lambda"
]
_ACCENTS = {"bar": "\u0304", "hat": "\u0302"}
_SQUARES = ("^2", "**2", "²", "^{2}", "^(2)")
_NAME = re.compile(r"(?P<stem>[^\W\d_]+?)_?(?P<accent>bar|hat)?(?:_?(?P<index>\d+|(?<=_)\w+))?")


def _split(name: str) -> tuple[tuple[str, ...], str, str]:
    """The spellings of a variable's letter, its accent and its subscript."""
    match = _NAME.fullmatch(name)
    if not match:
        return (name,), "", ""
    stems = next((group for group in _GREEK if match["stem"] in group), (match["stem"],))
    return stems, match["accent"] or "", match["index"] or ""


def spellings_of(name: str) -> list[str]:
    stems, accent, index = _split(name)
    forms = [*stems, *(f"\\{stem}" for stem in stems[1:])]
    forms += [f"\\{font}{{{stems[0]}}}" for font in ("text", "mathrm", "operatorname")]
    if accent:
        mark = _ACCENTS[accent]
        styles = (f"@{accent}", f"@_{accent}", f"@{mark}", f"\\{accent} @", f"\\{accent}{{@}}")
        forms = [style.replace("@", form) for form in forms for style in styles]
        forms.append(unicodedata.normalize("NFC", stems[0] + mark))
    if index:
        forms = [form + tail for form in forms for tail in (index, f"_{index}", f"_{{{index}}}")]
    return [name, *forms]


def _is_square(name: str, variables: tuple[str, ...]) -> bool:
    """Whether `R2` may be typed as R²: not so `x2`, if there is an `x` or an `x1` too."""
    root = name[:-1]
    return name[-1] == "2" and not any(
        other.rstrip("0123456789") == root for other in variables if other != name
    )


@lru_cache(maxsize=256)
def vocabulary(variables: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Every spelling that an answer in these variables may use. The exact case has priority."""
    words = {}
    for name in variables:
        spellings = spellings_of(name)
        if _is_square(name, variables):
            spellings += [root + square for root in spellings_of(name[:-1]) for square in _SQUARES]
        words.update(dict.fromkeys(spellings, ("name", name)))
    words = BUILT_IN | {word.lower(): meaning for word, meaning in words.items()} | words
    if "ε" in words and words["e"] == BUILT_IN["e"]:
        del words["e"]  # It would be meant as ε and read as 2.718.
    return words


def name_tex(name: str) -> str:
    """A variable or constant as TeX."""
    stems, accent, index = _split(name)
    if len(stems) > 1 or name == "pi":
        letter = "\\" + stems[min(1, len(stems) - 1)]
    else:
        letter = stems[0] if len(stems[0]) == 1 else f"\\mathrm{{{stems[0]}}}"
    if accent:
        letter = f"\\{accent}{{{letter}}}"
    if stems[0] == "R" and index.endswith("2"):
        return f"{{R_{{{index[:-1]}}}^2}}" if index[:-1] else "{R^2}"
    return f"{letter}_{{{index}}}" if index else letter
