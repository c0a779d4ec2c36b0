"""Placing labels: each tries many positions and takes the one that hides least.

The renderer measures every label and hands in its size, so the choice fits the real font.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from geomreg_edu.figures.layout.screen import Bounds, Obstacles, Offset, ScreenPoint, Size
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace import Live, Scalar, Tape
from geomreg_edu.figures.trace.functions import apply, clip, floor, maximum, minimum, where

DIRECTIONS = 16
RINGS = (0, 6, 14, 26, 44)  # extra pixels between a label and its anchor
CLEARANCE = 4  # pixels added to a label's size, so that it does not graze a mark
MOST_ANCHORS = 4
OVERHANG = 30  # pixels beyond the panel's edge, within which an anchor still gets its label


@dataclass(eq=False)
class Label:
    """A piece of text, and the inputs for its size."""

    text: str
    role: str
    kind: Literal["symbol", "words", "small"]
    """Which size of type."""
    width: Live
    height: Live


class PlacedLabel(NamedTuple):
    """A label and its centre. While it is hidden, x is NaN."""

    label: Label
    x: Live
    y: Live


class LabelRequest(NamedTuple):
    """A label that wants to be beside an anchor. ``Labels.beside`` says what the fields mean."""

    label: Label
    anchor: ScreenPoint
    away: Offset
    when: Scalar
    gap: Scalar
    patient: bool
    pull: float


class OptionalLabel(NamedTuple):
    """A label that has one place or none. ``Labels.offer`` says what the fields mean."""

    label: Label
    x: Scalar
    y: Scalar
    when: Scalar
    shy: bool


class Labels:
    """The labels of one panel, and the ink that they keep clear of."""

    def __init__(self, tape: Tape, size: Size) -> None:
        self.draggable = tape.input(1)
        """0 in a saved picture, which has no handles to keep clear of."""
        self._tape = tape
        self._panel = Bounds(0, 0, size.width, size.height)
        self._lines = Obstacles(tape, "crossing")
        self._dots = Obstacles(tape, "overlap")
        self._taken = Obstacles(tape, "overlap")
        self._requests: list[LabelRequest] = []
        self._optional: list[OptionalLabel] = []
        self._placed: list[PlacedLabel] = []

    def new(self, text: str, role: str = "muted", small: bool = False) -> Label:
        """A label that has no place yet."""
        label = Label(text, role, "words", self._tape.input(24), self._tape.input(18))
        if small:
            label.kind = "small"
        elif re.fullmatch(r"\$[^$]*\$", text):
            label.kind = "symbol"
        return label

    def avoid_line(self, a: ScreenPoint, b: ScreenPoint, style: Style) -> None:
        weight = (0.5 + style.width) * style.opacity
        across, down = a.way_to(b)
        self._lines.add(a.x, a.y, across, down, weight, when=style.when)

    def avoid_dots(self, at: ScreenPoint, size: Scalar, style: Style) -> None:
        side = size * style.opacity
        self._dots.add(at.x, at.y, side, side, when=style.when)

    def reserve(self, x: Scalar, y: Scalar, width: float, height: float) -> None:
        """Keep every label out of a box with this centre, which holds a hint on dragging."""
        self._taken.add(x, y, width, height, when=self.draggable)

    def beside(
        self,
        anchor: ScreenPoint,
        away: Offset,
        style: Style,
        gap: Scalar = 7,
        small: bool = False,
        patient: bool = False,
        pull: float = 12,
    ) -> None:
        """Put the style's label ``gap`` pixels from an anchor, on the side ``away`` if it is free.

        If the anchor is a run, any of its first few will do. A patient label chooses last.
        ``pull`` is how much that side matters, against 2.5 for each pixel further off.
        """
        if style.label:
            label = self.new(style.label, style.role, small)
            self._requests.append(LabelRequest(label, anchor, away, style.when, gap, patient, pull))

    def pin(self, label: Label, x: Scalar, y: Scalar) -> None:
        """Centre a label at a place that the others must avoid."""
        x, y = _moved_inside(label, x, y, self._panel)
        self._put(label, x, y, when=1)

    def offer(
        self, label: Label, x: Scalar, y: Scalar, when: Scalar = 1, shy: bool = False
    ) -> None:
        """Centre a label at a place while it fits there and, if it is shy, is clear of all."""
        self._optional.append(OptionalLabel(label, x, y, when, shy))

    def place(self, bounds: Bounds) -> list[PlacedLabel]:
        """Settle every label. Those made earlier choose first."""
        for request in sorted(self._requests, key=lambda request: request.patient):
            self._place_beside(request, bounds)
        for optional in self._optional:
            self._place_if_free(optional)
        return self._placed

    def _place_beside(self, request: LabelRequest, bounds: Bounds) -> None:
        """Take the cheapest of a run of candidates: each direction of each ring of each anchor."""
        label = request.label
        parts = [request.anchor.x, request.anchor.y, *request.away, request.when]
        anchors = min(max(self._tape.lift(part).size for part in parts), MOST_ANCHORS)
        candidate = self._tape.arange(DIRECTIONS * len(RINGS) * anchors)
        lap = floor(candidate / DIRECTIONS)
        anchor = floor(lap / len(RINGS))
        if anchors > 1:
            parts = [apply("at", part, anchor) for part in parts]
        x, y, across, down, when = parts
        shown = when * (x > bounds.left - OVERHANG) * (x < bounds.right + OVERHANG)
        shown = shown * (y > bounds.top - OVERHANG) * (y < bounds.bottom + OVERHANG)

        turn = candidate * (2 * np.pi / DIRECTIONS)
        cos, sin = turn.cos(), turn.sin()
        extra = apply("at", np.array(RINGS), lap - anchor * len(RINGS))
        # The label's edge, not its centre, keeps its distance from the anchor.
        x = x + cos * (request.gap + extra) + clip(1.5 * cos, -1, 1) * (label.width / 2)
        y = y + sin * (request.gap + extra) + clip(1.5 * sin, -1, 1) * (label.height / 2 - 2)
        inside_x, inside_y = _moved_inside(label, x, y, bounds)

        agreement = (cos * across + sin * down) / (across**2 + down**2 + 1e-9) ** 0.5
        cost = 2.5 * extra + 7 * anchor - request.pull * agreement
        cost += ScreenPoint(inside_x, inside_y).apart(ScreenPoint(x, y))
        cost += self._ink_under(label, inside_x, inside_y)
        cost += 1000 * self._taken.covered(inside_x, inside_y, label.width, label.height)
        # Rounding settles ties alike in every renderer.
        rounded_cost = floor(64 * cost + 0.37)
        best = apply("argmin", where(shown, rounded_cost, np.inf))

        x = apply("at", inside_x, best)
        y = apply("at", inside_y, best)
        shown = apply("at", shown, best)
        free = self._taken.covered(x, y, label.width, label.height) < 1
        self._put(label, x, y, shown * free)

    def _place_if_free(self, optional: OptionalLabel) -> None:
        label = optional.label
        x, y = _moved_inside(label, optional.x, optional.y, self._panel)
        fits = ScreenPoint(x, y).apart(ScreenPoint(optional.x, optional.y)) < 10
        if optional.shy:
            covered = self._ink_under(label, x, y)
            covered += self._taken.covered(x, y, label.width + 20, label.height + 12)
        else:
            covered = self._taken.covered(x, y, label.width, label.height)
        self._put(label, x, y, optional.when * fits * (covered < 1))

    def _ink_under(self, label: Label, x: Scalar, y: Scalar) -> Live:
        """What it costs to cover the marks that lie under the label, with its centre here."""
        width = label.width + CLEARANCE
        height = label.height + CLEARANCE / 2
        lines = self._lines.covered(x, y, width, height)
        dots = self._dots.covered(x, y, width, height)
        return 2 * lines + 1.5 * dots

    def _put(self, label: Label, x: Scalar, y: Scalar, when: Scalar) -> None:
        self._taken.add(x, y, label.width + 4, label.height, when=when)
        shown_x = self._tape.lift(where(when, x, np.nan))
        self._placed.append(PlacedLabel(label, shown_x, self._tape.lift(y)))


def _moved_inside(label: Label, x: Scalar, y: Scalar, bounds: Bounds) -> tuple[Scalar, Scalar]:
    """The nearest centre at which the whole label is within the bounds."""
    half_width = label.width / 2 + 1
    half_height = label.height / 2 + 1
    return (
        maximum(minimum(x, bounds.right - half_width), bounds.left + half_width),
        maximum(minimum(y, bounds.bottom - half_height), bounds.top + half_height),
    )
