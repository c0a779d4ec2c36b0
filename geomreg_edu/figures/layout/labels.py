"""Placing labels: each tries many positions and takes the one that hides least.

The renderer measures every label and hands in its size, so the choice fits the real font.
"""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from geomreg_edu.figures.layout.screen import Obstacles, Spot
from geomreg_edu.figures.layout.style import Style
from geomreg_edu.figures.trace.functions import apply, clip, maximum, minimum, where
from geomreg_edu.figures.trace.tape import Live, Tape

DIRECTIONS = 16
RINGS = (0, 6, 14, 26, 44)  # extra pixels between a label and its point
CLEARANCE = 4  # pixels added to a label's size, so that it does not graze a mark
MOST_SPOTS = 4


@dataclass(eq=False)
class Label:
    text: str
    role: str
    kind: str
    """Which size of type: "symbol", "words" or "small"."""
    width: Live
    height: Live


class Wish(NamedTuple):
    """Where a label would like to be: a gap away from (x, y), in the direction (across, down)."""

    label: Label
    x: Any
    y: Any
    across: Any
    down: Any
    when: Any
    gap: float
    patient: bool
    pull: float


class Labels:
    """The labels of one panel, and the ink that they keep clear of."""

    def __init__(self, tape: Tape, size: tuple[Live, Live]) -> None:
        self._tape, self._size = tape, size
        self._lines = Obstacles(tape, "crossing")
        self._dots, self._taken = Obstacles(tape, "overlap"), Obstacles(tape, "overlap")
        self.draggable = tape.input(1)
        """0 in a saved picture, which has no handles to keep clear of."""
        self._wishes: list[Wish] = []
        self._optional: list[tuple[Label, Any, Any, Any, bool]] = []
        self._placed: list[dict[str, Any]] = []

    def new(self, text: str, role: str = "muted", small: bool = False) -> Label:
        kind = "small" if small else "symbol" if re.fullmatch(r"\$[^$]*\$", text) else "words"
        return Label(text, role, kind, self._tape.input(24), self._tape.input(18))

    def avoid_line(self, a: Spot, b: Spot, style: Style) -> None:
        weight = (0.5 + style.width) * style.opacity
        self._lines.add(a.x, a.y, b.x - a.x, b.y - a.y, weight, when=style.when)

    def avoid_dots(self, at: Spot, size: float, style: Style) -> None:
        self._dots.add(at.x, at.y, size * style.opacity, size * style.opacity, when=style.when)

    def reserve(self, x: Any, y: Any, width: float, height: float) -> None:
        """Keep every label out of a box with this centre, which holds a hint on dragging."""
        self._taken.add(x, y, width, height, when=self.draggable)

    def beside(
        self,
        at: Spot,
        away: tuple[Any, Any],
        style: Style,
        gap: float = 7,
        small: bool = False,
        patient: bool = False,
        pull: float = 12,
    ) -> None:
        """Put the style's label near a spot, on the side ``away`` if that is free.

        If the spot is a run, any of its first few will do. A patient label chooses last.
        ``pull`` is how much that side matters, against 2.5 for each pixel further off.
        """
        if style.label:
            label = self.new(style.label, style.role, small)
            self._wishes.append(Wish(label, at.x, at.y, *away, style.when, gap, patient, pull))

    def pin(self, label: Label, x: Any, y: Any) -> None:
        """Centre a label at a place that the others must avoid."""
        self._put(label, *self._inside(label, x, y, (0, 0, *self._size)), 1)

    def offer(self, label: Label, x: Any, y: Any, when: Any = 1, shy: bool = False) -> None:
        """Centre a label at a place while it fits there and, if it is shy, is clear of all."""
        self._optional.append((label, x, y, when, shy))

    def place(self, box: Any) -> list[dict[str, Any]]:
        """Settle every label. Those made earlier choose first."""
        for wish in sorted(self._wishes, key=lambda wish: wish.patient):
            x, y, shown = self._best(wish, box)
            free = self._taken.covered(x, y, wish.label.width, wish.label.height) < 1
            self._put(wish.label, x, y, shown * free)
        for label, x, y, when, shy in self._optional:
            fitted_x, fitted_y = self._inside(label, x, y, (0, 0, *self._size))
            fits = abs(fitted_x - x) + abs(fitted_y - y) < 10
            size = (label.width + 20, label.height + 12) if shy else (label.width, label.height)
            ink = self._ink(label, fitted_x, fitted_y) if shy else 0
            free = ink + self._taken.covered(fitted_x, fitted_y, *size) < 1
            self._put(label, fitted_x, fitted_y, when * fits * free)
        return self._placed

    def _best(self, wish: Wish, box: Any) -> tuple[Any, Any, Any]:
        """The cheapest position, and whether its spot is on show."""
        label, parts = wish.label, (wish.x, wish.y, wish.across, wish.down, wish.when)
        spots = min(max(self._tape.lift(part).size for part in parts), MOST_SPOTS)
        index = self._tape.record("count", DIRECTIONS * len(RINGS) * spots)
        ring = apply("floor", index / DIRECTIONS)
        spot = apply("floor", ring / len(RINGS))
        x, y, across, down, when = (apply("at", p, spot) for p in parts) if spots > 1 else parts
        shown = when * (x > box[0] - 30) * (x < box[2] + 30) * (y > box[1] - 30) * (y < box[3] + 30)
        turn = index * (2 * np.pi / DIRECTIONS)
        cos, sin = turn.cos(), turn.sin()
        extra = apply("at", np.array(RINGS), ring - spot * len(RINGS))
        # The label's edge, not its centre, keeps its distance from the spot.
        x = x + cos * (wish.gap + extra) + clip(1.5 * cos, -1, 1) * (label.width / 2)
        y = y + sin * (wish.gap + extra) + clip(1.5 * sin, -1, 1) * (label.height / 2 - 2)
        inside_x, inside_y = self._inside(label, x, y, box)
        agreement = (cos * across + sin * down) / (across**2 + down**2 + 1e-9) ** 0.5
        cost = 2.5 * extra + 7 * spot - wish.pull * agreement
        cost += abs(inside_x - x) + abs(inside_y - y)
        cost += self._ink(label, inside_x, inside_y)
        cost += 1000 * self._taken.covered(inside_x, inside_y, label.width, label.height)
        # Rounding settles ties alike in every renderer.
        best = apply("argmin", where(shown, apply("floor", 64 * cost + 0.37), np.inf))
        return apply("at", inside_x, best), apply("at", inside_y, best), apply("at", shown, best)

    def _ink(self, label: Label, x: Any, y: Any) -> Any:
        """What it costs to cover the marks that lie under the label, with its centre here."""
        wider = x, y, label.width + CLEARANCE, label.height + CLEARANCE / 2
        return 2 * self._lines.covered(*wider) + 1.5 * self._dots.covered(*wider)

    @staticmethod
    def _inside(label: Label, x: Any, y: Any, box: Any) -> tuple[Any, Any]:
        half_width, half_height = label.width / 2 + 1, label.height / 2 + 1
        return (
            maximum(minimum(x, box[2] - half_width), box[0] + half_width),
            maximum(minimum(y, box[3] - half_height), box[1] + half_height),
        )

    def _put(self, label: Label, x: Any, y: Any, when: Any) -> None:
        self._taken.add(x, y, label.width + 4, label.height, when=when)
        x, y = self._tape.lift(where(when, x, np.nan)), self._tape.lift(y)
        self._placed.append({**vars(label), "x": x, "y": y})
