"""Wider frames, for vectors that lie outside the frame that a scene chose.

A slider needs none: its range was chosen with the frame.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from geomreg_edu.figures.layout.panel import Drawing
from geomreg_edu.figures.scene_graph import SceneGraph
from geomreg_edu.figures.trace import Array, Changes, Replay


@contextmanager
def widened(scene: SceneGraph, changes: Changes, headroom: float = 1) -> Iterator[list[Drawing]]:
    """The drawings, widened where these changes need it. Their numbers last only for the block.

    A widened frame would also hold vectors that had moved ``headroom`` times as far.
    """
    usual = scene.drawings
    now = _strays(scene, usual, changes)
    ahead = now if headroom == 1 else _strays(scene, usual, changes, headroom)
    with scene.tape.scratch():
        drawings = list(usual)
        for i, panel in enumerate(scene.panels):
            if now[i]:
                drawings[i] = panel.drawing(scene.states, now[i] + ahead[i])
        yield drawings


def needs_wider_frame(scene: SceneGraph, drawings: list[Drawing], changes: Changes) -> bool:
    """Whether these changes take a mark out of any of the drawings."""
    return any(_strays(scene, drawings, changes))


def reach_of(scene: SceneGraph, changes: Changes) -> float:
    """How far all the vectors together are from their start."""
    moves = [changes.get(slot, start) - start for slot, start in _vector_starts(scene).items()]
    return float(np.linalg.norm(moves))


def _strays(
    scene: SceneGraph, drawings: list[Drawing], changes: Changes, times: float = 1
) -> list[list[Array]]:
    """For each panel, the points that need a wider frame when the vectors move this many times."""
    moved = {
        slot: start + times * (changes.get(slot, start) - start)
        for slot, start in _vector_starts(scene).items()
    }
    replay = Replay(scene.tape, moved)
    pairs = zip(scene.panels, drawings, strict=True)
    return [panel.strays(drawing, replay) for panel, drawing in pairs]


def _vector_starts(scene: SceneGraph) -> Changes:
    starts: Changes = {}
    for each in scene.inputs.values():
        if each.kind == "vector":
            starts.update(zip(each.slots, each.start, strict=True))
    return starts
