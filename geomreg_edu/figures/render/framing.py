"""Wider frames, for vectors that lie outside the frame that a scene chose.

A slider needs none: its range was chosen with the frame.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from geomreg_edu.figures.render.html import Writer
from geomreg_edu.figures.trace.replay import Replay

if TYPE_CHECKING:
    from geomreg_edu.figures.scene import Scene

HEADROOM = 1.6  # how much further a frame reaches, when a vector has outgrown a wider one too
SLACK = 4  # how much too wide a frame may be


def moves(scene: Scene, changes: dict[int, float]) -> dict[int, float]:
    """How far each entry of each vector is from its start, by slot."""
    entries = (e for each in scene.inputs.values() if each.kind == "vector" for e in each.entries)
    return {e.slot: changes.get(e.slot, e.value) - e.value for e in entries}


def strays(scene: Scene, drawings: list[Any], moved: dict[int, float], times: float = 1) -> Any:
    """For each panel, the points that need a wider frame than its drawing has."""
    starts = scene.tape.numbers
    replay = Replay(scene.tape, {at: starts[at].value + times * by for at, by in moved.items()})
    pairs = zip(scene.panels, drawings, strict=True)
    return [panel.strays(drawing, replay) for panel, drawing in pairs]


@contextmanager
def drawn_for(scene: Scene, changes: dict[int, float], headroom: float = 1) -> Iterator[list[Any]]:
    """The drawings, widened where these changes need it. Their numbers last only for the block."""
    moved, usual = moves(scene, changes), scene.drawings
    now = strays(scene, usual, moved)
    ahead = now if headroom == 1 else strays(scene, usual, moved, headroom)
    with scene.tape.scratch():
        yield [
            panel.drawing(scene.states, [*here, *further]) if len(here) else drawing
            for panel, drawing, here, further in zip(scene.panels, usual, now, ahead, strict=True)
        ]


class Frame:
    """The HTML of a widget. It changes as seldom as it can, so that an animation holds still."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.drawings, self.reach = scene, scene.drawings, 0.0
        self.html = self._usual = scene.to_html()

    def fit(self, changes: dict[int, float]) -> None:
        scene, moved = self.scene, moves(self.scene, changes)
        reach = float(np.linalg.norm(list(moved.values())))
        if not any(map(len, strays(scene, scene.drawings, moved))):
            self.html, self.drawings, self.reach = self._usual, scene.drawings, 0.0
        elif any(map(len, strays(scene, self.drawings, moved))) or reach < self.reach / SLACK:
            with drawn_for(scene, changes, HEADROOM if 0 < self.reach < reach else 1) as drawings:
                self.html = Writer(scene, drawings, changes).figure()
            self.drawings, self.reach = drawings, reach
