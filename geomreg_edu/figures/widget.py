"""A scene as an ipywidget whose traits are its inputs."""

import os
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from geomreg_edu.figures import assets
from geomreg_edu.figures.inputs import Input
from geomreg_edu.figures.render import still
from geomreg_edu.figures.render.framing import Frame
from geomreg_edu.figures.render.typeset import to_speech
from geomreg_edu.figures.scene import Scene


def _building_site() -> bool:
    return bool(os.environ.get("GEOMREG_SITE"))


class _Entries(list[Any]):
    """A vector's entries. A change to one of them would reach neither the page nor an observer."""

    def __setitem__(self, index: Any, value: Any) -> None:
        raise TypeError("Set the whole input, as in fig.y = [9, 2, 3], so that the figure moves.")


def _guarded(value: Any) -> Any:
    return _Entries(map(_guarded, value)) if isinstance(value, list) else value


class _InputTrait(traitlets.TraitType[Any, Any]):
    """Holds a checked Python value. It travels as other widgets' values do, so ``jslink`` works."""

    def __init__(self, source: Input) -> None:
        super().__init__(source.decode(source.start))
        self.source = source
        self.tag(sync=True, to_json=self._to_browser, from_json=self._from_browser)

    def _to_browser(self, value: Any, _: Any) -> Any:
        entries = self.source.encode(value)
        if self.source.kind == "choice":
            return round(entries[0])  # as a Dropdown's index
        return entries if self.source.shape else value

    def _from_browser(self, sent: Any, _: Any) -> Any:
        return self.source.decode(sent if self.source.shape else [sent])

    def validate(self, obj: Any, value: Any) -> Any:
        return _guarded(self.source.decode(self.source.encode(value)))


class Figure(anywidget.AnyWidget):
    """A live figure. Each input is a trait: set it, ``observe`` it or ``link`` it.

    Attributes
    ----------
    scene
        The scene that it shows.
    """

    _esm = assets.widget_module()
    _css = assets.stylesheet()
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        if taken := [name for name in scene.inputs if name in dir(self)]:
            raise ValueError(f"A widget uses the name {taken[0]!r} itself. Rename that input.")
        self.add_traits(**{name: _InputTrait(each) for name, each in scene.inputs.items()})
        if _building_site():
            super().__init__()
            return
        self._frame = Frame(scene)
        super().__init__(_html=self._frame.html)
        self.observe(
            self._reframe, [n for n, each in scene.inputs.items() if each.kind == "vector"]
        )

    def _reframe(self, change: Any) -> None:
        # A drag in the usual frame keeps it, as on the site.
        if self._frame.reach or change.name not in self._property_lock:
            self._frame.fit(self.scene.changes(self.inputs))
            self._html = self._frame.html

    def __setattr__(self, name: str, value: Any) -> None:
        # A misspelt input would otherwise be accepted, and move nothing.
        if not name.startswith("_") and name != "scene" and not hasattr(type(self), name):
            self.scene.changes({name: value})
        super().__setattr__(name, value)

    @property
    def inputs(self) -> dict[str, Any]:
        """The present value of every input."""
        return {name: getattr(self, name) for name in self.scene.inputs}

    def values(self) -> dict[str, Any]:
        """The quantities that the figure computes, at the present inputs."""
        return self.scene.values(**self.inputs)

    def to_html(self) -> str:
        """A fragment for a page that has ``assets.site_script()`` and ``assets.stylesheet()``."""
        return self.scene.to_html(**self.inputs)

    def savefig(self, path: str | Path, *, theme: str = "light", **options: Any) -> None:
        """Write the figure as it stands. The name's ending chooses SVG, PDF or PNG.

        Parameters
        ----------
        theme
            "light" or "dark".
        options
            For matplotlib's ``savefig``, such as ``dpi`` or ``transparent``.
        """
        from geomreg_edu.figures.render.picture import save

        save(self.scene, self.inputs, path, theme, **options)

    def open(self) -> None:
        # A built page has no kernel, and an open widget would be stored in it a second time.
        if not _building_site():
            super().open()

    def __repr__(self) -> str:
        return f"<Figure: {to_speech(self.scene.description)}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if _building_site():
            return {"text/html": self.to_html(), "text/plain": repr(self)}, {}
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data |= {"image/png": still.picture(self.scene, self.inputs), "text/plain": repr(self)}
        return data, metadata | {"image/png": {"width": still.WIDTH}}

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        if "image/png" in data:
            stand_in = still.stand_in(data["image/png"], to_speech(self.scene.description))
            display({"text/html": stand_in}, raw=True)
