"""A scene: inputs, panels of marks, and read-outs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from geomreg_edu.figures.arguments import numbers
from geomreg_edu.figures.controls import Controls
from geomreg_edu.figures.layout.axis import Axis
from geomreg_edu.figures.layout.panel import Panel
from geomreg_edu.figures.layout.plots import Plot, Plot3D
from geomreg_edu.figures.layout.spaces import Diagram, Space
from geomreg_edu.figures.palette import checked_role
from geomreg_edu.figures.render import html
from geomreg_edu.figures.render.framing import drawn_for
from geomreg_edu.figures.render.tex import literal
from geomreg_edu.figures.trace.replay import Replay
from geomreg_edu.figures.trace.tape import Live

if TYPE_CHECKING:
    from geomreg_edu.figures.widget import Figure

P = TypeVar("P", bound=Panel)


@dataclass(frozen=True, eq=False)
class Readout:
    label: str
    cells: Any
    """The text of its number, or an array of the texts of its entries."""
    role: str
    when: Live


class Scene(Controls):
    """Everything in one figure. Making a scene and its HTML needs only numpy.

    Every kind of panel takes a ``title``, a ``share`` of the width (a row holds about 2.3) and
    a ``height`` in pixels.

    Parameters
    ----------
    description
        What the figure shows, in a sentence or two, for a reader who cannot see it.
    """

    def __init__(self, description: str) -> None:
        super().__init__()
        self.description = description
        self.panels: list[Panel] = []
        self.readouts: list[Readout] = []
        self.notes: list[tuple[str, Live]] = []
        self.named: dict[str, Any] = {}

    def diagram(
        self,
        title: str = "",
        *,
        grid: bool = True,
        tint: str = "",
        share: float = 1,
        height: int | None = None,
    ) -> Diagram:
        """A 2-D panel for vectors. ``tint`` is a role, for a panel that is one subspace."""
        panel = self._panel(Diagram(self.tape, title, share, height))
        panel.grid, panel.tint = grid, tint and checked_role(tint)
        return panel

    def space(
        self,
        title: str = "",
        *,
        view: tuple[float, float] = (25, 20),
        up: Any = (0, 0, 1),
        across: Any = (0, 1, 0),
        axes: Sequence[str] = (),
        floor: bool = False,
        share: float = 1,
        height: int | None = None,
    ) -> Space:
        """A 3-D panel for vectors.

        Parameters
        ----------
        view
            The first azimuth and elevation, in degrees.
        up, across
            Fixed directions that point upwards and, at azimuth 0, to the right.
        axes
            Three names, to draw the coordinate axes.
        floor
            Whether to draw a grid where the last coordinate is zero.
        """
        panel = self._panel(Space(self.tape, title, share, height), view)
        panel.up, panel.across = numbers(up, "up", (3,)), numbers(across, "across", (3,))
        panel.axes, panel.floor = axes, floor
        return panel

    def plot(
        self,
        x: Axis | str = "",
        y: Axis | str = "",
        *,
        title: str = "",
        equal: bool = False,
        share: float = 1,
        height: int | None = None,
    ) -> Plot:
        """A 2-D chart. With ``equal``, both axes have one scale and angles are true."""
        panel = self._panel(Plot(self.tape, title, share, height))
        panel.axes, panel.equal = _axes(x, y), equal
        return panel

    def plot3d(
        self,
        x: Axis | str = "",
        y: Axis | str = "",
        z: Axis | str = "",
        *,
        title: str = "",
        view: tuple[float, float] = (30, 20),
        proportions: tuple[float, float, float] = (1, 1, 0.85),
        share: float = 1,
        height: int | None = None,
    ) -> Plot3D:
        """A 3-D chart, in a box whose sides have these ``proportions``."""
        panel = self._panel(Plot3D(self.tape, title, share, height), view)
        panel.axes, panel.proportions = _axes(x, y, z), proportions
        return panel

    def many(self, values: Any) -> Any:
        """Fixed numbers as one run, on which a formula is written once. Columns give a run each."""
        values = np.asarray(values, dtype=float)
        return np.apply_along_axis(self.tape.lift, 0, values)[()]

    def readout(
        self,
        label: str,
        value: Any,
        spec: str = ".2f",
        *,
        unit: str = "",
        role: str = "ink",
        when: Any = 1,
    ) -> None:
        """Show "label = value" under the panels, for a number, a vector, a matrix or text."""

        def text(entry: Any) -> str:
            return entry if isinstance(entry, str) else f"{self.tape.lift(entry):{spec}}{unit}"

        cells = np.array(np.frompyfunc(text, 1, 1)(np.array(value, dtype=object)), dtype=object)
        self.readouts.append(Readout(label, cells, checked_role(role), self.tape.lift(when)))

    def key(self, X: Any) -> None:
        """If X is a table whose columns have names, say which is x₁, which x₂, and so on."""
        for j, name in enumerate(getattr(X, "columns", ()), start=1):
            if isinstance(name, str):
                self.readout(f"$x_{{{j}}}$", literal(name), role="predictor")

    def note(self, text: str, when: Any = 1) -> None:
        """A sentence under the read-outs. Only the first note whose condition holds is shown."""
        earlier = sum(shown for _, shown in self.notes)
        self.notes.append((text, self.tape.lift(when) * (1 - earlier)))

    def expose(self, **values: Any) -> None:
        """Give names to live numbers and arrays, so that ``values`` returns them."""
        self.named |= values

    def values(self, **inputs: Any) -> dict[str, Any]:
        """The exposed values as floats, at the start or with some inputs changed."""
        replay = Replay(self.tape, self.changes(inputs))
        return {name: replay(value) for name, value in self.named.items()}

    def to_html(self, **inputs: Any) -> str:
        """A fragment for a page that has ``assets.site_script()`` and ``assets.stylesheet()``."""
        with drawn_for(self, changes := self.changes(inputs)) as drawings:
            return html.Writer(self, drawings, changes).figure()

    def figure(self) -> "Figure":
        """The scene as a widget."""
        from geomreg_edu.figures.widget import Figure

        return Figure(self)

    @cached_property
    def drawings(self) -> list[dict[str, Any]]:
        """Each panel in pixels, framed to hold the start and every preset."""
        return [panel.drawing(self.states) for panel in self.panels]

    def height_of(self, panel: Panel) -> int:
        """The panel's height in pixels, on a page of full width."""
        return panel.height or (380 if len(self.panels) == 1 else 310)

    def _panel(self, panel: P, view: tuple[float, float] | None = None) -> P:
        if view is not None:
            earlier = sum(added.kind == "camera" for added in self.inputs.values())
            name = f"camera{earlier + 1}" if earlier else "camera"
            panel.angles = self._add(name, "camera", view, shape=(2,), span=180).entries
        self.panels.append(panel)
        return panel


def _axes(*axes: Axis | str) -> list[Axis]:
    if not all(isinstance(axis, Axis | str) for axis in axes):
        raise ValueError("A plot takes the names of its axes. Add data to it with point or path.")
    return [Axis(axis) if isinstance(axis, str) else axis for axis in axes]
