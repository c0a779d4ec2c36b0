"""Dots, free labels, and the handles by which a reader drags."""

from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from geomreg_edu.figures.layout.canvas import Canvas
from geomreg_edu.figures.layout.pen import Pen
from geomreg_edu.figures.layout.style import Look, Style
from geomreg_edu.figures.trace.tape import Live

HANDLE_SIZE = 22  # pixels across the ring that figure.css draws


@dataclass(eq=False)
class Handle:
    at: Any
    moves: list[Live]
    snap: list[list[Live]]
    style: Style


class Points(Canvas):
    def point(self, at: Any, *, size: Any = 4, hollow: bool = False, **look: Unpack[Look]) -> None:
        """A dot whose radius is ``size`` pixels; or one for each row of an array of points."""
        style, at = Style().given(look), self._point(at)
        self._keep(style, at)

        def draw(pen: Pen) -> None:
            spot = pen.spot(at)
            pen.dots(spot, size, style, hollow)
            pen.labels.beside(spot, (1, -1), style, gap=size + 4)

        self._drawings.append(draw)

    def cloud(self, points: Any, **look: Unpack[Look]) -> None:
        """Many small, translucent dots."""
        self.point(points, size=2.2, **(Look(opacity=0.45) | look))

    def text(self, at: Any, words: str, **look: Unpack[Look]) -> None:
        """A label near a point, with no mark."""
        style, at = Style(label=words).given(look), self._point(at)
        self._keep(style, at)
        self._drawings.append(lambda pen: pen.labels.beside(pen.spot(at), (0, -1), style, gap=2))

    def handle(self, at: Any, moves: Any = None, *, snap: Any = (), **look: Unpack[Look]) -> None:
        """Let the reader drag a point. Its inputs change as little as will make it follow.

        Parameters
        ----------
        at
            Any live point. It can go only where its formula can, which is how to constrain it.
        moves
            The inputs, or entries of inputs, to change. By default, all that ``at`` depends on.
        snap
            A list of values of ``moves``, live or not, to which the handle jumps when it is near.
        look
            ``label`` names the handle to a screen reader, and is not drawn.
        """
        style, at = Style().given(look), self._point(at)
        if moves is None:
            needed = self._tape.needed_for({coordinate.slot for coordinate in at})
            moves = [number for number in needed if number.name == "input"]
        moves = _flat(moves)
        if not moves or not all(isinstance(m, Live) and m.name == "input" for m in moves):
            raise ValueError("A handle moves inputs: pass a vector or slider, or entries of one.")
        targets = [[self._tape.lift(entry) for entry in _flat(target)] for target in snap]
        if any(len(target) != len(moves) for target in targets):
            raise ValueError(f"snap must be a list of values, each of {len(moves)} numbers.")
        self._keep(style, at)
        self._handles.append(Handle(at, moves, targets, style))

        def draw(pen: Pen) -> None:
            ring = style.but(when=style.when * pen.labels.draggable)
            pen.labels.avoid_dots(pen.spot(at), HANDLE_SIZE, ring)

        self._drawings.append(draw)


def _flat(items: Any) -> list[Any]:
    if isinstance(items, str) or not np.iterable(items):
        return [items]
    return [entry for item in items for entry in _flat(item)]
