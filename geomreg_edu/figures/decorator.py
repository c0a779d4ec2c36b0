"""Turning a function that returns a scene into a figure, and finding the book's own."""

import inspect
from collections.abc import Callable, Iterator
from functools import update_wrapper, wraps
from importlib import import_module
from pkgutil import iter_modules
from traceback import walk_tb
from typing import TYPE_CHECKING, Any, Generic, ParamSpec

from geomreg_edu.figures import scenes
from geomreg_edu.figures.scene import Scene

if TYPE_CHECKING:
    from geomreg_edu.figures.widget import Figure

Arguments = ParamSpec("Arguments")
NUMPY_ADVICE = (
    "Not all of numpy works on live numbers. geometry.by_hand has coefficients(A, b), which also "
    "solves a square system, determinant and more; or compute a table beforehand, and use lookup."
)


class figure(Generic[Arguments]):
    """Decorate a function that returns a ``Scene``, so that calling it gives the widget.

    Attributes
    ----------
    scene
        The function itself, which needs neither the widget libraries nor matplotlib.
    chapter
        For one of the book's figures, the slug of its chapter.
    """

    def __init__(self, scene: Callable[Arguments, Scene]) -> None:
        update_wrapper(self, scene)
        self.scene = _explained(scene)
        self.chapter = scene.__module__.rpartition(".")[2].replace("_", "-")

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> "Figure":
        return self.scene(*args, **kwargs).figure()

    def __repr__(self) -> str:
        parameters = inspect.signature(self.scene).parameters
        return f"<figure {self.scene.__name__}({', '.join(parameters)})>"


def _explained(function: Callable[Arguments, Scene]) -> Callable[Arguments, Scene]:
    """The function, with advice for two common slips in writing one."""

    @wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Scene:
        try:
            scene = function(*args, **kwargs)
        except (TypeError, AttributeError) as error:
            *_, (frame, _) = walk_tb(error.__traceback__)
            if frame.f_globals["__name__"].startswith("numpy") or "Live" in str(error):
                error.add_note(NUMPY_ADVICE)
            raise
        if not isinstance(scene, Scene):
            raise ValueError(f"{function.__name__} must end by returning its Scene.")
        return scene

    return checked


def catalogue() -> dict[str, figure[Any]]:
    """Every figure of the book, by name. Each has its ``chapter``."""
    found: dict[str, figure[Any]] = {}
    for name, maker in search():
        if found.setdefault(name, maker) is not maker:
            raise ValueError(
                f"{found[name].chapter} and {maker.chapter} both name a figure {name}."
            )
    return found


def search(first: str = "") -> Iterator[tuple[str, figure[Any]]]:
    """The figures of each chapter's module in turn, starting with the module named."""
    names = sorted((module.name for module in iter_modules(scenes.__path__)), key=first.__ne__)
    for name in names:
        members = vars(import_module(f"{scenes.__name__}.{name}"))
        yield from ((key, value) for key, value in members.items() if isinstance(value, figure))
