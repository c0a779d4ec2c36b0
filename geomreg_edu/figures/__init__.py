"""Live figures. ``catalogue()`` lists the book's; ``Scene`` and ``figure`` make new ones."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from geomreg_edu.figures.arguments import (
    column_names,
    in_proportion,
    numbers,
    precision,
    require_pair,
)
from geomreg_edu.figures.decorator import catalogue, figure, search
from geomreg_edu.figures.layout.axis import Axis
from geomreg_edu.figures.render.tex import literal
from geomreg_edu.figures.scene import Scene
from geomreg_edu.figures.trace.functions import (
    angle_between,
    bearing,
    clip,
    direction,
    floor,
    largest,
    lookup,
    maximum,
    minimum,
    pick,
    start_of,
    total,
    where,
)

__all__ = [
    "Axis",
    "Scene",
    "angle_between",
    "bearing",
    "catalogue",
    "clip",
    "column_names",
    "direction",
    "figure",
    "floor",
    "in_proportion",
    "largest",
    "literal",
    "lookup",
    "maximum",
    "minimum",
    "numbers",
    "pick",
    "precision",
    "require_pair",
    "start_of",
    "total",
    "where",
]


def __getattr__(name: str) -> Any:
    if name == "Figure":
        return import_module(f"{__name__}.widget").Figure
    # `from geomreg_edu.figures import assets` asks here first, and must not load every scene.
    if not name.startswith("_") and not find_spec(f"{__name__}.{name}"):
        for found, maker in search(first=name):
            if found == name:
                return maker
    raise AttributeError(f"There is no figure {name!r}. figures.catalogue() lists them.")


def __dir__() -> list[str]:
    return sorted([*__all__, "Figure", *catalogue()])
