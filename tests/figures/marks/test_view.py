"""Each mark is offered by a view and described in the guide; and the guide's new mark works."""

import re
from importlib import import_module
from inspect import getmembers, isfunction, signature
from pathlib import Path
from pkgutil import iter_modules

import pytest

from geomreg_edu.figures import Scene, View, marks
from geomreg_edu.figures.trace import Replay

GUIDE = (Path(__file__).parents[3] / "docs/figures.md").read_text(encoding="utf-8")


def marks_in(module):
    """A mark is a function that takes the options of a style."""
    functions = getmembers(import_module(f"{marks.__name__}.{module}"), isfunction)
    return {name: mark for name, mark in functions if "options" in signature(mark).parameters}


@pytest.mark.parametrize("module", [module.name for module in iter_modules(marks.__path__)])
def test_each_mark_is_a_method_of_a_view_and_is_in_the_guide(module):
    found = marks_in(module)
    assert found
    for name, mark in found.items():
        assert getattr(View, name, None) is mark, f"Name {name} in View, in marks/__init__.py."
        assert f"`{name}(" in GUIDE, f"Add {name} to the table of marks in docs/figures.md."


def test_the_guides_new_mark_keeps_its_size_in_pixels_and_follows_its_point():
    (code,) = [code for code in re.findall("```python(.*?)```", GUIDE, re.S) if "def plus" in code]
    names = {}
    exec(code, names)
    s = Scene("A plus sign on a dot")
    view = s.diagram(grid=False)
    at = s.vector("at", [1, 2])
    names["plus"](view, at, size=5)
    view.point(at)
    level, upright, dot = s.drawings[0].shapes
    replay = Replay(s.tape, s.changes({"at": [0.5, 1]}))
    x, y = replay([dot.x[0], dot.y[0]])
    assert replay([*level.x, *level.y]) == pytest.approx([x - 5, x + 5, y, y])
    assert replay([*upright.x, *upright.y]) == pytest.approx([x, x, y - 5, y + 5])
