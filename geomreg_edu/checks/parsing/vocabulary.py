"""The words that an answer may use: functions, constants, and its own variables."""

from functools import lru_cache

from geomreg_edu.checks.expressions.variable_names import spellings_of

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

_SQUARES = ("^2", "**2", "²", "^{2}", "^(2)")


def _is_square(name: str, variables: tuple[str, ...]) -> bool:
    """Whether `R2` may be typed as R²: not so `x2`, if there is an `x` or an `x1` too."""
    other_roots = {other.rstrip("0123456789") for other in variables if other != name}
    return name.endswith("2") and name[:-1] not in other_roots


@lru_cache(maxsize=256)
def vocabulary(variables: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Every spelling that an answer in these variables may use. The exact case has priority."""
    words = {}
    for name in variables:
        spellings = spellings_of(name)
        if _is_square(name, variables):
            spellings += [root + square for root in spellings_of(name[:-1]) for square in _SQUARES]
        words.update(dict.fromkeys(spellings, ("name", name)))
    in_lower_case = {word.lower(): meaning for word, meaning in words.items()}
    words = BUILT_IN | in_lower_case | words
    if "ε" in words and words["e"] == BUILT_IN["e"]:
        del words["e"]  # It would be meant as ε and read as 2.718.
    return words
