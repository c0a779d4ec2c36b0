"""The options that every mark takes."""

from dataclasses import dataclass, replace
from typing import Self, TypedDict, Unpack

from geomreg_edu.figures.palette import checked_role
from geomreg_edu.figures.trace import Scalar


class StyleOptions(TypedDict, total=False):
    """Keyword arguments common to all marks; ``Style`` says what each means."""

    role: str
    label: str
    when: Scalar
    dashed: bool
    width: float
    opacity: Scalar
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
    when: Scalar = 1
    dashed: bool = False
    width: float = 1.5
    opacity: Scalar = 1.0
    framed: bool = True

    def given(self, options: StyleOptions) -> Self:
        """These defaults, with a scene's own choices in their place."""
        known = StyleOptions.__annotations__
        for name in options:
            if name not in known:
                others = ", ".join(other for other in known if other != "role")
                raise ValueError(
                    f"This mark has no option {name!r}. Every mark takes role (its colour), "
                    f"{others}."
                )
        style = replace(self, **options)
        checked_role(style.role)
        return style

    def but(self, **changes: Unpack[StyleOptions]) -> Self:
        """This style with some changes, which may use the colours that scenes may not."""
        return replace(self, **changes)

    def only_when(self, condition: Scalar) -> Self:
        """This style, for a part that needs one more condition to show."""
        return replace(self, when=self.when * condition)

    def faded(self, factor: Scalar) -> Self:
        return replace(self, opacity=self.opacity * factor)
