"""A scene as an ipywidget whose traits are its inputs."""

import os
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

import anywidget
import traitlets
from IPython.display import display

from geomreg_edu.figures import assets
from geomreg_edu.figures.inputs import Input, InputValue
from geomreg_edu.figures.render import html
from geomreg_edu.figures.render.framing import needs_wider_frame, reach_of, widened
from geomreg_edu.figures.render.typeset import to_speech
from geomreg_edu.figures.scene_graph import SceneGraph
from geomreg_edu.figures.trace import Changes
from geomreg_edu.figures.trace.operations import Value

HEADROOM = 1.6  # how much further a frame reaches, when a vector has outgrown a wider one too
SLACK = 4  # how much too wide a frame may be

MimeBundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]
"""What a notebook stores for an output: its data, and their metadata, by MIME type."""


def _is_for_a_site() -> bool:
    """Whether this kernel runs a page of a site. The build sets the variable for its kernels."""
    return bool(os.environ.get("GEOMREG_SITE"))


class _SteadyFrame:
    """The HTML of a widget. It changes as seldom as it can, so that an animation holds still."""

    def __init__(self, scene: SceneGraph) -> None:
        self._scene = scene
        self._drawings = scene.drawings
        self._usual_html = html.fragment(scene, {})
        self.html = self._usual_html
        self.reach = 0.0
        """How far the vectors were from their start when the frame was widened; 0 if it is not."""

    def fit(self, changes: Changes) -> None:
        scene = self._scene
        if not needs_wider_frame(scene, scene.drawings, changes):
            self._drawings = scene.drawings
            self.html = self._usual_html
            self.reach = 0.0
            return
        reach = reach_of(scene, changes)
        is_too_wide = reach < self.reach / SLACK
        if is_too_wide or needs_wider_frame(scene, self._drawings, changes):
            is_growing = 0 < self.reach < reach
            with widened(scene, changes, HEADROOM if is_growing else 1) as drawings:
                self.html = html.FigureWriter(scene, drawings, changes).figure()
            self._drawings = drawings
            self.reach = reach


class _Entries(list[InputValue]):
    """A vector's entries. A change to one of them would reach neither the page nor an observer."""

    def __setitem__(self, index: object, value: object) -> NoReturn:
        raise TypeError("Set the whole input, as in fig.y = [9, 2, 3], so that the figure moves.")


def _guarded(value: InputValue) -> InputValue:
    return _Entries(map(_guarded, value)) if isinstance(value, list) else value


class _InputTrait(traitlets.TraitType[InputValue, object]):
    """Holds a checked Python value. It travels as other widgets' values do, so ``jslink`` works."""

    def __init__(self, source: Input) -> None:
        super().__init__(source.decode(source.start))
        self.source = source
        self.tag(sync=True, to_json=self._to_browser, from_json=self._from_browser)

    def _to_browser(self, value: InputValue, widget: object) -> InputValue | list[float]:
        entries = self.source.encode(value)
        if self.source.kind == "choice":
            return round(entries[0])  # as a Dropdown's index
        return entries if self.source.shape else value

    def _from_browser(self, sent: float | list[float], widget: object) -> InputValue:
        return self.source.decode(sent if isinstance(sent, list) else [sent])

    def validate(self, obj: object, value: object) -> InputValue:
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

    def __init__(self, scene: SceneGraph) -> None:
        self.scene = scene
        taken = dir(self)
        for name in scene.inputs:
            if name in taken:
                raise ValueError(f"A widget uses the name {name!r} itself. Rename that input.")
        self.add_traits(**{name: _InputTrait(each) for name, each in scene.inputs.items()})
        if _is_for_a_site():
            super().__init__()
            return
        self._frame = _SteadyFrame(scene)
        super().__init__(_html=self._frame.html)
        vectors = [name for name, each in scene.inputs.items() if each.kind == "vector"]
        self.observe(self._reframe, vectors)

    def _reframe(self, change: traitlets.Bunch) -> None:
        # A drag in the usual frame keeps it, as on the site.
        is_from_a_drag = change.name in self._property_lock
        if self._frame.reach or not is_from_a_drag:
            self._frame.fit(self.scene.changes(self.inputs))
            self._html = self._frame.html

    def __setattr__(self, name: str, value: object) -> None:
        # A misspelt input would otherwise be accepted, and move nothing.
        if not name.startswith("_") and name != "scene" and not hasattr(type(self), name):
            self.scene.changes({name: value})
        super().__setattr__(name, value)

    @property
    def inputs(self) -> dict[str, InputValue]:
        """The present value of every input."""
        return {name: getattr(self, name) for name in self.scene.inputs}

    def values(self) -> dict[str, Value]:
        """The quantities that the figure computes, at the present inputs."""
        return self.scene.values(**self.inputs)

    def to_html(self) -> str:
        """A fragment for a page that has ``assets.site_script()`` and ``assets.stylesheet()``."""
        return html.fragment(self.scene, self.scene.changes(self.inputs))

    def savefig(self, path: str | Path, *, theme: str = "light", **options: object) -> None:
        """Write the figure as it stands. The name's ending chooses SVG, PDF or PNG.

        Parameters
        ----------
        theme
            "light" or "dark".
        options
            For matplotlib's ``savefig``, such as ``dpi`` or ``transparent``.
        """
        from geomreg_edu.figures.render.picture import save  # which loads matplotlib

        save(self.scene, self.inputs, path, theme, **options)

    def open(self) -> None:
        # A built page has no kernel, and an open widget would be stored in it a second time.
        if not _is_for_a_site():
            super().open()

    def __repr__(self) -> str:
        return f"<Figure: {to_speech(self.scene.description)}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> MimeBundle:
        if _is_for_a_site():
            return {"text/html": self.to_html(), "text/plain": repr(self)}, {}
        from geomreg_edu.figures.render import still  # which loads matplotlib

        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data |= {"image/png": still.png(self.scene, self.inputs), "text/plain": repr(self)}
        return data, metadata | {"image/png": {"width": still.WIDTH}}

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        if "image/png" in data:
            from geomreg_edu.figures.render import still

            stand_in = still.stand_in(data["image/png"], to_speech(self.scene.description))
            display({"text/html": stand_in}, raw=True)
