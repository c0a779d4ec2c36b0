"""The options that every mark takes."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypedDict

from geomreg_edu.figures.palette import checked_role


class Look(TypedDict, total=False):
    """Keyword arguments common to all marks; ``Style`` says what each means."""

    role: str
    label: str
    when: Any
    dashed: bool
    width: float
    opacity: Any
    framed: bool


@dataclass(frozen=True, eq=False)
class Style:
    """How a mark looks.

    Attributes
    ----------
    role
        What the mark stands for, which gives its colour.
    label
        Text to place beside it, with maths between dollar signs.
    when
        The mark shows only while this live condition holds.
    dashed, width, opacity
        Of its lines. The width is in pixels, and the opacity may be live.
    framed
        Whether the panel's frame is chosen to hold the mark.
    """

    role: str = "ink"
    label: str = ""
    when: Any = 1
    dashed: bool = False
    width: float = 1.5
    opacity: Any = 1.0
    framed: bool = True

    def given(self, look: Look) -> Self:
        """These defaults, with a scene's own choices in their place."""
        if unknown := look.keys() - Look.__annotations__.keys():
            raise ValueError(
                f"This mark has no option {unknown.pop()!r}. Every mark takes role (its colour), "
                f"{', '.join(list(Look.__annotations__)[1:])}."
            )
        style = replace(self, **look)
        checked_role(style.role)
        return style

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def faded(self, factor: Any) -> Self:
        return replace(self, opacity=self.opacity * factor)
