"""One colour for each role, in the whole book."""

from geomreg_edu.text import unknown

THEMES = ("light", "dark")
ROLES = ("response", "fit", "residual", "predictor", "space")
NEUTRALS = ("ink", "muted")

# The roles and neutrals serve as text. They differ in lightness and along the blue-yellow axis,
# which the common kinds of colour blindness leave intact.
COLOURS = {
    "response": ("#1558d6", "#6aa9ff"),
    "fit": ("#00735f", "#6fe8c8"),
    "residual": ("#bd3404", "#ff8a5c"),
    "predictor": ("#5a1d78", "#e6c8ff"),
    "space": ("#57658c", "#93a0c4"),
    "ink": ("#1c2127", "#e8ebef"),
    "muted": ("#5f6670", "#a0a7b1"),
    "rule": ("#b9c0c9", "#515966"),
    "grid": ("#e7eaee", "#292f38"),
    "sheet": ("#e0e6f5", "#283149"),
    "paper": ("#ffffff", "#14181e"),
}


def colours(theme: str) -> dict[str, str]:
    """The colour of each role in the "light" or the "dark" theme."""
    if theme not in THEMES:
        raise unknown("theme", theme, THEMES)
    return {role: pair[THEMES.index(theme)] for role, pair in COLOURS.items()}


def checked_role(role: str) -> str:
    """The role, if it is one that a scene may use."""
    if role not in ROLES + NEUTRALS:
        raise unknown("role", role, ROLES + NEUTRALS)
    return role
